//! Shrinks a failure on the judge's workers, then judges the result like any other case.

use std::time::{Duration, Instant};

use super::crash_kind::CrashKind;
use super::plan::Plan;
use super::shrink::{Fails, Found, Search, Tester};
use crate::exec;
use crate::generators::Generator;
use crate::input::{Edits, Rules};
use crate::judge::{Error, Judge, JudgedRun, Worker, catch_panic};
use crate::model::{ByteSize, Limits, MAX_RUNS, Outcome, Row, Shrinking, Verdict};

/// Used as the problem's largest size if that is not known.
const DEFAULT_LARGEST: usize = 64;
/// A TLE on a longer input is not shrunk, since it would only end just above the time limit.
const MAX_TLE_BYTES: u64 = 4096;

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
            // A test's answer file does not give the answer for a smaller input.
            (Verdict::Wa, _) => self.judge.can_judge_new_inputs(),
            (Verdict::Tle, Some(bytes)) => {
                let largest = self.largest.unwrap_or(DEFAULT_LARGEST);
                bytes <= MAX_TLE_BYTES && row.n.is_none_or(|n| 4 * n <= largest)
            }
            _ => true,
        }
    }

    /// The smallest input with the same failure that `budget` allows, or else `failure` itself.
    pub fn shrink(&self, failure: Outcome, budget: Duration) -> Shrunk {
        let input = failure.case_files.input.clone();
        let mut shrunk = Shrunk {
            outcome: failure,
            shrinking: Shrinking::NotTried,
            error: None,
        };
        let result = match input.as_ref().map(|input| input.bytes()) {
            Some(Ok(input)) => self.improve(&mut shrunk, &input, budget),
            Some(Err(error)) => Err(error.to_string()),
            None => Ok(()),
        };
        shrunk.error = result
            .err()
            .map(|cause| format!("shrinking failed: {cause}"));
        shrunk
    }

    /// After an error, `shrunk` has the smallest failure that was found before it.
    fn improve(&self, shrunk: &mut Shrunk, input: &[u8], budget: Duration) -> Result<(), String> {
        let Outcome { solution, row, .. } = shrunk.outcome.clone();
        let budget = if row.verdict == Verdict::Tle {
            budget / 3
        } else {
            budget
        };
        let tester = SameFailure::new(self.judge, solution, &row, input, budget);
        let fresh = self.fresh_cases(&row);
        let mut search = Search::new(input, self.rules, &tester, &fresh, budget);
        let result = catch_panic(|| search.run()).flatten();
        // Warm runs may differ from cold ones. For example, they reach Python's recursion limit a
        // few calls earlier. Then the search starts again, with cold runs.
        let start_again = |shrunk: &mut Shrunk| {
            let left = tester.deadline.saturating_duration_since(Instant::now());
            self.improve(shrunk, input, left)
        };
        let may_start_again = || row.verdict != Verdict::Tle && self.judge.stop_warm_starts();
        if self.judge.is_warm() && result.is_ok() {
            if search.best == input && !tester.fails_again(input) && may_start_again() {
                return start_again(shrunk);
            }
            if search.best != input && !self.is_valid_cold(&search, &fresh) {
                self.judge.stop_warm_starts();
                return start_again(shrunk);
            }
        }
        if search.best != input {
            let smaller = exec::despite_interrupt(|| {
                self.judge
                    .judge_input(&row.case, search.best.into(), solution)
            });
            match smaller {
                Ok(smaller) if smaller.row.verdict == row.verdict => shrunk.outcome = smaller,
                Err(Error::Fatal(cause)) => return result.and(Err(cause)),
                _ if may_start_again() => return start_again(shrunk),
                _ => {
                    shrunk.shrinking = match row.verdict {
                        Verdict::Tle => Shrinking::NoSmallerTle,
                        _ => Shrinking::Flaky,
                    };
                    return result;
                }
            }
        }
        shrunk.shrinking = match self.rules {
            None => Shrinking::ShortestGenerated,
            Some(_) if search.is_minimal && result.is_ok() => Shrinking::Minimal,
            Some(_) => Shrinking::CutShort,
        };
        result
    }

    /// Whether the validator, or else the generator, stands by the result when it starts cold.
    fn is_valid_cold(&self, search: &Search<'_>, fresh: &Edits<'_>) -> bool {
        let are_repeatable = self.generators.iter().all(Generator::is_repeatable);
        exec::despite_interrupt(|| match (self.rules, search.best_fresh) {
            (Some(rules), _) => rules.normalize(&search.best).is_ok(),
            (None, Some(number)) if are_repeatable => {
                (fresh.apply)(number).as_ref() == Some(&search.best)
            }
            (None, _) => true,
        })
    }

    /// Generated cases that are smaller than the one in `row`.
    fn fresh_cases(&self, row: &Row) -> Edits<'_> {
        let (generators, seed) = (self.generators, row.seed.unwrap_or(0));
        let build = |generator: &Generator, n, seed| Some((generator.build)(n, seed).ok()?.text);
        if self.rules.is_some() {
            let n = row.n.or(self.largest).unwrap_or(DEFAULT_LARGEST);
            let recipes = Plan::rising_sizes(generators, &row.generator, n, seed);
            return Edits::new(recipes, move |&(generator, n, seed)| {
                build(generator, n, seed)
            });
        }
        // These cases cannot be edited, so all sizes are tried without end: n, n / 2, n / 4 and so on.
        let n = row.n.unwrap_or(0);
        Edits {
            count: if generators.is_empty() { 0 } else { usize::MAX },
            apply: Box::new(move |number| {
                let (generator, count) = (&generators[number % generators.len()], number + 1);
                let size = (n >> (count % (n.max(1).ilog2() as usize + 1))) + count % 3;
                build(generator, size.min(n), (seed + count as u64) % MAX_RUNS)
            }),
        }
    }
}

