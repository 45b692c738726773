//! `stress run`, the default command.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::flags::{JudgeFlags, OutFlags, PartFlags};
use crate::problem::values;
use crate::run::{CaseOptions, CommandKind, Output, RunSpec};

#[derive(clap::Args)]
pub struct Flags {
    /// The program to check; short for -s
    #[arg(value_name = "SOLUTION")]
    plain_solution: Option<OsString>,

    /// The brute force; short for -r
    #[arg(value_name = "REFERENCE", conflicts_with = "reference")]
    plain_reference: Option<OsString>,

    /// What makes the inputs; short for -g
    #[arg(value_name = "GENERATOR")]
    plain_generator: Option<PathBuf>,

    #[command(flatten)]
    judge: JudgeFlags,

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

    /// The statement's samples: a folder, a file, or `none` [default: those of init, oj, cf or cph]
    #[arg(long, value_name = "PATH")]
    samples: Option<PathBuf>,

    /// Search again whenever a source or the stress.toml is saved
    #[arg(long, conflicts_with_all = ["resume", "shard"])]
    pub watch: bool,

    #[command(flatten)]
    out: OutFlags,

    #[command(flatten)]
    part: PartFlags,
}

pub fn spec(mut flags: Flags) -> (RunSpec, Output) {
    let options = &mut flags.judge.options;
    options.solution.splice(..0, flags.plain_solution);
    options.reference = flags.plain_reference.or(options.reference.take());
    flags.cases.generators.splice(..0, flags.plain_generator);
    let spec = RunSpec {
        cases: flags.cases,
        runs: flags.runs,
        time: flags.time,
        keep: flags.keep,
        samples: flags.samples,
        shard: flags.part.shard,
        ..flags.judge.spec(CommandKind::Run, &flags.out)
    };
    (spec, flags.out.output(flags.part.resume))
}
