//! The tables that the HTML and the Markdown report share. Their cells are short and safe to show.

use std::time::Duration;

use super::data::ReportData;
use super::safe_text::{one_line, short_name};
use crate::model::text::{grouped, or_empty};
use crate::model::{ByteSize, Check, Mode, Row, Section, Time};
use crate::report::headline::verdict_counts;
use crate::report::severity::Severity;
use crate::report::stats::SolutionStats;
use crate::store::{HTML_REPORT, MISMATCHES, RECORD, RESULTS};

const MAX_SOLUTIONS: usize = 120;
/// With more solutions, there are no tables by generator.
const MAX_SOLUTIONS_BY_GENERATOR: usize = 8;
const MAX_CHECKS: usize = 100;
const MAX_CHECK_CELLS: usize = 12;
const MAX_INVALID: usize = 50;

#[derive(Clone)]
pub enum Cell {
    /// A name that a user chose.
    Name(String),
    /// A message that may quote a user's program or file.
    Detail(String),
    /// A few words, which stay on one line.
    Words(String),
    /// A number, often with a unit.
    Figure(String),
    /// A verdict or a status.
    Badge(String, Severity),
}

impl Cell {
    pub fn text(&self) -> &str {
        let (Self::Name(text)
        | Self::Detail(text)
        | Self::Words(text)
        | Self::Figure(text)
        | Self::Badge(text, _)) = self;
        text
    }
}

/// The cells of one row, each with the title of its column.
type TitledCells<'a> = Vec<(&'a str, Cell)>;

pub struct Table {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The number of rows that the table would have without limits.
    pub total_rows: u64,
    /// The file that has all the rows.
    pub source: &'static str,
}

impl Table {
    /// Columns that are empty in every row are left out.
    pub fn new(title: &str, rows: &[TitledCells], total_rows: u64, source: &'static str) -> Self {
        let mut used = Vec::from_iter(0..rows.first().map_or(0, Vec::len));
        used.retain(|&column| rows.iter().any(|row| !row[column].1.text().is_empty()));
        let cells = |row: &TitledCells| used.iter().map(|&column| row[column].1.clone()).collect();
        let column_title = |&column: &usize| one_line(rows[0][column].0, 40);
        Self {
            title: title.to_owned(),
            columns: used.iter().map(column_title).collect(),
            rows: rows.iter().map(cells).collect(),
            total_rows,
            source,
        }
    }

    pub fn holds_figures(&self, column: usize) -> bool {
        matches!(self.rows[0][column], Cell::Figure(_))
    }

    /// The note under the table, if at most `max_rows` are shown and that is not all of them.
    pub fn more(&self, max_rows: usize) -> Option<String> {
        more(self.total_rows, self.rows.len().min(max_rows), self.source)
    }
}

/// For example `And 12 more in results.csv.`
pub fn more(total: u64, shown: usize, source: &str) -> Option<String> {
    let left_out = total.saturating_sub(shown as u64);
    (left_out > 0).then(|| format!("And {} more in {source}.", grouped(left_out)))
}

fn name(name: &str) -> Cell {
    Cell::Name(short_name(name, 60))
}

fn figure(value: Option<impl ToString>) -> Cell {
    Cell::Figure(or_empty(value))
}

fn time(time: Option<Duration>) -> Cell {
    figure(time.map(Time))
}

fn verdicts(stats: &SolutionStats) -> Cell {
    let worst = stats.verdicts.keys().copied().map(Severity::from).max();
    let counts = verdict_counts(&stats.verdicts, |verdict| verdict.to_string());
    Cell::Badge(counts, worst.unwrap_or(Severity::Neutral))
}

/// The checks that a report has room for. If there are too many, the worst are kept.
pub fn checks_shown(section: &Section) -> Vec<&Check> {
    let mut checks: Vec<&Check> = section.checks.iter().collect();
    if checks.len() > MAX_CHECKS {
        checks.sort_by_key(|check| std::cmp::Reverse(check.status));
        checks.truncate(MAX_CHECKS);
    }
    checks
}

pub fn checks(section: &Section) -> Table {
    let mut rows = Vec::new();
    for check in checks_shown(section) {
        let status = Cell::Badge(check.status.word().to_owned(), check.status.into());
        let mut row = vec![("check", name(&check.name)), ("status", status)];
        for (index, title) in section.columns.iter().take(MAX_CHECK_CELLS).enumerate() {
            let text = check.cells.get(index).map(|cell| one_line(cell, 120));
            row.push(match index < section.text_columns {
                true => (title, Cell::Words(or_empty(text))),
                false => (title, figure(text)),
            });
        }
        rows.push(row);
    }
    let title = one_line(&section.title, 120);
    Table::new(&title, &rows, section.checks.len() as u64, RECORD)
}

