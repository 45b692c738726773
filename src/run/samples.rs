//! The statement's samples, or the problem's own tests. They check the description and the reference, and then the solutions.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::console;
use super::package::{PackageTests, Tools, Wanted};
use super::programs::Programs;
use super::spec::{CommandKind, RunSpec};
use super::stored_tests::{hash, valid_tests};
use crate::judge::{Case, Judge, Origin, SampleCheck};
use crate::model::{Content, Record, TriedFirst, Verdict, text};
use crate::problem::test_set::TestSet;
use crate::problem::{FILE_NAME, NO_SAMPLES, Problem, find_samples};

#[derive(Default)]
pub struct Samples {
    set: TestSet,
    /// Whether the user has named them. Otherwise they may be those of another problem.
    are_named: bool,
    /// They are all the tests of the problem, and not just those of its statement.
    are_tests: bool,
    warnings: Vec<String>,
}

impl Samples {
    /// Fails if a sample is not a valid input. Only `stress run` has samples.
    pub fn load(
        spec: &RunSpec,
        problem: &Problem,
        programs: &Programs<'_>,
        tools: &Tools,
    ) -> Result<Self> {
        let named = spec.samples.as_deref().or(problem.samples.as_deref());
        let are_tests =
            spec.command == CommandKind::Run && named.is_none() && !problem.own_tests().is_empty();
        if let Some(package) = problem.package.as_ref().filter(|_| are_tests) {
            return Ok(Self {
                set: PackageTests::make(package, tools, Wanted::Fixed)?.set,
                are_tests,
                ..Self::default()
            });
        }
        let paths: Vec<PathBuf> = match named {
            _ if spec.command != CommandKind::Run => Vec::new(),
            _ if are_tests => problem.tests.clone(),
            Some(path) if path.as_os_str() == NO_SAMPLES => Vec::new(),
            Some(path) => vec![path.to_owned()],
            None => find_samples(problem, &programs.solution_files()),
        };
        let mut samples = Self {
            are_named: named.is_some() || are_tests,
            are_tests,
            ..Self::default()
        };
        let mut invalid = Vec::new();
        match valid_tests(&paths, problem.rules.as_deref()) {
            Err(error) if !samples.are_named => {
                let warning = format!("the samples are not used: {error:#}");
                samples.warnings.push(warning);
            }
            loaded => {
                (samples.set, invalid) = loaded.with_context(|| {
                    format!(
                        "cannot use the samples (to run without them, add --samples {NO_SAMPLES})"
                    )
                })?;
            }
        }
        if let Some(broken_rule) = invalid.first() {
            let rules = match (&problem.file, &problem.options.validator) {
                (Some(file), None) => format!("`input` in {}", text::name(file)),
                (Some(file), Some(_)) => format!("the validator or {}", text::name(file)),
                (None, Some(_)) => "the validator".to_owned(),
                (None, None) => "the sample".to_owned(),
            };
            bail!(
                "{broken_rule}\nA sample must be a valid input. Compare it with the statement, and correct {rules}.{}",
                samples.opt_out()
            );
        }
        if !samples.set.unpaired.is_empty() {
            let files = text::list(&samples.set.unpaired);
            let warning = format!("not used as samples, as they pair with nothing: {files}");
            samples.warnings.push(warning);
        }
        samples.warnings.iter().for_each(console::warning);
        Ok(samples)
    }

    /// Adds what `run.json` says about them.
    pub fn describe_in(&self, record: &mut Record) -> Result<()> {
        record.warnings.extend(self.warnings.clone());
        let files = self.set.tests.iter().map(|test| test.shown_path.clone());
        record.settings.samples = files.collect();
        let title = "the set of samples".to_owned();
        record.fingerprints.insert(title, hash(&self.set)?);
        Ok(())
    }

