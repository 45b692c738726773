//! Searches for the valid input that makes a program slowest.
//!
//! Every generator is tried at full size. The remaining time goes to new seeds of the slowest
//! generators, and to mutants of the slowest inputs. Noise hides the small gain of one mutant, so
//! the work that a traced variant counts is used too, if there is one. At the end there is a *final*:
//! the slowest inputs run again, one at a time, and those runs decide.

mod input;
mod section;

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use self::input::HuntInput;
use self::section::section;
use crate::exec::despite_interrupt;
use crate::generators::{Generator, Kind};
use crate::input::Rules;
use crate::judge::{Origin, Pace, Standing, Strategy, Trial, TrialResult};
use crate::model::{Content, Limits, Row, Section, Verdict};

/// For this share of the time, all generators take equal turns.
const EQUAL_TURNS_SHARE: f64 = 0.35;
/// How many of the slowest inputs, and of the slowest generators, are explored and reach the final.
const TOP: usize = 3;
const FINAL_RUNS: usize = 3;

#[derive(Clone)]
struct Timed<'a> {
    input: Arc<HuntInput<'a>>,
    time: Duration,
}

impl Timed<'_> {
    fn is_in(&self, list: &[Self]) -> bool {
        (list.iter()).any(|other| Arc::ptr_eq(&other.input, &self.input))
    }
}

enum Phase<'a> {
    Exploring,
    Final {
        /// The last one first.
        waiting: Vec<Arc<HuntInput<'a>>>,
        allowed: Option<Arc<HuntInput<'a>>>,
    },
}

