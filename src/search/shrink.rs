//! Makes a failing input as small as possible within a time budget.
//!
//! A *descent* applies the passes to an input for as long as some edit still fails. It can end in a
//! local minimum, and it is slow on a large input. So *fresh* cases, which are small and come from
//! the generators, are tried as other starting points.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::input::{Edits, Effect, Rules, is_simpler, passes};
use crate::judge::{Error, catch_panic};
use crate::mutex::lock;

/// An input of at most this many bytes is easy to read, so little time is spent on a better start.
const SHORT: usize = 64;
/// A descent from an input of more bytes than this is slow, so fresh cases are tried for longer.
const LONG: usize = 1024;
/// The runs that fresh cases get in their first turn. Each turn without success doubles it.
const FIRST_FRESH_RUNS: usize = 24;
/// A descent has stalled when it cannot remove a third of the input in this many runs, or in as many
/// as the whole search has made so far, if that is more. This is enough to try every sixteenth of a list.
const MIN_STALLED_RUNS: usize = 32;
/// How many fresh cases are shrunk too, after the first descent has reached a minimum.
const RESTARTS: usize = 4;
/// If the result is already short, restarts end this long after shrinking began. The user waits.
const RESTART_TIME_IF_SHORT: Duration = Duration::from_millis(300);

/// Shrinking ends early if it has made no progress in a quarter of its budget, and in at least this
/// time and [`MIN_STALLED_RUNS`] runs.
const MIN_STALLED_TIME: Duration = Duration::from_secs(2);
/// A generator seldom makes an input of fewer bytes than this.
const TINY: usize = 16;

/// Runs the solution on an input, and tells whether it fails in the way that is being shrunk.
pub type Fails<'a> = &'a mut dyn FnMut(&[u8]) -> Result<bool, Error>;
/// The number and text of an edit that fails, or an error that ends shrinking.
pub type Found = Result<(usize, Vec<u8>), String>;

/// What shrinking needs from the judge. Tests use one that runs no programs.
pub trait Tester: Sync {
    /// Calls `test` with each number, on the workers, and returns the first `Some` in their order.
    fn find_first(
        &self,
        numbers: &mut (dyn Iterator<Item = usize> + Send),
        test: &(dyn Fn(usize, Fails<'_>) -> Option<Found> + Sync),
    ) -> Option<Found>;

    /// Whether runs are now cancelled, after Ctrl-C or at the end of the budget.
    fn must_stop(&self) -> bool;

    fn now(&self) -> Instant;
}

/// Fresh cases and descents take turns, and a turn ends after a number of runs. A turn of fresh cases
/// also has a time limit, since generating them can take much longer than running them.
#[derive(Clone, Copy)]
struct Turn {
    last_run: usize,
    until: Instant,
}

/// The last time that the input became clearly simpler.
struct Progress {
    len: usize,
    run: usize,
    time: Instant,
}

pub struct Search<'a> {
    /// The simplest failing input so far.
    pub best: Vec<u8>,
    /// Whether every edit of `best` has been tried.
    pub is_minimal: bool,
    /// The number of the fresh case that `best` is, in a search without rules.
    pub best_fresh: Option<usize>,
    rules: Option<&'a dyn Rules>,
    tester: &'a dyn Tester,
    fresh: &'a Edits<'a>,
    next_fresh: usize,
    started: Instant,
    budget: Duration,
    runs: AtomicUsize,
    progress: Mutex<Progress>,
    /// Hashes of the texts that are known to be invalid, or not to fail.
    rejected: Mutex<HashSet<u64>>,
    hasher: RandomState,
}

impl<'a> Search<'a> {
    /// `fresh` makes cases from tiny to nearly the size of `failing`.
    pub fn new(
        failing: &[u8],
        rules: Option<&'a dyn Rules>,
        tester: &'a dyn Tester,
        fresh: &'a Edits<'a>,
        budget: Duration,
    ) -> Self {
        Self {
            best: failing.to_vec(),
            is_minimal: false,
            best_fresh: None,
            rules,
            tester,
            fresh,
            next_fresh: 0,
            started: tester.now(),
            budget,
            runs: AtomicUsize::new(0),
            progress: Mutex::new(Progress {
                len: failing.len(),
                run: 0,
                time: tester.now(),
            }),
            rejected: Mutex::default(),
            hasher: RandomState::new(),
        }
    }

