//! Chooses the cases of a search from what the earlier ones showed.
//!
//! A search opens with the small cases of its plan, which find most bugs. After that, cases are
//! *quick* or *slow*. A quick case is expected to take little time, and is postponed if it does not.
//! Slow cases get at most half of the workers and half of the time. Within each kind, the
//! [`Source`]s share the time.

mod corpus;
mod large;
mod mutants;
mod pacing;
mod shares;
mod sources;
#[cfg(test)]
mod tests;
mod tiny;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

use self::pacing::{Slack, Spent};
use self::shares::Shares;
pub use self::sources::Material;
use self::sources::{Drawn, Source, Sources};
use super::plan::Plan;
use crate::judge::{Origin, Pace, Standing, Strategy, Trial, TrialResult};
use crate::model::Ending;

/// After a TLE, a case of a middle size is given up after at most this time.
const MAX_MIDDLE_SLACK: Duration = Duration::from_secs(1);
/// After one of this many parts of the time, the opening takes turns with the other sources.
const OPENING_PARTS: u32 = 5;
/// The opening gives slow generators as many cases as fast ones, so it ends after this many misses.
const MISSES_IN_OPENING: u32 = 3;
/// A quick case that was too slow has wasted its time, so its source pays for that several times.
const MISS_PENALTY: u32 = 4;
/// The hashes of more inputs are not remembered, which keeps memory flat.
const MAX_KNOWN: usize = 50_000;

/// When a search ends.
#[derive(Clone, Copy)]
pub struct Budget {
    pub time: Duration,
    /// With a number of cases, it also ends once it has tried every possible input.
    pub cases: Option<u64>,
    pub jobs: usize,
}

pub struct Note<'a> {
    case: Drawn<'a>,
    lane: Lane,
}

/// The number is that of the source.
#[derive(Clone, Copy)]
enum Lane {
    Opening,
    Quick(usize),
    Slow(usize),
}

pub struct Guide<'a> {
    budget: Budget,
    clock: Box<dyn Fn() -> Duration + Send + 'a>,
    sources: Sources<'a>,
    quick: Shares<Source>,
    slow: Shares<Source>,
    spent: Spent,
    /// Those that have rows, or are running.
    cases: u64,
    slack: Slack,
    /// The inputs on which all solutions got AC.
    agreed: HashSet<u64>,
    /// Why the search has ended, if no failure has ended it.
    pub ending: Ending,
}

impl<'a> Guide<'a> {
    /// A resumed search has `done` cases already.
    pub fn new(plan: &Plan<'a>, material: Material<'a>, budget: Budget, done: u64) -> Self {
        let started = Instant::now();
        Self {
            budget,
            clock: Box::new(move || started.elapsed()),
            quick: Shares::new(Source::QUICK),
            slow: Shares::new(Source::SLOW),
            sources: Sources::new(plan, material, done),
            spent: Spent::default(),
            cases: done,
            slack: Slack::FIRST,
            agreed: HashSet::new(),
            ending: Ending::AllCases,
        }
    }

    /// Says within which bounds every input was tried.
    pub fn note(&self) -> Option<String> {
        self.sources.tiny.note()
    }

    /// How many cases are needed until every generator has had the largest size.
    fn owed(&self, standing: Standing) -> usize {
        self.sources.large.left_of_first_round() * usize::from(standing.is_any_within_limits)
    }

    /// Until every generator has had the largest size, slow cases get half of the time, and then a third.
    fn is_slow_case_due(&self, standing: Standing, time_left: Duration) -> bool {
        let is_due = match self.owed(standing) {
            0 => 2 * self.spent.slow <= self.spent.quick,
            _ => self.budget.jobs > 1 || self.spent.slow <= self.spent.quick,
        };
        is_due
            && self.spent.slow_running < (self.budget.jobs / 2).max(1)
            && (self.spent.next_slow < time_left || !standing.is_any_within_limits)
    }

    fn choose(&mut self, standing: Standing, time_left: Duration) -> Option<(Lane, Drawn<'a>)> {
        if (self.clock)() < self.budget.time / OPENING_PARTS
            && let Some(origin) = self.sources.opening.pop()
        {
            return Some((Lane::Opening, origin.into()));
        }
        // The limit on cases must leave room for the largest ones.
        let owed = self.owed(standing) as u64;
        let is_owed = (self.budget.cases).is_some_and(|most| self.cases + owed >= most);
        if is_owed || self.is_slow_case_due(standing, time_left) {
            let needs_full_size = is_owed || owed > 0 && self.sources.large.suspect().is_some();
            let ask = |source| match source {
                Source::Middle | Source::Postponed if needs_full_size => None,
                Source::FullSize | Source::Postponed if !standing.is_any_within_limits => None,
                _ => self.sources.draw(source),
            };
            if let Some((number, case)) = self.slow.take(ask) {
                self.spent.slow_running += 1;
                return Some((Lane::Slow(number), case));
            }
        }
        let ask = |source| match source {
            Source::RareTrace if !standing.can_trace => None,
            _ => self.sources.draw(source),
        };
        let (number, case) = self.quick.take(ask)?;
        Some((Lane::Quick(number), case))
    }

