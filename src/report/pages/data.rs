//! Reads a run's rows once, and keeps what the reports need. Memory use is bounded, however many
//! rows there are.

use std::collections::BTreeMap;
use std::sync::mpsc;
use std::{io, panic, thread};

use super::failure::Failure;
use super::growth::{Curve, Growth};
use super::matrix::Matrix;
use super::safe_text::one_line;
use crate::model::{Record, Row, Verdict};
use crate::report::names;
use crate::report::scores::Scores;
use crate::report::stats::RunStats;
use crate::store::StoredRun;

/// Rows go from the parsing thread to the counting thread in batches of this size.
const BATCH: usize = 256;
const MAX_SLOWEST: usize = 10;
const MAX_FAILED_ROWS: usize = 50;
const MAX_FAILURES: usize = 20;
/// The rows of any further generators are counted together, as `(others)`.
const MAX_GENERATORS: usize = 60;

pub struct ReportData {
    /// Its totals are counted again from the rows, because a run that was killed never saved them.
    pub record: Record,
    pub stats: RunStats,
    /// The first findings, with their files.
    pub failures: Vec<Failure>,
    /// The slowest rows, slowest first.
    pub slowest: Vec<Row>,
    /// The first rows that failed.
    pub failed: Vec<Row>,
    /// How many rows failed in total.
    pub failed_count: u64,
    /// For each solution, the first row that failed on each generator.
    pub first_failed: Vec<BTreeMap<String, Row>>,
    /// One for each solution, followed by one for the reference.
    pub curves: Vec<Curve>,
    pub matrix: Matrix,
    pub scores: Option<Scores>,
}

impl ReportData {
    pub fn read(run: &StoredRun) -> io::Result<Self> {
        let solutions = run.record.settings.solutions.len();
        let findings = run.record.findings.iter().take(MAX_FAILURES);
        let failures = findings.map(|finding| Failure::read(&run.path, finding));
        let mut data = Self {
            record: run.record.clone(),
            stats: RunStats::new(solutions),
            failures: failures.collect(),
            slowest: Vec::new(),
            failed: Vec::new(),
            failed_count: 0,
            first_failed: vec![BTreeMap::new(); solutions],
            curves: vec![Curve::default(); solutions + 1],
            matrix: Matrix::new(solutions),
            scores: Scores::of(&run.record).filter(|_| Scores::are_final(&run.record)),
        };
        data.record.totals.verdicts.clear();
        // Parsing takes about as long as counting, so it runs on a second thread.
        let (sender, batches) = mpsc::sync_channel(4);
        thread::scope(|scope| {
            let parser = thread::Builder::new().spawn_scoped(scope, move || {
                let mut rows = run.rows()?;
                loop {
                    let batch: Vec<_> = rows.by_ref().take(BATCH).collect::<io::Result<_>>()?;
                    if batch.is_empty() || sender.send(batch).is_err() {
                        return io::Result::Ok(());
                    }
                }
            })?;
            for (solution, row) in batches.into_iter().flatten() {
                data.add(solution, row);
            }
            parser
                .join()
                .unwrap_or_else(|panic| panic::resume_unwind(panic))
        })?;
        data.matrix.trim();
        data.record.totals.cases = data.stats.all.cases;
        Ok(data)
    }

    fn add(&mut self, solution: usize, mut row: Row) {
        let is_full = self.stats.generators.len() >= MAX_GENERATORS;
        if is_full && self.stats.generator_index(&row.generator).is_none() {
            row.generator = "(others)".to_owned();
        }
        let is_new_case = self.stats.add(solution, &row);
        if let Some(scores) = &mut self.scores {
            scores.add(solution, &row);
        }
        *self.record.totals.verdicts.entry(row.verdict).or_default() += 1;
        if row.verdict.failed() {
            self.failed_count += 1;
            if self.failed.len() < MAX_FAILED_ROWS {
                self.failed.push(row.clone());
            }
            if !self.first_failed[solution].contains_key(&row.generator) {
                self.first_failed[solution].insert(row.generator.clone(), row.clone());
            }
        }
        if self.has_stored_tests() && !row.is_build_failure() {
            self.matrix.add(solution, &row);
        }
        self.add_times(solution, &row, is_new_case);
        let rank = self.slowest.partition_point(|slow| slow.time >= row.time);
        if rank < MAX_SLOWEST && row.time.is_some() {
            self.slowest.insert(rank, row);
            self.slowest.truncate(MAX_SLOWEST);
        }
    }

    fn add_times(&mut self, solution: usize, row: &Row, is_new_case: bool) {
        let size = match self.has_stored_tests() {
            true => row.input_bytes,
            false => row.n.map(|n| n as u64),
        };
        let Some(size) = size.filter(|&size| size > 0) else {
            return;
        };
        if let Some(time) = row.time {
            self.curves[solution].add(&row.generator, size, time, row.verdict);
        }
        if let (Some(time), [.., reference]) = (row.reference_time, &mut self.curves[..])
            && is_new_case
        {
            reference.add(&row.generator, size, time, Verdict::Ac);
        }
    }

    /// A stored test has a name and a size in bytes. A generated case has a generator and an `n`.
    pub fn has_stored_tests(&self) -> bool {
        !self.record.settings.tests.is_empty()
    }

    /// A program's name, shortened to about `width` characters.
    pub fn label(&self, name: &str, width: usize) -> String {
        let label = names::label(name, &self.record.settings.solutions, width);
        one_line(label, 2 * width)
    }

    /// How a program's time grows with the size, such as `n^2.0`.
    pub fn formula(&self, growth: &Growth) -> Option<String> {
        let size = if self.has_stored_tests() { "size" } else { "n" };
        Some(format!("{size}^{:.1}", growth.fit()?.exponent))
    }

    /// The failure of this solution on this case, if it is among the first findings.
    pub fn failure(&self, solution: &str, case: &str) -> Option<&Failure> {
        let mut findings = self.record.findings.iter();
        let index = findings.position(|found| found.solution == solution && found.case == case)?;
        self.failures.get(index)
    }
}
