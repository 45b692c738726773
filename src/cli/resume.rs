//! Decides which `RunSpec` a command with `--resume` means: the given one, or the stored one.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;

use super::commands::{Cli, Command};
use crate::model::{Mode, text};
use crate::problem::FILE_NAME;
use crate::run::{self, CaseOptions, CommandKind, RunSpec};
use crate::store::StoredRun;

/// Whether the user typed the command's name. A bare `stress --resume` also resumes a `judge`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CommandName {
    Typed,
    LeftOut,
}

/// The spec to run. If it is the stored one, also gives the command line that began the run.
pub fn spec(given: RunSpec, name: CommandName, folder: &Path) -> Result<(RunSpec, Option<String>)> {
    let bare = RunSpec {
        command: given.command.clone(),
        speed: given.speed,
        ..RunSpec::default()
    };
    let shown = text::name(folder);
    let Some(earlier) = run::stored_run(folder)? else {
        ensure!(
            given != bare,
            "{shown} holds no run to resume; give the whole command to begin one"
        );
        return Ok((given, None));
    };
    let command = match earlier.record.settings.mode {
        Mode::Runs | Mode::Search => CommandKind::Run,
        Mode::Judge => CommandKind::Judge,
        Mode::Verify => {
            bail!("{shown} is from `stress verify`, which cannot be resumed; run it again")
        }
        Mode::Gate | Mode::Hunt => {
            bail!("{shown} holds a gate or a hunt, which must be measured in one go; run it again")
        }
    };
    // A command that could run without `--resume` is used as it is, so that a forgotten flag is noticed.
    let is_whole_command = if given.command == CommandKind::Judge {
        !given.tests.is_empty()
    } else {
        let has_inputs = given.problem.is_some()
            || !given.cases.generators.is_empty()
            || Path::new(FILE_NAME).exists();
        let problem = given.problem.clone();
        has_inputs && given != RunSpec { problem, ..bare }
    };
    let has_case_flags = given.cases != CaseOptions::default()
        || given.runs.is_some()
        || given.time.is_some()
        || given.keep.is_some()
        || given.samples.is_some();
    let is_command_given = name == CommandName::Typed || is_whole_command || has_case_flags;
    ensure!(
        !is_command_given || given.command == command,
        "cannot resume {shown}: it was made by `stress {}`",
        command.name()
    );

    let words = ["stress", command.name()].map(str::to_owned).into_iter();
    let words: Vec<String> = words.chain(earlier.record.arguments.clone()).collect();
    let (mut spec, line) = match is_whole_command {
        true => (given, None),
        false => {
            let stored = stored_spec(&earlier, &words).with_context(|| {
                format!("cannot read the settings in {shown}/run.json; give the whole command")
            })?;
            (
                given.with_defaults_from(stored),
                Some(text::command_line(words)),
            )
        }
    };
    spec.cases.seed = spec.cases.seed.or(earlier.record.seed);
    Ok((spec, line))
}

/// Release 0.1.0 stored no spec, so there it is made from the stored command line.
fn stored_spec(earlier: &StoredRun, command_line: &[String]) -> Result<RunSpec> {
    if let Some(spec) = &earlier.record.spec {
        return Ok(serde_json::from_value(spec.clone())?);
    }
    match Cli::try_parse_from(command_line)?.command {
        Some(Command::Run(flags)) => Ok(super::run::spec(flags).0),
        Some(Command::Judge(flags)) => Ok(super::judge::spec(flags).0),
        _ => bail!("its `arguments` are not those of a run"),
    }
}