    pub fn cases(&self) -> Vec<Case<'_>> {
        let tests = self.set.tests.iter().zip(1..);
        let cases = tests.map(|(test, number)| Case {
            name: match self.are_tests {
                true => TriedFirst::test_name(number),
                false => TriedFirst::sample_name(number),
            },
            origin: Origin::Stored {
                source: if self.are_tests {
                    &test.name
                } else {
                    &test.shown_path
                },
                terms: test.terms.clone(),
                input: Content::file(test.input.clone()),
                answer: test.answer.clone().map(Content::file),
            },
        });
        cases.collect()
    }

    pub fn inputs(&self) -> Vec<Content> {
        let tests = self.set.tests.iter();
        tests
            .map(|test| Content::file(test.input.clone()))
            .collect()
    }

    /// The answer of the sample that has this input, if there is one.
    pub fn answer_to(&self, input: &Content) -> Option<Content> {
        let is_same = |file: &Path| {
            Content::file(file.to_owned())
                .equals(input)
                .unwrap_or(false)
        };
        let test = self.set.tests.iter().find(|test| is_same(&test.input))?;
        test.answer.clone().map(Content::file)
    }

    /// For example `the 3 samples (test/sample-1.in, …)`.
    pub fn title(&self) -> String {
        let tests = &self.set.tests;
        if self.are_tests {
            return text::count(tests.len() as u64, "test");
        }
        let title = match &tests[..] {
            [] => String::new(),
            [only] => format!("the sample {}", only.shown_path),
            [first, ..] => format!("the {} samples ({}, …)", tests.len(), first.shown_path),
        };
        match tests.iter().filter(|test| test.answer.is_none()).count() {
            0 => title,
            count => format!("{title}; {count} without an answer file"),
        }
    }

    /// Fails if the checker or the reference is wrong on a sample. Gives a note for each sample that
    /// is too large for the reference.
    pub fn check_judge(&self, judge: &Judge<'_>, problem: &Problem) -> Result<Vec<String>> {
        let options = &problem.options;
        // With these options, an answer is not an output that could be judged.
        // The tests may be too many and too large for the reference.
        if options.hint_answers || options.interactor.is_some() || self.are_tests {
            return Ok(Vec::new());
        }
        let answered = self.set.tests.iter().zip(self.cases());
        let answered = answered.filter(|(test, _)| test.answer.is_some());
        let (tests, cases): (Vec<_>, Vec<_>) = answered.unzip();
        let mut notes = Vec::new();
        for (test, check) in tests.into_iter().zip(judge.check_samples(&cases)?) {
            let (sample, opt_out) = (&test.shown_path, self.opt_out());
            match check {
                SampleCheck::Passed => {}
                SampleCheck::ReferenceIsSlow(cause) => {
                    notes.push(format!(
                        "{cause} for the sample {sample}, so it was not checked there"
                    ));
                }
                SampleCheck::CheckerFails(cause) => bail!(
                    "on the sample {sample}, {cause}\nCorrect the checker. It must accept the sample's answer.{opt_out}"
                ),
                SampleCheck::ReferenceFails(verdict, detail) => {
                    let name = options
                        .reference
                        .as_ref()
                        .map_or("solver".to_owned(), text::name);
                    bail!(
                        "the reference {name} fails the sample {sample} with {verdict}: {detail}\n{}{opt_out}",
                        reference_remedy(verdict, problem)
                    )
                }
            }
        }
        Ok(notes)
    }

    fn opt_out(&self) -> String {
        match self.are_named {
            true => String::new(),
            false => {
                format!("\nIf this sample is for another problem, add --samples {NO_SAMPLES}.")
            }
        }
    }
}

fn reference_remedy(verdict: Verdict, problem: &Problem) -> String {
    let mut remedy = "Correct it first, because the solution is compared with it.".to_owned();
    if verdict != Verdict::Wa {
        return remedy + " If it is not meant for such a large input, remove this sample.";
    }
    if problem.options.checker.is_none() {
        remedy += " If several answers are right, `stress init --checker` writes a checker.";
    }
    // One of them may say that any answer is accepted, or how exact it must be.
    if !problem.unread.is_empty() {
        remedy += &format!("\n{FILE_NAME} lists these sentences of the statement as unread:");
        remedy.extend(
            problem
                .unread
                .iter()
                .map(|it| format!("\n- {}", text::name(it))),
        );
    }
    remedy
}
