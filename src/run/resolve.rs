//! Loads the problem of a run, and decides what the command means for that problem.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::inputs::{Wants, complete};
use super::package::{Aim, Tools};
use super::programs::{JudgeUse, Programs};
use super::spec::{CaseOptions, CommandKind, RunSpec};
use super::stored_tests::case_of;
use super::{start, time_limit};
use crate::model::{Content, Verdict};
use crate::problem::package::{self, TestInput};
use crate::problem::{FILE_NAME, NO_SAMPLES, Problem};

pub struct Resolved {
    /// It names the problem's own tests, if the run is on those.
    pub spec: RunSpec,
    pub problem: Problem,
    pub tools: Arc<Tools>,
}

pub fn resolve(given: &RunSpec) -> Result<Resolved> {
    start::threads()?;
    let mut spec = given.clone();
    if let ([only], None) = (&spec.tests[..], &spec.problem)
        && package::is_package(only)
    {
        spec.problem = Some(Problem::name_of(only));
    }
    let mut problem = Problem::load(spec.problem.as_deref(), &spec.options)?;
    let own_tests = problem.own_tests();
    let wants_cases = spec.runs.is_some()
        || spec.cases
            != CaseOptions {
                seed: spec.cases.seed,
                ..CaseOptions::default()
            };
    match &spec.command {
        _ if !spec.tests.is_empty() => {}
        CommandKind::Judge if own_tests.is_empty() => {
            bail!(
                "name the tests, as in `stress judge tests/ -s sol.cpp`, or under `tests` in {FILE_NAME}"
            )
        }
        CommandKind::Judge => spec.tests = own_tests,
        CommandKind::Gate { .. } if problem.package.is_some() && !wants_cases => {
            spec.tests = own_tests
        }
        CommandKind::Run if !own_tests.is_empty() && !wants_cases => {
            if let Some(reason) = why_no_search(&problem)? {
                problem
                    .warnings
                    .push(format!("only the tests are run, as {reason}"));
                (spec.command, spec.tests, spec.time) = (CommandKind::Judge, own_tests, None);
            }
        }
        _ => {}
    }
    if given.command == CommandKind::Judge
        && problem.options.solution.is_empty()
        && problem.class.is_empty()
    {
        problem.options.solution = problem
            .expected
            .iter()
            .map(|it| it.solution.clone().into())
            .collect();
    }
    if spec.command == CommandKind::Hunt
        && problem.package.is_some()
        && problem.options.solution.is_empty()
    {
        problem
            .options
            .solution
            .extend(problem.options.reference.clone());
    }
    time_limit::complete(&mut problem, spec.speed)?;
    let tries_tests =
        spec.command == CommandKind::Run && spec.samples.as_deref() != Some(NO_SAMPLES.as_ref());
    let wants = Wants {
        cases: spec.tests.is_empty().then_some(&spec.cases),
        structure: false,
        samples: spec.samples.as_ref(),
        tests: tries_tests || problem.are_own_tests(&spec.tests),
        aim: if spec.command == CommandKind::Hunt {
            Aim::LargeInputs
        } else {
            Aim::SmallInputs
        },
    };
    let tools = complete(&mut problem, wants)?;
    Ok(Resolved {
        spec,
        problem,
        tools,
    })
}

/// Why new inputs cannot be made or judged, for a problem that has tests.
pub fn why_no_search(problem: &Problem) -> Result<Option<&'static str>> {
    let has_generator = !problem.generators.is_empty() || !problem.chosen_generators.is_empty();
    let Some(package) = &problem.package else {
        return Ok((!has_generator)
            .then_some("nothing makes new inputs; add `input` or `generator` to stress.toml"));
    };
    let stored = package.tests.iter().filter_map(|test| match &test.input {
        TestInput::File(input) => Some((test, input, test.answer.as_ref()?)),
        TestInput::Generated(_) | TestInput::Empty => None,
    });
    let has_files = package
        .tests
        .iter()
        .any(|test| matches!(test.input, TestInput::File(_)));
    let has_generator = has_generator
        || !package.generators.is_empty()
        || Tools::drawing_validator(problem).is_some();
    if !(has_generator || package.can_validate() && has_files) {
        return Ok(Some(
            "the package has no generator, and no validators that can all be run",
        ));
    }
    let options = &problem.options;
    let is_blank =
        |answer: &std::path::PathBuf| Content::file(answer.clone()).is_blank().unwrap_or(false);
    if options.interactor.is_some() && options.checker.is_none() {
        let needs_answers = !stored.clone().all(|(.., answer)| is_blank(answer));
        return Ok(needs_answers.then_some(
            "the interactor may need an answer file, which a new input would not have",
        ));
    }
    if options.reference.is_none() {
        return Ok(Some("the package has no right solution; name one with -r"));
    }
    let Some((test, input, answer)) = stored
        .clone()
        .next_back()
        .filter(|_| options.hint_answers && options.checker.is_some())
    else {
        return Ok(None);
    };
    // For a new input, the checker gets an output of the right solution as the answer.
    let judge = Programs::only_checker(problem)?.build(JudgeUse::default())?;
    let case = case_of(&test.stored_at(input.clone()));
    let verdict = judge
        .check_output(&case, &Content::file(answer.clone()))?
        .verdict;
    Ok(
        (verdict != Verdict::Ac)
            .then_some("the checker needs answer files that no solution prints"),
    )
}
