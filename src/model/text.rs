//! Turns bytes from users and their programs into text that is safe to show.

use std::collections::HashSet;
use std::ffi::OsStr;

pub const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// In a row's `detail`, what follows this is the likely cause and its remedy.
pub const HINT: &str = "; hint: ";

const EXCERPT_WIDTH: usize = 60;

/// `bytes` as one line of at most `width` characters and an ellipsis, with controls escaped.
pub fn quote(bytes: &[u8], width: usize) -> String {
    let head = &bytes[..bytes.len().min(4 * width + 4)];
    let text = String::from_utf8_lossy(head);
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == width {
            shown.push('…');
            break;
        }
        push_visible(&mut shown, character);
    }
    shown
}

fn push_visible(shown: &mut String, character: char) {
    let invisible = matches!(
        character,
        '\u{a0}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    );
    if character.is_control() || invisible {
        shown.extend(character.escape_default());
    } else {
        shown.push(character);
    }
}

/// The words of an output on one line, as in `YES 5998`.
pub fn excerpt(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    let words = bytes
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    let words: Vec<&[u8]> = words.take(EXCERPT_WIDTH).collect();
    quote(&words.join(&b' '), EXCERPT_WIDTH)
}

/// A name from a command line or a folder, with controls escaped.
pub fn name(name: impl AsRef<OsStr>) -> String {
    quote(name.as_ref().as_encoded_bytes(), 4096)
}

/// The lines of `bytes`, each safe to show and at most `width` characters long.
pub fn lines(bytes: &[u8], width: usize) -> Vec<String> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines
        .map(|line| {
            let pieces: Vec<&[u8]> = line.trim_ascii_end().split(|&byte| byte == b'\t').collect();
            quote(&pieces.join(&b"    "[..]), width)
        })
        .collect()
}

/// Words as a line that a shell splits into the same words again.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = words
        .into_iter()
        .map(|word| super::words::quote(&name(word.as_ref())));
    quoted.collect::<Vec<_>>().join(" ")
}

/// A row's `detail` as the cause and the hint.
pub fn split_hint(detail: &str) -> (&str, Option<&str>) {
    match detail.rsplit_once(HINT) {
        Some((cause, hint)) => (cause, Some(hint)),
        None => (detail, None),
    }
}

pub fn contains_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

/// Names with commas between them. A very long list is cut.
pub fn list(names: &[String]) -> String {
    const SHOWN: usize = 100;
    match names.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// The length of the folder that all names start with, up to and with its last separator.
pub fn shared_folder(names: &[&str]) -> usize {
    let first = names.first().copied().unwrap_or_default();
    let mut ends = first
        .rmatch_indices(std::path::is_separator)
        .map(|(at, _)| at + 1);
    let is_shared = |&end: &usize| names.iter().all(|name| name.starts_with(&first[..end]));
    ends.find(is_shared).unwrap_or(0)
}

/// The text of a value that may be missing.
pub fn or_empty(value: Option<impl ToString>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}

/// `1 case`, `20,000 cases`.
pub fn count(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `name`, `name-2`, `name-3` and so on, to find one that is free.
pub fn variants(name: &str, separator: char) -> impl Iterator<Item = String> {
    let later = (2_u64..).map(move |count| format!("{name}{separator}{count}"));
    [name.to_owned()].into_iter().chain(later)
}

/// The first of the [`variants`] that is not yet `taken`. A file system may ignore case, so this does.
pub fn take_free(name: &str, separator: char, taken: &mut HashSet<String>) -> String {
    let free = variants(name, separator).find(|it| taken.insert(it.to_lowercase()));
    free.unwrap_or_default()
}

/// The candidate that `typed` is most likely a typo of, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let scored = candidates
        .into_iter()
        .map(|name| (strsim::jaro(&typed, &name.to_lowercase()), name));
    let (score, name) = scored.max_by(|left, right| left.0.total_cmp(&right.0))?;
    (score > 0.75).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_cannot_reach_the_terminal() {
        assert_eq!(
            quote("\x1b[31m\0가\u{202e}".as_bytes(), 20),
            r"\u{1b}[31m\u{0}가\u{202e}"
        );
        assert_eq!(lines(b"a\tb\r\n\x07\n", 20), ["a    b", r"\u{7}"]);
    }

    #[test]
    fn an_excerpt_is_one_short_line() {
        assert_eq!(excerpt(b"YES\r\n  5998\n\n"), "YES 5998");
        assert_eq!(
            excerpt(&b"1\n".repeat(1000)).chars().count(),
            EXCERPT_WIDTH + 1
        );
    }

    #[test]
    fn counts_read_as_words() {
        assert_eq!(
            [count(1, "case"), count(1_020_003, "case")],
            ["1 case", "1,020,003 cases"]
        );
    }
}
