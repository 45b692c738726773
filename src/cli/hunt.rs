//! `stress hunt`

use std::time::Duration;

use super::flags::{JudgeFlags, OutFlags};
use crate::problem::values;
use crate::run::{CaseOptions, CommandKind, Output, RunSpec};

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The size of every case [default: the limit]")))]
#[command(mut_arg("solution", |program| program.help("The program to slow down [default: the problem's own solver]")))]
#[command(mut_arg("fail_fast", |flag| flag.hide(true)))]
pub struct Flags {
    #[command(flatten)]
    judge: JudgeFlags,

    #[command(flatten)]
    cases: CaseOptions,

    /// How long to hunt
    #[arg(long = "for", value_name = "TIME", default_value = "30s", value_parser = values::search_time)]
    time: Duration,

    #[command(flatten)]
    out: OutFlags,
}

pub fn spec(flags: Flags) -> (RunSpec, Output) {
    let spec = RunSpec {
        cases: flags.cases,
        time: Some(flags.time),
        ..flags.judge.spec(CommandKind::Hunt, &flags.out)
    };
    (spec, flags.out.output(false))
}
