//! Chooses a gate's cases: those in which it searches for a wrong answer, and those that it times.

use std::time::{Duration, Instant};

use super::procedure::{Group, SCREENING_PAIRS};
use crate::judge::{Case, Origin, TimedCase};
use crate::search::{Plan, Sizes};

/// Without `--runs`, the search stops after this time, so that a gate stays quick. Its number of
/// cases is still between the two limits below.
const SEARCH_TIME: Duration = Duration::from_secs(3);
const MIN_SEARCHED: usize = 24;
const MAX_SEARCHED: u64 = 2000;

/// The inputs that are timed, by group.
type TimedCases<'a> = Vec<(Group, Vec<TimedCase<'a>>)>;

/// The generated cases of a gate.
pub struct GateCases<'a> {
    pub search: Plan<'a>,
    timed: Plan<'a>,
    /// The time limit of the search, if `--runs` was not given.
    time: Option<Duration>,
}

impl<'a> GateCases<'a> {
    pub fn new(plan: Plan<'a>) -> Self {
        let n = *plan.sizes.range().end();
        let timed = Plan {
            generators: plan.generators.clone(),
            sizes: Sizes::Drawn(n..=n),
            // Use another seed, so that these cases differ from those of the search.
            seed: !plan.seed,
            runs: Some((SCREENING_PAIRS * plan.generators.len()) as u64),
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

    /// All the cases to judge: first those of the search, and then those that will be timed.
    pub fn origins(&self) -> impl Iterator<Item = Origin<'a>> + Send {
        let (time, mut started) = (self.time, None);
        let in_time = move |(index, _): &(usize, Origin<'a>)| {
            let spent = started.get_or_insert_with(Instant::now).elapsed();
            *index < MIN_SEARCHED || time.is_none_or(|time| spent < time)
        };
        let searched = self.search.origins().enumerate().take_while(in_time);
        let searched = searched.map(|(_, origin)| origin);
        searched.chain(self.timed.origins())
    }

    /// A group for each generator.
    pub fn timed_cases(&self) -> TimedCases<'a> {
        let groups = self.timed.generators.iter().map(|generator| Group {
            name: generator.name.clone(),
            inputs: SCREENING_PAIRS,
        });
        let mut timed_cases: TimedCases<'a> = groups.map(|group| (group, Vec::new())).collect();
        let count = timed_cases.len();
        for (index, (generator, n, seed)) in self.timed.recipes().enumerate() {
            let title = match generator.takes_size() {
                true => format!("{} (n {n}, seed {seed})", generator.name),
                false => format!("{} (seed {seed})", generator.name),
            };
            let case = Case {
                name: format!("timed {}", index + 1),
                origin: Origin::Generated { generator, n, seed },
            };
            timed_cases[index % count]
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
