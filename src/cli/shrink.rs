//! `stress shrink`

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::flags::ProblemFlag;
use crate::exec;
use crate::judge::SlowReference;
use crate::model::{Exit, Shrinking, Verdict};
use crate::problem::Options;
use crate::run::{self, Effort, InputFile, JudgeUse, Programs, console};

#[derive(clap::Args)]
#[command(mut_arg("solution", |program| program.help("The program that fails")))]
pub struct Flags {
    #[command(flatten)]
    problem: ProblemFlag,

    /// A failing input, or - for stdin
    file: PathBuf,

    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    effort: Effort,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let problem = flags.problem.load(&flags.options, None)?;
    let rules = problem.required_rules()?;
    let programs = Programs::find(&problem, None)?;
    if problem.options.solution.is_empty() || programs.solutions.len() > 1 {
        bail!("name one program to shrink for, with --solution");
    }

    let file = InputFile::read(Some(&flags.file), Some(rules))?;
    let input = match file.parse(|input| rules.normalize(input))? {
        Ok(input) => input,
        Err(broken_rule) => {
            console::error(broken_rule);
            return Ok(Exit::Failed);
        }
    };
    let judge = programs.build(JudgeUse {
        slow_reference: SlowReference::IsSkipped,
        warm: true,
        samples: run::family_samples(&problem),
        answers: Vec::new(),
        effort: flags.effort,
    })?;
    let mut failure = match judge.build_failures().next() {
        Some(failure) => failure,
        None => judge.judge_input(file.name(), input.into(), 0)?,
    };
    if failure.row.verdict == Verdict::Ran {
        bail!(
            "{} runs cleanly on {}, and no answer was compared; a wrong answer can only be shrunk with a --reference that manages this input",
            failure.row.solution,
            file.name()
        );
    }
    if !failure.row.verdict.failed() {
        bail!(
            "{} passes {}, so there is nothing to shrink",
            failure.row.solution,
            file.name()
        );
    }
    file.name().clone_into(&mut failure.row.case);
    let (counterexample, warning) =
        run::counterexample(&judge, &problem, failure, flags.effort.shrink_time());
    warning.into_iter().for_each(console::warning);
    console::note(counterexample.lines(None).join("\n"));
    let finding = &counterexample.finding;
    if let (Some(input), false) = (
        &counterexample.case_files.input,
        finding.verdict == Verdict::Fail,
    ) {
        console::data(&input.bytes()?)?;
    }
    let is_interrupted = exec::interrupted() && finding.shrinking != Shrinking::Minimal;
    Ok(if is_interrupted {
        Exit::Interrupted
    } else {
        finding.verdict.into()
    })
}
