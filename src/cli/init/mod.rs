//! `stress init`

mod new_file;
mod samples;
mod source;
mod summary;
mod templates;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use self::source::Source;
use self::templates::{CHECKER, INTERACTOR, PLAIN_EXAMPLE, Template};
use crate::model::{Exit, text};
use crate::problem::FILE_NAME;
use crate::run::console;
use crate::statement::Draft;

#[derive(clap::Args)]
pub struct Flags {
    /// A statement saved as HTML, Markdown or text, or - to paste one. With a folder or nothing,
    /// the draft is made from the samples there; if there are none, an example is written
    #[arg(value_name = "STATEMENT | - | DIR")]
    argument: Option<PathBuf>,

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
    let argument = flags.argument.clone().unwrap_or_default();
    match Source::named(&argument)? {
        Some(source) => from_statement(&source, flags.template())?,
        None => in_folder(&argument, flags)?,
    }
    Ok(Exit::Passed)
}

fn from_statement(source: &Source, template: Option<&Template>) -> Result<()> {
    let here = Path::new("");
    ensure!(
        fs::symlink_metadata(FILE_NAME).is_err(),
        "{FILE_NAME} exists already; delete it to draft a new one, or run this in another folder"
    );
    let draft = Draft::of_statement(&source.read()?, samples::read(here)?);
    let draft = draft.map_err(|error| anyhow!("{source} {error}"))?;
    write_draft(here, &draft, template)
}

fn in_folder(folder: &Path, flags: &Flags) -> Result<()> {
    let file = folder.join(FILE_NAME);
    match (file.exists(), flags.template()) {
        (true, Some(template)) => add_template(folder, template),
        (true, None) => bail!(
            "{} exists already; edit it, or name another folder",
            text::name(&file)
        ),
        (false, template) => match samples::read(folder)? {
            // The samples of an interactive problem are dialogues, which show no format.
            found if found.is_empty() || flags.interactive => write_example(folder, template),
            found => write_draft(folder, &Draft::of_samples(found), template),
        },
    }
}

fn write_draft(folder: &Path, draft: &Draft, template: Option<&Template>) -> Result<()> {
    samples::write(folder, &draft.samples)?;
    if let Some((name, content)) = template.map(|template| template.source) {
        new_file::write(&folder.join(name), content)?;
    }
    let keys = Vec::from_iter(template.map(Template::line));
    new_file::write(&folder.join(FILE_NAME), &draft.toml(&keys))?;
    console::show(&summary::of(folder, draft, template))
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
