//! Which cases a gate searches for a wrong answer, and which it times.

use std::time::{Duration, Instant};

use super::{Group, SCREENING};
use crate::judge::{Case, Origin, TimedCase};
use crate::search::{Plan, Sizes};

/// Unless it is given a count, the search takes this long, within these counts.
const SEARCH_TIME: Duration = Duration::from_secs(3);
const MIN_SEARCHED: usize = 24;
const MAX_SEARCHED: u64 = 2000;

/// The inputs that are timed, by group.
pub type TimedCases<'a> = Vec<(Group, Vec<TimedCase<'a>>)>;

/// The generated cases of a gate.
pub struct GateCases<'a> {
    pub search: Plan<'a>,
    timed: Plan<'a>,
    /// Ends a search that was given no count.
    time: Option<Duration>,
}

impl<'a> GateCases<'a> {
    pub fn new(plan: Plan<'a>) -> Self {
        let n = *plan.sizes.range().end();
        let timed = Plan {
            generators: plan.generators.clone(),
            sizes: Sizes::Drawn(n..=n),
            // Another seed, so that these cases are not among the search's.
            seed: !plan.seed,
            runs: Some((SCREENING * plan.generators.len()) as u64),
        };
        Self {
            time: plan.runs.is_none().then_some(SEARCH_TIME),
            search: Plan {
                runs: plan.runs.or(Some(MAX_SEARCHED)),
                ..plan
            },
            timed,
        }
    }

    /// All that are judged: the search's, and then those to be timed.
    pub fn origins(&self) -> impl Iterator<Item = Origin<'a>> + Send {
        let (time, mut started) = (self.time, None);
        let in_time = move |(place, _): &(usize, Origin<'a>)| {
            let spent = started.get_or_insert_with(Instant::now).elapsed();
            *place < MIN_SEARCHED || time.is_none_or(|time| spent < time)
        };
        let searched = self.search.origins().enumerate().take_while(in_time);
        let searched = searched.map(|(_, origin)| origin);
        searched.chain(self.timed.origins())
    }

    /// A group for each generator.
    pub fn timed_cases(&self) -> TimedCases<'a> {
        let groups = self.timed.generators.iter().map(|generator| Group {
            name: generator.name.clone(),
            inputs: SCREENING,
        });
        let mut timed_cases: TimedCases<'a> = groups.map(|group| (group, Vec::new())).collect();
        let count = timed_cases.len();
        for (place, (generator, n, seed)) in self.timed.recipes().enumerate() {
            let title = match generator.takes_size() {
                true => format!("{} (n {n}, seed {seed})", generator.name),
                false => format!("{} (seed {seed})", generator.name),
            };
            let case = Case {
                name: format!("timed {}", place + 1),
                origin: Origin::Generated { generator, n, seed },
            };
            timed_cases[place % count]
                .1
                .push(TimedCase::new(title, case));
        }
        timed_cases
    }
}

/// A group for each test.
pub fn timed_tests<'a>(tests: impl Iterator<Item = Case<'a>>) -> TimedCases<'a> {
    let group = |case: Case<'a>| {
        let (name, title) = (case.name.clone(), format!("test {}", case.name));
        (Group { name, inputs: 1 }, vec![TimedCase::new(title, case)])
    };
    tests.map(group).collect()
}
