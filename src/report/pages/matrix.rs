//! The verdict of each solution on each stored test, for as many tests as a page can hold.

use std::time::Duration;

use super::clip;
use crate::model::{Row, Verdict};

const MAX_SOLUTIONS: usize = 120;
const MAX_TESTS: usize = 500;
const MAX_MARKS: usize = 12_000;

#[derive(Clone)]
pub struct Mark {
    pub verdict: Verdict,
    pub time: Option<Duration>,
    pub detail: String,
}

pub struct Test {
    pub name: String,
    /// By solution; `None` where it did not run.
    pub marks: Vec<Option<Mark>>,
    failed: bool,
}

pub struct Matrix {
    /// How many of the solutions it holds.
    pub solutions: usize,
    /// In the run's order. Where not all fit, those that passed give way first.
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
            // Trimming in batches keeps the cost of a row constant.
            if self.tests.len() >= 2 * self.capacity() {
                self.trim();
            }
            self.tests.push(Test {
                name: row.case.clone(),
                marks: vec![None; self.solutions],
                failed: false,
            });
        }
        if let Some(test) = self.tests.last_mut()
            && let Some(mark) = test.marks.get_mut(solution)
        {
            test.failed |= row.verdict.failed();
            *mark = Some(Mark {
                verdict: row.verdict,
                time: row.time,
                detail: clip(&row.detail, 200),
            });
        }
    }

    fn capacity(&self) -> usize {
        MAX_TESTS.min(MAX_MARKS / self.solutions.max(1))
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
