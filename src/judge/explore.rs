//! Judges the cases that a [`Strategy`] chooses, and tells it each result.
//!
//! A case gets its number only when its rows are emitted, since some trials give no rows.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, iter};

use super::case::{Case, PreparedCase, Purpose};
use super::error::Error;
use super::pool::{Judge, Worker};
use super::queue::{Emit, Queue};
use super::stops::{AtFailure, Stops};
use super::strategy::{Pace, Standing, Strategy, Trial, TrialResult};
use super::trace::Trace;
use crate::exec;
use crate::model::{Ending, Outcome, Verdict};
use crate::mutex::lock;

/// A solution that is over a limit on this many quick cases in a row is probably so on all.
const MAX_STRIKES: u32 = 8;
/// A traced program is several times slower than the plain one.
const TRACE_SLOWDOWN: u32 = 4;

/// How a run stands when a strategy takes over.
pub struct Outset<'s> {
    pub at_failure: AtFailure,
    pub running: &'s [usize],
    /// The solutions that have already gone over a limit.
    pub over_limit: &'s [usize],
    /// The number of the next case.
    pub number: u64,
}

#[derive(Default)]
struct Limit {
    /// The solution has a TLE, an MLE or a FAIL on a large case. Another one would tell nothing new,
    /// and gets no row.
    is_exceeded: AtomicBool,
    strikes: AtomicU32,
}

struct Exploration<'e, S> {
    strategy: Mutex<&'e mut S>,
    stops: Stops,
    limits: Vec<Limit>,
    queue: Queue<'e>,
    /// The number of the next case that has rows.
    number: AtomicU64,
}

impl Judge<'_> {
    /// An error from `emit` ends the run.
    pub fn explore<'c, S: Strategy<'c>>(
        &self,
        strategy: &mut S,
        start: Outset<'_>,
        emit: Emit<'_>,
    ) -> io::Result<Ending> {
        let count = self.solutions.len();
        let limit = |solution| Limit {
            is_exceeded: start.over_limit.contains(&solution).into(),
            ..Limit::default()
        };
        let run = Exploration {
            strategy: Mutex::new(strategy),
            stops: Stops::new(start.at_failure, count, start.running),
            limits: (0..count).map(limit).collect(),
            queue: Queue::new(emit),
            number: start.number.into(),
        };
        let mut ordered = 0..;
        let mut tasks = iter::from_fn(|| {
            if exec::interrupted() || !run.stops.any_runs_in(Stops::LAST) {
                return None;
            }
            let (trial, note) = lock(&run.strategy).next(Standing {
                is_any_within_limits: run.is_any_within_limits(),
                can_trace: self.can_trace(),
            })?;
            let task = match trial.pace {
                Pace::Slow { .. } => Stops::LAST,
                Pace::Quick { .. } | Pace::Usual => ordered.next()?,
            };
            Some((task, trial, note))
        });
        let error = self.find_first(&mut tasks, &|worker, (task, trial, note)| {
            run.work(worker, task, trial, note).err()
        });
        match error {
            Some(error) => Err(error),
            None if exec::interrupted() => Ok(Ending::Interrupted),
            None if run.is_any_within_limits() => Ok(Ending::AllCases),
            None => Ok(Ending::Failure),
        }
    }
}

