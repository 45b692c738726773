//! `junit.xml`: a suite for each solution, with a test for each generator or stored test.

use std::io;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::digest::Digest;
use super::failure::Failure;
use super::gist::{Gist, verdict_counts};
use super::{Format, clip, short, tables};
use crate::model::{Row, Section, Status, Verdict};
use crate::report::tally::Score;

/// Past this many, a solution is one test.
const MAX_TESTS: u64 = 1000;
const MAX_DESCRIPTION: usize = 8000;

const NOT_COMPARED: &str = "RAN: no crash and within the limits, but the output was not compared";

pub struct Junit;

impl Format for Junit {
    fn render(&self, digest: &Digest) -> io::Result<String> {
        let (record, gist) = (&digest.record, Gist::of(digest));
        let mut report = Report::new(format!("stress {}", gist.subject));
        report.set_time(record.totals.wall);
        let solutions = record.settings.solutions.iter().enumerate();
        let suites = [("run".to_owned(), run_tests(digest, &gist))]
            .into_iter()
            .chain(
                record
                    .sections
                    .iter()
                    .map(|section| (clip(&section.title, 120), checks(section))),
            )
            .chain(solutions.map(|(place, solution)| {
                (short(&solution.name, 120), solution_tests(digest, place))
            }));
        for (name, tests) in suites.filter(|(_, tests)| !tests.is_empty()) {
            let mut suite = TestSuite::new(&name);
            for mut test in tests {
                test.set_classname(&name);
                suite.add_test_case(test);
            }
            report.add_test_suite(suite);
        }
        report.to_string().map_err(io::Error::other)
    }
}

fn unsuccessful(kind: NonSuccessKind, name: &str, message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(name).set_message(clip(message, 400));
    status
}

fn skipped(message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(message);
    status
}

/// What is wrong with the run as a whole, so that CI does not show it as green.
fn run_tests(digest: &Digest, gist: &Gist) -> Vec<TestCase> {
    let record = &digest.record;
    let mut tests = Vec::new();
    if !record.finished || record.totals.verdicts.is_empty() {
        let message = format!("{} {}", gist.sentence, gist.notes.join(" "));
        let status = unsuccessful(NonSuccessKind::Error, gist.word, message.trim_end());
        tests.push(TestCase::new("is complete", status));
    }
    if record.finished && record.missed_its_point() {
        let message = [
            std::slice::from_ref(&gist.sentence),
            &gist.warnings,
            &gist.notes,
        ]
        .concat();
        let status = unsuccessful(NonSuccessKind::Error, gist.word, &message.join(" "));
        tests.push(TestCase::new("compares an output", status));
    }
    for (warning, number) in gist.warnings.iter().zip(1..) {
        tests.push(TestCase::new(format!("warning {number}"), skipped(warning)));
    }
    if let Some(first) = record.invalid.first() {
        let table = tables::invalid(digest);
        let lines = table
            .rows
            .iter()
            .flatten()
            .map(|cell| cell.text().to_owned());
        let lines: Vec<String> = lines
            .chain(tables::more(table.left_out, "run.json"))
            .collect();
        let mut status = unsuccessful(NonSuccessKind::Failure, "INVALID", first);
        status.set_description(lines.join("\n"));
        tests.push(TestCase::new("has valid tests", status));
    }
    tests
}

