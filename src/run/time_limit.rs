//! The time limit of a Kattis package that states none. It follows from the right solutions' times.
//!
//! It is remembered in the build cache, so that every run on this machine has the same limit.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::console;
use super::package::Tools;
use super::programs::{JudgeUse, Programs};
use super::spec::SpeedOptions;
use super::stored_tests::StoredTests;
use super::tracker::{Runs, Tracker};
use crate::exec;
use crate::judge::Judge;
use crate::model::{Limits, Time, Verdict, fingerprint, text};
use crate::problem::Problem;
use crate::problem::expected::{Expected, Timing};
use crate::problem::package::{Margins, TestInput};

/// A wrong solution can raise the limit too. It may never end, so it gets only this many times the
/// limit that the right ones ask for.
const WRONG_SOLUTIONS_FACTOR: u32 = 4;

pub fn is_unknown(problem: &Problem) -> bool {
    let package = problem.package.as_ref();
    problem.options.time_limit.is_none() && package.is_some_and(|it| it.time_limit.is_none())
}

pub fn margins(problem: &Problem) -> Margins {
    let own = problem.package.as_ref().and_then(|package| package.margins);
    own.unwrap_or(Margins::USUAL)
}

/// Gives the problem a time limit if it has none.
pub fn complete(problem: &mut Problem, speed: SpeedOptions) -> Result<()> {
    let (Some(package), true) = (&problem.package, is_unknown(problem)) else {
        return Ok(());
    };
    let known = problem.toolchain.recall(&key(problem));
    if let Some(limit) = known.and_then(|it| serde_json::from_slice(&it).ok()) {
        set(problem, limit);
        return Ok(());
    }
    let tests = StoredTests::of_package(problem, package, &Tools::default(), false)?;
    let mut expected = tests.with_own_names(&problem.expected);
    expected.retain(|it| it.has_timing(Timing::MustFit));
    let solutions = text::count(expected.len() as u64, "solution");
    console::note(format_args!(
        "{} states no time limit, so it is measured once, on {solutions}",
        package.name
    ));
    let programs = Programs::of_expected(problem, &expected)?;
    let mut judge = programs.build(JudgeUse {
        answers: tests.answer_files(),
        speed,
        ..JudgeUse::default()
    })?;
    let tracker = Tracker::new(&tests, &expected, 1.0);
    let limit = measure(problem, &tracker, &mut judge)?;
    remember(problem, limit);
    Ok(())
}

/// Runs the solutions that must be within the limit, and gives the limit that they ask for.
pub fn measure(
    problem: &Problem,
    tracker: &Tracker<'_>,
    judge: &mut Judge<'_>,
) -> Result<Duration> {
    tracker.run(judge, Runs::OfRightSolutions)?;
    let time = limit_so_far(problem, tracker)? * WRONG_SOLUTIONS_FACTOR;
    for solution in 0..tracker.solution_count() {
        let limits = judge.limits_of(solution);
        judge.set_limits(
            solution,
            Limits {
                time: time.min(limits.time),
                ..limits
            },
        );
    }
    tracker.run(judge, Runs::ThatMustFit)?;
    limit_so_far(problem, tracker)
}

fn limit_so_far(problem: &Problem, tracker: &Tracker<'_>) -> Result<Duration> {
    ensure!(!exec::interrupted(), "interrupted");
    let slowest = |solution: usize| {
        let results = tracker.results(solution);
        let rows = results
            .slowest(Timing::MustFit)
            .filter(|row| row.verdict != Verdict::Tle);
        rows.filter_map(|row| row.time).max()
    };
    let slowest = (0..tracker.solution_count()).filter_map(slowest).max();
    let slowest = slowest.with_context(|| {
        format!(
            "{} states no time limit, and no accepted solution ran to measure it; \
             give --time-limit, or state `time_limit` under `limits` in problem.yaml",
            problem.name
        )
    })?;
    Ok(margins(problem).limit_for(slowest))
}

pub fn remember(problem: &mut Problem, limit: Duration) {
    // Without the cache it is only measured again.
    let _ = problem.toolchain.remember(
        &key(problem),
        &serde_json::to_vec(&limit).unwrap_or_default(),
    );
    set(problem, limit);
}

fn set(problem: &mut Problem, limit: Duration) {
    if let Some(package) = &mut problem.package {
        (package.time_limit, package.is_time_measured) = (Some(limit), true);
    }
    let title = "the measured time limit (give --time-limit)".to_owned();
    problem.fingerprints.insert(title, Time(limit).to_string());
}

fn key(problem: &Problem) -> String {
    let margins = margins(problem);
    let mut parts = vec![format!("{} {:?}", margins.right, margins.step)];
    let hash = |it: &Expected| {
        Some(
            problem
                .source(it.solution.as_ref(), true)
                .ok()?
                .fingerprint(&[]),
        )
    };
    parts.extend(
        problem
            .expected
            .iter()
            .filter(|it| it.has_timing(Timing::MustFit))
            .filter_map(hash),
    );
    for test in problem.package.iter().flat_map(|package| &package.tests) {
        if let TestInput::File(path) = &test.input {
            parts.push(format!(
                "{} {:?}",
                test.name,
                path.metadata().map(|it| it.len()).ok()
            ));
        }
    }
    format!("time limit {}", fingerprint(parts))
}
