//! Searches for an input that breaks a solution: one that is meant to fail but passes every test,
//! or any solution of a problem that has no stored tests.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::solutions::GOT;
use super::task::Verify;
use crate::exec;
use crate::model::{Exit, Finding, Outcome, ProgramInfo, Section, Status, Verdict, text};
use crate::problem::expected::{Expected, Rule};
use crate::problem::{NO_SAMPLES, Problem};
use crate::run::console;
use crate::run::execute::execute;
use crate::run::output::{IfTaken, Output};
use crate::run::resolve::why_no_search;
use crate::run::spec::CommandKind;
use crate::run::tracker::Tracker;
use crate::store::{self, StoredRun};

/// In the run's folder: a run's folder for each search, and the inputs that they found.
const SEARCHES: &str = "searches";
const NEW_TESTS: &str = "new-tests";

pub struct Searches<'a> {
    pub task: &'a Verify,
    pub package: &'a Path,
    pub folder: PathBuf,
    pub problem: &'a Problem,
    pub has_tests: bool,
}

impl Searches<'_> {
    /// Adds the results to the checks of the solutions. Gives notes for the summary.
    pub fn run(
        &self,
        tracker: &Tracker<'_>,
        infos: &[ProgramInfo],
        not_built: &[Outcome],
        section: &mut Section,
    ) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        // It is the same for all solutions, and finding it may build and run the checker.
        let mut obstacle = (!self.has_tests).then_some(None);
        for (solution, (check, info)) in section.checks.iter_mut().zip(infos).enumerate() {
            let results = tracker.results(solution);
            let (expected, name) = (results.expected, &check.name);
            let has_escaped = expected.rules.iter().any(Rule::needs_failure)
                && check.status == Status::Failed
                && results.all_rows().all(|row| row.verdict == Verdict::Ac);
            let is_built = not_built.iter().all(|it| it.solution != solution);
            if !is_built || self.has_tests && !has_escaped || exec::interrupted() {
                continue;
            }
            if obstacle.is_none() {
                obstacle = Some(why_no_search(self.problem)?);
            }
            if let Some(obstacle) = obstacle.flatten() {
                notes.push(format!(
                    "no input was searched for that breaks {name}, as {obstacle}"
                ));
                continue;
            }
            console::note(format_args!("searching for an input that breaks {name}"));
            let run = self.search(expected, &info.stem)?;
            let findings = Vec::from_iter(
                run.record
                    .findings
                    .iter()
                    .filter(|it| it.verdict != Verdict::Fail),
            );
            let is_required = |it: &&&Finding| {
                expected
                    .rules
                    .iter()
                    .any(|rule| rule.required.contains(&it.verdict))
            };
            let found = findings
                .iter()
                .find(is_required)
                .or(findings.first())
                .copied();
            if found.is_none() && run.record.exit() == Exit::Error {
                let (cause, folder) = (
                    run.record.findings.first().map(|it| &it.detail),
                    text::name(&run.path),
                );
                anyhow::bail!(
                    "the search in {folder} could not judge {name}: {}",
                    cause.map_or("no output was compared", |it| it)
                );
            }
            let cases = text::count(run.record.totals.cases, "new input");
            match (self.has_tests, found) {
                (true, None) => notes.push(format!("{name} also passes {cases}")),
                (true, Some(found)) => {
                    let saved = self.save(&run, found, &info.stem)?;
                    notes.push(format!(
                        "{name} gets {} on {saved}; add it to the tests",
                        found.verdict
                    ));
                }
                (false, _) => {
                    let verdict = found.map_or(Verdict::Ac, |it| it.verdict);
                    let holds = |rule: &Rule| match rule.required.is_empty() {
                        true => rule.points.is_none() && !rule.forbidden.contains(&verdict),
                        false => rule.required.contains(&verdict),
                    };
                    check.status = if expected.rules.iter().all(holds) {
                        Status::Passed
                    } else {
                        Status::Failed
                    };
                    check.cells[GOT] = match found {
                        Some(found) => {
                            format!("{verdict} on {}", self.save(&run, found, &info.stem)?)
                        }
                        None => format!("AC on {cases}"),
                    };
                }
            }
        }
        Ok(notes)
    }

    fn search(&self, expected: &Expected, stem: &str) -> Result<StoredRun> {
        let mut spec = self.task.spec(CommandKind::Run, self.package);
        spec.options.solution = vec![expected.solution.clone().into()];
        spec.samples = self.has_tests.then(|| NO_SAMPLES.into());
        (spec.time, spec.cases.seed) = (self.task.search_time, Some(1));
        // After a TLE a search goes on, to look for a wrong answer.
        spec.fail_fast = expected
            .rules
            .iter()
            .any(|it| it.required.iter().any(|it| it.is_over_limit()));
        let folder = self.folder.join(SEARCHES).join(stem);
        let output = Output {
            folder: Some(folder.clone()),
            if_taken: IfTaken::Replace,
            is_repeated: false,
            is_quiet: true,
            arguments: Vec::new(),
        };
        execute(&spec, &output)?;
        Ok(StoredRun::open(&folder)?)
    }

    /// Saves the input with its answer, and gives its path.
    fn save(&self, run: &StoredRun, finding: &Finding, stem: &str) -> Result<String> {
        let (files, folder) = (
            store::case_files(&run.path, &finding.files),
            self.folder.join(NEW_TESTS),
        );
        let path = |extension| folder.join(format!("{stem}.{extension}"));
        for (content, path) in [(files.input, path("in")), (files.answer, path("ans"))] {
            let written = fs::create_dir_all(&folder).and_then(|()| match content {
                Some(content) => fs::write(&path, content.bytes()?),
                None => fs::write(&path, ""),
            });
            written.with_context(|| format!("cannot write {}", text::name(&path)))?;
        }
        Ok(text::name(path("in")))
    }
}
