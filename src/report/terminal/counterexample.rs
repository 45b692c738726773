//! One failure in full: its input, the expected and the actual output, and how to run it again.

use std::path::Path;

use super::columns::side_by_side;
use super::style::{bold, coloured, coloured_verdict, dim};
use super::table::Table;
use crate::model::{CaseFiles, Finding, Outcome, Verdict, text};
use crate::report::finding::{file_size, found_on};
use crate::report::severity::Severity;
use crate::report::unread;

const MAX_STDERR_LINES: usize = 30;
const MAX_LINES_AS_FOUND: usize = 8;

pub struct Counterexample {
    pub finding: Finding,
    pub case_files: CaseFiles,
    pub picture: Option<String>,
}

impl Counterexample {
    /// `folder` is the run's folder, if the failure's files were saved in one.
    pub fn lines(&self, folder: Option<&Path>) -> Vec<String> {
        let (finding, files) = (&self.finding, &self.case_files);
        let (verdict, meaning) = (coloured_verdict(finding.verdict), finding.verdict.meaning());
        let mut lines = vec![format!("{verdict} {}: {meaning}", bold(&finding.solution))];
        // The compiler's output is shown below, and already contains the cause and the hint.
        if finding.verdict != Verdict::Ce {
            let (cause, hint) = text::split_hint(&finding.detail);
            lines.extend((!cause.is_empty()).then(|| cause.to_owned()));
            lines.extend(hint.map(|hint| format!("{} {hint}", bold("hint:"))));
        }
        lines.extend(found_on(finding, files.input.as_ref().map(file_size)).map(dim));
        let picture = self.picture.as_deref().unwrap_or_default();
        let blocks = [
            side_by_side(finding.verdict, &finding.detail, files),
            picture.lines().map(str::to_owned).collect(),
            stderr(&files.stderr, finding.verdict),
            self.unread(),
            self.next_steps(folder),
        ];
        for block in blocks.into_iter().filter(|block| !block.is_empty()) {
            lines.push(String::new());
            lines.extend(block);
        }
        for line in lines[1..].iter_mut().filter(|line| !line.is_empty()) {
            line.insert_str(0, "  ");
        }
        lines
    }

    /// The sentences of the statement that the input may break, under a title.
    pub(super) fn unread(&self) -> Vec<String> {
        let sentences = unread::sentences(&self.finding);
        let title = (!sentences.is_empty()).then(|| coloured(Severity::Warning, unread::TITLE));
        let items = sentences.iter().map(|sentence| format!("- {sentence}"));
        title.into_iter().chain(items).collect()
    }

    /// Where the input was saved, and the command that runs it again.
    fn next_steps(&self, folder: Option<&Path>) -> Vec<String> {
        let mut table = Table::default();
        if let (Some(folder), Some(_)) = (folder, &self.case_files.input) {
            let input = folder.join(format!("{}.in", self.finding.files));
            table.row([dim("saved"), text::name(input)]);
        }
        if let Some(replay) = &self.finding.replay {
            table.row([dim("again"), replay.clone()]);
        }
        table.lines()
    }
}

/// A failure in short, to read while it is being shrunk.
pub fn as_found(failure: &Outcome, saved: &Path) -> Vec<String> {
    let mut lines = side_by_side(
        failure.row.verdict,
        &failure.row.detail,
        &failure.case_files,
    );
    if lines.len() > MAX_LINES_AS_FOUND {
        lines.truncate(MAX_LINES_AS_FOUND - 1);
        lines.push(dim("…"));
    }
    lines.push(format!("{}  {}", dim("saved"), text::name(saved)));
    lines.iter().map(|line| format!("  {line}")).collect()
}

/// A program's or a compiler's stderr. If it is long, its middle is left out, because the cause
/// may be at either end.
fn stderr(bytes: &[u8], verdict: Verdict) -> Vec<String> {
    let mut lines = text::lines(bytes.trim_ascii_end(), 200);
    if lines.len() > MAX_STDERR_LINES {
        let middle = MAX_STDERR_LINES * 2 / 3..lines.len() - MAX_STDERR_LINES / 3;
        lines.splice(middle, [dim("…")]);
    }
    if !lines.is_empty() && verdict != Verdict::Ce {
        lines.insert(0, dim("stderr"));
    }
    lines
}