fn checks(section: &Section) -> Vec<TestCase> {
    let tests = tables::checks_shown(section).into_iter().map(|check| {
        let cells = section.columns.iter().zip(&check.cells);
        let cells: Vec<String> = cells
            .map(|(title, cell)| format!("{title}: {cell}"))
            .collect();
        let word = check.status.word();
        let message = clip(format!("{word} {}", cells.join("; ")), 400);
        let mut status = match check.status {
            Status::Passed => TestCaseStatus::success(),
            Status::Inconclusive => TestCaseStatus::skipped(),
            Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        status
            .set_message(message)
            .set_description(clip(&section.headline, 600));
        TestCase::new(short(&check.name, 120), status)
    });
    tests.collect()
}

fn solution_tests(digest: &Digest, place: usize) -> Vec<TestCase> {
    let (tally, first_failed) = (&digest.tally, &digest.first_failed[place]);
    let whole = &tally.all.scores[place];
    let fits = |each: u64| each > 0 && each * tally.all.scores.len() as u64 <= MAX_TESTS;
    let rows = |score: &Score| score.verdicts.values().sum::<u64>();
    // A finer list is used only if it has every row: a compile error is in no generator or test.
    let by_test: Vec<TestCase> = match fits(tally.all.cases) {
        true => stored_tests(digest, place),
        false => Vec::new(),
    };
    if !by_test.is_empty() && by_test.len() as u64 == rows(whole) {
        return by_test;
    }
    let scores = tally
        .generators
        .iter()
        .map(|(name, group)| (name, &group.scores[place]));
    let by_generator: u64 = scores.clone().map(|(_, score)| rows(score)).sum();
    if fits(tally.generators.len() as u64) && by_generator == rows(whole) {
        let scores = scores.filter(|(_, score)| rows(score) > 0);
        return scores
            .map(|(name, score)| group(digest, name, score, first_failed.get(name)))
            .collect();
    }
    vec![group(
        digest,
        "all cases",
        whole,
        first_failed.values().next(),
    )]
}

fn stored_tests(digest: &Digest, place: usize) -> Vec<TestCase> {
    let solution = &digest.record.settings.solutions[place].name;
    let tests = digest.matrix.tests.iter().filter_map(|test| {
        let mark = test.marks.get(place)?.as_ref()?;
        let message = format!("{}: {}", mark.verdict.meaning(), mark.detail);
        let status = status(digest, solution, &test.name, mark.verdict, &message);
        let mut case = TestCase::new(short(&test.name, 120), status);
        case.time = mark.time;
        Some(case)
    });
    tests.collect()
}

/// One test for many cases, of which `first` is the first that failed.
fn group(digest: &Digest, name: &str, score: &Score, first: Option<&Row>) -> TestCase {
    let status = match first.zip(score.verdicts.keys().next_back()) {
        Some((row, &worst)) => {
            let mut message = verdict_counts(&score.verdicts);
            if !row.case.is_empty() {
                message += &format!("; first on case {}", short(&row.case, 60));
            }
            if let Some((n, seed)) = row.n.zip(row.seed) {
                message += &format!(" (n {n}, seed {seed})");
            }
            let verdict = if worst == Verdict::Fail {
                worst
            } else {
                row.verdict
            };
            status(
                digest,
                &row.solution,
                &row.case,
                verdict,
                &format!("{message}: {}", row.detail),
            )
        }
        None if score.verdicts.is_empty() => TestCaseStatus::skipped(),
        None if !score.verdicts.contains_key(&Verdict::Ac) => skipped(NOT_COMPARED),
        None => TestCaseStatus::success(),
    };
    let mut test = TestCase::new(short(name, 120), status);
    if score.verdicts.contains_key(&Verdict::Ran) {
        test.set_system_out(verdict_counts(&score.verdicts));
    }
    test.set_time(score.times.total);
    test
}

fn status(
    digest: &Digest,
    solution: &str,
    case: &str,
    verdict: Verdict,
    message: &str,
) -> TestCaseStatus {
    let kind = match verdict {
        Verdict::Ac => return TestCaseStatus::success(),
        Verdict::Ran => return skipped(NOT_COMPARED),
        Verdict::Fail => NonSuccessKind::Error,
        _ => NonSuccessKind::Failure,
    };
    let mut status = unsuccessful(kind, verdict.code(), message);
    let mut failures = digest.record.findings.iter().zip(&digest.failures);
    if let Some((_, failure)) =
        failures.find(|(found, _)| found.solution == solution && found.case == case)
    {
        status.set_description(description(failure));
    }
    status
}

fn description(failure: &Failure) -> String {
    let mut text = format!("{}\n{}\n", failure.detail, failure.provenance);
    text.extend(
        failure
            .replay
            .iter()
            .map(|replay| format!("again: {replay}\n")),
    );
    for excerpt in &failure.excerpts {
        let lines = excerpt.text();
        text += &match text.len() + lines.len() {
            ..MAX_DESCRIPTION => format!("\n{}:\n{lines}", excerpt.caption()),
            _ => format!("\n{}: see {}\n", excerpt.title, excerpt.path),
        };
    }
    text
}
