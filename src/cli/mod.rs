//! Turns the command line into a call to `run`. Each command has a file.

mod commands;
mod flags;
mod gate;
mod generate;
mod hunt;
mod init;
mod judge;
mod list;
mod merge;
mod parse;
mod report;
mod resume;
mod run;
mod shrink;
mod solve;
mod validate;
mod verify;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use clap::CommandFactory;

use self::commands::{Cli, Command};
use self::resume::CommandName;
use crate::exec;
use crate::model::Exit;
use crate::problem::FILE_NAME;
use crate::run::{CommandKind, IfTaken, InvalidInput, console};

/// Runs the command line of this process, and gives its exit code.
///
/// Call it first in `main`: the binary starts itself again to launch programs.
pub fn main() -> ExitCode {
    if let Some(served) = exec::serve_if_asked() {
        return served.map_or(Exit::Error, |()| Exit::Passed).into();
    }
    if std::env::args_os().len() == 1 && !Path::new(FILE_NAME).exists() {
        console::note(Cli::with_short_help().render_help().ansi());
        return Exit::Error.into();
    }
    let exit = parse::parse().and_then(execute).unwrap_or_else(|error| {
        if exec::interrupted() {
            console::note("interrupted");
            return Exit::Interrupted;
        }
        console::error(format_args!("{error:#}"));
        match error.is::<InvalidInput>() {
            true => Exit::Failed,
            false => Exit::Error,
        }
    });
    exit.into()
}

fn execute(cli: Cli) -> Result<Exit> {
    let name = match cli.command {
        Some(_) => CommandName::Typed,
        None => CommandName::LeftOut,
    };
    let (spec, output) = match cli.command.unwrap_or(Command::Run(cli.run)) {
        Command::Run(flags) if flags.watch => {
            let (spec, output) = run::spec(flags);
            return crate::run::watch(&spec, output);
        }
        Command::Run(flags) => run::spec(flags),
        Command::Judge(flags) => judge::spec(flags),
        Command::Gate(flags) => gate::spec(flags),
        Command::Hunt(flags) => hunt::spec(flags),
        Command::Verify(flags) => return verify::execute(flags),
        Command::Gen(flags) => return generate::execute(&flags),
        Command::Solve(flags) => return solve::execute(&flags),
        Command::Validate(flags) => return validate::execute(&flags),
        Command::Shrink(flags) => return shrink::execute(&flags),
        Command::Report(flags) => return report::execute(&flags),
        Command::Init(flags) => return init::execute(&flags),
        Command::List(flags) => return list::execute(&flags),
        Command::Merge(flags) => return merge::execute(&flags),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "stress", &mut script);
            return console::data(&script).map(|()| Exit::Passed);
        }
    };
    let (spec, began_as) = match (&output.folder, output.if_taken) {
        (Some(folder), IfTaken::Resume) => resume::spec(spec, name, folder)?,
        _ => (spec, None),
    };
    let is_repeatable =
        spec.command == CommandKind::Judge || (spec.cases.seed.is_some() && spec.runs.is_some());
    ensure!(
        spec.shard.is_none() || is_repeatable,
        "--shard needs --seed and --runs, so that all shards plan the same cases"
    );
    crate::run::execute(&spec, &output).map_err(|error| match began_as {
        Some(line) => anyhow!(
            "{error:#}\nthe run began as `{line}`; resume it from the folder where it began"
        ),
        None => error,
    })
}
