//! `stress init`

mod new_file;
mod templates;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use self::templates::{CHECKER, INTERACTOR, PLAIN_EXAMPLE, Template};
use crate::model::{Exit, text};
use crate::problem::FILE_NAME;
use crate::run::console;

#[derive(clap::Args)]
pub struct Flags {
    /// Where to write [default: here]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,

    /// Also write a checker, for a problem with several right answers
    #[arg(long)]
    checker: bool,

    /// Also write an interactor, for an interactive problem
    #[arg(long, conflicts_with = "checker")]
    interactive: bool,
}

impl Flags {
    fn template(&self) -> Option<&'static Template> {
        match (self.checker, self.interactive) {
            (true, _) => Some(&CHECKER),
            (false, true) => Some(&INTERACTOR),
            (false, false) => None,
        }
    }
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let folder = flags.folder.clone().unwrap_or_default();
    let file = folder.join(FILE_NAME);
    match (file.exists(), flags.template()) {
        (false, template) => write_example(&folder, template)?,
        (true, Some(template)) => add_template(&folder, template)?,
        (true, None) => bail!(
            "{} exists already; edit it, or name another folder",
            text::name(&file)
        ),
    }
    Ok(Exit::Passed)
}

/// Writes a whole problem that passes as it stands.
fn write_example(folder: &Path, template: Option<&Template>) -> Result<()> {
    let example = template.map_or(PLAIN_EXAMPLE, |template| template.example);
    let judging = template.map(|template| &template.source);
    for (name, content) in judging.into_iter().chain(example) {
        new_file::write(&folder.join(name), content)?;
    }
    let command = match folder.as_os_str().is_empty() {
        true => "stress".to_owned(),
        false => text::command_line(["stress", "-p", &text::name(folder)]),
    };
    let edit = judging.map(|(name, _)| format!(" and edit {}", text::name(folder.join(name))));
    console::show(&format!(
        "Describe your input in {}{}, then run `{command}`.\n",
        text::name(folder.join(FILE_NAME)),
        edit.unwrap_or_default()
    ))
}

/// Writes only the template, beside a `stress.toml` that the user has.
fn add_template(folder: &Path, template: &Template) -> Result<()> {
    let (name, content) = template.source;
    new_file::write(&folder.join(name), content)?;
    console::show(&format!(
        "Edit {} for your problem, and add this line at the top of {}:\n{}\n",
        text::name(folder.join(name)),
        text::name(folder.join(FILE_NAME)),
        template.line()
    ))
}
