//! Names, finds and removes the files in a run's `failures/`.
//!
//! The files of one failure differ only in their extension: `failures/sol-7.in`,
//! `failures/sol-7.ans` and so on. A variable named `files` holds the shared part,
//! `failures/sol-7`. Here `sol` is the solution's prefix, and `7` is the case.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::csv_file::unescape_formula;
use super::files::{FAILURES, MISMATCHES, RECORD, file_safe, raw_record};
use crate::model::{CaseFiles, Content, Finding, ProgramInfo, TriedFirst, text};

pub const EXTENSIONS: [&str; 6] = ["in", "ans", "out", "err", "picture.txt", "transcript.txt"];
/// The content of the picture file when the problem cannot draw the input.
pub const NO_PICTURE: &str = "This input has no picture.\n";

/// Reads a saved failure back. Files that are missing are left empty.
pub fn case_files(folder: &Path, files: &str) -> CaseFiles {
    let path = |extension| saved_file(folder, files, extension);
    let bytes = |extension| fs::read(path(extension)?).ok();
    CaseFiles {
        input: path("in").map(Content::file),
        answer: path("ans").map(Content::file),
        output: path("out").map(Content::file),
        stderr: bytes("err").unwrap_or_default(),
        transcript: bytes("transcript.txt").unwrap_or_default(),
    }
}

pub fn picture(folder: &Path, files: &str) -> Option<String> {
    let picture = fs::read_to_string(saved_file(folder, files, "picture.txt")?).ok()?;
    (picture != NO_PICTURE).then_some(picture)
}

/// `files` may come from someone else's `run.json`, so a path outside `failures/` is refused.
fn saved_file(folder: &Path, files: &str, extension: &str) -> Option<PathBuf> {
    let name = files.strip_prefix(FAILURES)?.strip_prefix('/')?;
    let path = folder.join(format!("{files}.{extension}"));
    (!name.contains(['/', '\\']) && path.is_file()).then_some(path)
}

/// Whether this is a file in a run's `failures/`.
pub fn is_saved_failure(file: &Path) -> bool {
    let file = std::path::absolute(file).unwrap_or_default();
    let folder = file.with_file_name("");
    folder.ends_with(FAILURES) && folder.with_file_name(RECORD).is_file()
}

/// For each failed row of a run, and each failed sample that has no row: the path of its files,
/// and its `reference` column.
pub fn failed_rows(folder: &Path) -> impl Iterator<Item = (String, String)> {
    let record = raw_record(folder);
    let solutions = record["settings"]["solutions"].clone();
    let solutions: Vec<ProgramInfo> = serde_json::from_value(solutions).unwrap_or_default();
    let reader = csv::Reader::from_path(folder.join(MISMATCHES));
    let rows = reader.into_iter().flat_map(csv::Reader::into_records);
    let rows = rows.flatten().map(|row| {
        [0, 7, 12].map(|column| unescape_formula(row.get(column).unwrap_or_default()).to_owned())
    });
    let findings = Vec::<Finding>::deserialize(&record["findings"]).unwrap_or_default();
    let samples = (findings.into_iter())
        .filter(|finding| finding.tried_first().is_some_and(TriedFirst::is_given))
        .map(|finding| [finding.case, finding.solution, String::new()]);
    rows.chain(samples)
        .filter_map(move |[case, solution, reference]| {
            let solution = solutions.iter().find(|info| info.name == solution)?;
            Some((failure_files(&solution.stem, &case), reference))
        })
}

/// The names of all the files in a run's `failures/`, including any that the user put there.
fn file_names(folder: &Path) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(folder.join(FAILURES)).into_iter().flatten();
    (entries.flatten()).map(|entry| entry.file_name().display().to_string())
}

/// Removes the files of every failure in the folder's `mismatches.csv`, except those in `keep`.
pub fn remove_failures(folder: &Path, keep: &HashSet<String>) {
    // Most failed rows have no files. One listing is cheaper than trying to remove each name.
    let present = file_names(folder).map(|name| format!("{FAILURES}/{name}"));
    let present: HashSet<String> = present.collect();
    for (files, _) in failed_rows(folder).filter(|(files, _)| !keep.contains(files)) {
        for extension in EXTENSIONS {
            let names = ["", ".min"].map(|shrunk| format!("{files}{shrunk}.{extension}"));
            for name in names.iter().filter(|name| present.contains(*name)) {
                let _ = fs::remove_file(folder.join(name));
            }
        }
    }
    let _ = fs::remove_dir(folder.join(FAILURES));
}

/// Gives each solution a prefix (`stem`) that no other solution and no existing file uses, so
/// that no file is overwritten. Letter case is ignored, as some file systems ignore it.
pub fn assign_prefixes(solutions: &mut [ProgramInfo], folder: &Path) {
    let prefix_of = |file: String| Some(file.split(['-', '.']).next()?.to_lowercase());
    let mut taken: HashSet<String> = file_names(folder).filter_map(prefix_of).collect();
    for solution in solutions {
        let name = Path::new(&solution.name).file_stem().unwrap_or_default();
        let name = file_safe(&name.to_string_lossy()).replace('-', "_");
        let name: String = name.chars().take(30).collect();
        solution.stem = text::take_free(&name, '_', &mut taken);
    }
}

/// The path of a failure's files, without the extension. A build failure has an empty `case`.
pub fn failure_files(prefix: &str, case: &str) -> String {
    let safe = file_safe(case);
    match case {
        "" => format!("{FAILURES}/{prefix}"),
        _ if safe == case && safe.len() <= 100 => format!("{FAILURES}/{prefix}-{case}"),
        _ => {
            // Two cases may now have the same safe name. A hash (FNV-1a) keeps them apart.
            let hash = case.bytes().fold(0x811C_9DC5_u32, |hash, byte| {
                (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
            });
            let skipped = safe.chars().count().saturating_sub(25);
            let end: String = safe.chars().skip(skipped).collect();
            format!("{FAILURES}/{prefix}-{end}-{hash:08x}")
        }
    }
}