/// Tests whether a solution fails in the same way as it did on the original input.
struct SameFailure<'a> {
    judge: &'a Judge<'a>,
    solution: usize,
    verdict: Verdict,
    /// Only for RE.
    crash: Option<CrashKind>,
    limits: Limits,
    /// Only for WA. One input that is slow for the reference must not use up the budget.
    reference_time: Option<Duration>,
    deadline: Instant,
}

impl<'a> SameFailure<'a> {
    fn new(judge: &'a Judge, solution: usize, row: &Row, input: &[u8], budget: Duration) -> Self {
        let mut tester = Self {
            judge,
            solution,
            verdict: row.verdict,
            crash: None,
            limits: candidate_limits(row, judge.limits_of(solution)),
            reference_time: (row.verdict == Verdict::Wa)
                .then(|| 4 * row.reference_time.unwrap_or(budget) + budget / 64),
            deadline: Instant::now(),
        };
        // A row describes the crash only in words, so the input runs once more to get the facts.
        if row.verdict == Verdict::Re {
            let again = judge.with_worker(|worker| tester.run(worker, input)).ok();
            let again = again.filter(|again| again.judgement.verdict == Verdict::Re);
            tester.crash = again.as_ref().and_then(CrashKind::of);
        }
        tester.deadline = Instant::now() + budget;
        tester
    }

    fn run(&self, worker: &mut Worker<'_>, input: &[u8]) -> Result<JudgedRun, Error> {
        let (input, limits) = (input.to_vec().into(), self.limits);
        worker.try_input(self.solution, input, limits, self.reference_time)
    }

    /// Whether the original input fails in a quick run too. `true` if there is no time to tell.
    fn fails_again(&self, input: &[u8]) -> bool {
        let fails = self.judge.with_worker(|worker| self.fails(worker, input));
        fails.unwrap_or(true)
    }

