//! The tables that the page and the summary share, as short and safe cells.

use std::time::Duration;

use super::digest::Digest;
use super::gist::{Tone, verdict_counts};
use super::{clip, short};
use crate::model::text::grouped;
use crate::model::{ByteSize, Check, Row, Section, Time, Verdict};
use crate::report::tally::{Score, Subtotal, Times};

const MAX_SOLUTIONS: usize = 120;
/// Past this many solutions, none gets a table by generator.
const MAX_BY_GENERATOR: usize = 8;
const MAX_CHECKS: usize = 100;
const MAX_CHECK_CELLS: usize = 12;
const MAX_INVALID: usize = 50;

#[derive(Clone)]
pub enum Cell {
    /// Something that a user named.
    Name(String),
    /// Something that may quote a user's program or file.
    Detail(String),
    Figure(String),
    Badge(String, Tone),
}

impl Cell {
    pub fn text(&self) -> &str {
        let (Self::Name(text) | Self::Detail(text) | Self::Figure(text) | Self::Badge(text, _)) =
            self;
        text
    }
}

pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// How many more rows there would be.
    pub left_out: u64,
}

impl Table {
    /// Holds `rows` of `total`, without the columns that are empty in all of them.
    fn new(columns: &[&str], rows: impl Iterator<Item = Vec<Cell>>, total: u64) -> Self {
        let rows: Vec<Vec<Cell>> = rows.collect();
        let is_used = |&column: &usize| rows.iter().any(|row| !row[column].text().is_empty());
        let used: Vec<usize> = (0..columns.len()).filter(is_used).collect();
        let cells = |row: &Vec<Cell>| used.iter().map(|&column| row[column].clone()).collect();
        Self {
            columns: used
                .iter()
                .map(|&column| clip(columns[column], 40))
                .collect(),
            rows: rows.iter().map(cells).collect(),
            left_out: total.saturating_sub(rows.len() as u64),
        }
    }

    pub fn holds_figures(&self, column: usize) -> bool {
        self.rows
            .first()
            .is_some_and(|row| matches!(row[column], Cell::Figure(_)))
    }
}

fn name(name: &str) -> Cell {
    Cell::Name(short(name, 60))
}

fn figure(value: Option<impl ToString>) -> Cell {
    Cell::Figure(value.map(|value| value.to_string()).unwrap_or_default())
}

fn time(time: Option<Duration>) -> Cell {
    figure(time.map(Time))
}

fn verdicts(score: &Score) -> Cell {
    let tones = score.verdicts.keys().map(|&verdict| Tone::from(verdict));
    let tone = tones.max().unwrap_or(Tone::Neutral);
    Cell::Badge(verdict_counts(&score.verdicts), tone)
}

/// The checks that a report has room for. Those that passed give way first.
pub fn checks_shown(section: &Section) -> Vec<&Check> {
    let mut checks: Vec<&Check> = section.checks.iter().collect();
    if checks.len() > MAX_CHECKS {
        checks.sort_by_key(|check| std::cmp::Reverse(check.status));
        checks.truncate(MAX_CHECKS);
    }
    checks
}

pub fn checks(section: &Section) -> Table {
    let titles = section
        .columns
        .iter()
        .map(String::as_str)
        .take(MAX_CHECK_CELLS);
    let columns: Vec<&str> = ["check", "status"].into_iter().chain(titles).collect();
    let rows = checks_shown(section).into_iter().map(|check| {
        let status = Cell::Badge(check.status.word().to_owned(), check.status.into());
        let cell = |place| figure(check.cells.get(place).map(|cell| clip(cell, 120)));
        let cells = (0..columns.len() - 2).map(cell);
        [name(&check.name), status]
            .into_iter()
            .chain(cells)
            .collect()
    });
    Table::new(&columns, rows, section.checks.len() as u64)
}

pub fn invalid(digest: &Digest) -> Table {
    let invalid = &digest.record.invalid;
    let rows = invalid
        .iter()
        .take(MAX_INVALID)
        .map(|why| vec![Cell::Detail(clip(why, 300))]);
    Table::new(&["test and broken rule"], rows, invalid.len() as u64)
}