pub struct Hunt<'a> {
    /// Without rules there are no mutants, since none is known to be valid.
    rules: Option<&'a dyn Rules>,
    generators: Vec<&'a Generator>,
    n: usize,
    budget: Duration,
    started: Instant,
    rng: ChaCha8Rng,
    /// Case seeds count up from here, which keeps them distinct.
    first_seed: u64,
    cases: u64,
    phase: Phase<'a>,
    /// The `TOP` inputs with the most counted work, the most first.
    hardest: Vec<(u64, Timed<'a>)>,
    /// The `TOP` slowest inputs, the slowest first.
    slowest: Vec<Timed<'a>>,
    /// The slowest case of each generator, without mutants, the slowest first.
    slowest_by_generator: Vec<Timed<'a>>,
    /// The cases of the generators that are not adversarial, the fastest first.
    random: Vec<Timed<'a>>,
    /// The longest that a case took, reference included.
    longest_case: Duration,
    finalists: Vec<(Arc<HuntInput<'a>>, Vec<Duration>)>,
}

impl<'a> Hunt<'a> {
    pub fn new(
        rules: Option<&'a dyn Rules>,
        generators: Vec<&'a Generator>,
        n: usize,
        seed: u64,
        budget: Duration,
    ) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        Self {
            rules,
            generators,
            n,
            budget,
            started: Instant::now(),
            first_seed: rng.random_range(0..1 << 30),
            rng,
            cases: 0,
            phase: Phase::Exploring,
            hardest: Vec::new(),
            slowest: Vec::new(),
            slowest_by_generator: Vec::new(),
            random: Vec::new(),
            longest_case: Duration::ZERO,
            finalists: Vec::new(),
        }
    }

    /// The next case to try, until only the time for the final is left. Every generator gets its
    /// first turn, even after the time is over.
    fn explore(&mut self) -> Option<(Arc<HuntInput<'a>>, Origin<'a>)> {
        let count = self.generators.len();
        let final_time = self.longest_case * (2 * TOP * FINAL_RUNS) as u32;
        let time_to_explore = self.budget - final_time.min(self.budget / 3);
        let progress = self.started.elapsed().div_duration_f64(time_to_explore);
        let is_first_round = self.cases < count as u64;
        if progress >= 1.0 && !is_first_round {
            return None;
        }
        // The lower of two draws favours the slowest.
        let place = (self.rng.random_range(0..TOP)).min(self.rng.random_range(0..TOP));
        let hard = self
            .hardest
            .get(place)
            .filter(|_| self.rng.random_ratio(2, 3));
        let parent = hard.map(|(_, timed)| timed).or(self.slowest.get(place));
        let generator = if is_first_round || progress < EQUAL_TURNS_SHARE {
            self.generators[self.cases as usize % count]
        } else if self.rng.random_ratio(1, 6) {
            // Any generator still gets some cases, since it may be slow on only a few of its seeds.
            self.generators[self.rng.random_range(0..count)]
        } else if let (Some(rules), Some(parent), true) = (self.rules, parent, self.rng.random()) {
            return Some(Arc::clone(&parent.input).mutant(rules, self.rng.random()));
        } else {
            let ranked = &self.slowest_by_generator;
            let slow = ranked.get(place).or(ranked.first());
            slow.map_or(self.generators[0], |slow| slow.input.generator)
        };
        let input = HuntInput::new(generator, self.n, Some(self.first_seed + self.cases));
        Some((Arc::clone(&input), input.origin()))
    }

    /// `work` is 0 if it was not counted.
    fn record(&mut self, input: Arc<HuntInput<'a>>, row: &Row, work: u64) {
        let Some(time) = row.time else {
            return;
        };
        if row.verdict == Verdict::Tle {
            // Nothing is slower than a run that had to be stopped, even if it was asleep.
            let idle = row.wall.filter(|&wall| wall > 10 * time);
            self.finalists = vec![(input, vec![idle.unwrap_or(time)])];
            return;
        }
        let mut finalists = self.finalists.iter_mut();
        if let Some((_, times)) = finalists.find(|(known, _)| Arc::ptr_eq(known, &input)) {
            return times.push(time);
        }
        let case_time = row.wall.unwrap_or(time) + row.reference_time.unwrap_or_default();
        self.longest_case = self.longest_case.max(case_time);
        let (generator, timed) = (input.generator, Timed { input, time });
        if work > 0 {
            let place = self.hardest.partition_point(|(known, _)| *known >= work);
            self.hardest.insert(place, (work, timed.clone()));
            self.hardest.truncate(TOP);
        }
        if timed.input.seed.is_some() {
            if !matches!(generator.kind, Kind::Adversarial | Kind::Hack) {
                let place = self.random.partition_point(|known| known.time <= time);
                self.random.insert(place, timed.clone());
            }
            let ranked = &mut self.slowest_by_generator;
            let is_other = |known: &Timed| known.input.generator.name != generator.name;
            ranked.retain(|known| is_other(known) || known.time >= time);
            if ranked.iter().all(is_other) {
                insert_slowest_first(ranked, timed.clone());
            }
        }
        insert_slowest_first(&mut self.slowest, timed);
        self.slowest.truncate(TOP);
    }

    /// Chooses the runs of the final. A slow program gets fewer.
    pub fn begin_final(&mut self) {
        let mut chosen = self.slowest.clone();
        if let Some((_, hardest)) = self.hardest.first().filter(|(_, it)| !it.is_in(&chosen)) {
            chosen.insert(chosen.len().min(1), hardest.clone());
        }
        let first = chosen.clone();
        let generated = self.slowest_by_generator.iter().take(TOP);
        chosen.extend(generated.filter(|timed| !timed.is_in(&first)).cloned());
        let affordable = (self.budget / 3).div_duration_f64(self.longest_case) as usize;
        // A run takes longer beside other jobs, so the median case must run alone too.
        let median = self.median_case();
        let places = affordable.saturating_sub(usize::from(median.is_some()));
        chosen.truncate(places.max(2));
        let median = median.filter(|median| !median.is_in(&chosen));
        chosen.extend(median);
        let rounds = (affordable / chosen.len().max(1)).clamp(1, FINAL_RUNS);
        let inputs = chosen.iter().map(|timed| Arc::clone(&timed.input));
        self.finalists = inputs.clone().map(|input| (input, Vec::new())).collect();
        let waiting = inputs.rev().cycle().take(rounds * chosen.len()).collect();
        let allowed = None;
        self.phase = Phase::Final { waiting, allowed };
    }

    /// Lets the judge take one more run of the final, if one is left.
    pub fn allow_final_run(&mut self) -> bool {
        let Phase::Final { waiting, allowed } = &mut self.phase else {
            return false;
        };
        *allowed = waiting.pop();
        allowed.is_some()
    }

    /// The slowest input, and the table of results. Without a final, the slowest run decides.
    pub fn conclude(&mut self, limits: Option<Limits>) -> Option<(Content, Section)> {
        let mut ranked = Vec::new();
        for (input, mut times) in std::mem::take(&mut self.finalists) {
            times.sort_unstable();
            ranked.extend(
                times
                    .get(times.len() / 2)
                    .map(|&time| Timed { input, time }),
            );
        }
        if ranked.is_empty() {
            ranked = std::mem::take(&mut self.slowest);
        }
        ranked.sort_by_key(|timed| Reverse(timed.time));
        let median_time = self.median_case().map(|median| {
            let in_final = (ranked.iter()).find(|timed| Arc::ptr_eq(&timed.input, &median.input));
            in_final.unwrap_or(&median).time
        });
        let times: Vec<_> = ranked
            .iter()
            .map(|timed| (timed.input.title(), timed.time))
            .collect();
        let slowest = &ranked.first()?.input;
        let slowest = despite_interrupt(|| slowest.text())?.clone();
        Some((slowest.into(), section(&times, median_time, limits)?))
    }

    /// The random case that has the median time.
    fn median_case(&self) -> Option<Timed<'a>> {
        self.random.get(self.random.len() / 2).cloned()
    }
}

