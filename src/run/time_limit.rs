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
use crate::model::{Time, Verdict, fingerprint, text};
use crate::problem::Problem;
use crate::problem::expected::{Expected, Timing};
use crate::problem::package::{Margins, TestInput};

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
    tracker.run(&mut judge, Runs::ThatMustFit)?;
    let limit = measured(problem, &programs, &tracker)?;
    remember(problem, limit);
    Ok(())
}

/// The limit that the runs so far ask for.
pub fn measured(
    problem: &Problem,
    programs: &Programs<'_>,
    tracker: &Tracker<'_>,
) -> Result<Duration> {
    ensure!(!exec::interrupted(), "interrupted");
    let mut slowest = None;
    for (solution, program) in programs.solutions.iter().enumerate() {
        let results = tracker.results(solution);
        let rows = results
            .slowest(Timing::MustFit)
            .filter(|row| row.verdict != Verdict::Tle);
        let time = rows.filter_map(|row| row.time).max();
        slowest = slowest.max(time.map(|time| time.div_f64(program.limits.factor)));
    }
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
    let mut parts = vec![format!(
        "{} {:?} {:?}",
        margins.right, margins.step, problem.options.time_factor
    )];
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
