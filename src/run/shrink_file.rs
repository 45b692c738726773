//! Shrinks one input that the user has found, without a run's folder.

use std::path::Path;

use anyhow::{Result, bail};

use super::findings::{self, Announce};
use super::input_file::InputFile;
use super::programs::{JudgeUse, Programs, family_probes};
use super::spec::SpeedOptions;
use super::{console, time_limit};
use crate::exec;
use crate::judge::SlowReference;
use crate::model::{Exit, Shrinking, Verdict};
use crate::problem::Problem;

/// Prints the smallest input that fails in the same way as the one in `path`.
pub fn shrink_file(mut problem: Problem, path: &Path, speed: SpeedOptions) -> Result<Exit> {
    time_limit::complete(&mut problem, speed)?;
    let problem = &problem;
    let rules = problem.required_rules()?;
    let programs = Programs::find(problem, None)?;
    if problem.options.solution.is_empty() || programs.solutions.len() > 1 {
        bail!("name one program to shrink for, with --solution");
    }
    let file = InputFile::read(Some(path), Some(rules))?;
    let input = file.parse(|input| rules.normalize(input))??;
    let judge = programs.build(JudgeUse {
        slow_reference: SlowReference::IsSkipped,
        warm: true,
        has_scores: false,
        probes: family_probes(problem),
        answers: Vec::new(),
        speed,
    })?;
    let mut failure = match judge.build_failures().next() {
        Some(failure) => failure,
        None => judge.judge_input(file.name(), input.into(), 0)?,
    };
    let (solution, name) = (&failure.row.solution, file.name());
    match failure.row.verdict {
        Verdict::Ran => bail!(
            "{solution} runs cleanly on {name}, and no answer was compared; a wrong answer can only be shrunk with a --reference that manages this input"
        ),
        Verdict::Ac => bail!("{solution} passes {name}, so there is nothing to shrink"),
        _ => failure.row.case = name.to_owned(),
    }
    let (found, warning) = findings::counterexample(
        &judge,
        problem,
        failure,
        speed.shrink_time(),
        Announce::Verdict,
    );
    warning.into_iter().for_each(console::warning);
    console::note(found.lines(None).join("\n"));
    let verdict = found.finding.verdict;
    if let Some(input) = found.case_files.input.filter(|_| verdict != Verdict::Fail) {
        console::data(&input.bytes()?)?;
    }
    match exec::interrupted() && found.finding.shrinking != Shrinking::Minimal {
        true => Ok(Exit::Interrupted),
        false => Ok(verdict.into()),
    }
}
