//! Makes text from users and their programs short, and safe to put in a report.

use crate::model::text;

/// Returns one line of about `width` characters, all of them visible and legal in XML.
pub fn one_line(text: impl AsRef<[u8]>, width: usize) -> String {
    let line = text::quote(text.as_ref(), width).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    // Escaping has made the line longer, so cut it again.
    text::quote(line.as_bytes(), width)
}

/// Like [`one_line`], but keeps the end of a long name, because that is where paths differ.
pub fn short_name(name: &str, width: usize) -> String {
    let name = one_line(name, 4096);
    match name.chars().count().saturating_sub(width) {
        0 => name,
        extra => "…".chars().chain(name.chars().skip(extra + 1)).collect(),
    }
}
