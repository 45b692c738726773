//! `stress gate`

use std::path::PathBuf;

use super::flags::{JudgeFlags, OutFlags};
use crate::problem::values;
use crate::run::{CaseOptions, CommandKind, Output, RunSpec};

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The size of the timed cases, or a range for all [default: the limit]")))]
#[command(mut_arg("solution", |new| new.help("The new program: a source file, an executable or a command line")))]
#[command(mut_arg("fail_fast", |flag| flag.hide(true)))]
pub struct Flags {
    /// The old program, or REV:path for a file from git
    #[arg(long, value_name = "OLD")]
    baseline: PathBuf,

    /// How much slower or larger the new program may be, such as 10% or 1.5x
    #[arg(long, value_name = "SHARE", default_value = "25%", value_parser = values::threshold)]
    threshold: f64,

    /// Gate on this test set instead of generated cases; may repeat
    #[arg(long, value_name = "DIR", conflicts_with_all = ["n", "generators", "runs"])]
    tests: Vec<PathBuf>,

    #[command(flatten)]
    judge: JudgeFlags,

    #[command(flatten)]
    cases: CaseOptions,

    /// How many cases to check for a wrong answer first [default: as many as take 3s]
    #[arg(long, value_name = "R", value_parser = values::runs)]
    runs: Option<u64>,

    /// Replay the inputs in this folder first, and add each new minimal one
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,

    #[command(flatten)]
    out: OutFlags,
}

pub fn spec(flags: Flags) -> (RunSpec, Output) {
    let command = CommandKind::Gate {
        baseline: flags.baseline,
        threshold: flags.threshold,
    };
    let spec = RunSpec {
        cases: flags.cases,
        tests: flags.tests,
        runs: flags.runs,
        keep: flags.keep,
        ..flags.judge.spec(command, &flags.out)
    };
    (spec, flags.out.output(false))
}
