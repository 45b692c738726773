//! The points of each solution, from the rows of a run.

use std::collections::HashMap;
use std::time::Duration;

use crate::model::score::{Grade, rounded};
use crate::model::{Group, ProgramInfo, Record, Row, Score, Verdict, text};

/// For each solution, the messages of this many failures are kept.
const MAX_DETAILS: usize = 10;

#[derive(Clone, Copy)]
pub struct TestResult {
    pub verdict: Verdict,
    pub score: Option<Score>,
    pub time: Option<Duration>,
}

/// One solution's results.
#[derive(Clone, Default)]
pub struct Sheet {
    results: Vec<Option<TestResult>>,
    /// The first rows that failed. A row for a build that failed is among them.
    pub failures: Vec<Row>,
    /// The first failure on the judge's side. The points may then be too few.
    unjudged: Option<String>,
    /// The file of a submission that was judged.
    file: Option<String>,
}

pub struct Scores {
    pub groups: Group,
    places: HashMap<String, usize>,
    pub sheets: Vec<Sheet>,
}

impl Scores {
    /// `None` if the run has no scores.
    pub fn of(record: &Record) -> Option<Self> {
        let sheet = |info: &ProgramInfo| Sheet {
            file: info.file.clone(),
            ..Sheet::default()
        };
        Some(Self {
            groups: record.scoring.clone()?,
            places: HashMap::new(),
            sheets: record.settings.solutions.iter().map(sheet).collect(),
        })
    }

    /// Whether every solution has had every test. Otherwise the points would mislead.
    pub fn are_final(record: &Record) -> bool {
        record.finished && record.shard.is_none() && !record.settings.fail_fast
    }

    pub fn add(&mut self, solution: usize, row: &Row) {
        let sheet = &mut self.sheets[solution];
        if row.verdict.failed() && sheet.failures.len() < MAX_DETAILS {
            sheet.failures.push(row.clone());
        }
        if [Verdict::Fail, Verdict::Ran].contains(&row.verdict) && sheet.unjudged.is_none() {
            let cause = if row.detail.is_empty() {
                "there is no answer"
            } else {
                &row.detail
            };
            sheet.unjudged = Some(match row.is_build_failure() {
                true => format!("not judged: {cause}"),
                false => format!("not judged on {}: {cause}", row.case),
            });
        }
        if !row.is_build_failure() {
            let next = self.places.len();
            let place = *self.places.entry(row.case.clone()).or_insert(next);
            sheet
                .results
                .resize(sheet.results.len().max(place + 1), None);
            let (verdict, score, time) = (row.verdict, row.score, row.time);
            sheet.results[place] = Some(TestResult {
                verdict,
                score,
                time,
            });
        }
    }

    pub fn result(&self, solution: usize, test: &str) -> Option<TestResult> {
        *self.sheets[solution].results.get(*self.places.get(test)?)?
    }

    /// In the form that groups ask for.
    pub fn results(&self, solution: usize) -> impl Fn(&str) -> Option<(Verdict, Option<Score>)> {
        move |test| self.result(solution, test).map(|it| (it.verdict, it.score))
    }

    pub fn grade(&self, solution: usize) -> Grade {
        self.groups.grade(&self.results(solution))
    }

    /// The names of the groups that have a column, with their points if those are bounded.
    pub fn columns(&self) -> Vec<(String, Option<f64>)> {
        let column = |group: &Group| {
            let name = match group.name.trim_start_matches("secret/") {
                name @ ("submission" | "total" | "note") => format!("group {name}"),
                name => text::name(name),
            };
            (name, group.max.map(rounded))
        };
        self.groups.columns().into_iter().map(column).collect()
    }

    /// The total, and then the points of each column.
    pub fn points(&self, solution: usize) -> Vec<f64> {
        let grade = self.grade(solution);
        [grade.points]
            .into_iter()
            .chain(grade.columns)
            .map(rounded)
            .collect()
    }

    /// Why it did not get all points, in a few words.
    pub fn note(&self, solution: usize) -> String {
        let sheet = &self.sheets[solution];
        let excess = self.groups.excess(&self.results(solution));
        match (sheet.unjudged.clone().or(excess), sheet.failures.first()) {
            (Some(cause), _) => cause,
            (None, Some(row)) if row.is_build_failure() => {
                format!("{}: {}", row.verdict, row.detail)
            }
            (None, Some(row)) => {
                let file = text::or_empty(sheet.file.as_ref().map(|file| format!(" ({file})")));
                format!("{} on {}{file}", row.verdict, row.case)
            }
            (None, None) => String::new(),
        }
    }
}

/// For example `total (100)`.
pub fn title(name: &str, max: Option<f64>) -> String {
    max.map_or(name.to_owned(), |max| format!("{name} ({})", rounded(max)))
}