impl<'c, S: Strategy<'c>> Exploration<'_, S> {
    fn is_over_limit(&self, solution: usize) -> bool {
        self.limits[solution].is_exceeded.load(Relaxed)
    }

    fn is_any_within_limits(&self) -> bool {
        (0..self.limits.len()).any(|solution| self.runs_in(solution, Stops::LAST))
    }

    /// Slow trials all have the last number.
    fn runs_in(&self, solution: usize, task: u64) -> bool {
        self.stops.runs_in(solution, task) && !(task == Stops::LAST && self.is_over_limit(solution))
    }

    fn work(
        &self,
        worker: &mut Worker<'_>,
        task: u64,
        trial: Trial<'c>,
        note: S::Note,
    ) -> io::Result<()> {
        let (started, blocked) = (Instant::now(), worker.judge.exclusive.time_alone());
        let mut outcomes = Vec::new();
        let is_stopped = || !(0..self.limits.len()).any(|solution| self.runs_in(solution, task));
        let wants = |hash: &str| lock(&self.strategy).wants(&note, hash);
        let judged = worker.cancel_if(&is_stopped, |worker| {
            self.judge(worker, task, &trial, &wants, &mut outcomes)
        });
        let mut time = started.elapsed();
        if let Pace::Quick { .. } = trial.pace {
            time = time.saturating_sub(worker.judge.exclusive.time_alone() - blocked);
        }
        let (mut input, mut error) = (None, Ok(()));
        let result = match judged {
            Ok((case, trace)) => TrialResult::Judged {
                input: input.insert(case.input),
                outcomes: &outcomes,
                do_all_agree: self.do_all_agree(task, &outcomes),
                trace,
            },
            Err(Error::TooSlow) => TrialResult::TooSlow,
            Err(Error::Unwanted) => TrialResult::Unwanted,
            Err(Error::NoInput) => TrialResult::NoInput,
            Err(Error::Cancelled) => TrialResult::Cancelled,
            Err(Error::Case(cause) | Error::Fatal(cause)) => {
                error = Err(io::Error::other(cause));
                TrialResult::Cancelled
            }
        };
        lock(&self.strategy).observe(note, time, result);
        error.and((self.queue).deliver(task, outcomes, |task, it| self.select(task, it)))
    }

    fn judge(
        &self,
        worker: &mut Worker<'_>,
        task: u64,
        trial: &Trial<'c>,
        wants: &dyn Fn(&str) -> bool,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<(PreparedCase, Trace), Error> {
        let case = Case {
            name: String::new(),
            origin: trial.origin.clone(),
        };
        worker.pace = trial.pace;
        let prepared = worker.prepare_if(&case, Purpose::Planned, wants)?;
        let (mut is_too_slow, mut has_struck) = (false, false);
        for solution in (0..self.limits.len()).filter(|&it| self.runs_in(it, task)) {
            let is_stopped = || !self.runs_in(solution, task);
            let judge =
                |worker: &mut Worker<'_>| worker.sure_outcome(&prepared, &case.origin, solution);
            match worker.cancel_if(&is_stopped, judge) {
                Err(Error::Cancelled) => {}
                Err(Error::TooSlow) if !self.is_over_limit(solution) => is_too_slow = true,
                Err(Error::TooSlow) => {
                    has_struck = true;
                    self.strike(solution, task);
                }
                Err(error) => return Err(error),
                Ok(outcome) => {
                    if task != Stops::LAST {
                        self.stops.apply(&outcome, task + 1);
                    }
                    match outcome.row.spares_small_cases() {
                        true => self.strike(solution, task),
                        false => self.limits[solution].strikes.store(0, Relaxed),
                    }
                    outcomes.push(outcome);
                }
            }
        }
        if is_too_slow || has_struck && outcomes.is_empty() {
            // The case may be tried again, and would then get these rows once more.
            outcomes.retain(|outcome| outcome.row.verdict.failed());
            return Err(Error::TooSlow);
        }
        worker.pace = Pace::Usual;
        let trace = match trial.pace {
            _ if !trial.is_traced => Trace::default(),
            Pace::Quick { slack } => worker.trace(&prepared, slack * TRACE_SLOWDOWN),
            Pace::Slow { .. } | Pace::Usual => worker.trace(&prepared, Duration::MAX),
        };
        Ok((prepared, trace))
    }

    fn do_all_agree(&self, task: u64, outcomes: &[Outcome]) -> bool {
        (0..self.limits.len()).all(|solution| {
            match outcomes.iter().find(|it| it.solution == solution) {
                Some(outcome) => outcome.row.verdict == Verdict::Ac,
                None => !self.stops.runs_in(solution, task) && !self.is_over_limit(solution),
            }
        })
    }

    fn strike(&self, solution: usize, task: u64) {
        let strikes = self.limits[solution].strikes.fetch_add(1, Relaxed) + 1;
        if strikes >= MAX_STRIKES && self.is_over_limit(solution) {
            self.stops.stop(solution, task);
        }
    }

    /// Removes the rows of one case that came after a stop, and gives a number to the others.
    fn select(&self, task: u64, outcomes: &mut Vec<Outcome>) {
        outcomes.retain(|outcome| {
            let is_exceeded = &self.limits[outcome.solution].is_exceeded;
            let counts = self.runs_in(outcome.solution, task)
                && !(outcome.row.spares_small_cases() && is_exceeded.swap(true, Relaxed));
            if counts && task == Stops::LAST {
                self.stops.apply(outcome, 0);
            }
            counts
        });
        let number = (self.number).fetch_add(u64::from(!outcomes.is_empty()), Relaxed);
        for outcome in outcomes {
            outcome.row.case = number.to_string();
        }
    }
}