impl<'a> Strategy<'a> for Hunt<'a> {
    type Note = Arc<HuntInput<'a>>;

    fn next(&mut self, standing: Standing) -> Option<(Trial<'a>, Self::Note)> {
        let has_equal_turns = self.started.elapsed() < self.budget.mul_f64(EQUAL_TURNS_SHARE);
        let ((input, origin), is_traced) = match &mut self.phase {
            Phase::Exploring => (self.explore()?, standing.can_trace && !has_equal_turns),
            Phase::Final { allowed, .. } => {
                let input = allowed.take()?;
                ((Arc::clone(&input), input.origin()), false)
            }
        };
        self.cases += 1;
        let pace = Pace::Usual;
        Some((
            Trial {
                origin,
                pace,
                is_traced,
            },
            input,
        ))
    }

    fn observe(&mut self, input: Self::Note, _: Duration, result: TrialResult<'_>) {
        if let TrialResult::Judged {
            outcomes: [outcome],
            trace,
            ..
        } = result
        {
            self.record(input, &outcome.row, trace.work);
        }
    }
}

fn insert_slowest_first<'a>(list: &mut Vec<Timed<'a>>, new: Timed<'a>) {
    list.insert(list.partition_point(|known| known.time >= new.time), new);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_final_with_the_median_case_fits_into_a_third_of_the_time() {
        let lights = crate::generators::builtins().pop().unwrap();
        let generators: Vec<&Generator> = lights.generators.iter().collect();
        for (slowest, runs) in [(100, 12), (2400, 4), (3000, 3)] {
            let mut hunt = Hunt::new(None, generators.clone(), 5, 1, Duration::from_secs(30));
            for place in 0..generators.len() as u64 {
                let (input, _) = hunt.explore().unwrap();
                hunt.cases += 1;
                let row = Row {
                    time: Some(Duration::from_millis(slowest - place)),
                    ..Row::blank("", Verdict::Ac)
                };
                hunt.record(input, &row, 0);
            }
            hunt.begin_final();
            let allowed = (0..).take_while(|_| hunt.allow_final_run());
            assert_eq!(allowed.count(), runs, "{slowest} ms");
        }
    }

    #[test]
    fn the_input_with_the_most_counted_work_reaches_the_final_despite_its_time() {
        let lights = crate::generators::builtins().pop().unwrap();
        let generator = &lights.generators[0];
        let mut hunt = Hunt::new(None, vec![generator], 5, 1, Duration::from_secs(30));
        for seed in 1..=9 {
            let row = Row {
                time: Some(Duration::from_millis(seed)),
                ..Row::blank("", Verdict::Ac)
            };
            hunt.record(HuntInput::new(generator, 5, Some(seed)), &row, 100 - seed);
        }
        hunt.begin_final();
        assert!(hunt.finalists.iter().any(|(it, _)| it.seed == Some(1)));
    }
}
