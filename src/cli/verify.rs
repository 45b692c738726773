//! `stress verify`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::flags::OutFlags;
use crate::model::{ByteSize, Exit};
use crate::problem::{Options, values};
use crate::run::{self, SpeedOptions, Verify};

#[derive(clap::Args)]
#[command(mut_arg("fail_fast", |flag| flag.hide(true)))]
pub struct Flags {
    /// Packages as folders or zips, folders with a stress.toml, or folders that hold such
    #[arg(value_name = "PACKAGE", default_value = ".")]
    packages: Vec<PathBuf>,

    /// Run every solution on every test, also after it has failed
    #[arg(long)]
    all: bool,

    /// How long to search for an input that breaks a solution [default: 10s]
    #[arg(long = "for", value_name = "TIME", value_parser = values::search_time)]
    time: Option<Duration>,

    /// CPU time for a test [default: the package's]
    #[arg(long, value_name = "TIME", value_parser = values::time_limit)]
    time_limit: Option<Duration>,

    /// Resident memory [default: the package's]
    #[arg(long, value_name = "SIZE", value_parser = values::memory_limit)]
    memory_limit: Option<ByteSize>,

    /// More flags for the compiler, such as -I/my/testlib
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = values::words)]
    compile_flags: Vec<String>,

    /// Block solutions from other files, the network and other processes (Linux only)
    #[arg(long)]
    sandbox: bool,

    #[command(flatten)]
    speed: SpeedOptions,

    #[command(flatten)]
    out: OutFlags,
}

pub fn execute(flags: Flags) -> Result<Exit> {
    let task = Verify {
        options: Options {
            time_limit: flags.time_limit,
            memory_limit: flags.memory_limit,
            compile_flags: flags.compile_flags,
            sandbox: flags.sandbox,
            ..Options::default()
        },
        speed: flags.speed,
        runs_all: flags.all,
        search_time: flags.time,
    };
    run::verify(&flags.packages, &task, &flags.out.output(false))
}
