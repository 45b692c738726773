//! Flags that several commands share. Those that are also keys of `stress.toml` are in `Options`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::model::Shard;
use crate::problem::{Options, Problem, values};
use crate::run::{self, CommandKind, IfTaken, Output, RunSpec, SpeedOptions, Wants};

#[derive(Args)]
pub struct ProblemFlag {
    /// commute, pirate, lights, a BOJ number, a package, or a stress.toml or its folder [default: ./stress.toml]
    #[arg(short, long, value_name = "P")]
    pub problem: Option<PathBuf>,
}

impl ProblemFlag {
    pub fn load(&self, options: &Options, wants: Wants<'_>) -> Result<Problem> {
        run::load_problem(self.problem.as_deref(), options, wants)
    }
}

// For a command that judges programs.
#[derive(Args)]
pub struct JudgeFlags {
    #[command(flatten)]
    pub problem: ProblemFlag,
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub speed: SpeedOptions,
}

impl JudgeFlags {
    /// The part of a spec that all commands have.
    pub fn spec(self, command: CommandKind, out: &OutFlags) -> RunSpec {
        RunSpec {
            command,
            problem: self.problem.problem,
            options: self.options,
            speed: self.speed,
            fail_fast: out.fail_fast,
            ..RunSpec::default()
        }
    }
}

// For a command that builds programs, but judges none.
#[derive(Args)]
pub struct BuildFlags {
    /// More flags for the compiler, such as -I/my/library
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = values::words)]
    compile_flags: Vec<String>,
    /// The reference may read NAME.in and write NAME.out, or two files such as input.txt,output.txt
    #[arg(long, value_name = "NAME|IN,OUT", value_parser = values::io_name)]
    io: Option<String>,
}

impl BuildFlags {
    pub fn options(&self) -> Options {
        Options {
            compile_flags: self.compile_flags.clone(),
            io: self.io.clone(),
            ..Options::default()
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct OutFlags {
    /// The run's folder [default: one in reports/]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the run that the folder holds; other files stay
    #[arg(long)]
    force: bool,
    /// Stop at the first failure of any solution
    #[arg(long)]
    fail_fast: bool,
}

impl OutFlags {
    pub fn output(&self, resume: bool) -> Output {
        let words = wild::args_os()
            .skip(1)
            .map(|word| word.to_string_lossy().into_owned());
        Output {
            folder: self.out.clone(),
            if_taken: match (resume, self.force) {
                (true, _) => IfTaken::Resume,
                (false, true) => IfTaken::Replace,
                (false, false) => IfTaken::Refuse,
            },
            is_repeated: false,
            is_quiet: false,
            arguments: run::without_flags(words, &["--out", "-o"]),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct PartFlags {
    /// Continue the run in --out; if it has none, begin it
    #[arg(long, requires = "out", conflicts_with = "force")]
    pub resume: bool,
    /// Run only part I of N, for `stress merge` to join; needs --seed and --runs, or a test set
    #[arg(long, value_name = "I/N", conflicts_with = "fail_fast")]
    pub shard: Option<Shard>,
}
