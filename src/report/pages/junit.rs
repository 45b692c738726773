//! `junit.xml`: a suite for each solution, with a test for each generator or stored test.

use std::io;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::data::ReportData;
use super::failure::Failure;
use super::overview::Overview;
use super::safe_text::{one_line, short_name};
use super::tables;
use crate::model::{Mode, Row, Section, Status, Verdict};
use crate::report::finding::n_and_seed;
use crate::report::headline::verdict_counts;
use crate::report::stats::SolutionStats;
use crate::report::unread;

/// If the file would have more tests than this, each solution becomes a single test.
const MAX_TESTS: u64 = 1000;
const MAX_DESCRIPTION_BYTES: usize = 8000;

const NOT_COMPARED: &str = "RAN: no crash and within the limits, but the output was not compared";

pub fn render(data: &ReportData) -> io::Result<String> {
    let (record, overview) = (&data.record, Overview::of(data));
    let mut suites = vec![("run".to_owned(), run_tests(data, &overview))];
    for section in &record.sections {
        suites.push((one_line(&section.title, 120), checks(section)));
    }
    // In a package many failures are expected, and its checks say which are not.
    let is_package = record.settings.mode == Mode::Verify;
    for (index, solution) in record
        .settings
        .solutions
        .iter()
        .enumerate()
        .filter(|_| !is_package)
    {
        suites.push((short_name(&solution.name, 120), solution_tests(data, index)));
    }
    let mut report = Report::new(format!("stress {}", overview.subject));
    report.set_time(record.totals.wall);
    for (name, tests) in suites.into_iter().filter(|(_, tests)| !tests.is_empty()) {
        let mut suite = TestSuite::new(&name);
        for mut test in tests {
            test.set_classname(&name);
            suite.add_test_case(test);
        }
        report.add_test_suite(suite);
    }
    report.to_string().map_err(io::Error::other)
}

fn unsuccessful(kind: NonSuccessKind, name: &str, message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(name).set_message(one_line(message, 400));
    status
}

fn skipped(message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(message);
    status
}

/// A test for each problem with the run as a whole, so that CI does not show the run as passed.
fn run_tests(data: &ReportData, overview: &Overview) -> Vec<TestCase> {
    let record = &data.record;
    let error = |warnings: &[String]| {
        let mut sentences = [warnings, &overview.notes].concat();
        sentences.insert(0, overview.results.clone());
        unsuccessful(NonSuccessKind::Error, overview.status, &sentences.join(" "))
    };
    let mut tests = Vec::new();
    if !record.finished || record.totals.verdicts.is_empty() && record.settings.mode != Mode::Verify
    {
        tests.push(TestCase::new("is complete", error(&[])));
    }
    if record.finished && record.has_unused_reference() {
        tests.push(TestCase::new(
            "compares an output",
            error(&overview.warnings),
        ));
    }
    for (warning, number) in overview.warnings.iter().zip(1..) {
        tests.push(TestCase::new(format!("warning {number}"), skipped(warning)));
    }
    if let Some(first) = record.invalid.first() {
        let table = tables::invalid(data);
        let more = table.more(usize::MAX);
        let causes = table.rows.iter().flatten().map(tables::Cell::text);
        let mut status = unsuccessful(NonSuccessKind::Failure, "INVALID", first);
        status.set_description(Vec::from_iter(causes.chain(more.as_deref())).join("\n"));
        tests.push(TestCase::new("has valid tests", status));
    }
    tests
}