    fn charge(&mut self, note: &mut Note<'a>, time: Duration, result: &TrialResult<'_>) {
        let is_miss = matches!(result, TrialResult::TooSlow);
        match note.lane {
            Lane::Opening => {}
            Lane::Quick(number) => {
                let cost = time * if is_miss { MISS_PENALTY } else { 1 };
                self.quick.charge(number, cost);
                if let Some(payer) = note.case.payer.take() {
                    self.sources.small.charge(payer, cost);
                }
            }
            Lane::Slow(number) => {
                self.spent.finish_slow(time);
                return self.slow.charge(number, time);
            }
        }
        self.spent.quick += time;
        match result {
            TrialResult::TooSlow => self.slack.miss(),
            TrialResult::Judged { .. } => self.slack.finish(time),
            TrialResult::Unwanted | TrialResult::NoInput | TrialResult::Cancelled => {}
        }
        if self.slack.misses >= MISSES_IN_OPENING {
            self.sources.opening.clear();
        }
    }
}

/// Takes a tenth of the memory of an input's hash as text.
fn key(hash: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(hash)
}

impl<'a> Strategy<'a> for Guide<'a> {
    type Note = Note<'a>;

    fn next(&mut self, standing: Standing) -> Option<(Trial<'a>, Note<'a>)> {
        let time_left = self.budget.time.saturating_sub((self.clock)());
        // Confirming a TLE stops all other work, and must not take the quick cases' half.
        let is_owed = !standing.is_any_within_limits && self.spent.quick < self.budget.time / 2;
        if time_left.is_zero()
            && self.cases > 0
            && !(is_owed && (self.clock)() < 3 * self.budget.time)
        {
            self.ending = Ending::OutOfTime;
            return None;
        }
        let is_done = |most| self.cases >= most || self.sources.tiny.is_complete();
        if self.budget.cases.is_some_and(is_done) {
            return None;
        }
        let (lane, case) = self.choose(standing, time_left)?;
        self.cases += 1;
        let trial = Trial {
            origin: case.origin.clone(),
            pace: match lane {
                Lane::Opening | Lane::Quick(_) => Pace::Quick {
                    slack: self.slack.time,
                },
                // A slow trial would leave out the solutions that have gone over a limit.
                Lane::Slow(_) if !standing.is_any_within_limits => Pace::Quick {
                    slack: self
                        .slack
                        .time
                        .max(self.budget.time / 20)
                        .min(MAX_MIDDLE_SLACK),
                },
                Lane::Slow(_) => Pace::Slow {
                    reference_time: time_left / 2,
                },
            },
            is_traced: matches!(lane, Lane::Quick(number) if matches!(self.quick.source(number), Source::RareTrace)),
        };
        Some((trial, Note { case, lane }))
    }

    /// The same input is only run again in the opening, or if nothing else is left. The rows of a
    /// user's generator show whether it repeats itself.
    fn wants(&self, note: &Note<'a>, hash: &str) -> bool {
        let is_program = matches!(note.case.origin, Origin::Generated { generator, .. } if generator.is_program());
        !matches!(note.lane, Lane::Quick(_))
            || is_program
            || !self.agreed.contains(&key(hash))
            || self.sources.tiny.is_complete()
    }

    fn observe(&mut self, mut note: Note<'a>, time: Duration, result: TrialResult<'_>) {
        self.charge(&mut note, time, &result);
        let (Note { case, lane }, sources) = (note, &mut self.sources);
        let is_too_large = match result {
            TrialResult::Judged { outcomes, .. } => {
                outcomes.iter().any(|it| it.row.spares_small_cases())
            }
            _ => matches!(result, TrialResult::TooSlow),
        };
        if is_too_large && let Origin::Generated { generator, n, .. } = case.origin {
            match lane {
                Lane::Slow(_) => sources.large.avoid(n),
                Lane::Opening | Lane::Quick(_) => sources.large.note_slow(generator, n),
            }
        }
        match result {
            TrialResult::Judged {
                input,
                outcomes: [first, ..],
                do_all_agree,
                trace,
            } => {
                if do_all_agree {
                    case.tiny_set.inspect(|&set| sources.tiny.close(set, true));
                    if self.agreed.len() < MAX_KNOWN {
                        self.agreed.insert(key(&first.row.input_hash));
                    }
                }
                sources.large.learn(&first.row);
                // The mutants of an input that was too much for a program would be so too.
                if let Some(mutants) = sources.mutants.as_mut().filter(|_| !is_too_large) {
                    mutants.learn(input, &first.row, trace, &mut sources.rng);
                }
                return;
            }
            TrialResult::TooSlow => sources.postpone(case),
            TrialResult::Unwanted | TrialResult::NoInput => {
                let is_valid = matches!(result, TrialResult::Unwanted);
                case.tiny_set
                    .inspect(|&set| sources.tiny.close(set, is_valid));
            }
            TrialResult::Judged { .. } | TrialResult::Cancelled => {}
        }
        self.cases -= 1;
    }
}
