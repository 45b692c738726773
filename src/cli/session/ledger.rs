//! A run's rows, totals and failures, kept in step with its folder.

use std::io;

use anyhow::Result;

use crate::cli::console;
use crate::model::{Ending, Exit, Outcome, Record, Verdict};
use crate::report::{self, Counterexample, Tally};
use crate::store::RunFolder;
use crate::{cli, exec};

pub struct Ledger {
    pub record: Record,
    pub folder: RunFolder,
    tally: Tally,
    /// Each solution's first failure of each verdict.
    firsts: Vec<Outcome>,
    /// Whether an AC had an output or an answer that is not empty.
    pub has_accepted_words: bool,
    /// Whether any case had an input that is not empty.
    pub has_read_bytes: bool,
}

impl Ledger {
    pub fn new(record: Record, folder: RunFolder) -> Self {
        Self {
            tally: Tally::new(record.settings.solutions.len()),
            record,
            folder,
            firsts: Vec::new(),
            has_accepted_words: false,
            has_read_bytes: false,
        }
    }

    pub fn add(&mut self, outcome: Outcome) -> io::Result<()> {
        self.folder.add_row(&outcome)?;
        let verdict = outcome.row.verdict;
        self.tally.add(outcome.solution, &outcome.row);
        self.record.totals.cases = self.tally.all.cases;
        *self.record.totals.verdicts.entry(verdict).or_default() += 1;
        let row = &outcome.row;
        self.has_accepted_words |= verdict == Verdict::Ac && row.got.len() + row.expected.len() > 0;
        self.has_read_bytes |= row.input_bytes > Some(0);
        if !verdict.failed() {
            return Ok(());
        }
        let is_first = !self
            .firsts
            .iter()
            .any(|first| (first.solution, first.row.verdict) == (outcome.solution, verdict));
        let saved = self.folder.add_failure(&outcome, is_first);
        self.firsts.extend(is_first.then_some(outcome));
        saved
    }

    pub fn firsts(&self) -> &[Outcome] {
        &self.firsts
    }

    /// By solution.
    pub fn take_firsts(&mut self) -> Vec<Outcome> {
        self.firsts.sort_by_key(|first| first.solution);
        std::mem::take(&mut self.firsts)
    }

    /// Writes the record and the reports, and shows the summary before any error in `result`.
    pub fn close(mut self, counterexamples: &[Counterexample], result: Result<()>) -> Result<Exit> {
        let record = &mut self.record;
        record.findings = counterexamples
            .iter()
            .map(|counterexample| counterexample.finding.clone())
            .collect();
        if exec::interrupted() {
            record.ending = Some(Ending::Interrupted);
        } else if let Err(error) = &result {
            record.error = Some(format!("{error:#}"));
            record.ending = Some(Ending::Error);
        }
        record.finished = !matches!(record.ending, Some(Ending::Error | Ending::Interrupted));
        let result = result.and(self.folder.write_record(record).map_err(Into::into));
        cli::report::after_run(self.folder.path());
        console::show(&report::summary(
            record,
            &self.tally,
            counterexamples,
            self.folder.path(),
        ))?;
        result.map(|()| record.exit())
    }
}