    /// After an error, `best` still fails.
    pub fn run(&mut self) -> Result<(), String> {
        let Some(rules) = self.rules else {
            return self.find_shorter_cases();
        };
        let original = self.best.clone();
        self.reach_a_minimum(rules)?;
        for _ in 0..RESTARTS {
            let time = match self.best.len() {
                ..=SHORT => RESTART_TIME_IF_SHORT.saturating_sub(self.elapsed()),
                _ => self.budget / 8,
            };
            match self.find_fresh(self.best.len().max(LONG), self.turn(usize::MAX, time))? {
                Some(start) => self.descend(rules, start, true)?,
                None => break,
            }
        }
        // Edits that guess the format must not end with a longer input than no edits would.
        if !rules.knows_format() && self.best.len() > TINY {
            let len = self.best.len();
            self.find_shorter_cases()?;
            self.is_minimal &= self.best.len() == len;
        }
        // A fresh case may have led to a worse minimum than the original input would.
        if self.best.len() > SHORT {
            self.descend(rules, original, false)?;
        }
        if !self.is_minimal {
            self.descend(rules, self.best.clone(), false)?;
        }
        Ok(())
    }

    /// Neither fresh cases nor a descent are sure to help with a long input, so they take turns.
    fn reach_a_minimum(&mut self, rules: &dyn Rules) -> Result<(), String> {
        let fresh_time = (self.budget / 8).min(self.stall_time() / 4);
        let (mut runs, mut time) = match self.best.len() {
            ..=LONG => (FIRST_FRESH_RUNS, fresh_time),
            _ => (usize::MAX, (self.budget / 4).min(self.stall_time() / 2)),
        };
        while !self.is_minimal && self.may_run(self.whole_budget()) {
            let max_len = self.best.len() * 2 / 3;
            if max_len > SHORT {
                let found = self.find_fresh(max_len, self.turn(runs, time))?;
                (runs, time) = (runs.saturating_mul(2), fresh_time);
                if let Some(start) = found {
                    (self.best, runs) = (start, FIRST_FRESH_RUNS);
                    continue;
                }
            }
            self.descend(rules, self.best.clone(), max_len > SHORT)?;
        }
        Ok(())
    }

    /// Without rules, no edit is known to be valid, so only fresh cases can be tried. The search for
    /// the next one ends after a second, plus the time that has been used so far.
    fn find_shorter_cases(&mut self) -> Result<(), String> {
        while let Some(max_len) = self.best.len().checked_sub(1) {
            let turn = self.turn(usize::MAX, self.elapsed() + Duration::from_secs(1));
            match self.find_fresh(max_len, turn)? {
                Some(shorter) => {
                    (self.best, self.best_fresh) = (shorter, Some(self.next_fresh - 1))
                }
                None => break,
            }
        }
        Ok(())
    }

    /// The next fresh case that fails and has at most `max_len` bytes.
    fn find_fresh(&mut self, max_len: usize, turn: Turn) -> Result<Option<Vec<u8>>, String> {
        let (mut next, is_short) = (self.next_fresh, |text: &[u8]| text.len() <= max_len);
        let found = self.first_failing("a generator", self.fresh, &mut next, &is_short, turn)?;
        self.next_fresh = next + usize::from(found.is_some());
        Ok(found)
    }

    /// Applies the passes until no edit fails, the budget ends, or the descent stalls.
    fn descend(
        &mut self,
        rules: &dyn Rules,
        start: Vec<u8>,
        may_stall: bool,
    ) -> Result<(), String> {
        let mut text = start;
        let result = self.apply_passes(rules, &mut text, may_stall);
        let is_minimal = result == Ok(true);
        if is_simpler(&text, &self.best) || (text == self.best && is_minimal) {
            (self.best, self.is_minimal) = (text, is_minimal);
        }
        result.map(drop)
    }

    /// Returns whether `text` has become minimal.
    ///
    /// In a round, each pass tries its edits in order. A pass that removed more bytes per run comes
    /// earlier in the next round, among the passes of the same effect.
    fn apply_passes(
        &self,
        rules: &dyn Rules,
        text: &mut Vec<u8>,
        may_stall: bool,
    ) -> Result<bool, String> {
        let new_turn = |len: usize| match may_stall && len > SHORT {
            true => self.turn(self.runs.load(Relaxed).max(MIN_STALLED_RUNS), self.budget),
            false => self.whole_budget(),
        };
        let (mut turn, mut len_at_turn) = (new_turn(text.len()), text.len());
        let Some(mut input) = rules.parse(text) else {
            return Ok(true);
        };
        let mut order: Vec<(Effect, Reverse<usize>, usize)> = (passes(&*input).iter().enumerate())
            .map(|(index, pass)| (pass.effect, Reverse(0), index))
            .filter(|&(effect, ..)| effect != Effect::Mutates)
            .collect();
        loop {
            let (mut has_changed, len_at_round) = (false, text.len());
            // After a quarter is gone, the large edits that did not fail before get a new chance.
            let needs_new_round = |text: &[u8]| 4 * text.len() <= 3 * len_at_round;
            for (_, gain, index) in &mut order {
                let (len_before, runs_before) = (text.len(), self.runs.load(Relaxed));
                // After a success, the pass goes on at the same place in its new list of edits.
                let mut next = 0;
                while !(has_changed && needs_new_round(text)) {
                    let pass = passes(&*input).swap_remove(*index);
                    let wanted = |new: &[u8]| is_simpler(new, text);
                    let found =
                        self.first_failing(pass.name, &pass.edits(), &mut next, &wanted, turn)?;
                    drop(pass);
                    let Some(simpler) = found else { break };
                    input = rules.parse(&simpler).ok_or("cannot parse a valid input")?;
                    (*text, has_changed) = (simpler, true);
                    if 3 * text.len() <= 2 * len_at_turn || text.len() <= SHORT {
                        (turn, len_at_turn) = (new_turn(text.len()), text.len());
                    }
                }
                if !self.may_run(turn) {
                    return Ok(false);
                }
                let runs = self.runs.load(Relaxed) - runs_before;
                *gain = Reverse((len_before - text.len()).div_ceil(runs.max(1)));
            }
            if !has_changed {
                return Ok(true);
            }
            order.sort_unstable();
        }
    }

