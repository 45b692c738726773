//! What `stress init` says about a draft, and what to do next.

use std::path::Path;

use anstyle::{AnsiColor, Style};

use super::templates::Template;
use crate::model::text;
use crate::problem::FILE_NAME;
use crate::statement::{Draft, Need};

const BOLD: Style = Style::new().bold();
const NOTICE: Style = AnsiColor::Yellow.on_default().bold();
/// The file has all the sentences, and has them whole.
const MAX_SENTENCES: usize = 12;
const SENTENCE_WIDTH: usize = 300;

pub fn of(folder: &Path, draft: &Draft, template: Option<&Template>) -> String {
    let file = text::name(folder.join(FILE_NAME));
    let parts = [
        description(draft),
        unread(draft, &file),
        draft
            .flat_note()
            .map(|note| format!("{NOTICE}Note:{NOTICE:#} {note}\n")),
        need(draft, template),
        Some(next_step(folder, draft, template)),
    ];
    parts
        .iter()
        .flatten()
        .flat_map(|part| ["\n", part])
        .collect()
}

fn section(style: Style, title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines
        .into_iter()
        .map(|line| format!("  {line}\n"))
        .collect();
    format!("{style}{title}{style:#}\n{lines}")
}

fn description(draft: &Draft) -> Option<String> {
    let code = draft.input.iter().map(|line| text::name(&line.code));
    let settings = draft
        .settings
        .iter()
        .map(|it| format!("{} = {}", it.key, it.value));
    let parts = [
        (!draft.input.is_empty()).then(|| section(BOLD, "The input:", code)),
        (!draft.settings.is_empty()).then(|| section(BOLD, "The judge:", settings)),
    ];
    parts
        .into_iter()
        .flatten()
        .reduce(|input, judge| input + "\n" + &judge)
}

fn unread(draft: &Draft, file: &str) -> Option<String> {
    let sentences = draft.to_check();
    let shown = sentences.iter().take(MAX_SENTENCES);
    let mut lines: Vec<_> = shown
        .map(|sentence| format!("- {}", quoted(sentence)))
        .collect();
    if sentences.len() > MAX_SENTENCES {
        lines.push(format!(
            "and {} more in {file}",
            sentences.len() - MAX_SENTENCES
        ));
    }
    let title = match draft.input.is_empty() {
        true => "What the statement says about the input:",
        false => "Check these yourself, as a counterexample may break them:",
    };
    (!lines.is_empty()).then(|| section(NOTICE, title, lines))
}

fn quoted(sentence: &str) -> String {
    text::quote(sentence.as_bytes(), SENTENCE_WIDTH)
}

fn need(draft: &Draft, template: Option<&Template>) -> Option<String> {
    let need = draft.need.as_ref()?;
    let mut said = section(NOTICE, need.title(), [quoted(need.sentence())]);
    if template.is_none_or(|template| template.key != need.key()) {
        said += need.offer();
        said += "\n";
    }
    Some(said)
}

fn next_step(folder: &Path, draft: &Draft, template: Option<&Template>) -> String {
    let file = text::name(folder.join(FILE_NAME));
    let is_interactive = matches!(draft.need, Some(Need::Interactor(_)));
    let mut steps = Vec::new();
    if draft.input.is_empty() {
        steps.push(match is_interactive {
            true => format!("Describe what the interactor knows under `input` in {file}."),
            false => format!("No format was found. Describe the input under `input` in {file}."),
        });
    }
    if let Some((name, _)) = template.map(|template| template.source) {
        let name = text::name(folder.join(name));
        steps.push(format!(
            "Edit {name}, which is written for an example problem."
        ));
    }
    let mut command = vec!["stress".to_owned(), "sol.cpp".to_owned()];
    if !is_interactive && template.is_none_or(|template| template.key != "interactor") {
        command.push("brute.py".to_owned());
    }
    if !folder.as_os_str().is_empty() {
        command.extend(["-p".to_owned(), text::name(folder)]);
    }
    let command = text::command_line(command);
    steps.push(format!(
        "Run `{command}`, with the names of your own programs."
    ));
    section(BOLD, "Next:", steps)
}