    fn fails(&self, worker: &mut Worker<'_>, input: &[u8]) -> Result<bool, Error> {
        let judged = worker.cancel_if(&|| self.must_stop(), |worker| self.run(worker, input))?;
        Ok(judged.judgement.verdict == self.verdict
            && (self.crash.is_none() || self.crash == CrashKind::of(&judged)))
    }
}

impl Tester for SameFailure<'_> {
    fn find_first(
        &self,
        numbers: &mut (dyn Iterator<Item = usize> + Send),
        test: &(dyn Fn(usize, Fails<'_>) -> Option<Found> + Sync),
    ) -> Option<Found> {
        self.judge.find_first(numbers, &|worker, number| {
            let fails = &mut |input: &[u8]| self.fails(worker, input);
            self.judge.with_warm_inputs(|| test(number, fails))
        })
    }

    fn must_stop(&self) -> bool {
        exec::interrupted() || self.now() >= self.deadline
    }

    fn now(&self) -> Instant {
        Instant::now()
    }
}

/// The limits for runs on smaller inputs, given the failure's row and the solution's limits.
fn candidate_limits(row: &Row, Limits { time, memory }: Limits) -> Limits {
    Limits {
        time: match row.verdict {
            // On a small case, this is probably an endless loop. A short limit shows that too.
            Verdict::Tle => time / 16,
            // A run that is much slower than the failure is not worth waiting for.
            _ => time.min(4 * row.time.unwrap_or(time) + time / 8),
        },
        memory: match row.verdict {
            // An input that is just above the limit would not fail every time.
            Verdict::Mle => ByteSize(memory.0 + memory.0 / 8),
            _ => memory,
        },
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Condvar, Mutex};

    use super::*;
    use crate::input::Validated;
    use crate::judge::{Code, Setup, Solution};

    /// Shrinks four words, for a solution that is always wrong and a validator that calls `check`.
    fn shrink(check: impl Fn(&[u8]) + Send + Sync + 'static) -> Shrunk {
        let prints = |answer: &'static str| {
            let code = Code::Function(Box::new(move |_| Ok(answer.into())));
            Solution::new(answer, code, Limits::DEFAULT)
        };
        let setup = Setup {
            reference: Some(prints("right")),
            ..Setup::default()
        };
        let judge = Judge::new(setup, vec![prints("wrong")], 2).unwrap();
        let rules = Validated {
            validate: Box::new(move |text| {
                check(text);
                Ok(())
            }),
            inner: None,
        };
        let shrinker = Shrinker {
            judge: &judge,
            rules: Some(&rules),
            generators: &[],
            largest: None,
        };
        let failure = judge.judge_input("1", b"a b c d\n".to_vec().into(), 0);
        shrinker.shrink(failure.unwrap(), Duration::from_secs(600))
    }

    #[test]
    fn a_panic_is_reported_and_the_result_is_not_called_minimal() {
        let shrunk = shrink(|_| panic!("on purpose"));
        let error = shrunk.error.unwrap();
        assert!(
            error.starts_with("shrinking failed: remove items: "),
            "{error}"
        );
        assert!(error.contains("on purpose"), "{error}");
        assert_eq!(shrunk.shrinking, Shrinking::CutShort);
        assert_eq!(shrunk.outcome.row.input_bytes, Some(8));
    }

    #[test]
    fn one_candidate_is_validated_while_the_validator_is_busy_with_another() {
        let (calls, changed) = (Mutex::new(0), Condvar::new());
        let shrunk = shrink(move |_| {
            let mut calls = calls.lock().unwrap();
            *calls += 1;
            changed.notify_all();
            // The time limit only keeps a failing test from hanging.
            let waited = changed.wait_timeout_while(calls, Duration::from_secs(300), |n| *n < 2);
            assert!(!waited.unwrap().1.timed_out());
        });
        assert_eq!((shrunk.error, shrunk.shrinking), (None, Shrinking::Minimal));
    }
}
