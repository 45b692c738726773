//! The likely cause of a compile error, where a known habit explains it.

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

/// A compiler's words, with a last line `hint: …` if there is one.
pub fn explained(mut words: Vec<u8>) -> Vec<u8> {
    let text = String::from_utf8_lossy(&words);
    let is_said = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    let known = HINTS.iter().find(|(signs, _)| is_said(signs));
    let hint = (text.lines().find_map(missing_header).map(where_to_put))
        .or(known.map(|(_, hint)| (*hint).to_owned()));
    if let Some(hint) = hint {
        words.truncate(words.trim_ascii_end().len());
        words.extend(format!("\nhint: {hint}\n").bytes());
    }
    words
}

/// In GCC's words or in clang's.
fn missing_header(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("fatal error: ")?;
    let name =
        (rest.strip_suffix(": No such file or directory")).or(rest.strip_suffix(" file not found"));
    Some(name?.trim_matches('\''))
}

fn where_to_put(header: &str) -> String {
    let elsewhere = "beside the source, or add --compile-flags -I/where/it/is";
    match header.split_once('/') {
        _ if WINDOWS_HEADERS.contains(&header.to_lowercase().as_str()) => {
            format!("{header} exists only on Windows; remove that line")
        }
        Some((folder, _)) if !["", ".", ".."].contains(&folder) => {
            format!("put the folder {folder} {elsewhere}")
        }
        None if !header.contains('.') => {
            format!(
                "if <{header}> is a standard header, it needs a newer compiler; if not, put it {elsewhere}"
            )
        }
        _ => format!("put {header} {elsewhere}"),
    }
}
