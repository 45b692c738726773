//! The solution × test table of `judge`.

use std::time::Duration;

use super::{Align, DIM, Table, names, paint, style_of};
use crate::model::{ProgramInfo, Row, Time, Verdict};

/// Up to these, each cell has room for its verdict and time.
const FEW_SOLUTIONS: usize = 5;
const FEW_TESTS: usize = 40;
/// Beyond them a test is one character, and a band of this many fits 80 columns.
const BAND: usize = 50;
const MAX_BANDS: usize = 10;

#[derive(Default)]
pub struct Matrix {
    /// The names of the first few tests.
    names: Vec<String>,
    tests: usize,
    /// By solution, then by test.
    verdicts: Vec<Vec<Option<Verdict>>>,
    times: Vec<Vec<Option<Duration>>>,
}

impl Matrix {
    pub fn new(solutions: usize) -> Self {
        Self {
            verdicts: vec![Vec::new(); solutions],
            times: vec![vec![None; FEW_TESTS]; solutions],
            ..Self::default()
        }
    }

    pub fn add(&mut self, solution: usize, row: &Row, is_new_test: bool) {
        if row.case.is_empty() {
            return;
        }
        if is_new_test {
            self.tests += 1;
            self.names
                .extend((self.tests <= FEW_TESTS).then(|| row.case.clone()));
        }
        let test = self.tests - 1;
        self.verdicts[solution].resize(test, None);
        self.verdicts[solution].push(Some(row.verdict));
        self.times[solution]
            .get_mut(test)
            .into_iter()
            .for_each(|time| *time = row.time);
    }

    pub fn lines(&self, solutions: &[ProgramInfo]) -> Vec<String> {
        let names = solutions
            .iter()
            .map(|solution| names::label(&solution.name, solutions, names::COLUMN));
        let ran: Vec<(usize, String)> = names
            .enumerate()
            .filter(|(place, _)| !self.verdicts[*place].is_empty())
            .collect();
        match (ran.len(), self.tests) {
            (0, _) => Vec::new(),
            (..=FEW_SOLUTIONS, ..=FEW_TESTS) => self.in_full(&ran),
            _ => self.in_bands(&ran),
        }
    }

    fn verdict(&self, solution: usize, test: usize) -> Option<Verdict> {
        *self.verdicts[solution].get(test)?
    }

    fn in_full(&self, solutions: &[(usize, String)]) -> Vec<String> {
        let mut table = Table::new(&[Align::Left]);
        table.heading(
            ["test".to_owned()]
                .into_iter()
                .chain(solutions.iter().map(|(_, name)| name.clone())),
        );
        for (test, name) in self.names.iter().enumerate() {
            let cell = |&(solution, _): &(usize, String)| {
                let time = self.times[solution][test]
                    .map(|time| Time(time).to_string())
                    .unwrap_or_default();
                let verdict = self.verdict(solution, test)?;
                Some(format!(
                    "{} {time:>7} ",
                    paint(style_of(verdict), format_args!("{verdict:4}"))
                ))
            };
            table.row(
                [name.clone()].into_iter().chain(
                    solutions
                        .iter()
                        .map(|solution| cell(solution).unwrap_or_default()),
                ),
            );
        }
        table.lines()
    }

    fn in_bands(&self, solutions: &[(usize, String)]) -> Vec<String> {
        let mut bands: Vec<_> = (0..self.tests)
            .step_by(BAND)
            .map(|first| first..self.tests.min(first + BAND))
            .collect();
        let is_long = bands.len() > MAX_BANDS;
        if is_long {
            let has_failed = |test: usize| {
                solutions
                    .iter()
                    .any(|&(solution, _)| self.verdict(solution, test).is_some_and(Verdict::failed))
            };
            bands.retain(|band| band.clone().any(has_failed));
            bands.truncate(MAX_BANDS);
        }
        let mut table = Table::new(&[Align::Left]);
        for band in &bands {
            let tens = || band.clone().step_by(10);
            let ruler: String = tens().map(|test| format!("{:<11}", test + 1)).collect();
            table.heading(["test number", ruler.trim_end()]);
            for &(solution, ref name) in solutions {
                let ten = |first: usize| {
                    (first..band.end.min(first + 10))
                        .map(|test| mark(self.verdict(solution, test)))
                        .collect::<String>()
                };
                table.row([name.clone(), tens().map(ten).collect::<Vec<_>>().join(" ")]);
            }
        }
        let mut lines = table.lines();
        let legend = ". AC  W WA  T TLE  M MLE  R RE  O OLE  F FAIL  - RAN";
        let scope = if is_long {
            "; only the first stretches with a failure"
        } else {
            ""
        };
        lines.extend((!bands.is_empty()).then(|| paint(DIM, format_args!("{legend}{scope}"))));
        lines
    }
}

fn mark(verdict: Option<Verdict>) -> String {
    match verdict {
        None => " ".to_owned(),
        Some(Verdict::Ac) => ".".to_owned(),
        Some(Verdict::Ran) => "-".to_owned(),
        Some(verdict) => paint(style_of(verdict), &verdict.code()[..1]),
    }
}