pub fn solutions(digest: &Digest) -> Table {
    let solutions = &digest.record.settings.solutions;
    let scores = solutions
        .iter()
        .zip(&digest.tally.all.scores)
        .zip(&digest.curves);
    let rows = scores
        .take(MAX_SOLUTIONS)
        .map(|((solution, score), curve)| {
            vec![
                Cell::Name(digest.label(&solution.name, 60)),
                verdicts(score),
                time(score.times.median()),
                time(score.times.percentile(95)),
                time(score.times.worst),
                time(solution.limits.map(|limits| limits.time)),
                figure(curve.all.fit().map(|fit| fit.formula(digest.size_name()))),
                figure(score.memory),
                figure(solution.limits.map(|limits| limits.memory)),
            ]
        });
    let columns = [
        "solution",
        "verdicts",
        "median",
        "p95",
        "worst",
        "time limit",
        "growth",
        "peak memory",
        "memory limit",
    ];
    Table::new(&columns, rows, solutions.len() as u64)
}

/// A table for each solution and for the reference, with the program's name.
pub fn by_generator(digest: &Digest) -> Vec<(String, Table)> {
    let settings = &digest.record.settings;
    if settings.solutions.len() > MAX_BY_GENERATOR {
        return Vec::new();
    }
    let columns = [
        "generator",
        "verdicts",
        "largest n",
        "median",
        "p95",
        "worst",
        "growth",
        "median memory",
        "p95 memory",
        "peak memory",
    ];
    let table = |place: usize| {
        let unjudged = Score::default();
        let row = |(generator, group): &(String, Subtotal)| {
            let score = group.scores.get(place);
            let times: &Times = score.map_or(&group.reference, |score| &score.times);
            let score = score.unwrap_or(&unjudged);
            let growth = digest.curves[place].generators.get(generator);
            let fit = growth.and_then(|growth| growth.fit());
            let memory = |percent| figure(score.memories.percentile(percent).map(ByteSize));
            (times.worst.is_some() || !score.verdicts.is_empty()).then(|| {
                vec![
                    name(generator),
                    verdicts(score),
                    figure(score.largest_n),
                    time(times.median()),
                    time(times.percentile(95)),
                    time(times.worst),
                    figure(fit.map(|fit| fit.formula(digest.size_name()))),
                    memory(50),
                    memory(95),
                    figure(score.memory),
                ]
            })
        };
        Table::new(&columns, digest.tally.generators.iter().filter_map(row), 0)
    };
    let programs = settings
        .solutions
        .iter()
        .chain(&settings.reference)
        .enumerate();
    programs
        .map(|(place, program)| (digest.label(&program.name, 120), table(place)))
        .filter(|(_, table)| !table.rows.is_empty())
        .collect()
}

pub fn slowest(digest: &Digest) -> Table {
    cases(digest, &digest.slowest, 0, |_| "")
}

pub fn failed(digest: &Digest) -> Table {
    let verdicts = digest.record.totals.verdicts.iter();
    let total = verdicts
        .filter(|(verdict, _)| Verdict::failed(**verdict))
        .map(|(_, rows)| rows);
    cases(digest, &digest.failed, total.sum(), |row| &row.detail)
}

fn cases(digest: &Digest, rows: &[Row], total: u64, detail: fn(&Row) -> &str) -> Table {
    let is_alone = digest.record.settings.solutions.len() == 1;
    let rows = rows.iter().map(|row| {
        vec![
            name(&row.case),
            Cell::Name(digest.label(if is_alone { "" } else { &row.solution }, 60)),
            Cell::Badge(row.verdict.to_string(), row.verdict.into()),
            time(row.time),
            figure(row.memory),
            name(&row.generator),
            figure(row.n),
            figure(row.seed),
            figure(row.input_bytes.map(ByteSize)),
            Cell::Detail(clip(detail(row), 200)),
        ]
    });
    let columns = [
        "case",
        "solution",
        "verdict",
        "time",
        "memory",
        "generator",
        "n",
        "seed",
        "input",
        "detail",
    ];
    Table::new(&columns, rows, total)
}

/// `And 12 more in results.csv.`
pub fn more(count: u64, file: &str) -> Option<String> {
    (count > 0).then(|| format!("And {} more in {file}.", grouped(count)))
}
