//! Shrinks a failure on the judge's workers, then judges the result like any other case.

use std::time::{Duration, Instant};

use super::plan::Plan;
use super::shrink::{self, Inputs, Oracle};
use crate::exec;
use crate::generators::Generator;
use crate::input::Rules;
use crate::judge::{Error, Judge, JudgedRun, Worker, catch_panic};
use crate::model::{ByteSize, Limits, Outcome, Row, Shrinking, Verdict};

/// Stands for the largest size where that is not known.
const USUAL_LARGEST: usize = 64;

pub struct Shrinker<'a> {
    pub judge: &'a Judge<'a>,
    pub rules: Option<&'a dyn Rules>,
    pub generators: &'a [Generator],
    /// The problem's largest size.
    pub largest: Option<usize>,
}

pub struct Shrunk {
    /// The smallest failure that was found.
    pub outcome: Outcome,
    pub shrinking: Shrinking,
    /// What went wrong in the shrinker itself, as a warning for the user.
    pub error: Option<String>,
}

impl Shrinker<'_> {
    /// Whether a smaller input could show this failure.
    pub fn can_shrink(&self, row: &Row) -> bool {
        match (row.verdict, row.input_bytes) {
            _ if self.rules.is_none() && self.generators.is_empty() => false,
            (Verdict::Fail, _) | (_, None) => false,
            // A test's answer file says nothing of a smaller input.
            (Verdict::Wa, _) => self.judge.can_judge_new_inputs(),
            // Shrinking a large case would only end at the edge of the limit.
            (Verdict::Tle, Some(bytes)) => {
                bytes <= 4096
                    && row
                        .n
                        .is_none_or(|n| 4 * n <= self.largest.unwrap_or(USUAL_LARGEST))
            }
            _ => true,
        }
    }

    /// The smallest failure of the same verdict that `budget` allows, or else `failure` itself.
    pub fn shrink(&self, failure: Outcome, budget: Duration) -> Shrunk {
        let done = |outcome: Outcome, shrinking: Shrinking| Shrunk {
            outcome,
            shrinking,
            error: None,
        };
        let row = &failure.row;
        let Some(input) = failure
            .case_files
            .input
            .as_ref()
            .and_then(|input| input.bytes().ok())
        else {
            return done(failure, Shrinking::NotTried);
        };
        let limits = self.judge.limits_of(failure.solution);
        let (limits, budget) = match row.verdict {
            // On a small case it is likely a loop that never ends, which a short limit shows too.
            Verdict::Tle => (
                Limits {
                    time: limits.time / 16,
                    ..limits
                },
                budget / 3,
            ),
            _ => (shrinking_limits(row, limits), budget),
        };
        let oracle = Failing {
            shrinker: self,
            solution: failure.solution,
            verdict: row.verdict,
            limits,
            deadline: Instant::now() + budget,
        };
        let (n, seed) = (
            row.n.or(self.largest).unwrap_or(USUAL_LARGEST),
            row.seed.unwrap_or(0),
        );
        let mut fresh = Plan::ladder(self.generators, &row.generator, n, seed).enumerate();
        let shrunk = catch_panic(|| match self.rules {
            Some(rules) => shrink::shrink(rules, &oracle, &input, &mut fresh, budget),
            None => shrink::search_on(
                &oracle,
                &input,
                &mut generated(self.generators, row),
                budget,
            ),
        });
        let shrunk = match shrunk {
            Ok(shrunk) => shrunk,
            Err(panic) => {
                return Shrunk {
                    error: Some(format!("shrinking failed: {panic}")),
                    ..done(failure, Shrinking::NotTried)
                };
            }
        };
        let shrinking = if self.rules.is_none() {
            Shrinking::Searched
        } else if shrunk.minimal {
            Shrinking::Minimal
        } else {
            Shrinking::CutShort
        };
        if shrunk.input == *input {
            return done(failure, shrinking);
        }
        match exec::despite_interrupt(|| {
            self.judge
                .judge_input(&row.case, shrunk.input.into(), failure.solution)
        }) {
            Ok(smaller) if smaller.row.verdict == row.verdict => done(smaller, shrinking),
            _ if row.verdict == Verdict::Tle => done(failure, Shrinking::Slow),
            _ => done(failure, Shrinking::Unsteady),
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
            (generator.build)(size.min(n), (seed + turn as u64) % Plan::MAX_RUNS)
                .ok()?
                .text,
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
    shrinker: &'a Shrinker<'a>,
    solution: usize,
    verdict: Verdict,
    limits: Limits,
    deadline: Instant,
}

impl Failing<'_> {
    fn fails(&self, worker: &mut Worker<'_>, input: &[u8]) -> Result<bool, Error> {
        if self
            .shrinker
            .rules
            .is_some_and(|rules| !rules.admits(input))
        {
            return Ok(false);
        }
        let compares = self.verdict == Verdict::Wa;
        let JudgedRun { judgement, .. } = worker.unless(&|| self.stopped(), |worker| {
            worker.try_input(self.solution, input.to_vec().into(), self.limits, compares)
        })?;
        Ok(judgement.verdict == self.verdict)
    }
}

impl Oracle for Failing<'_> {
    fn first_failing(&self, inputs: Inputs<'_>) -> Option<(usize, Vec<u8>)> {
        let mut inputs = inputs.take_while(|_| !self.stopped());
        self.shrinker
            .judge
            .find_first(&mut inputs, &|worker, (number, input)| {
                matches!(self.fails(worker, &input), Ok(true)).then_some((number, input))
            })
    }

    fn stopped(&self) -> bool {
        exec::interrupted() || Instant::now() >= self.deadline
    }
}