pub fn invalid(data: &ReportData) -> Table {
    let causes = &data.record.invalid;
    let row = |cause| vec![("test and broken rule", Cell::Detail(one_line(cause, 300)))];
    let rows: Vec<_> = causes.iter().take(MAX_INVALID).map(row).collect();
    Table::new("Invalid tests", &rows, causes.len() as u64, RECORD)
}

pub fn solutions(data: &ReportData) -> Table {
    let solutions = &data.record.settings.solutions;
    let mut rows = Vec::new();
    for (index, solution) in solutions.iter().take(MAX_SOLUTIONS).enumerate() {
        let (stats, limits) = (&data.stats.all.solutions[index], solution.limits);
        rows.push(vec![
            ("solution", Cell::Name(data.label(&solution.name, 60))),
            ("verdicts", verdicts(stats)),
            ("median", time(stats.times.percentile(50))),
            ("p95", time(stats.times.percentile(95))),
            ("worst", time(stats.times.worst)),
            ("time limit", time(limits.map(|limits| limits.time))),
            ("growth", figure(data.formula(&data.curves[index].all))),
            ("peak memory", figure(stats.peak_memory)),
            ("memory limit", figure(limits.map(|limits| limits.memory))),
        ]);
    }
    let title = match data.record.settings.mode {
        Mode::Verify => "Time and memory",
        _ => "Solutions",
    };
    Table::new(title, &rows, solutions.len() as u64, RESULTS)
}

/// A table for each solution and for the reference. Its title is the program's name.
pub fn by_generator(data: &ReportData) -> Vec<Table> {
    let settings = &data.record.settings;
    if settings.solutions.len() > MAX_SOLUTIONS_BY_GENERATOR {
        return Vec::new();
    }
    let programs = settings.solutions.iter().chain(&settings.reference);
    let mut tables = Vec::new();
    for (index, program) in programs.enumerate() {
        let mut rows = Vec::new();
        for (generator, group) in &data.stats.generators {
            // The reference has times, but no verdicts and no memory.
            let (stats, times) = match group.solutions.get(index) {
                Some(stats) => (stats, &stats.times),
                None => (&SolutionStats::default(), &group.reference),
            };
            if times.worst.is_none() && stats.verdicts.is_empty() {
                continue;
            }
            let growth = data.curves[index].generators.get(generator);
            let formula = growth.and_then(|growth| data.formula(growth));
            let memory = |percent| figure(stats.memory_bytes.percentile(percent).map(ByteSize));
            rows.push(vec![
                ("generator", name(generator)),
                ("verdicts", verdicts(stats)),
                ("largest n", figure(stats.largest_n)),
                ("median", time(times.percentile(50))),
                ("p95", time(times.percentile(95))),
                ("worst", time(times.worst)),
                ("growth", figure(formula)),
                ("median memory", memory(50)),
                ("p95 memory", memory(95)),
                ("peak memory", figure(stats.peak_memory)),
            ]);
        }
        let title = data.label(&program.name, 120);
        tables.push(Table::new(&title, &rows, rows.len() as u64, HTML_REPORT));
    }
    tables.retain(|table| !table.rows.is_empty());
    tables
}

pub fn slowest(data: &ReportData) -> Table {
    let rows = Vec::from_iter(data.slowest.iter().map(|row| case(data, row, "")));
    Table::new("Slowest cases", &rows, rows.len() as u64, RESULTS)
}

pub fn failed(data: &ReportData) -> Table {
    // Most failures of a package's solutions are expected.
    let failed = data
        .failed
        .iter()
        .filter(|_| data.record.settings.mode != Mode::Verify);
    let rows = Vec::from_iter(failed.map(|row| case(data, row, &row.detail)));
    Table::new("Failed cases", &rows, data.failed_count, MISMATCHES)
}

fn case(data: &ReportData, row: &Row, detail: &str) -> TitledCells<'static> {
    let solution = match data.record.settings.solutions.len() {
        1 => String::new(),
        _ => data.label(&row.solution, 60),
    };
    let verdict = Cell::Badge(row.verdict.to_string(), row.verdict.into());
    vec![
        ("case", name(&row.case)),
        ("solution", Cell::Name(solution)),
        ("verdict", verdict),
        ("time", time(row.time)),
        ("memory", figure(row.memory)),
        ("generator", name(&row.generator)),
        ("n", figure(row.n)),
        ("seed", figure(row.seed)),
        ("input", figure(row.input_bytes.map(ByteSize))),
        ("detail", Cell::Detail(one_line(detail, 200))),
    ]
}
