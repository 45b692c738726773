//! `stress shrink`

use std::path::PathBuf;

use anyhow::Result;

use super::flags::JudgeFlags;
use crate::model::Exit;
use crate::run;

#[derive(clap::Args)]
#[command(mut_arg("solution", |program| program.help("The program that fails")))]
pub struct Flags {
    /// A failing input, or - for stdin
    file: PathBuf,

    #[command(flatten)]
    judge: JudgeFlags,
}

pub fn execute(Flags { file, judge }: &Flags) -> Result<Exit> {
    let wants = run::Wants {
        structure: true,
        ..Default::default()
    };
    let problem = judge.problem.load(&judge.options, wants)?;
    run::shrink_file(problem, file, judge.speed)
}
