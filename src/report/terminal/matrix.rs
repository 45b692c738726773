//! The verdict of each solution on each stored test, as `stress judge` prints it.

use std::time::Duration;

use super::style::{coloured, dim};
use super::table::Table;
use crate::model::text::or_empty;
use crate::model::{ProgramInfo, Row, Time, Verdict};
use crate::report::names;

/// Up to these sizes, each cell shows a verdict and a time. Beyond them, it is one character.
const MAX_DETAILED_SOLUTIONS: usize = 5;
const MAX_DETAILED_TESTS: usize = 40;
/// The compact form is printed in blocks of this many tests, which fit in 80 columns.
const BLOCK_TESTS: usize = 50;
const MAX_BLOCKS: usize = 10;

pub struct Matrix {
    /// The names of the first [`MAX_DETAILED_TESTS`] tests.
    names: Vec<String>,
    tests: usize,
    solutions: Vec<Results>,
}

/// One solution's results, by test.
#[derive(Clone, Default)]
struct Results {
    verdicts: Vec<Option<Verdict>>,
    /// Only for the first [`MAX_DETAILED_TESTS`] tests.
    times: Vec<Option<Duration>>,
}

impl Results {
    fn verdict(&self, test: usize) -> Option<Verdict> {
        *self.verdicts.get(test)?
    }

    fn detailed_cell(&self, test: usize) -> Option<String> {
        let (verdict, time) = (self.verdict(test)?, or_empty(self.times[test].map(Time)));
        Some(coloured(verdict, format!("{verdict:4}")) + &format!(" {time:>7} "))
    }

    fn compact_cell(&self, test: usize) -> String {
        match self.verdict(test) {
            None => " ".to_owned(),
            Some(Verdict::Ac) => ".".to_owned(),
            Some(Verdict::Ran) => "-".to_owned(),
            Some(verdict) => coloured(verdict, &verdict.code()[..1]),
        }
    }
}

impl Matrix {
    pub fn new(solutions: usize) -> Self {
        Self {
            names: Vec::new(),
            tests: 0,
            solutions: vec![Results::default(); solutions],
        }
    }

    pub fn add(&mut self, solution: usize, row: &Row, is_new_test: bool) {
        self.tests += usize::from(is_new_test);
        let (results, test) = (&mut self.solutions[solution], self.tests - 1);
        results.verdicts.resize(test, None);
        results.verdicts.push(Some(row.verdict));
        if test < MAX_DETAILED_TESTS {
            self.names.resize(self.tests, row.case.clone());
            results.times.resize(test, None);
            results.times.push(row.time);
        }
    }

    pub fn lines(&self, solutions: &[ProgramInfo]) -> Vec<String> {
        let label = |info: &ProgramInfo| names::label(&info.name, solutions, names::COLUMN_WIDTH);
        let mut ran: Vec<_> = solutions.iter().map(label).zip(&self.solutions).collect();
        ran.retain(|(_, results)| !results.verdicts.is_empty());
        match (ran.len(), self.tests) {
            (0, _) => Vec::new(),
            (..=MAX_DETAILED_SOLUTIONS, ..=MAX_DETAILED_TESTS) => self.detailed(&ran),
            _ => self.compact(&ran),
        }
    }

    /// A row for each test, and a column for each solution.
    fn detailed(&self, solutions: &[(String, &Results)]) -> Vec<String> {
        let mut table = Table::default();
        let names = solutions.iter().map(|(name, _)| name.as_str());
        table.heading(["test"].into_iter().chain(names));
        for (test, name) in self.names.iter().enumerate() {
            let mut cells = vec![name.clone()];
            for (_, results) in solutions {
                cells.push(results.detailed_cell(test).unwrap_or_default());
            }
            table.row(cells);
        }
        table.lines()
    }

    /// A row for each solution, with a character for each test and a space after every ten.
    fn compact(&self, solutions: &[(String, &Results)]) -> Vec<String> {
        let block = |first: usize| first..self.tests.min(first + BLOCK_TESTS);
        let mut blocks: Vec<_> = (0..self.tests).step_by(BLOCK_TESTS).map(block).collect();
        let mut legend = ". AC  W WA  T TLE  M MLE  R RE  O OLE  F FAIL  - RAN".to_owned();
        if blocks.len() > MAX_BLOCKS {
            let has_failed = |test: usize| {
                let mut verdicts = self.solutions.iter().filter_map(|one| one.verdict(test));
                verdicts.any(Verdict::failed)
            };
            blocks.retain(|block| block.clone().any(has_failed));
            blocks.truncate(MAX_BLOCKS);
            legend += "; only the first stretches with a failure";
        }
        let mut table = Table::default();
        for block in &blocks {
            let tens = block.clone().step_by(10);
            let ruler: String = tens.map(|test| format!("{:<11}", test + 1)).collect();
            table.heading(["test number", ruler.trim_end()]);
            for (name, results) in solutions {
                let cells = Vec::from_iter(block.clone().map(|test| results.compact_cell(test)));
                let tens = Vec::from_iter(cells.chunks(10).map(<[String]>::concat));
                table.row([name.clone(), tens.join(" ")]);
            }
        }
        let mut lines = table.lines();
        lines.extend((!blocks.is_empty()).then(|| dim(legend)));
        lines
    }
}
