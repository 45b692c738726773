//! Writes a run's rows and failures to its folder, and keeps the totals. A fresh, a resumed and a
//! merged run all go through it, so their folders are alike.

use std::io;
use std::path::Path;

use anyhow::Result;

use super::console;
use crate::exec;
use crate::model::{Ending, Exit, Outcome, Record, Verdict, text};
use crate::report::{Counterexample, Pages, Summary};
use crate::store::{NO_PICTURE, RunFolder};

pub struct Recorder {
    pub record: Record,
    pub folder: RunFolder,
    summary: Summary,
    /// Each solution's first failure of each verdict.
    first_failures: Vec<Outcome>,
    /// The failures on samples, in a run whose number of rows is fixed.
    failures_without_rows: Vec<Outcome>,
    /// The last case whose name is a number.
    pub last_number: u64,
    /// Whether any AC had an output or an answer that is not empty.
    pub has_accepted_text: bool,
    /// Whether any case had an input that is not empty.
    pub has_input_text: bool,
    /// It shows no summary.
    pub is_quiet: bool,
}

impl Recorder {
    pub fn new(record: Record, folder: RunFolder) -> Self {
        Self {
            summary: Summary::new(&record),
            record,
            folder,
            first_failures: Vec::new(),
            failures_without_rows: Vec::new(),
            last_number: 0,
            has_accepted_text: false,
            has_input_text: false,
            is_quiet: false,
        }
    }

    pub fn add(&mut self, outcome: Outcome) -> io::Result<()> {
        self.folder.add_row(&outcome)?;
        let (row, verdict) = (&outcome.row, outcome.row.verdict);
        self.summary.add(outcome.solution, row);
        self.last_number = row.case.parse().unwrap_or(self.last_number);
        self.record.totals.cases = self.summary.cases();
        *self.record.totals.verdicts.entry(verdict).or_default() += 1;
        self.has_accepted_text |= verdict == Verdict::Ac && row.got.len() + row.expected.len() > 0;
        self.has_input_text |= row.input_bytes > Some(0);
        if !verdict.failed() {
            return Ok(());
        }
        let is_first = self.is_first(&outcome);
        let saved = self.folder.add_failure(&outcome, is_first);
        self.first_failures.extend(is_first.then_some(outcome));
        saved
    }

    /// It becomes a finding, unless a row shows the same verdict for this solution.
    pub fn add_without_row(&mut self, failure: Outcome) {
        self.failures_without_rows.push(failure);
    }

    fn is_first(&self, failure: &Outcome) -> bool {
        let kind = |outcome: &Outcome| (outcome.solution, outcome.row.verdict);
        self.first_failures
            .iter()
            .all(|it| kind(it) != kind(failure))
    }

    pub fn first_failures(&self) -> &[Outcome] {
        &self.first_failures
    }

    /// Sorted by solution.
    pub fn take_first_failures(&mut self) -> Vec<Outcome> {
        let mut others = std::mem::take(&mut self.failures_without_rows);
        others.retain(|failure| self.is_first(failure));
        self.first_failures.extend(others);
        self.first_failures.sort_by_key(|first| first.solution);
        std::mem::take(&mut self.first_failures)
    }

    /// Saves a shrunk input, and gives the finding the command that tries it again.
    pub fn save(&self, counterexample: &mut Counterexample) -> Result<()> {
        let (finding, files) = (&mut counterexample.finding, &counterexample.case_files);
        if finding.shrinking.has_result() {
            finding.files += ".min";
            let picture = counterexample.picture.as_deref().or(Some(NO_PICTURE));
            self.folder.save(&finding.files, files, picture)?;
        } else if finding.tried_first().is_some() {
            // It may have no row, and then its files are not saved yet.
            self.folder.save(&finding.files, files, None)?;
        }
        if files.input.is_some() {
            let input = self.folder.path().join(format!("{}.in", finding.files));
            let input = input.to_string_lossy();
            let mut words = vec!["stress", "judge", &input, "-s", &finding.solution];
            words.extend(self.record.settings.judging.iter().map(String::as_str));
            finding.replay = Some(text::command_line(words));
        }
        Ok(())
    }

    /// Writes the record and the reports, and shows the summary. An error in `result` is returned
    /// after that.
    pub fn close(mut self, counterexamples: &[Counterexample], result: Result<()>) -> Result<Exit> {
        let record = &mut self.record;
        record.findings = counterexamples
            .iter()
            .map(|found| found.finding.clone())
            .collect();
        if exec::interrupted() {
            record.ending = Some(Ending::Interrupted);
        } else if let Err(error) = &result {
            record.error = Some(format!("{error:#}"));
            record.ending = Some(Ending::Error);
        }
        record.finished = !matches!(record.ending, Some(Ending::Error | Ending::Interrupted));
        let result = result.and(self.folder.write_record(record).map_err(Into::into));
        let folder = self.folder.path();
        write_reports(folder);
        // A watch that starts again has no use for the summary of a part of a search.
        if !self.is_quiet && (exec::user_interrupted() || !exec::interrupted()) {
            console::show(&self.summary.render(record, counterexamples, folder))?;
        }
        result.map(|()| record.exit())
    }
}

/// A failure here is only a warning, since the results and the exit code do not depend on reports.
pub fn write_reports(folder: &Path) {
    if let Err(error) = Pages::read(folder).and_then(|pages| pages.write()) {
        let again = text::command_line(["stress", "report", &folder.to_string_lossy()]);
        console::warning(format_args!(
            "{error}; the results are saved, and `{again}` tries the reports again"
        ));
    }
}
