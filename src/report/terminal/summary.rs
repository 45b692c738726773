//! The summary that the terminal shows when a run ends.

use std::path::Path;

use super::closing::closing;
use super::counterexample::Counterexample;
use super::matrix::Matrix;
use super::stats_tables::{by_generator, by_solution};
use super::style::{coloured, coloured_verdict};
use super::table::{Align, Table};
use crate::model::{Check, Ending, Mode, ProgramInfo, Record, Row, Section, Status, Verdict, text};
use crate::report::names;
use crate::report::scores::Scores;
use crate::report::severity::Severity;
use crate::report::stats::RunStats;

/// With more counterexamples, each gets only one line.
const MAX_COUNTEREXAMPLES: usize = 4;
/// With more solutions, the table by generator would be too wide.
const MAX_SOLUTIONS_BY_GENERATOR: usize = 4;
/// With more checks in a section, those that passed are not listed.
const MAX_CHECKS: usize = 30;
const MAX_INVALID: usize = 20;

/// Collects the rows of a run as they arrive. They must be in case order.
pub struct Summary {
    stats: RunStats,
    /// The rows of stored tests. This is the only part that grows with the number of rows.
    matrix: Matrix,
    scores: Option<Scores>,
}

impl Summary {
    pub fn new(record: &Record) -> Self {
        let solutions = record.settings.solutions.len();
        Self {
            scores: Scores::of(record),
            stats: RunStats::new(solutions),
            matrix: Matrix::new(solutions),
        }
    }

    pub fn add(&mut self, solution: usize, row: &Row) {
        let is_new_case = self.stats.add(solution, row);
        if let Some(scores) = &mut self.scores {
            scores.add(solution, row);
        }
        if row.generator.is_empty() && !row.is_build_failure() {
            self.matrix.add(solution, row, is_new_case);
        }
    }

    pub fn cases(&self) -> u64 {
        self.stats.all.cases
    }

    pub fn render(&self, record: &Record, failures: &[Counterexample], folder: &Path) -> String {
        let stats = &self.stats;
        let (mode, solutions) = (record.settings.mode, &record.settings.solutions);
        let mut blocks = Vec::new();
        // A search that stopped at a failure has only timed a few tiny cases, which is of no use.
        let has_useful_times =
            mode == Mode::Runs || (mode != Mode::Gate && record.ending != Some(Ending::Failure));
        let fits = solutions.len() <= MAX_SOLUTIONS_BY_GENERATOR;
        if has_useful_times && fits && !stats.generators.is_empty() {
            blocks.push(by_generator(record, stats));
        }
        let scores = self.scores.as_ref().filter(|_| Scores::are_final(record));
        // The checks of a package, and the scores of a class, say the same in fewer lines.
        let has_own_table = mode == Mode::Verify || record.is_class && scores.is_some();
        if !has_own_table {
            blocks.push(self.matrix.lines(solutions));
        }
        let failures = if record.is_class && has_own_table {
            &[]
        } else {
            failures
        };
        if failures.len() <= MAX_COUNTEREXAMPLES {
            blocks.extend(failures.iter().map(|one| one.lines(Some(folder))));
        } else {
            blocks.push(first_failures(failures, solutions));
            let mut unread = failures.iter().map(Counterexample::unread);
            blocks.extend(unread.find(|lines| !lines.is_empty()));
        }
        blocks.push(invalid_tests(&record.invalid));
        blocks.extend(record.sections.iter().map(checks));
        if solutions.len() > 1 && !has_own_table {
            blocks.push(by_solution(solutions, stats));
        }
        blocks.extend(scores.map(|scores| super::scores::lines(scores, solutions)));
        blocks.push(closing(record, stats, folder));
        blocks.retain(|block| !block.is_empty());
        blocks.join(&String::new()).join("\n") + "\n"
    }
}

fn first_failures(counterexamples: &[Counterexample], solutions: &[ProgramInfo]) -> Vec<String> {
    let mut table = Table::default();
    table.heading(["first failures", "", "case", ""]);
    for Counterexample { finding, .. } in counterexamples {
        let (cause, hint) = text::split_hint(&finding.detail);
        // The user must fix a failure on the judge's side first, so more of its cause is shown.
        let width = match finding.verdict {
            Verdict::Fail => 400,
            _ => 90,
        };
        table.row([
            names::label(&finding.solution, solutions, names::COLUMN_WIDTH),
            coloured_verdict(finding.verdict),
            names::shorten(&finding.case, &[], names::COLUMN_WIDTH),
            text::quote(cause.as_bytes(), width),
        ]);
        if let Some(hint) = hint {
            table.row(["", "", "", &format!("hint: {hint}")]);
        }
    }
    table.lines()
}

fn checks(section: &Section) -> Vec<String> {
    let unless_passed = |status: Status| match status {
        Status::Passed => String::new(),
        _ => coloured(status, status.word()),
    };
    let is_used = |column: usize| {
        let mut cells = section
            .checks
            .iter()
            .filter_map(|check| check.cells.get(column));
        cells.any(|cell| !cell.is_empty())
    };
    let used = |cells: &[String]| {
        let cells = cells
            .iter()
            .enumerate()
            .filter(|(column, _)| is_used(*column));
        Vec::from_iter(cells.map(|(_, cell)| cell.clone()))
    };
    let mut aligns = vec![Align::Left; 1 + section.text_columns.min(section.columns.len())];
    aligns.push(Align::Right);
    let mut table = Table::new(&aligns);
    table.heading([&section.title].into_iter().chain(&used(&section.columns)));
    let all_fit = section.checks.len() <= MAX_CHECKS;
    let is_shown = |check: &&Check| all_fit || check.status != Status::Passed;
    for check in section.checks.iter().filter(is_shown).take(MAX_CHECKS) {
        let mut cells = used(&check.cells);
        cells.insert(0, check.name.clone());
        cells.push(unless_passed(check.status));
        table.row(cells);
    }
    let status = unless_passed(section.status());
    let headline = format!("{status} {}: {}", section.title, section.headline);
    let mut lines = table.lines();
    lines.push(headline.trim_start().to_owned());
    lines
}

fn invalid_tests(causes: &[String]) -> Vec<String> {
    let line = |cause| format!("{} {cause}", coloured(Severity::Bad, "invalid"));
    let mut lines: Vec<String> = causes.iter().take(MAX_INVALID).map(line).collect();
    if causes.len() > MAX_INVALID {
        lines.push("run.json lists the rest".to_owned());
    }
    lines
}