    /// The first edit from number `next` on whose text is `wanted`, is valid and fails. All three are
    /// checked on a worker. `next` becomes that edit's number, or else the first that was not tried.
    fn first_failing(
        &self,
        name: &str,
        edits: &Edits<'_>,
        next: &mut usize,
        wanted: &(dyn Fn(&[u8]) -> bool + Sync),
        turn: Turn,
    ) -> Result<Option<Vec<u8>>, String> {
        let try_edit = |number: usize, fails: Fails<'_>| {
            let text = self.candidate(edits, number, wanted)?;
            self.runs.fetch_add(1, Relaxed);
            match fails(&text) {
                Ok(true) => return Some(Ok((number, text))),
                Err(Error::Fatal(cause)) => return Some(Err(cause)),
                Err(Error::Cancelled) => {}
                // An input on which the reference fails, for example, shows nothing.
                Ok(false) | Err(_) => self.reject(&text),
            }
            None
        };
        let test = |number: usize, fails: Fails<'_>| {
            catch_panic(|| try_edit(number, fails))
                .unwrap_or_else(|panic| Some(Err(format!("{name}: {panic}"))))
        };
        let numbers = (*next..edits.count).take_while(|_| self.may_run(turn));
        let mut numbers = numbers.inspect(|number| *next = number + 1);
        let found = self.tester.find_first(&mut numbers, &test).transpose()?;
        Ok(found.map(|(number, text)| {
            *next = number;
            self.note_progress(text.len());
            text
        }))
    }

    /// The text of an edit, if it is worth a run.
    fn candidate(
        &self,
        edits: &Edits<'_>,
        number: usize,
        wanted: &dyn Fn(&[u8]) -> bool,
    ) -> Option<Vec<u8>> {
        let text = (edits.apply)(number).filter(|text| wanted(text))?;
        let hash = self.hasher.hash_one(&text[..]);
        if lock(&self.rejected).contains(&hash) {
            return None;
        }
        if (self.rules).is_some_and(|rules| rules.normalize(&text).is_err()) {
            self.reject(&text);
            return None;
        }
        Some(text)
    }

    fn reject(&self, text: &[u8]) {
        let hash = self.hasher.hash_one(text);
        lock(&self.rejected).insert(hash);
    }

    fn turn(&self, runs: usize, time: Duration) -> Turn {
        Turn {
            last_run: self.runs.load(Relaxed).saturating_add(runs),
            until: (self.tester.now() + time).min(self.started + self.budget),
        }
    }

    fn whole_budget(&self) -> Turn {
        self.turn(usize::MAX, self.budget)
    }

    fn may_run(&self, turn: Turn) -> bool {
        self.runs.load(Relaxed) < turn.last_run
            && self.tester.now() < turn.until
            && !self.tester.must_stop()
            && !self.has_stalled()
    }

    /// Takes the length of a failing input. A few bytes less do not make a long one easier to read.
    fn note_progress(&self, len: usize) {
        let progress = &mut *lock(&self.progress);
        let min_gain = if len > LONG { len / 16 } else { 0 };
        if len + min_gain <= progress.len {
            let (run, time) = (self.runs.load(Relaxed), self.tester.now());
            *progress = Progress { len, run, time };
        }
    }

    fn stall_time(&self) -> Duration {
        (self.budget / 4).max(MIN_STALLED_TIME)
    }

    fn has_stalled(&self) -> bool {
        let progress = lock(&self.progress);
        self.runs.load(Relaxed) >= progress.run + MIN_STALLED_RUNS
            && self.tester.now() >= progress.time + self.stall_time()
    }

    fn elapsed(&self) -> Duration {
        self.tester.now() - self.started
    }
}
