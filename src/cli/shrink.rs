//! `stress shrink`

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::input::InputFile;
use super::{console, session};
use crate::config::{JudgingFlags, Lineup, ProblemFlag};
use crate::exec;
use crate::model::{Exit, Shrinking, Verdict};

#[derive(clap::Args)]
#[command(mut_arg("solutions", |program| program.help("The program that fails")))]
pub struct Flags {
    #[command(flatten)]
    problem: ProblemFlag,

    /// A failing input, or - for stdin
    file: PathBuf,

    #[command(flatten)]
    judging: JudgingFlags,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let setup = session::set_up(&flags.problem, &flags.judging, None)?;
    let rules = setup.required_rules()?;
    let mut lineup = Lineup::new(&setup)?;
    if setup.judging.solutions.is_empty() || lineup.solutions().len() > 1 {
        bail!("name one program to shrink for, with --solution");
    }
    lineup.warm = true;
    lineup.sample_families();
    let file = InputFile::read(Some(&flags.file), Some(rules))?;
    let input = match file.parse(|input| rules.normalize(input))? {
        Ok(input) => input,
        Err(broken_rule) => {
            console::error(broken_rule);
            return Ok(Exit::Failed);
        }
    };
    let engine = session::build(&lineup)?;
    let mut failure = match engine.build_failures().next() {
        Some(failure) => failure,
        None => engine.judge_input(file.name(), input.into(), 0)?,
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
    let counterexample =
        session::counterexample(&engine, &setup, failure, flags.judging.shrink_time);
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
