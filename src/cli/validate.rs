//! `stress validate`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::flags::{BuildFlags, ProblemFlag};
use crate::input::Rules;
use crate::model::{Exit, text};
use crate::problem::Options;
use crate::run::{self, InputFile, InvalidInput, console};

#[derive(clap::Args)]
#[command(mut_arg("io", |flag| flag.hide(true)))]
pub struct Flags {
    #[command(flatten)]
    problem: ProblemFlag,

    #[command(flatten)]
    build: BuildFlags,

    /// A program that reads an input, and exits with 0 if it is valid
    #[arg(long, value_name = "PROG")]
    validator: Option<std::ffi::OsString>,

    /// The inputs, or folders of tests [default: stdin]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let options = Options {
        validator: flags.validator.clone(),
        ..flags.build.options()
    };
    let problem = flags.problem.load(&options, Default::default())?;
    let rules = problem.required_rules()?;
    let mut worst = Exit::Passed;
    for path in &flags.files {
        let checked = match path.is_dir() {
            true => check_folder(path, rules),
            false => check_file(path, rules),
        };
        worst = worst.max(checked.and_then(show).unwrap_or_else(|error| {
            console::error(format_args!("{error:#}"));
            Exit::Error
        }));
    }
    Ok(worst)
}

/// The name of a valid input, or the rule that an invalid one breaks.
type Checked = Result<String, InvalidInput>;

fn check_file(path: &Path, rules: &dyn Rules) -> Result<Vec<Checked>> {
    let file = InputFile::read(Some(path), Some(rules))?;
    let parsed = file.parse(|input| rules.normalize(input))?;
    Ok(vec![parsed.map(|_| file.name().to_owned())])
}

fn check_folder(path: &Path, rules: &dyn Rules) -> Result<Vec<Checked>> {
    let (set, invalid) = run::valid_tests(&[path.to_owned()], Some(rules))?;
    ensure!(
        set.tests.len() + invalid.len() > 0,
        "no tests found in {}; name the inputs themselves",
        text::name(path)
    );
    let valid = set.tests.iter().map(|test| Ok(test.shown_path.clone()));
    Ok(valid
        .chain(invalid.into_iter().map(InvalidInput).map(Err))
        .collect())
}

fn show(inputs: Vec<Checked>) -> Result<Exit> {
    let lines = inputs.iter().map(|input| match input {
        Ok(name) => format!("{name}: valid\n"),
        Err(broken_rule) => format!("{broken_rule}\n"),
    });
    console::show(&lines.collect::<String>())?;
    Ok(match inputs.iter().all(Result::is_ok) {
        true => Exit::Passed,
        false => Exit::Failed,
    })
}
