//! The verdict of each solution on each stored test, for as many tests as fit in a report.

use std::time::Duration;

use super::safe_text::one_line;
use crate::model::{Row, Verdict};

const MAX_SOLUTIONS: usize = 120;
const MAX_TESTS: usize = 500;
const MAX_CELLS: usize = 12_000;

#[derive(Clone)]
pub struct TestResult {
    pub verdict: Verdict,
    pub time: Option<Duration>,
    pub detail: String,
}

pub struct Test {
    pub name: String,
    /// One for each solution. It is `None` if the solution did not run on this test.
    pub results: Vec<Option<TestResult>>,
    failed: bool,
}

pub struct Matrix {
    /// How many solutions are included.
    pub solutions: usize,
    /// In the run's order. If there are too many, tests that passed are dropped first.
    pub tests: Vec<Test>,
}

impl Matrix {
    pub fn new(solutions: usize) -> Self {
        Self {
            solutions: solutions.min(MAX_SOLUTIONS),
            tests: Vec::new(),
        }
    }

    pub fn add(&mut self, solution: usize, row: &Row) {
        if self.tests.last().is_none_or(|test| test.name != row.case) {
            // Trim only at twice the capacity, so that a row takes amortized constant time.
            if self.tests.len() >= 2 * self.capacity() {
                self.trim();
            }
            self.tests.push(Test {
                name: row.case.clone(),
                results: vec![None; self.solutions],
                failed: false,
            });
        }
        if let Some(test) = self.tests.last_mut()
            && let Some(result) = test.results.get_mut(solution)
        {
            test.failed |= row.verdict.failed();
            *result = Some(TestResult {
                verdict: row.verdict,
                time: row.time,
                detail: one_line(&row.detail, 200),
            });
        }
    }

    fn capacity(&self) -> usize {
        MAX_TESTS.min(MAX_CELLS / self.solutions.max(1))
    }

    /// Drops the tests that do not fit.
    pub fn trim(&mut self) {
        let failed = self.tests.iter().filter(|test| test.failed).count();
        let mut room = self.capacity().saturating_sub(failed);
        self.tests.retain(|test| {
            let is_kept = test.failed || room > 0;
            room -= usize::from(is_kept && !test.failed);
            is_kept
        });
        self.tests.truncate(self.capacity());
    }
}
