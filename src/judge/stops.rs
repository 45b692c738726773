//! When a solution gets no more cases.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::model::{Outcome, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtFailure {
    Continue,
    /// The solution that failed gets no more cases.
    StopSolution,
    /// The same, unless the failure [spares small cases](Row::spares_small_cases).
    StopWrongSolution,
    StopAll,
}

impl AtFailure {
    /// Whether, after this row of `solution`, the solution `other` gets no more cases.
    pub fn stops(self, solution: usize, row: &Row, other: usize) -> bool {
        match self {
            Self::Continue => row.is_build_failure() && other == solution,
            Self::StopWrongSolution if row.spares_small_cases() => false,
            Self::StopSolution | Self::StopWrongSolution => {
                row.verdict.failed() && other == solution
            }
            Self::StopAll => row.verdict.failed(),
        }
    }
}

/// Tasks are numbered in the order of their rows, so a failure stops only the later ones.
pub struct Stops {
    at_failure: AtFailure,
    /// For each solution, the number of the first task that it does not run in.
    ends: Vec<AtomicU64>,
}

impl Stops {
    /// A number that comes after every task's.
    pub const LAST: u64 = u64::MAX - 1;

    pub fn new(at_failure: AtFailure, solutions: usize, running: &[usize]) -> Self {
        let end = |solution: usize| match running.contains(&solution) {
            true => AtomicU64::new(u64::MAX),
            false => AtomicU64::new(0),
        };
        let ends = (0..solutions).map(end).collect();
        Self { at_failure, ends }
    }

    pub fn runs_in(&self, solution: usize, task: u64) -> bool {
        task < self.ends[solution].load(Relaxed)
    }

    pub fn any_runs_in(&self, task: u64) -> bool {
        (0..self.ends.len()).any(|solution| self.runs_in(solution, task))
    }

    /// If the outcome is a failure, stops its solution, or all, from the task `first` on.
    pub fn apply(&self, outcome: &Outcome, first: u64) {
        for other in 0..self.ends.len() {
            if self.at_failure.stops(outcome.solution, &outcome.row, other) {
                self.stop(other, first);
            }
        }
    }

    pub fn stop(&self, solution: usize, first: u64) {
        self.ends[solution].fetch_min(first, Relaxed);
    }
}
