//! `stress run`, the default command.

use std::path::PathBuf;
use std::time::Duration;

use super::flags::{OutFlags, PartFlags, ProblemFlag};
use crate::problem::{Options, values};
use crate::run::{CaseOptions, Effort, Output, RunSpec, Task};

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    problem: ProblemFlag,

    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    effort: Effort,

    #[command(flatten)]
    cases: CaseOptions,

    /// Run this many cases and record every mismatch
    #[arg(long, value_name = "R", value_parser = values::runs, allow_negative_numbers = true)]
    runs: Option<u64>,

    /// Search for a failure this long [default: 10s or 20,000 cases]
    #[arg(long = "for", value_name = "TIME", value_parser = values::search_time, conflicts_with = "runs")]
    time: Option<Duration>,

    /// Replay the inputs in this folder first, and add each new minimal one
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,

    #[command(flatten)]
    out: OutFlags,

    #[command(flatten)]
    part: PartFlags,
}

pub fn spec(flags: Flags) -> (RunSpec, Output) {
    let spec = RunSpec {
        task: Task::Run,
        problem: flags.problem.problem,
        options: flags.options,
        cases: flags.cases,
        tests: Vec::new(),
        runs: flags.runs,
        time: flags.time,
        keep: flags.keep,
        fail_fast: flags.out.fail_fast,
        shard: flags.part.shard,
        effort: flags.effort,
    };
    (spec, flags.out.output(flags.part.resume))
}
