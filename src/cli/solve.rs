//! `stress solve`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::flags::{BuildFlags, ProblemFlag};
use crate::builtin::Solver;
use crate::model::Exit;
use crate::problem::Problem;
use crate::run::{InputFile, JudgeUse, Programs, console};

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
    let problem = flags
        .problem
        .load(&flags.build.options(), Default::default())?;
    let Some(rules) = problem.solvers.as_deref() else {
        return ask_reference(&problem, flags);
    };
    let solver = match flags.naive {
        true => Solver::Naive,
        false => Solver::Optimized,
    };
    let file = InputFile::read(flags.file.as_deref(), Some(rules))?;
    console::data(&file.parse(|input| rules.solve(solver, input))??).map(|()| Exit::Passed)
}

/// A user's own problem has no solvers, so its reference gives the answer.
fn ask_reference(problem: &Problem, flags: &Flags) -> Result<Exit> {
    let rules = match problem.options.reference {
        Some(_) => problem.rules.as_deref(),
        None => Some(problem.required_rules()?),
    };
    let normalize =
        |input: &[u8]| rules.map_or_else(|| Ok(input.to_vec()), |rules| rules.normalize(input));
    let input = InputFile::read(flags.file.as_deref(), rules)?.parse(normalize)??;
    let judge = Programs::only_reference(problem)?.build(JudgeUse::default())?;
    let answer = judge.answer(input.into())?;
    let answer = answer.context("the problem names no `reference` to give an answer")?;
    console::data(&answer.bytes()?).map(|()| Exit::Passed)
}
