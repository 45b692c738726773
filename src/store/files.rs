//! The names of the files in a run's folder, and helpers to read and write them.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::model::{Verdict, text};

pub const RECORD: &str = "run.json";
pub const RESULTS: &str = "results.csv";
/// A copy of the rows that failed.
pub const MISMATCHES: &str = "mismatches.csv";
/// Written only by a merge.
pub const SHARDS: &str = "shards.csv";
/// Written only by a hunt.
pub const SLOWEST: &str = "slowest.in";
/// The folder with the input, answer and output of each saved failure.
pub const FAILURES: &str = "failures";

/// Written only if the tests give points.
pub const SCORES: &str = "scores.csv";
/// Written only for a class. It has a folder for each person, with this text and some failures.
pub const FEEDBACK: &str = "feedback";
pub const FEEDBACK_TEXT: &str = "feedback.txt";
pub const HTML_REPORT: &str = "report.html";
pub const MARKDOWN_REPORT: &str = "summary.md";
pub const JUNIT_REPORT: &str = "junit.xml";
/// These are removed when the rows that they describe are replaced.
pub const REPORTS: [&str; 3] = [HTML_REPORT, MARKDOWN_REPORT, JUNIT_REPORT];

/// A folder's `run.json` as plain JSON, so that a record of any format version can be inspected.
/// It is `null` if the file is missing or is not JSON.
pub fn raw_record(folder: &Path) -> serde_json::Value {
    let reader = fs::File::open(folder.join(RECORD)).map(io::BufReader::new);
    let json = reader.map(serde_json::from_reader);
    json.ok().and_then(Result::ok).unwrap_or_default()
}

/// Replaces a file atomically: a reader sees the old content or the new, never a part.
pub fn replace_file(path: &Path, content: &str) -> io::Result<()> {
    let draft = draft_of(path);
    let written = fs::write(&draft, content).and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// The temporary file that is written first, and then renamed to `path`.
pub fn draft_of(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    path.with_file_name(format!(".{}.new", name.display()))
}

/// Removes those of the files that exist.
pub fn remove_files(folder: &Path, names: &[&str]) {
    for name in names {
        let _ = fs::remove_file(folder.join(name));
    }
}

/// Removes what a run wrote for each person, and the folders that are then empty.
pub fn remove_feedback(folder: &Path) {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let is_verdict = |stem: &str| serde_json::from_value::<Verdict>(stem.into()).is_ok();
    for person in entries(&folder.join(FEEDBACK)).map(|entry| entry.path()) {
        for file in entries(&person) {
            let name = file.file_name().display().to_string();
            if name == FEEDBACK_TEXT || name.split('.').next().is_some_and(is_verdict) {
                let _ = fs::remove_file(file.path());
            }
        }
        let _ = fs::remove_dir(person);
    }
    let _ = fs::remove_dir(folder.join(FEEDBACK));
}

/// Replaces everything except letters, digits and `-` with `_`.
pub fn file_safe(name: &str) -> String {
    name.replace(
        |letter: char| !letter.is_alphanumeric() && letter != '-',
        "_",
    )
}

/// The error for a user's file that would be overwritten. `flag` is the flag that named the folder.
pub fn foreign_file(folder: &Path, file: &str, flag: &str) -> io::Error {
    io::Error::other(format!(
        "{} holds a {file} that stress did not write; move it, or choose another {flag}",
        text::name(folder)
    ))
}

pub fn cannot_write(path: &Path, cause: io::Error) -> io::Error {
    let remedy = match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space, or choose"
        }
        _ => "choose",
    };
    io::Error::other(format!(
        "cannot write {}: {cause}; {remedy} another folder with --out",
        text::name(path)
    ))
}
