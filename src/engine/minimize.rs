//! Shrinks a failure on the engine's workers, then judges the result like any other case.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::contestant::{self, Contestant};
use super::floor::Cancelled;
use super::judge::{Judge, Prepared, SMALL_BYTES};
use super::plan::{Case, Origin, Plan};
use super::station::Station;
use super::trial::Terms;
use super::{Engine, Halt, content};
use crate::exec;
use crate::generators::Generator;
use crate::model::{ByteSize, Content, Limits, Outcome, Row, Shrinking, Verdict};
use crate::mutex::lock;
use crate::shrink::{self, Inputs, Oracle};

/// Stands for the largest size where that is not known.
const USUAL_LARGEST: usize = 64;

impl Engine<'_> {
    /// Judges one solution on one input.
    pub fn judge_input(&self, input: Content, solution: usize) -> Result<Outcome, Halt> {
        let origin = Origin::Stored {
            source: "",
            input,
            answer: None,
        };
        let station = &mut lock(&self.stations[0]);
        let mut judge = Judge {
            engine: self,
            station,
            cancelled: &|| false,
        };
        let prepared = judge.prepare(&Case {
            name: String::new(),
            origin,
        })?;
        judge.outcome(&prepared, solution)
    }

    /// Whether a smaller input could show this failure. `largest` is the largest size.
    pub fn can_shrink(&self, row: &Row, largest: Option<usize>) -> bool {
        let jury = &self.jury;
        match (row.verdict, row.input_bytes) {
            (Verdict::Fail, _) | (_, None) => false,
            // A test's answer file says nothing of a smaller input.
            (Verdict::Wa, _) => {
                jury.reference.is_some() || jury.checker.is_some() || jury.interactor.is_some()
            }
            // Shrinking a large case would only end at the edge of the limit.
            (Verdict::Tle, Some(bytes)) => {
                bytes <= 4096
                    && row
                        .n
                        .is_none_or(|n| 4 * n <= largest.unwrap_or(USUAL_LARGEST))
            }
            _ => true,
        }
    }

    /// The smallest failure of the same verdict that `budget` allows, or else `failure` itself.
    pub fn minimize(
        &self,
        failure: Outcome,
        generators: &[Generator],
        largest: Option<usize>,
        budget: Duration,
    ) -> (Outcome, Shrinking) {
        let row = &failure.row;
        let input = failure.evidence.input.as_ref();
        let Some(input) = input.and_then(|input| content::head(input, usize::MAX).ok()) else {
            return (failure, Shrinking::NotTried);
        };
        let solution = &self.solutions[failure.solution];
        let largest = largest.unwrap_or(USUAL_LARGEST);
        let (limits, budget) = match row.verdict {
            // On a small case it is likely a loop that never ends, which a short limit shows too.
            Verdict::Tle => (
                Limits {
                    time: solution.limits.time / 16,
                    ..solution.limits
                },
                budget / 3,
            ),
            _ => (shrinking_limits(row, solution.limits), budget),
        };
        let oracle = Failing {
            engine: self,
            solution,
            verdict: row.verdict,
            limits,
            deadline: Instant::now() + budget,
        };
        let (n, seed) = (row.n.unwrap_or(largest), row.seed.unwrap_or(0));
        let mut fresh = Plan::ladder(generators, &row.generator, n, seed).enumerate();
        let shrunk = contestant::catch_panic(|| match self.jury.rules.as_deref() {
            Some(rules) => shrink::shrink(rules, &oracle, &input, &mut fresh, budget),
            None => shrink::search_on(&oracle, &input, &mut generated(generators, row), budget),
        });
        let Ok(shrunk) = shrunk else {
            return (failure, Shrinking::NotTried);
        };
        let shrinking = if self.jury.rules.is_none() {
            Shrinking::Searched
        } else if shrunk.minimal {
            Shrinking::Minimal
        } else {
            Shrinking::CutShort
        };
        if shrunk.input == *input {
            return (failure, shrinking);
        }
        match exec::despite_interrupt(|| self.judge_input(shrunk.input.into(), failure.solution)) {
            Ok(smaller) if smaller.row.verdict == row.verdict => (smaller, shrinking),
            _ if row.verdict == Verdict::Tle => (failure, Shrinking::Slow),
            _ => (failure, Shrinking::Unsteady),
        }
    }
}

/// More cases like this one, and ever smaller ones where the generator takes a size.
fn generated<'a>(
    generators: &'a [Generator],
    row: &Row,
) -> impl Iterator<Item = (usize, Vec<u8>)> + Send + use<'a> {
    let (n, seed) = (row.n.unwrap_or(0), row.seed.unwrap_or(0));
    let turns = generators.iter().cycle().zip(1..);
    turns.map_while(move |(generator, turn): (_, usize)| {
        let size = (n >> (turn % (n.max(1).ilog2() as usize + 1))) + turn % 3;
        Some((
            turn,
            (generator.build)(size.min(n), (seed + turn as u64) % Plan::MOST_RUNS).ok()?,
        ))
    })
}

/// A candidate that is much slower than the failure is not worth waiting for, and one that ends at
/// the very edge of the memory limit would not fail every time.
fn shrinking_limits(row: &Row, limits: Limits) -> Limits {
    let time = 4 * row.time.unwrap_or(limits.time) + limits.time / 8;
    let margin = if row.verdict == Verdict::Mle {
        limits.memory.0 / 8
    } else {
        0
    };
    Limits {
        time: time.min(limits.time),
        memory: ByteSize(limits.memory.0 + margin),
    }
}

struct Failing<'a> {
    engine: &'a Engine<'a>,
    solution: &'a Contestant,
    verdict: Verdict,
    limits: Limits,
    deadline: Instant,
}

impl Failing<'_> {
    fn fails(
        &self,
        station: &mut Station,
        input: &[u8],
        outrun: Cancelled<'_>,
    ) -> Result<bool, Halt> {
        if self
            .engine
            .jury
            .rules
            .as_ref()
            .is_some_and(|rules| !rules.admits(input))
        {
            return Ok(false);
        }
        let cancelled = || outrun() || self.stopped();
        let mut judge = Judge {
            engine: self.engine,
            station,
            cancelled: &cancelled,
        };
        let mut case = Prepared::new(Row::blank("", self.verdict), input.to_vec().into());
        case.small = input.len() <= SMALL_BYTES;
        if self.verdict == Verdict::Wa {
            judge.ask_reference(&mut case)?;
        }
        let terms = Terms::new(self.limits, judge.start(self.solution, &case));
        Ok(judge.trial(self.solution, &case, terms)?.ruling.verdict == self.verdict)
    }
}

impl Oracle for Failing<'_> {
    fn first_failing(&self, inputs: Inputs<'_>) -> Option<(usize, Vec<u8>)> {
        let inputs = Mutex::new(inputs.enumerate());
        let first = AtomicUsize::new(usize::MAX);
        let found = Mutex::new(None);
        let next = || {
            let mut inputs = lock(&inputs);
            (first.load(Ordering::Relaxed) == usize::MAX && !self.stopped())
                .then(|| inputs.next())?
        };
        self.engine.on_every_worker(|station| {
            while let Some((place, (number, input))) = next() {
                let outrun = || first.load(Ordering::Relaxed) < place;
                if matches!(self.fails(station, &input, &outrun), Ok(true)) {
                    let mut found = lock(&found);
                    if first.fetch_min(place, Ordering::Relaxed) > place {
                        *found = Some((number, input));
                    }
                }
            }
        });
        lock(&found).take()
    }

    fn stopped(&self) -> bool {
        exec::interrupted() || Instant::now() >= self.deadline
    }
}
