//! Makes a failing input as small as it can, within a time budget.
//!
//! A descent takes the problem's steps for as long as one still fails. It can end in a local
//! minimum and is slow from a large input, so fresh small cases serve as other starting points.

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use crate::input::Rules;

/// A longer input is worth a longer search for a better starting point.
const SHORT: usize = 64;
/// A longer input is slow to descend from.
const LONG: usize = 1024;
/// How many fresh inputs are tried in their first turn.
const FIRST_TRIES: usize = 24;
const RESTARTS: usize = 4;
/// The time that may go into bettering an input that is already short.
const POLISH: Duration = Duration::from_millis(300);

/// Inputs, each with a number of the caller's.
pub type Inputs<'a> = &'a mut (dyn Iterator<Item = (usize, Vec<u8>)> + Send);

pub trait Oracle: Sync {
    /// The first of the inputs that fails in the way that is being shrunk.
    fn first_failing(&self, inputs: Inputs<'_>) -> Option<(usize, Vec<u8>)>;

    /// Whether the user wants no more.
    fn stopped(&self) -> bool;

    /// The clock that the budget runs on.
    fn now(&self) -> Instant {
        Instant::now()
    }
}

pub struct Shrunk {
    pub input: Vec<u8>,
    /// Whether no step makes it smaller, as opposed to time running out.
    pub minimal: bool,
}

/// `fresh` gives generated cases from tiny to nearly the size of `input`, which must fail.
pub fn shrink(
    rules: &dyn Rules,
    oracle: &dyn Oracle,
    input: &[u8],
    fresh: Inputs<'_>,
    budget: Duration,
) -> Shrunk {
    let started = oracle.now();
    let mut search = Search::new(rules, oracle, budget);
    let mut best = Shrunk {
        input: input.to_vec(),
        minimal: false,
    };
    // Neither way is sure to help a long input, so the two take turns.
    let (mut tries, mut patience) = match input.len() {
        ..=LONG => (FIRST_TRIES, budget / 8),
        _ => (usize::MAX, budget / 4),
    };
    while !best.minimal && search.may_run(search.deadline) {
        let length = best.input.len();
        if length > SHORT * 3 / 2 {
            let found = search.find(fresh, length * 2 / 3, tries, patience);
            (tries, patience) = (tries.saturating_mul(2), budget / 8);
            if let Some(start) = found {
                best.input = start;
                tries = FIRST_TRIES;
                continue;
            }
        }
        search.descend(best.input.clone(), &mut best, budget / 6);
    }
    for _ in 0..RESTARTS {
        let patience = match best.input.len() {
            ..=SHORT => POLISH.saturating_sub(oracle.now() - started),
            _ => budget / 8,
        };
        match search.find(fresh, best.input.len().max(LONG), usize::MAX, patience) {
            Some(start) => search.descend(start, &mut best, budget / 6),
            None => break,
        }
    }
    // A fresh start may have led to a worse minimum than the failure itself would.
    if best.input.len() > SHORT {
        search.descend(input.to_vec(), &mut best, budget);
    }
    if !best.minimal {
        search.descend(best.input.clone(), &mut best, budget);
    }
    best
}

/// Without rules no cut is known to be valid, so only shorter generated inputs will do. Gives up
/// after a second, or as long again as the last one took to find.
pub fn search_on(oracle: &dyn Oracle, input: &[u8], fresh: Inputs<'_>, budget: Duration) -> Shrunk {
    let started = oracle.now();
    let elapsed = || oracle.now() - started;
    let mut best = input.to_vec();
    loop {
        let (until, length) = (
            budget.min(2 * elapsed() + Duration::from_secs(1)),
            best.len(),
        );
        let in_time = fresh.take_while(|_| elapsed() < until && !oracle.stopped());
        match oracle.first_failing(&mut in_time.filter(|(_, input)| input.len() < length)) {
            Some((_, shorter)) => best = shorter,
            None => {
                return Shrunk {
                    input: best,
                    minimal: false,
                };
            }
        }
    }
}

struct Search<'a> {
    rules: &'a dyn Rules,
    oracle: &'a dyn Oracle,
    deadline: Instant,
    hasher: RandomState,
    /// Hashes of the inputs that are known not to fail.
    passing: HashSet<u64>,
}

impl<'a> Search<'a> {
    fn new(rules: &'a dyn Rules, oracle: &'a dyn Oracle, budget: Duration) -> Self {
        Self {
            rules,
            oracle,
            deadline: oracle.now() + budget,
            hasher: RandomState::new(),
            passing: HashSet::new(),
        }
    }

    fn may_run(&self, until: Instant) -> bool {
        self.oracle.now() < until && !self.oracle.stopped()
    }

    /// The next fresh input that fails and has at most `longest` bytes.
    fn find(
        &self,
        fresh: Inputs<'_>,
        longest: usize,
        tries: usize,
        patience: Duration,
    ) -> Option<Vec<u8>> {
        let until = self.deadline.min(self.oracle.now() + patience);
        let in_time = fresh.take_while(|_| self.may_run(until));
        let mut short = in_time
            .filter(|(_, input)| input.len() <= longest)
            .take(tries);
        Some(self.oracle.first_failing(&mut short)?.1)
    }

    /// Takes steps until none fails, or until `patience` passes without a third of the input going.
    fn descend(&mut self, mut input: Vec<u8>, best: &mut Shrunk, patience: Duration) {
        let (oracle, deadline) = (self.oracle, self.deadline);
        let renewed = || deadline.min(oracle.now() + patience);
        let (mut until, mut milestone) = (renewed(), input.len());
        let mut first_step = 0;
        let minimal = loop {
            if 3 * input.len() <= 2 * milestone {
                (until, milestone) = (renewed(), input.len());
            } else if input.len() <= SHORT {
                until = deadline;
            }
            if !self.may_run(until) {
                break false;
            }
            match self.step(&input, first_step, until) {
                Some((number, smaller)) => {
                    // Going on from the same step saves trying again the bolder ones that have
                    // just failed, unless the input has changed enough to give them a new chance.
                    first_step = if 4 * smaller.len() <= 3 * input.len() {
                        0
                    } else {
                        number
                    };
                    input = smaller;
                }
                None if first_step > 0 => first_step = 0,
                None => break self.may_run(until),
            }
        };
        if (input.len(), &input, !minimal) < (best.input.len(), &best.input, !best.minimal) {
            *best = Shrunk { input, minimal };
        }
    }

    fn step(&mut self, input: &[u8], first: usize, until: Instant) -> Option<(usize, Vec<u8>)> {
        let (hasher, passing) = (&self.hasher, &self.passing);
        let mut tried = Vec::new();
        let candidates = self.rules.candidates(input, first);
        let mut untried =
            candidates
                .take_while(|_| self.oracle.now() < until)
                .filter(|(number, candidate)| {
                    let hash = hasher.hash_one(candidate);
                    tried.push((*number, hash));
                    !passing.contains(&hash)
                });
        let found = self.oracle.first_failing(&mut untried);
        drop(untried);
        let failing = found.as_ref().map_or(usize::MAX, |(number, _)| *number);
        let passed = tried.into_iter().filter(|(number, _)| *number < failing);
        self.passing.extend(passed.map(|(_, hash)| hash));
        found
    }
}
