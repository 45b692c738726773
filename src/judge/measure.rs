//! Measures the time and memory of two programs on the same cases.

use std::sync::OnceLock;
use std::time::Duration;

use super::case::{Case, PreparedCase, Purpose};
use super::error::Error;
use super::execute::{JudgedRun, RunOptions};
use super::pool::{Judge, Worker};
use super::solution::Solution;
use crate::exec::Start;
use crate::model::{ByteSize, Limits};

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub cpu: Duration,
    pub memory: Option<ByteSize>,
}

/// A case that is prepared once and run many times.
pub struct TimedCase<'a> {
    /// Its name in a message.
    title: String,
    case: Case<'a>,
    prepared: OnceLock<PreparedCase>,
}

impl<'a> TimedCase<'a> {
    pub fn new(title: String, case: Case<'a>) -> Self {
        Self {
            title,
            case,
            prepared: OnceLock::new(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum MeasureError {
    #[error("{0}")]
    Solution(String),
    #[error("the baseline is broken, so nothing can be compared: {0}")]
    Baseline(String),
    #[error(transparent)]
    Judge(#[from] Error),
}

impl Judge<'_> {
    /// Runs the first solution and `baseline` one after the other on each case. The solution goes
    /// first where the flag is set. Gives the solution's cost and the baseline's, in that order.
    pub fn measure_pairs(
        &self,
        baseline: &Solution,
        pairs: &[(&TimedCase<'_>, bool)],
        on_done: &(dyn Fn() + Sync),
    ) -> Result<Vec<[Cost; 2]>, MeasureError> {
        let costs = vec![OnceLock::new(); pairs.len()];
        let error = self.find_first(&mut (0..pairs.len()), &|worker, index| {
            let (case, solution_first) = pairs[index];
            let result = worker.measure_pair(baseline, case, solution_first);
            on_done();
            result.map(|pair| costs[index].set(pair)).err()
        });
        match error {
            Some(error) => Err(error),
            None => Ok(costs.into_iter().filter_map(OnceLock::into_inner).collect()),
        }
    }
}

impl Worker<'_> {
    fn measure_pair(
        &mut self,
        baseline: &Solution,
        timed: &TimedCase<'_>,
        solution_first: bool,
    ) -> Result<[Cost; 2], MeasureError> {
        let case = match timed.prepared.get() {
            Some(case) => case,
            None => self
                .prepare(&timed.case, Purpose::Planned)
                .map(|case| timed.prepared.get_or_init(|| case))?,
        };
        let new = &self.judge.solutions[0];
        let mut cost = |solution: &Solution, error: fn(String) -> MeasureError| {
            // The time limit was checked before. Here a run that is near it must still give a time.
            let limits = Limits {
                time: 2 * solution.limits.time,
                ..solution.limits
            };
            let JudgedRun { run, judgement, .. } =
                self.run_once(solution, case, RunOptions::new(limits, Start::Cold))?;
            if judgement.verdict.failed() {
                return Err(error(format!(
                    "{} got {} on {}: {}",
                    solution.name, judgement.verdict, timed.title, judgement.detail
                )));
            }
            Ok(Cost {
                cpu: run.cpu,
                memory: run.memory,
            })
        };
        if solution_first {
            let first = cost(new, MeasureError::Solution)?;
            Ok([first, cost(baseline, MeasureError::Baseline)?])
        } else {
            let old = cost(baseline, MeasureError::Baseline)?;
            Ok([cost(new, MeasureError::Solution)?, old])
        }
    }
}
