//! The list of commands, as `--help` shows it.

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use super::{
    gate, generate, hunt, init, judge, list, merge, report, run, shrink, solve, validate, verify,
};

const EXAMPLES: &str = "\
Examples:
  stress sol.cpp brute.py                        find the smallest failing input; see `stress init`
  stress sol.cpp brute.py gen.py                 the same with a generator, and no stress.toml
  stress sol.cpp ok.cpp --validator val.cpp      the same with only a testlib validator
  stress judge tests/ -s a.cpp -s b.py           judge solutions on a test set
  stress --problem commute --n 3000 --runs 500   race the built-in solvers at the limit

For all options, see `stress run --help`, `stress judge --help` and so on.
Exit codes: 0 passed, 1 a solution or an input is at fault, 2 error, 130 interrupted";

/// What `stress --help` lists, besides the commands.
const COMMON_FLAGS: [&str; 12] = [
    "problem",
    "solution",
    "reference",
    "validator",
    "time-limit",
    "checker",
    "n",
    "generator",
    "seed",
    "runs",
    "watch",
    "out",
];

/// A parallel batch judge and stress tester for competitive programming
#[derive(Parser)]
#[command(name = "stress", version, args_conflicts_with_subcommands = true)]
#[command(after_help = EXAMPLES, max_term_width = 100, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub run: run::Flags,
}

impl Cli {
    /// The command line, with a help that fits on one screen.
    pub fn with_short_help() -> clap::Command {
        Self::command().mut_args(|flag| match flag.get_long() {
            Some(name) if COMMON_FLAGS.contains(&name) => flag.help_heading(None),
            Some(_) => flag.hide(true),
            None => flag,
        })
    }
}

#[derive(Subcommand)]
// Building the flags of every command would double the start-up of `stress solve`.
#[command(defer = true)]
pub enum Command {
    /// Compare solutions with a reference on generated cases (the default)
    Run(run::Flags),
    /// Judge solutions, or a whole class, on a test set or a package
    Judge(judge::Flags),
    /// Check that every solution of a package gets the verdict that is expected of it
    Verify(verify::Flags),
    /// Fail if a new program is wrong, or slower or larger than an old one
    Gate(gate::Flags),
    /// Search for the valid input that makes a program slowest
    Hunt(hunt::Flags),
    /// Print a generated input, or write a test set
    Gen(generate::Flags),
    /// Print the answer to an input
    Solve(solve::Flags),
    /// Check inputs against the problem's rules
    Validate(validate::Flags),
    /// Print the smallest input that fails as a given one does
    Shrink(shrink::Flags),
    /// Write a run's reports again from its folder
    Report(report::Flags),
    /// Join the shards of one run
    Merge(merge::Flags),
    /// Draft a stress.toml from a problem's statement, or write an example that passes
    Init(init::Flags),
    /// Show the problems, their generators and the languages
    List(list::Flags),
    /// Print the completions for a shell
    Completions { shell: Shell },
}
