//! Hints for compile errors that have a common cause.

use crate::model::text::contains_any;

/// Phrases in a compiler's message, and the hint that any one of them gives.
const HINTS: &[(&[&str], &str)] = &[
    (
        &[
            "Missing parentheses in call to",
            "multiple exception types must be parenthesized",
        ],
        "this looks like Python 2; convert it to Python 3, or run it as -s 'python2 FILE'",
    ),
    (
        &[
            "unresolved import",
            "undeclared crate",
            "unlinked crate",
            "can't find crate",
        ],
        "a program that uses a crate must be a binary of a Cargo project, such as src/bin/a.rs, \
         and cannot be built under --sandbox",
    ),
    (
        &["unresolved reference: readln"],
        "readln needs Kotlin 1.6 or later; install a newer kotlinc",
    ),
    (
        &["scanf_s", "strcpy_s", "__int64"],
        "this is Microsoft's own C; use the standard names, such as scanf and long long",
    ),
    (
        &["must return ‘int’", "must return 'int'"],
        "write `int main`, not `void main`",
    ),
    (
        &["undefined reference to `main'"],
        "it has no `main`; if a grader calls it, add --compile-flags grader.cpp",
    ),
];
const WINDOWS_HEADERS: [&str; 6] = [
    "conio.h",
    "windows.h",
    "intrin.h",
    "io.h",
    "stdafx.h",
    "pch.h",
];

/// Appends a line `hint: …` to a compiler's message, if a hint applies.
pub fn add_hint(mut message: Vec<u8>) -> Vec<u8> {
    let text = String::from_utf8_lossy(&message);
    let known = HINTS.iter().find(|(signs, _)| contains_any(&text, signs));
    let known = known.map(|(_, hint)| (*hint).to_owned());
    let header = text.lines().find_map(missing_header);
    let hint = header.map(missing_header_hint).or(known);
    if let Some(hint) = hint {
        message.truncate(message.trim_ascii_end().len());
        message.extend(format!("\nhint: {hint}\n").bytes());
    }
    message
}

/// The header that a line from GCC or clang reports as missing.
fn missing_header(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("fatal error: ")?;
    let name =
        (rest.strip_suffix(": No such file or directory")).or(rest.strip_suffix(" file not found"));
    Some(name?.trim_matches('\''))
}

fn missing_header_hint(header: &str) -> String {
    let location = "beside the source, or add --compile-flags -I/where/it/is";
    match header.split_once('/') {
        _ if WINDOWS_HEADERS.contains(&header.to_lowercase().as_str()) => {
            format!("{header} exists only on Windows; remove that line")
        }
        Some((folder, _)) if !["", ".", ".."].contains(&folder) => {
            format!("put the folder {folder} {location}")
        }
        None if !header.contains('.') => {
            format!(
                "if <{header}> is a standard header, it needs a newer compiler; if not, put it {location}"
            )
        }
        _ => format!("put {header} {location}"),
    }
}