fn checks(section: &Section) -> Vec<TestCase> {
    let tests = tables::checks_shown(section).into_iter().map(|check| {
        let cells = section.columns.iter().zip(&check.cells);
        let cells = Vec::from_iter(cells.map(|(title, cell)| format!("{title}: {cell}")));
        let message = format!("{} {}", check.status.word(), cells.join("; "));
        let mut status = match check.status {
            Status::Passed => TestCaseStatus::success(),
            Status::Inconclusive => TestCaseStatus::skipped(),
            Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        status.set_message(one_line(message, 400));
        status.set_description(one_line(&section.headline, 600));
        TestCase::new(short_name(&check.name, 120), status)
    });
    tests.collect()
}

/// Returns a test for each stored test, or else for each generator, or else one for all cases.
/// A list is used only if it is short enough and covers all the rows. For example, a compile
/// error belongs to no stored test and to no generator.
fn solution_tests(data: &ReportData, solution: usize) -> Vec<TestCase> {
    let (stats, first_failed) = (&data.stats, &data.first_failed[solution]);
    let all = &stats.all.solutions[solution];
    let fits = |tests: u64| tests > 0 && tests * stats.all.solutions.len() as u64 <= MAX_TESTS;
    let rows = |stats: &SolutionStats| stats.verdicts.values().sum::<u64>();
    if fits(stats.all.cases) {
        let tests = stored_tests(data, solution);
        if !tests.is_empty() && tests.len() as u64 == rows(all) {
            return tests;
        }
    }
    if fits(stats.generators.len() as u64) {
        let (mut tests, mut covered) = (Vec::new(), 0);
        for (name, group) in &stats.generators {
            let stats = &group.solutions[solution];
            if rows(stats) > 0 {
                covered += rows(stats);
                tests.push(group_test(data, name, stats, first_failed.get(name)));
            }
        }
        if covered == rows(all) {
            return tests;
        }
    }
    let first = first_failed.values().next();
    vec![group_test(data, "all cases", all, first)]
}

fn stored_tests(data: &ReportData, solution: usize) -> Vec<TestCase> {
    let name = &data.record.settings.solutions[solution].name;
    let tests = data.matrix.tests.iter().filter_map(|test| {
        let result = test.results.get(solution)?.as_ref()?;
        let message = format!("{}: {}", result.verdict.meaning(), result.detail);
        let status = status(result.verdict, &message, data.failure(name, &test.name));
        let mut case = TestCase::new(short_name(&test.name, 120), status);
        case.time = result.time;
        Some(case)
    });
    tests.collect()
}

/// One test for a group of cases. `first` is the first row among them that failed.
fn group_test(
    data: &ReportData,
    name: &str,
    stats: &SolutionStats,
    first: Option<&Row>,
) -> TestCase {
    let has = |verdict| stats.verdicts.contains_key(&verdict);
    let counts = verdict_counts(&stats.verdicts, |verdict| verdict.to_string());
    let status = match first {
        Some(row) => {
            let mut message = counts.clone();
            if !row.is_build_failure() {
                message += &format!("; first on case {}", short_name(&row.case, 60));
            }
            message.extend(n_and_seed(row.n, row.seed).map(|origin| format!(" ({origin})")));
            message += &format!(": {}", row.detail);
            // A failure on the judge's side makes the test an error, even if it was not the first.
            let verdict = if has(Verdict::Fail) {
                Verdict::Fail
            } else {
                row.verdict
            };
            status(verdict, &message, data.failure(&row.solution, &row.case))
        }
        None if stats.verdicts.is_empty() => TestCaseStatus::skipped(),
        None if has(Verdict::Ac) => TestCaseStatus::success(),
        None => skipped(NOT_COMPARED),
    };
    let mut test = TestCase::new(short_name(name, 120), status);
    if has(Verdict::Ran) {
        test.set_system_out(counts);
    }
    test.set_time(stats.times.total);
    test
}

fn status(verdict: Verdict, message: &str, failure: Option<&Failure>) -> TestCaseStatus {
    let kind = match verdict {
        Verdict::Ac => return TestCaseStatus::success(),
        Verdict::Ran => return skipped(NOT_COMPARED),
        Verdict::Fail => NonSuccessKind::Error,
        _ => NonSuccessKind::Failure,
    };
    let mut status = unsuccessful(kind, verdict.code(), message);
    if let Some(failure) = failure {
        status.set_description(description(failure));
    }
    status
}

fn description(failure: &Failure) -> String {
    let mut text = format!("{}\n{}\n", failure.detail, failure.found_on);
    if let Some(replay) = &failure.replay {
        text += &format!("again: {replay}\n");
    }
    if !failure.unread.is_empty() {
        text += &format!("\n{}\n- {}\n", unread::TITLE, failure.unread.join("\n- "));
    }
    for excerpt in &failure.excerpts {
        let lines = excerpt.text();
        text += &match text.len() + lines.len() {
            ..MAX_DESCRIPTION_BYTES => format!("\n{}:\n{lines}", excerpt.caption),
            _ => format!("\n{}: see {}\n", excerpt.title, excerpt.path),
        };
    }
    text
}
