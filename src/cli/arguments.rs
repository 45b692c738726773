//! Works out which command to run: the given one, or with `--resume` the one that a run began with.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use clap::Parser;
use clap::error::{ContextKind, ContextValue};

use super::{Cli, Command, session};
use crate::config::{FILE_NAME, ONE_SOLUTION_A_FLAG};
use crate::model::text;

pub struct Invocation {
    pub command: Command,
    /// The command line, if it was taken from a run's folder.
    pub recalled: Option<String>,
}

pub fn invocation() -> Result<Invocation> {
    let given = |command: Command| Invocation {
        command,
        recalled: None,
    };
    // On Windows no shell has expanded `shard-*`.
    let words: Vec<OsString> = wild::args_os().collect();
    let mut command = parse(&words)?;
    let folder = match &command {
        Command::Run(flags) if flags.part.resume => flags.out.out.clone(),
        Command::Judge(flags) if flags.part.resume => flags.out.out.clone(),
        _ => None,
    };
    let Some(folder) = folder else {
        return Ok(given(command));
    };
    let has_more_than = |flags: &[&str]| {
        let free = ["--out", "-o", "--jobs", "-j", "--shrink-time"];
        !session::without(words[1..].iter().map(text::name), &[&free, flags].concat()).is_empty()
    };
    let Some(earlier) = session::earlier(&folder)? else {
        if has_more_than(&[]) {
            return Ok(given(command));
        }
        bail!(
            "{} holds no run to resume; give the whole command to begin one",
            text::name(&folder)
        );
    };
    // A command that could run on its own is taken as it is, so that a dropped flag is noticed.
    match &mut command {
        Command::Judge(flags) if !flags.tests.is_empty() => {
            session::command_of(&earlier, Some("judge"))?
        }
        Command::Run(flags)
            if has_more_than(&["--problem", "-p"])
                && (flags.problem.problem.is_some()
                    || !flags.cases.generators.is_empty()
                    || Path::new(FILE_NAME).exists()) =>
        {
            flags.cases.seed = flags.cases.seed.or(earlier.record.seed);
            session::command_of(&earlier, Some("run"))?
        }
        _ => {
            let words = session::command_line(&earlier, &words[1..])?;
            return Ok(Invocation {
                command: parse(&words)?,
                recalled: Some(text::command_line(words.iter().map(text::name))),
            });
        }
    };
    Ok(given(command))
}

fn parse(words: &[OsString]) -> Result<Command> {
    let error = match Cli::try_parse_from(words) {
        Ok(cli) => return Ok(cli.command.unwrap_or(Command::Run(cli.run))),
        Err(error) => error,
    };
    let stray = error
        .get(ContextKind::InvalidSubcommand)
        .or(error.get(ContextKind::InvalidArg));
    let has_solution = words
        .iter()
        .any(|word| word == "-s" || word == "--solution");
    match stray {
        Some(ContextValue::String(word)) if has_solution && Path::new(word).is_file() => {
            bail!(
                "{} belongs to no flag; {ONE_SOLUTION_A_FLAG}",
                text::name(word)
            )
        }
        _ => error.exit(),
    }
}
