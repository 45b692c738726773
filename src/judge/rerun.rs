//! When to run a program again before its verdict is final.
//!
//! A failure may be caused by a warm start, by a busy machine or by chance. [`next`] looks only at
//! the runs so far, and says which run would rule that out. It starts no process and reads no clock.

use crate::model::Verdict;

/// A way to run a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Each program that can is run by a server that is already running.
    Warm,
    /// As a new process.
    Cold,
    /// As a new process, while nothing else runs.
    Alone,
    /// As a new process, only to see whether the verdict stays the same.
    Repeat,
}

/// What is known before the first run on a case.
#[derive(Clone, Copy, Default)]
pub struct Policy {
    pub starts_warm: bool,
    /// Whether a warm pass is checked by a cold run.
    pub checks_warm_pass: bool,
    /// The program has had a TLE while alone. It then gets half as much time again, and a run that
    /// uses all of that is a TLE without being run alone.
    pub is_slow: bool,
    /// Whether a WA or an RE is repeated.
    pub checks_flaky: bool,
    /// It is one of the few large cases of a search. If it comes near a limit, the many small ones
    /// should still start warm.
    pub is_among_small_cases: bool,
}

/// What the policy needs to know of a run.
#[derive(Clone, Copy)]
pub struct RunSummary {
    pub verdict: Verdict,
    /// It is so far over its time limit that a busy machine is not the cause.
    pub was_stopped: bool,
    /// It came so near to a limit that a cold start could go over it.
    pub is_near_limit: bool,
}

pub trait Executor {
    type Run;
    type Error;

    fn run(&mut self, attempt: Attempt) -> Result<(Self::Run, RunSummary), Self::Error>;
}

pub struct Decision<Run> {
    /// The run whose verdict counts.
    pub run: Run,
    /// The verdict of the repeated run, if it was different.
    pub flaky: Option<Verdict>,
    /// It was too slow even while alone.
    pub is_slow: bool,
    /// The warm run gave another verdict or came near a limit, so warm starts do not help.
    pub needs_cold_start: bool,
}

/// Whether a solution's warm run with this number, counted from 1, is checked by a cold one. A bug
/// that warm starts hide is then found, and a cold start may cost a hundred warm ones.
pub fn is_spot_check(run: u64) -> bool {
    run >= 16 && run.is_power_of_two() && run.ilog2().is_multiple_of(2)
}

/// The run that should follow `runs`, or `None` if the verdict is final.
fn next(policy: Policy, runs: &[(Attempt, RunSummary)]) -> Option<Attempt> {
    let Some(((attempt, last), earlier)) = runs.split_last() else {
        return Some(if policy.starts_warm {
            Attempt::Warm
        } else {
            Attempt::Cold
        });
    };
    let is_new_verdict = earlier
        .iter()
        .all(|(_, summary)| summary.verdict != last.verdict);
    let doubts_warm_pass = last.is_near_limit || policy.checks_warm_pass;
    match (attempt, last.verdict) {
        (Attempt::Warm, Verdict::Ac | Verdict::Ran) if doubts_warm_pass => Some(Attempt::Cold),
        (Attempt::Repeat, _) | (_, Verdict::Ac | Verdict::Ran) => None,
        // A run alone is a cold run too, so one run rules out both causes.
        (Attempt::Warm, Verdict::Tle) if !policy.is_slow => Some(Attempt::Alone),
        (Attempt::Warm, _) => Some(Attempt::Cold),
        (Attempt::Cold, Verdict::Tle) if !(policy.is_slow && last.was_stopped) => {
            Some(Attempt::Alone)
        }
        (_, Verdict::Wa | Verdict::Re) if policy.checks_flaky && is_new_verdict => {
            Some(Attempt::Repeat)
        }
        _ => None,
    }
}

/// Runs a program until its verdict is final.
pub fn decide<E: Executor>(policy: Policy, executor: &mut E) -> Result<Decision<E::Run>, E::Error> {
    let first = next(policy, &[]).unwrap_or(Attempt::Cold);
    let (run, summary) = executor.run(first)?;
    let mut runs = vec![(first, summary)];
    let mut decision = Decision {
        run,
        flaky: None,
        is_slow: false,
        needs_cold_start: false,
    };
    while let Some(attempt) = next(policy, &runs) {
        let (run, summary) = executor.run(attempt)?;
        if attempt == Attempt::Repeat {
            let before = runs[runs.len() - 1].1.verdict;
            decision.flaky = (summary.verdict != before).then_some(summary.verdict);
        } else {
            decision.run = run;
            decision.is_slow = attempt == Attempt::Alone && summary.verdict == Verdict::Tle;
            let warm = runs[0].1;
            let is_always_near = warm.is_near_limit && !policy.is_among_small_cases;
            decision.needs_cold_start = first == Attempt::Warm
                && (summary.verdict != warm.verdict || is_always_near && !summary.verdict.failed());
        }
        runs.push((attempt, summary));
    }
    Ok(decision)
}

#[cfg(test)]
mod tests {
    use super::Attempt::*;
    use super::*;
    use crate::model::Verdict::*;

