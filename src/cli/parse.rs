//! Parses the command line, and explains the mistakes that clap would take for a program's name.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ContextValue};
use clap::{ArgMatches, FromArgMatches};

use super::commands::Cli;
use crate::builtin::Solver;
use crate::model::text;
use crate::problem::builtin_names;
use crate::run::ONE_SOLUTION_PER_FLAG;
use crate::toolchain::{Languages, ProgramSource};

/// The id of the first program that is given without a flag.
const PLAIN_SOLUTION: &str = "plain_solution";

pub fn parse() -> Result<Cli> {
    // On Windows the shell does not expand `shard-*`, so `wild` does.
    let words: Vec<OsString> = wild::args_os().collect();
    let mut command = Cli::with_short_help();
    let names = command.get_subcommands().map(|it| it.get_name().to_owned());
    let names: Vec<String> = names.chain(["help".to_owned()]).collect();
    let is_command = |word: &OsStr| names.iter().any(|name| word == name.as_str());
    if let Some(first) = words.get(1).filter(|first| !is_command(first)) {
        check_first_word(first, &names)?;
    }
    let matches = match command.try_get_matches_from_mut(&words) {
        Ok(matches) => matches,
        Err(error) => {
            let has_solution = words
                .iter()
                .any(|word| word == "-s" || word == "--solution");
            match error.get(ContextKind::InvalidArg) {
                Some(ContextValue::String(word)) if has_solution && Path::new(word).is_file() => {
                    return Err(without_flag(word.as_ref()));
                }
                _ => error.exit(),
            }
        }
    };
    let run = match matches.subcommand() {
        None => Some(&matches),
        Some((name, run)) => (name == "run").then_some(run),
    };
    if let Some(run) = run
        && let Some(word) = run.get_one::<OsString>(PLAIN_SOLUTION)
    {
        if is_command(word) && !Path::new(word).exists() {
            let word = text::name(word);
            bail!("the command must come first, as in `stress {word} …`");
        }
        if follows_solution_flag(run) {
            return Err(without_flag(word));
        }
    }
    Ok(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()))
}

/// Fails if the word is not a flag, and looks more like a mistyped command than like a program.
fn check_first_word(word: &OsStr, commands: &[String]) -> Result<()> {
    let name = text::name(word);
    let solvers = [Solver::Optimized, Solver::Naive].map(Solver::name);
    if name.starts_with('-')
        || name.contains(['.', '/', '\\', ' '])
        || solvers.contains(&name.as_str())
        || Path::new(word).is_file()
        || ProgramSource::parse(word, &Languages::default()).is_ok()
    {
        return Ok(());
    }
    // A folder of solutions may have any name, but `stress reports` is meant as a command.
    let is_folder = Path::new(word).is_dir();
    let remedy = match text::nearest(&name, commands.iter().map(String::as_str)) {
        Some(near) if is_folder => {
            format!("did you mean `{near}`? For a folder of solutions, write {name}/")
        }
        None if is_folder => return Ok(()),
        _ if builtin_names().contains(&name.as_str()) => {
            format!("for that problem, write `stress -p {name}`")
        }
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the commands are {}", commands.join(", ")),
    };
    bail!("`{name}` is not a command or a program; {remedy}")
}

/// In `-s *.cpp`, the third file must not become the reference.
fn follows_solution_flag(run: &ArgMatches) -> bool {
    let flag = run.index_of("solution");
    flag.is_some() && flag < run.index_of(PLAIN_SOLUTION)
}

fn without_flag(word: &OsStr) -> anyhow::Error {
    anyhow::anyhow!(
        "{} belongs to no flag; {ONE_SOLUTION_PER_FLAG}. A reference needs -r",
        text::name(word)
    )
}
