//! `stress solve`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::input::InputFile;
use super::{console, session};
use crate::builtin::Solver;
use crate::config::{BuildFlags, Lineup, ProblemFlag, Setup};
use crate::model::Exit;

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    problem: ProblemFlag,

    #[command(flatten)]
    build: BuildFlags,

    /// Use the naive solver
    #[arg(long)]
    naive: bool,

    /// The input [default: stdin]
    file: Option<PathBuf>,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let setup = session::set_up(&flags.problem, &flags.build.judging(), None)?;
    let Some(rules) = setup.solvers.as_deref() else {
        return ask_reference(&setup, flags);
    };
    let solver = if flags.naive {
        Solver::Naive
    } else {
        Solver::Optimized
    };
    match InputFile::read(flags.file.as_deref(), Some(rules))?
        .parse(|input| rules.solve(solver, input))?
    {
        Ok(answer) => console::data(&answer).map(|()| Exit::Passed),
        Err(broken_rule) => {
            console::error(broken_rule);
            Ok(Exit::Failed)
        }
    }
}

/// A problem of the user's has only its reference to give an answer.
fn ask_reference(setup: &Setup, flags: &Flags) -> Result<Exit> {
    let rules = match setup.judging.reference {
        Some(_) => setup.rules.as_deref(),
        None => Some(setup.required_rules()?),
    };
    let tidy =
        |input: &[u8]| rules.map_or_else(|| Ok(input.to_vec()), |rules| rules.normalize(input));
    let input = match InputFile::read(flags.file.as_deref(), rules)?.parse(tidy)? {
        Ok(input) => input.into(),
        Err(broken_rule) => {
            console::error(broken_rule);
            return Ok(Exit::Failed);
        }
    };
    let mut lineup = Lineup::for_answers(setup)?;
    lineup.reference_may_give_up = false;
    let answer = session::build(&lineup)?.answer(input)?;
    console::data(
        &answer
            .context("the problem names no `reference` to give an answer")?
            .bytes()?,
    )?;
    Ok(Exit::Passed)
}
