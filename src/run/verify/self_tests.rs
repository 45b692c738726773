//! Reports on the validation of the tests, and runs the tests of the validators and of the checker.

use anyhow::Result;

use crate::judge::Judge;
use crate::model::{Check, Content, Section, Status, Verdict, text};
use crate::problem::Problem;
use crate::problem::package::{SelfTest, TestInput};
use crate::problem::test_set::TestSet;
use crate::run::package::Tools;
use crate::run::stored_tests::{StoredTests, case_of};

/// `None` if the problem has no stored tests.
pub fn section(
    problem: &Problem,
    tests: &StoredTests,
    tools: &Tools,
    judge: &Judge<'_>,
) -> Result<Option<Section>> {
    let (valid, invalid) = (tests.names.len() as u64, tests.invalid.len() as u64);
    if valid + invalid == 0 {
        return Ok(None);
    }
    let all = text::count(valid + invalid, "test");
    let can_validate = problem.rules.is_some()
        || problem
            .package
            .as_ref()
            .is_some_and(|it| !it.validators.is_empty());
    let (status, result) = match invalid {
        1.. => (Status::Failed, format!("{invalid} of {all} invalid")),
        0 if can_validate => (Status::Passed, format!("{all} valid")),
        0 => (
            Status::Inconclusive,
            format!("{all} not validated, as there is no validator to run"),
        ),
    };
    let mut checks = vec![check("inputs", status, &result)];
    let own = problem
        .package
        .as_ref()
        .map_or(&[][..], |package| &package.self_tests);
    let needs_lf = problem.package.as_ref().is_some_and(|it| it.needs_lf);
    let (mut passed, mut failed) = (0, 0);
    for test in own {
        match fault(test, needs_lf, can_validate, tools, judge)? {
            Some((status, fault)) => {
                failed += u64::from(status == Status::Failed);
                checks.push(check(&test.test.shown_path, status, &fault));
            }
            None => passed += 1,
        }
    }
    if passed > 0 {
        let result = format!(
            "{} accepted or rejected as stated",
            text::count(passed, "file")
        );
        checks.push(check("validators and checker", Status::Passed, &result));
    }
    Ok(Some(Section {
        title: "Tests".to_owned(),
        headline: match failed {
            0 => result,
            _ => format!(
                "a validator or the checker is wrong on {}",
                text::count(failed, "file")
            ),
        },
        columns: vec!["result".to_owned()],
        text_columns: 1,
        checks,
    }))
}

fn check(name: &str, status: Status, result: &str) -> Check {
    Check {
        name: name.to_owned(),
        status,
        cells: vec![result.to_owned()],
    }
}

fn fault(
    own: &SelfTest,
    needs_lf: bool,
    can_validate: bool,
    tools: &Tools,
    judge: &Judge<'_>,
) -> Result<Option<(Status, String)>> {
    let (test, failed) = (&own.test, |fault: String| Some((Status::Failed, fault)));
    let TestInput::File(input) = &test.input else {
        return Ok(Some((
            Status::Inconclusive,
            "not run, as it is not stored".to_owned(),
        )));
    };
    let mut set = TestSet::default();
    set.push(test.stored_at(input.clone()))?;
    // A wrong line ending may be what makes an input invalid.
    let input = if needs_lf { input } else { &set.tests[0].input };
    let Some(output) = &own.output else {
        return Ok(
            match (
                tools.validate(&Content::file(input.clone()), &test.validator_arguments),
                own.must_pass,
            ) {
                _ if !can_validate => Some((
                    Status::Inconclusive,
                    "there is no validator to run".to_owned(),
                )),
                (Err(error), true) => failed(error.to_string()),
                (Ok(()), false) => {
                    failed("it is meant to be invalid, but no validator rejects it".to_owned())
                }
                (Ok(()), true) | (Err(_), false) => None,
            },
        );
    };
    let case = case_of(&set.tests[0]);
    let judgement = judge.check_output(&case, &Content::file(output.clone()))?;
    Ok(match (judgement.verdict == Verdict::Ac, own.must_pass) {
        (false, false) if judgement.verdict == Verdict::Fail && !own.may_crash => {
            failed(judgement.detail)
        }
        (true, false) => failed("its output is meant to be wrong, but is accepted".to_owned()),
        (false, true) => failed(format!(
            "its output is meant to be right, but gets {}: {}",
            judgement.verdict, judgement.detail
        )),
        (true, true) | (false, false) => None,
    })
}
