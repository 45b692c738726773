//! Verifies one package, from start to end.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::search::Searches;
use super::task::Verify;
use super::{margin, self_tests, solutions};
use crate::exec;
use crate::judge::Judge;
use crate::model::{CaseFiles, Ending, Exit, Outcome, Record, Status, Verdict, text};
use crate::problem::expected::Expected;
use crate::problem::{FILE_NAME, Problem};
use crate::report::Counterexample;
use crate::run::default_folder::DefaultFolder;
use crate::run::inputs::{Wants, complete};
use crate::run::output::Output;
use crate::run::programs::{JudgeUse, NamedProgram, Programs};
use crate::run::record::{new_record, now};
use crate::run::recorder::Recorder;
use crate::run::spec::CommandKind;
use crate::run::stored_tests::StoredTests;
use crate::run::tracker::{Runs, Tracker};
use crate::run::{console, findings, time_limit};

pub fn verify(path: &Path, task: &Verify, output: &Output) -> Result<Exit> {
    let mut spec = task.spec(CommandKind::Verify, path);
    let mut problem = Problem::load(spec.problem.as_deref(), &spec.options)?;
    spec.tests = problem.own_tests();
    ensure!(
        problem
            .expected
            .iter()
            .any(|it| it.is_right() || problem.package.is_none()),
        "{} has no solution that must pass and can be run; {}",
        text::name(path),
        match problem.package {
            Some(_) => "add one".to_owned(),
            None => format!(
                "list them under [expect] in {FILE_NAME}, or name its package with `problem = \".\"`"
            ),
        }
    );
    let wants = Wants {
        tests: true,
        ..Wants::default()
    };
    let tools = complete(&mut problem, wants)?;
    problem.warnings.iter().for_each(console::warning);
    let started = now();
    let programs = Programs::of_expected(&problem, &problem.expected)?;
    let reserved = output.reserve(&DefaultFolder::new(
        &spec, &problem, &programs, &started, false,
    ))?;
    let tests = match &problem.package {
        Some(package) => StoredTests::of_package(&problem, package, &tools, true)?,
        None if spec.tests.is_empty() => StoredTests::default(),
        None => StoredTests::load(&spec.tests, &problem, &programs, &reserved)?,
    };
    let (expected, answers) = (
        tests.with_own_names(&problem.expected),
        tests.answer_files(),
    );
    let mut record = Record {
        started,
        arguments: output.arguments.clone(),
        ..new_record(&spec, &problem, &programs, None, Some(&tests))
    };
    let mut judge = programs.build(JudgeUse {
        answers,
        has_scores: tests.scoring.is_some(),
        speed: spec.speed,
        ..JudgeUse::default()
    })?;
    let clock = Instant::now();
    record
        .sections
        .extend(self_tests::section(&problem, &tests, &tools, &judge)?);

    let tracker = Tracker::new(&tests, &expected, time_limit::margins(&problem).slow);
    if time_limit::is_unknown(&problem) {
        let limit = time_limit::measure(&problem, &tracker, &mut judge)?;
        time_limit::remember(&mut problem, limit);
    }
    let programs = Programs::of_expected(&problem, &problem.expected)?;
    for (solution, program) in programs.solutions.iter().enumerate() {
        judge.set_limits(solution, program.limits.limits);
    }
    record.settings.solutions = programs.solutions.iter().map(NamedProgram::info).collect();
    let folder = reserved.folder.begin(&mut record)?;
    let mut recorder = Recorder::new(record, folder);
    let runs = if task.runs_all {
        Runs::All
    } else {
        Runs::Needed
    };
    let mut result = tracker.run(&mut judge, runs);

    let searches = Searches {
        task,
        package: path,
        folder: recorder.folder.path().to_owned(),
        problem: &problem,
        has_tests: !spec.tests.is_empty(),
    };
    let not_built = Vec::from_iter(judge.build_failures());
    let mut section = solutions::section(&problem, &tracker, &not_built);
    let margin = margin::section(&problem, &programs, &tracker, &mut recorder.record.warnings);
    let is_complete = result.is_ok() && !exec::interrupted();
    if is_complete {
        let infos = &recorder.record.settings.solutions;
        let found = searches.run(&tracker, infos, &not_built, &mut section);
        result = found.map(|notes| recorder.record.notes.extend(notes));
    }
    solutions::add_headline(&mut section);
    let is_unexpected = Vec::from_iter(section.checks.iter().map(|it| it.status == Status::Failed));
    let record = &mut recorder.record;
    // Runs that are missing would look like wrong results.
    if is_complete {
        record.sections.extend([section].into_iter().chain(margin));
    }
    record.warnings.extend(judge.warnings());
    (record.totals.wall, record.ending) = (clock.elapsed(), Some(Ending::AllCases));
    record_rows(&mut recorder, &tracker, not_built, &is_unexpected)?;
    let counterexamples =
        unexpected_failures(&mut recorder, &judge, &problem, &expected, &is_unexpected)?;
    recorder.close(&counterexamples, result)
}

/// Files are saved only for the solutions that are not as expected.
fn record_rows(
    recorder: &mut Recorder,
    tracker: &Tracker<'_>,
    not_built: Vec<Outcome>,
    is_unexpected: &[bool],
) -> Result<()> {
    let solutions = 0..is_unexpected.len();
    let results =
        Vec::from_iter(solutions.map(|it| std::mem::take(&mut tracker.results(it).outcomes)));
    let tests = results.first().map_or(0, Vec::len);
    let mut left_out = ((results.len() - not_built.len()) * tests) as u64;
    not_built
        .into_iter()
        .try_for_each(|outcome| recorder.add(outcome))?;
    let mut results = Vec::from_iter(results.into_iter().map(Vec::into_iter));
    for _ in 0..tests {
        for mut outcome in results.iter_mut().filter_map(|outcomes| outcomes.next()?) {
            if !is_unexpected[outcome.solution] {
                outcome.case_files = CaseFiles::default();
            }
            left_out -= 1;
            recorder.add(outcome)?;
        }
    }
    if left_out > 0 && !exec::interrupted() {
        let runs = text::count(left_out, "run");
        recorder.record.notes.push(format!(
            "left out {runs} of solutions that had already failed; --all makes them too"
        ));
    }
    Ok(())
}

fn unexpected_failures(
    recorder: &mut Recorder,
    judge: &Judge<'_>,
    problem: &Problem,
    expected: &[Expected],
    is_unexpected: &[bool],
) -> Result<Vec<Counterexample>> {
    let mut counterexamples = Vec::new();
    for failure in recorder.take_first_failures() {
        let (row, rules) = (&failure.row, &expected[failure.solution].rules);
        let is_forbidden = rules
            .iter()
            .any(|it| it.covers(&row.case) && it.forbidden.contains(&row.verdict));
        if is_unexpected[failure.solution]
            && (is_forbidden || [Verdict::Ce, Verdict::Fail].contains(&row.verdict))
        {
            let files = recorder.folder.files_of(&failure);
            let (mut found, _) = findings::counterexample(
                judge,
                problem,
                failure,
                Duration::ZERO,
                findings::Announce::Nothing,
            );
            found.finding.files = files;
            recorder.save(&mut found)?;
            counterexamples.push(found);
        }
    }
    Ok(counterexamples)
}
