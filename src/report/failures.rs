//! The names and the files in a run's `failures/`.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::folder::{MISMATCHES, RECORD};
use super::rows;
use crate::model::{CaseFiles, Content, ProgramInfo, text};

pub(super) const FAILURES: &str = "failures";
pub(super) const EXTENSIONS: [&str; 6] =
    ["in", "ans", "out", "err", "picture.txt", "transcript.txt"];
pub const NO_PICTURE: &str = "This input has no picture.\n";

/// What was saved under these names, which a stored run's own text may give.
pub fn case_files(folder: &Path, files: &str) -> CaseFiles {
    let path = |extension: &str| saved(folder, files, extension);
    let bytes = |extension: &str| {
        path(extension)
            .and_then(|path| fs::read(path).ok())
            .unwrap_or_default()
    };
    CaseFiles {
        input: path("in").map(Content::file),
        answer: path("ans").map(Content::file),
        output: path("out").map(Content::file),
        stderr: bytes("err"),
        transcript: bytes("transcript.txt"),
    }
}

pub fn picture(folder: &Path, files: &str) -> Option<String> {
    fs::read_to_string(saved(folder, files, "picture.txt")?)
        .ok()
        .filter(|picture| picture != NO_PICTURE)
}

fn saved(folder: &Path, files: &str, extension: &str) -> Option<std::path::PathBuf> {
    let name = files
        .strip_prefix(FAILURES)?
        .strip_prefix('/')
        .filter(|name| !name.contains(['/', '\\']))?;
    Some(folder.join(format!("{FAILURES}/{name}.{extension}"))).filter(|path| path.is_file())
}

/// For each failed row of a run, where its files are and what its `reference` column says.
pub(super) fn failed_rows(folder: &Path) -> impl Iterator<Item = (String, String)> {
    let record = read_json(&folder.join(RECORD)).unwrap_or_default();
    let solutions: Vec<ProgramInfo> =
        serde_json::from_value(record["settings"]["solutions"].clone()).unwrap_or_default();
    let rows = csv::Reader::from_path(folder.join(MISMATCHES))
        .into_iter()
        .flat_map(csv::Reader::into_records);
    rows.flatten().filter_map(move |row| {
        let cell = |column: usize| rows::from_text(row.get(column).unwrap_or_default());
        let solution = solutions.iter().find(|solution| solution.name == cell(7))?;
        Some((failure_files(&solution.stem, cell(0)), cell(12).to_owned()))
    })
}

/// Removes the files of the failures that the folder's own rows name, but for the spared ones.
pub(super) fn remove_failures(folder: &Path, spared: &HashSet<String>) {
    let entries = fs::read_dir(folder.join(FAILURES))
        .into_iter()
        .flatten()
        .flatten();
    let present: HashSet<String> = entries
        .map(|entry| format!("{FAILURES}/{}", entry.file_name().display()))
        .collect();
    for (files, _) in failed_rows(folder) {
        let names = EXTENSIONS.iter().flat_map(|extension| {
            [
                format!("{files}.{extension}"),
                format!("{files}.min.{extension}"),
            ]
        });
        names
            .filter(|name| present.contains(name) && !spared.contains(&files))
            .for_each(|name| drop(fs::remove_file(folder.join(name))));
    }
    let _ = fs::remove_dir(folder.join(FAILURES));
}

/// No stem begins another, or a file of the user's, so no two files can get the same name.
pub(super) fn name_stems(solutions: &mut [ProgramInfo], failures: &Path) {
    let entries = fs::read_dir(failures).into_iter().flatten().flatten();
    let mut taken: Vec<String> = entries
        .map(|entry| entry.file_name().to_string_lossy().to_lowercase())
        .collect();
    for solution in solutions {
        let stem = Path::new(&solution.name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let stem: String = file_safe(&stem)
            .replace('-', "_")
            .chars()
            .take(30)
            .collect();
        let is_free = |stem: &String| {
            let stem = stem.to_lowercase();
            !taken
                .iter()
                .any(|name| name.split(['-', '.']).next() == Some(&stem))
        };
        solution.stem = text::variants(&stem, '_').find(is_free).unwrap_or_default();
        taken.push(solution.stem.to_lowercase());
    }
}

pub fn failure_files(stem: &str, case: &str) -> String {
    let safe = file_safe(case);
    match case {
        "" => format!("{FAILURES}/{stem}"),
        _ if safe == case && safe.len() <= 100 => format!("{FAILURES}/{stem}-{case}"),
        _ => {
            // Different names must not become the same file.
            let hash = case.bytes().fold(0x811C_9DC5_u32, |hash, byte| {
                (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
            });
            let end: String = safe
                .chars()
                .skip(safe.chars().count().saturating_sub(25))
                .collect();
            format!("{FAILURES}/{stem}-{end}-{hash:08x}")
        }
    }
}

pub(super) fn file_safe(name: &str) -> String {
    name.replace(
        |character: char| !character.is_alphanumeric() && character != '-',
        "_",
    )
}

pub(super) fn read_json(path: &Path) -> Option<serde_json::Value> {
    serde_json::from_reader(io::BufReader::new(File::open(path).ok()?)).ok()
}
