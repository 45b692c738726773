//! The one pass over a run's rows. What it keeps does not grow with their number.

use std::collections::BTreeMap;
use std::sync::mpsc;
use std::{io, panic, thread};

use super::clip;
use super::failure::Failure;
use super::growth::Curve;
use super::matrix::Matrix;
use crate::model::{Record, Row, Verdict};
use crate::report::{Tally, names};
use crate::store::StoredRun;

const BATCH: usize = 256;
const MAX_SLOWEST: usize = 10;
const MAX_FAILED: usize = 50;
const MAX_FAILURES: usize = 20;
/// Rows of any further generators count together.
const MAX_GENERATORS: usize = 60;

pub struct Digest {
    /// With the totals of the rows, which the record of a killed run lacks.
    pub record: Record,
    pub tally: Tally,
    /// The first findings, with their files.
    pub failures: Vec<Failure>,
    /// The slowest rows, slowest first.
    pub slowest: Vec<Row>,
    /// The first rows that failed.
    pub failed: Vec<Row>,
    /// For each solution, the first row that failed on each generator.
    pub first_failed: Vec<BTreeMap<String, Row>>,
    /// One for each solution, and last the reference's.
    pub curves: Vec<Curve>,
    pub matrix: Matrix,
}

impl Digest {
    pub fn of(run: &StoredRun) -> io::Result<Self> {
        let solutions = run.record.settings.solutions.len();
        let findings = run.record.findings.iter().take(MAX_FAILURES);
        let mut digest = Self {
            record: run.record.clone(),
            tally: Tally::new(solutions),
            failures: findings
                .map(|finding| Failure::read(&run.path, finding))
                .collect(),
            slowest: Vec::new(),
            failed: Vec::new(),
            first_failed: vec![BTreeMap::new(); solutions],
            curves: vec![Curve::default(); solutions + 1],
            matrix: Matrix::new(solutions),
        };
        digest.record.totals.verdicts.clear();
        // Parsing takes about as long as counting, so it runs beside it.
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
            batches
                .into_iter()
                .flatten()
                .for_each(|(solution, row)| digest.add(solution, row));
            parser
                .join()
                .unwrap_or_else(|panic| panic::resume_unwind(panic))
        })?;
        digest.matrix.trim();
        digest.record.totals.cases = digest.tally.all.cases;
        Ok(digest)
    }

    fn add(&mut self, solution: usize, mut row: Row) {
        let generators = &self.tally.generators;
        if generators.len() >= MAX_GENERATORS
            && !generators.iter().any(|(name, _)| *name == row.generator)
        {
            row.generator = "(others)".to_owned();
        }
        let is_new_case = self.tally.count(solution, &row);
        *self.record.totals.verdicts.entry(row.verdict).or_default() += 1;
        if row.verdict.failed() {
            if self.failed.len() < MAX_FAILED {
                self.failed.push(row.clone());
            }
            if !self.first_failed[solution].contains_key(&row.generator) {
                self.first_failed[solution].insert(row.generator.clone(), row.clone());
            }
        }
        if self.has_stored_tests() && !row.case.is_empty() {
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

    /// Stored tests have names and a size in bytes, where generated cases have a generator and `n`.
    pub fn has_stored_tests(&self) -> bool {
        !self.record.settings.tests.is_empty()
    }

    /// A program's name where room is short.
    pub fn label(&self, name: &str, width: usize) -> String {
        let label = names::label(name, &self.record.settings.solutions, width);
        clip(label, 2 * width)
    }

    /// What a size is called in a formula.
    pub fn size_name(&self) -> &'static str {
        if self.has_stored_tests() { "size" } else { "n" }
    }
}
