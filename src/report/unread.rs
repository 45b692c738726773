//! The sentences of the statement that are shown with a counterexample, because it may break them.

use crate::model::{Finding, text};

pub const TITLE: &str =
    "This input may break these sentences of the statement, which stress.toml lists as unread:";

/// A sentence is cut after this many characters.
pub const WIDTH: usize = 600;
const MAX_SENTENCES: usize = 20;

/// Each sentence as one line that is safe to show.
pub fn sentences(finding: &Finding) -> Vec<String> {
    let line = |sentence: &String| text::quote(sentence.as_bytes(), WIDTH);
    let mut lines: Vec<String> = finding
        .unread
        .iter()
        .take(MAX_SENTENCES)
        .map(line)
        .collect();
    if let more @ 1.. = finding.unread.len() - lines.len() {
        lines.push(format!("… and {more} more"));
    }
    lines
}