    /// Expects these attempts, and answers each with its verdict. A run is its place in the script.
    struct Fake<'a> {
        script: &'a [(Attempt, Verdict)],
        was_stopped: bool,
        done: usize,
    }

    impl Executor for Fake<'_> {
        type Run = usize;
        type Error = ();

        fn run(&mut self, attempt: Attempt) -> Result<(usize, RunSummary), ()> {
            let (expected, verdict) = self.script[self.done];
            assert_eq!(attempt, expected, "run {} of {:?}", self.done, self.script);
            self.done += 1;
            Ok((
                self.done - 1,
                RunSummary {
                    verdict,
                    was_stopped: self.was_stopped,
                    is_near_limit: self.was_stopped,
                },
            ))
        }
    }

    fn play(policy: Policy, was_stopped: bool, script: &[(Attempt, Verdict)]) -> Decision<usize> {
        let mut fake = Fake {
            script,
            was_stopped,
            done: 0,
        };
        let decision = decide(policy, &mut fake).unwrap();
        assert_eq!(fake.done, script.len(), "too few runs of {script:?}");
        decision
    }

    const COLD: Policy = Policy {
        starts_warm: false,
        checks_warm_pass: false,
        is_among_small_cases: false,
        is_slow: false,
        checks_flaky: true,
    };
    const WARM: Policy = Policy {
        starts_warm: true,
        ..COLD
    };

    #[test]
    fn a_pass_takes_one_run() {
        assert_eq!(play(COLD, false, &[(Cold, Ac)]).run, 0);
        assert!(!play(WARM, false, &[(Warm, Ran)]).needs_cold_start);
    }

    #[test]
    fn no_failure_rests_on_a_warm_run() {
        for verdict in [Wa, Re, Mle, Ole, Fail] {
            let same = play(WARM, false, &[(Warm, verdict), (Cold, verdict)]);
            assert_eq!(
                (same.run, same.flaky, same.needs_cold_start),
                (1, None, false)
            );
            let passed = play(WARM, false, &[(Warm, verdict), (Cold, Ac)]);
            assert_eq!((passed.run, passed.needs_cold_start), (1, true));
        }
    }

    #[test]
    fn a_warm_pass_near_a_limit_is_decided_cold() {
        let slow = play(WARM, true, &[(Warm, Ac), (Cold, Tle), (Alone, Tle)]);
        assert_eq!((slow.run, slow.needs_cold_start), (2, true));
        assert_eq!(play(COLD, true, &[(Cold, Ac)]).run, 0);
    }

    #[test]
    fn a_large_case_near_a_limit_leaves_the_small_cases_of_a_search_warm() {
        let in_search = Policy {
            is_among_small_cases: true,
            ..WARM
        };
        let stops = |policy| play(policy, true, &[(Warm, Ac), (Cold, Ac)]).needs_cold_start;
        assert_eq!([in_search, WARM].map(stops), [false, true]);
    }

    #[test]
    fn a_checked_warm_pass_ends_warm_starts_only_if_the_cold_run_fails() {
        let checked = Policy {
            checks_warm_pass: true,
            ..WARM
        };
        assert!(!play(checked, false, &[(Warm, Ac), (Cold, Ac)]).needs_cold_start);
        let hidden = play(checked, false, &[(Warm, Ac), (Cold, Wa), (Repeat, Wa)]);
        assert_eq!((hidden.run, hidden.needs_cold_start), (1, true));
    }

    #[test]
    fn a_warm_run_that_fails_in_another_way_is_not_used_again() {
        let other = play(WARM, false, &[(Warm, Re), (Cold, Mle)]);
        assert_eq!((other.run, other.needs_cold_start), (1, true));
    }

    #[test]
    fn a_first_tle_is_decided_by_a_run_alone() {
        for (policy, first) in [(COLD, Cold), (WARM, Warm)] {
            let slow = play(policy, true, &[(first, Tle), (Alone, Tle)]);
            assert_eq!((slow.run, slow.is_slow), (1, true));
            let passed = play(policy, true, &[(first, Tle), (Alone, Ac)]);
            assert_eq!((passed.run, passed.is_slow), (1, false));
        }
    }

    #[test]
    fn a_slow_program_runs_alone_only_when_it_is_near_the_limit() {
        let slow = |policy| Policy {
            is_slow: true,
            ..policy
        };
        assert_eq!(play(slow(COLD), true, &[(Cold, Tle)]).run, 0);
        assert_eq!(play(slow(WARM), true, &[(Warm, Tle), (Cold, Tle)]).run, 1);
        assert_eq!(play(slow(COLD), false, &[(Cold, Tle), (Alone, Ac)]).run, 1);
    }

    #[test]
    fn a_wrong_answer_that_does_not_repeat_stays_and_is_called_flaky() {
        let flaky = play(COLD, false, &[(Cold, Wa), (Repeat, Ac)]);
        assert_eq!((flaky.run, flaky.flaky), (0, Some(Ac)));
        let steady = play(WARM, false, &[(Warm, Re), (Cold, Wa), (Repeat, Wa)]);
        assert_eq!((steady.run, steady.flaky), (1, None));
        let unchecked = Policy {
            checks_flaky: false,
            ..COLD
        };
        assert_eq!(play(unchecked, false, &[(Cold, Re)]).flaky, None);
    }
}
