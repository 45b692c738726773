//! The commands, a thin file each.

mod arguments;
mod console;
mod gate;
mod generate;
mod hunt;
mod init;
mod input;
mod judge;
mod keep;
mod list;
mod merge;
mod report;
mod run;
mod session;
mod shrink;
mod solve;
mod validate;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use self::arguments::Invocation;
use crate::model::Exit;
use crate::{config, exec};

const EXAMPLES: &str = "\
Examples:
  stress -p commute -s mine.cpp                  find the smallest input that breaks a program
  stress -s sol.cpp -r brute.py -g gen.py        the same for any problem; see also `stress init`
  stress judge tests/ -s a.cpp -s b.py           judge solutions on a test set
  stress --problem commute --n 3000 --runs 500   race the built-in solvers at the limit

Exit codes: 0 passed, 1 a solution or an input is at fault, 2 error, 130 interrupted";

/// A parallel batch judge and stress tester for competitive programming
#[derive(Parser)]
#[command(name = "stress", version, args_conflicts_with_subcommands = true)]
#[command(after_help = EXAMPLES, max_term_width = 100, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    run: run::Flags,
}

#[derive(Subcommand)]
// Building the flags of every command would double the start-up of `stress solve`.
#[command(defer = true)]
enum Command {
    /// Compare solutions with a reference on generated cases (the default)
    Run(run::Flags),
    /// Judge solutions on a test set
    Judge(judge::Flags),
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
    /// Write a stress.toml for a problem of your own, with an example that passes
    Init(init::Flags),
    /// Show the problems, their generators and the languages
    List(list::Flags),
    /// Print the completions for a shell
    Completions { shell: Shell },
}

/// Runs the command line of this process, and gives its exit code.
///
/// Call it first in `main`: the binary starts itself again to launch programs.
pub fn main() -> ExitCode {
    if let Some(served) = exec::serve_if_asked() {
        return served.map_or(Exit::Error, |()| Exit::Passed).into();
    }
    if std::env::args_os().len() == 1 && !Path::new(config::FILE_NAME).exists() {
        console::note(Cli::command().render_help().ansi());
        return Exit::Error.into();
    }
    let (result, recalled) = match arguments::invocation() {
        Ok(Invocation { command, recalled }) => (execute(command), recalled),
        Err(error) => (Err(error), None),
    };
    let exit = result.unwrap_or_else(|error| {
        if exec::interrupted() {
            console::note("interrupted");
            return Exit::Interrupted;
        }
        console::error(format_args!("{error:#}"));
        if let Some(line) = recalled {
            console::note(format_args!(
                "this was `{line}`, to be run from the folder where it began"
            ));
        }
        Exit::Error
    });
    exit.into()
}

fn execute(command: Command) -> Result<Exit> {
    match command {
        Command::Run(flags) => run::execute(&flags),
        Command::Judge(flags) => judge::execute(&flags),
        Command::Gate(flags) => gate::execute(&flags),
        Command::Hunt(flags) => hunt::execute(&flags),
        Command::Gen(flags) => generate::execute(&flags),
        Command::Solve(flags) => solve::execute(&flags),
        Command::Validate(flags) => validate::execute(&flags),
        Command::Shrink(flags) => shrink::execute(&flags),
        Command::Report(flags) => report::execute(&flags),
        Command::Init(flags) => init::execute(&flags),
        Command::List(flags) => list::execute(&flags),
        Command::Merge(flags) => merge::execute(&flags),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "stress", &mut script);
            console::data(&script).map(|()| Exit::Passed)
        }
    }
}
