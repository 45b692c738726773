//! Compares what each solution got with what is expected of it.

use crate::model::score::rounded;
use crate::model::text::{self, or_empty};
use crate::model::{Check, Outcome, Row, Section, Status, Time, Verdict};
use crate::problem::Problem;
use crate::problem::expected::{Points, Rule};
use crate::run::tracker::{Results, Tracker};

/// The place of what a solution got among the cells of its check.
pub const GOT: usize = 1;

/// It has a check for each solution, and no headline yet.
pub fn section(problem: &Problem, tracker: &Tracker<'_>, not_built: &[Outcome]) -> Section {
    let names = Vec::from_iter(problem.expected.iter().map(|it| it.solution.as_str()));
    let shared = text::shared_folder(&names);
    let check = |(solution, name): (usize, &&str)| {
        let results = tracker.results(solution);
        let not_built = not_built.iter().find(|it| it.solution == solution);
        let fault = match not_built {
            Some(Outcome { row, .. }) => {
                Some(format!("{}: {}", row.verdict, row.verdict.meaning()))
            }
            None => fault(tracker, &results),
        };
        let first = results.all_rows().find(|row| row.verdict.failed());
        let usual = first.map_or("AC".to_owned(), on_test);
        let is_graded = results.outcomes.iter().all(Option::is_some)
            || results.expected.rules.iter().any(|it| it.points.is_some());
        let groups = tracker
            .groups()
            .filter(|_| is_graded && not_built.is_none());
        let points =
            groups.map(|it| rounded(it.grade(&|test| tracker.result(&results, test)).points));
        let slowest = results.all_rows().filter_map(|row| row.time).max();
        Check {
            name: name[shared..].to_owned(),
            status: if fault.is_some() {
                Status::Failed
            } else {
                Status::Passed
            },
            cells: vec![
                results.expected.label.clone(),
                fault.unwrap_or(usual),
                or_empty(points),
                or_empty(slowest.map(Time)),
            ],
        }
    };
    Section {
        title: "Solutions".to_owned(),
        headline: String::new(),
        columns: ["expected", "got", "points", "slowest"]
            .map(str::to_owned)
            .into(),
        text_columns: 2,
        checks: names.iter().enumerate().map(check).collect(),
    }
}

pub fn add_headline(section: &mut Section) {
    let all = text::count(section.checks.len() as u64, "solution");
    section.headline = match section
        .checks
        .iter()
        .filter(|it| it.status == Status::Failed)
        .count()
    {
        0 => format!("{all} as expected"),
        failed => format!("{failed} of {all} not as expected"),
    };
}

fn on_test(row: &Row) -> String {
    format!("{} on {}", row.verdict, row.case)
}

/// What it got, if that is not what is expected.
fn fault(tracker: &Tracker<'_>, results: &Results<'_>) -> Option<String> {
    let unjudged = results
        .all_rows()
        .find(|row| [Verdict::Fail, Verdict::Ran].contains(&row.verdict));
    let mut rules = results.expected.rules.iter();
    unjudged
        .map(on_test)
        .or_else(|| {
            tracker
                .groups()?
                .excess(&|test| tracker.result(results, test))
        })
        .or_else(|| rules.find_map(|rule| broken(tracker, results, rule)))
}

fn broken(tracker: &Tracker<'_>, results: &Results<'_>, rule: &Rule) -> Option<String> {
    let is_required = |row: &Row| rule.required.contains(&row.verdict);
    let mut counted = results
        .rows(rule)
        .take_while(|row| !(rule.ends_at_required && is_required(row)));
    if let Some(row) = counted.find(|row| rule.forbidden.contains(&row.verdict)) {
        return Some(on_test(row));
    }
    if !rule.required.is_empty() && !results.rows(rule).any(is_required) {
        let wanted = Vec::from_iter(rule.required.iter().map(|it| it.code())).join(" or ");
        return Some(
            match (
                results.all_rows().find(|row| row.verdict.failed()),
                &rule.tests,
            ) {
                (None, _) => "AC on every test".to_owned(),
                (Some(row), None) => format!("{}, but no {wanted}", on_test(row)),
                (Some(_), Some(tests)) => format!(
                    "no {wanted} on the tests from {}",
                    or_empty(tests.iter().min())
                ),
            },
        );
    }
    if let Some(message) = &rule.message
        && !results.rows(rule).any(|row| row.detail.contains(message))
    {
        return Some(format!("the checker never says `{}`", text::name(message)));
    }
    let points = rule.points.as_ref()?;
    let Some(whole) = tracker.groups() else {
        return Some("no points, as the tests have none".to_owned());
    };
    let result = |test: &str| tracker.result(results, test);
    match points {
        Points::Between(low, high, name) => {
            let is_named =
                |group: &&crate::model::Group| name.as_ref().is_none_or(|it| *it == group.name);
            let Some(group) = whole.groups().into_iter().find(is_named) else {
                return Some(format!(
                    "no points, as {} is not a group",
                    or_empty(name.as_ref())
                ));
            };
            let points = rounded(group.grade_in(whole, &result).points);
            let place = or_empty(name.as_ref().map(|name| format!(" in {name}")));
            (!(rounded(*low)..=rounded(*high)).contains(&points))
                .then(|| format!("{points} points{place}"))
        }
        Points::Partial => match whole.grade(&result) {
            grade if !grade.has_passed => Some("no group is passed".to_owned()),
            grade => whole
                .max
                .filter(|&max| rounded(grade.points) >= rounded(max))
                .map(|_| "all points".to_owned()),
        },
    }
}
