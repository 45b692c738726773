//! `stress hunt`

use std::time::Duration;

use super::flags::{OutFlags, ProblemFlag};
use crate::problem::{Options, values};
use crate::run::{CaseOptions, Effort, Output, RunSpec, Task};

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The size of every case [default: the limit]")))]
#[command(mut_arg("solution", |program| program.help("The program to slow down [default: the problem's own solver]")))]
#[command(mut_arg("fail_fast", |flag| flag.hide(true)))]
pub struct Flags {
    #[command(flatten)]
    problem: ProblemFlag,

    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    effort: Effort,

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
        task: Task::Hunt,
        problem: flags.problem.problem,
        options: flags.options,
        cases: flags.cases,
        time: Some(flags.time),
        fail_fast: flags.out.fail_fast,
        effort: flags.effort,
        ..RunSpec::default()
    };
    (spec, flags.out.output(false))
}
