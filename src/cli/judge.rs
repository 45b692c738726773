//! `stress judge`

use std::path::PathBuf;

use super::flags::{JudgeFlags, OutFlags, PartFlags};
use crate::run::{CommandKind, Output, RunSpec};

#[derive(clap::Args)]
pub struct Flags {
    /// Folders, zips, single inputs or a package [default: the problem's tests]
    tests: Vec<PathBuf>,

    #[command(flatten)]
    judge: JudgeFlags,

    #[command(flatten)]
    out: OutFlags,

    #[command(flatten)]
    part: PartFlags,
}

pub fn spec(flags: Flags) -> (RunSpec, Output) {
    let spec = RunSpec {
        tests: flags.tests,
        shard: flags.part.shard,
        ..flags.judge.spec(CommandKind::Judge, &flags.out)
    };
    (spec, flags.out.output(flags.part.resume))
}
