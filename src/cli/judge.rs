//! `stress judge`

use std::path::PathBuf;

use super::flags::{OutFlags, PartFlags, ProblemFlag};
use crate::problem::Options;
use crate::run::{Effort, Output, RunSpec, Task};

#[derive(clap::Args)]
pub struct Flags {
    /// Folders, zips or single inputs
    #[arg(required_unless_present = "resume")]
    tests: Vec<PathBuf>,

    #[command(flatten)]
    problem: ProblemFlag,

    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    effort: Effort,

    #[command(flatten)]
    out: OutFlags,

    #[command(flatten)]
    part: PartFlags,
}

pub fn spec(flags: Flags) -> (RunSpec, Output) {
    let spec = RunSpec {
        task: Task::Judge,
        problem: flags.problem.problem,
        options: flags.options,
        tests: flags.tests,
        fail_fast: flags.out.fail_fast,
        shard: flags.part.shard,
        effort: flags.effort,
        ..RunSpec::default()
    };
    (spec, flags.out.output(flags.part.resume))
}
