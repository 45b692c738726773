//! Finds a statement's samples where `stress init` and other tools leave them.
//!
//! Only the exact names of those tools count, since a folder such as `test` may hold anything.

use std::io;
use std::path::{Path, PathBuf};

use super::definition::Problem;
use super::file::FILE_NAME;
use super::test_set::cph;
use crate::toolchain::paths;

/// Samples in numbered files.
struct Layout {
    folder: &'static str,
    /// What comes before and after the number in an input's name.
    input: [&'static str; 2],
    /// The same for an answer that must exist. People also save their own inputs as `in1.txt`.
    required_answer: Option<[&'static str; 2]>,
}

const LAYOUTS: [Layout; 3] = [
    // stress init
    Layout {
        folder: "samples",
        input: ["", ".in"],
        required_answer: None,
    },
    // oj download
    Layout {
        folder: "test",
        input: ["sample-", ".in"],
        required_answer: None,
    },
    // cf parse
    Layout {
        folder: "",
        input: ["in", ".txt"],
        required_answer: Some(["ans", ".txt"]),
    },
];

/// The files of the samples for these solutions. Empty if there are none.
pub fn find_samples(problem: &Problem, solutions: &[PathBuf]) -> Vec<PathBuf> {
    // A built-in problem has no folder. The samples of an interactive problem are dialogues.
    if problem.solvers.is_some() || problem.options.interactor.is_some() {
        return Vec::new();
    }
    // cph's file is surely for this problem, while a folder may be shared with others.
    if let Some(file) = solutions.iter().find_map(|source| cph_file(source)) {
        return vec![file];
    }
    let folders = match (&problem.file, solutions.first()) {
        (Some(file), _) if file.ends_with(FILE_NAME) => vec![file.with_file_name("")],
        // Beside `b.toml`, there are probably other problems too.
        (Some(_), _) => Vec::new(),
        (None, Some(source)) => vec![source.with_file_name(""), PathBuf::new()],
        (None, None) => vec![PathBuf::new()],
    };
    let mut found = folders.iter().map(|folder| samples_in(folder));
    found.find(|inputs| !inputs.is_empty()).unwrap_or_default()
}

/// The inputs of the first layout that a folder has.
pub fn samples_in(folder: &Path) -> Vec<PathBuf> {
    let mut found = LAYOUTS.iter().map(|layout| layout.inputs(folder));
    found.find(|inputs| !inputs.is_empty()).unwrap_or_default()
}

/// The inputs that cph keeps in a folder, if they are those of only one problem.
pub fn cph_inputs(folder: &Path) -> io::Result<Vec<String>> {
    let mut files = paths::entries(&folder.join(".cph"))
        .filter(|file| paths::extension(file) == cph::EXTENSION);
    let tests = match (files.next(), files.next()) {
        (Some(file), None) => cph::tests(&file)?,
        _ => Vec::new(),
    };
    Ok(tests.into_iter().map(|(_, input, _)| input).collect())
}

impl Layout {
    /// In the order of their numbers.
    fn inputs(&self, root: &Path) -> Vec<PathBuf> {
        let (folder, [before, after]) = (root.join(self.folder), self.input);
        let numbered = |entry: PathBuf| {
            let name = paths::file_name(&entry);
            let digits = name.strip_prefix(before)?.strip_suffix(after)?;
            let answer = |[before, after]: [&str; 2]| folder.join([before, digits, after].concat());
            let is_sample =
                entry.is_file() && self.required_answer.is_none_or(|it| answer(it).is_file());
            is_sample.then_some((digits.parse::<u32>().ok()?, folder.join(&*name)))
        };
        let mut inputs: Vec<_> = paths::entries(&folder.join("."))
            .filter_map(numbered)
            .collect();
        inputs.sort();
        inputs.into_iter().map(|(_, path)| path).collect()
    }
}

/// `.cph/.NAME_HASH.prob` beside the source; newer versions of cph leave out the dot before NAME.
///
/// HASH is the MD5 of the source's full path, so a folder that was moved may have several files for
/// one name. The newest is the one in use.
fn cph_file(source: &Path) -> Option<PathBuf> {
    let source_name = paths::file_name(source);
    let is_for_source = |file: &PathBuf| {
        let name = paths::file_name(file);
        let parts = name
            .strip_suffix(".prob")
            .and_then(|it| it.rsplit_once('_'));
        parts.is_some_and(|(name, hash)| {
            name.strip_prefix('.').unwrap_or(name) == source_name
                && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
        })
    };
    let files = paths::entries(&source.with_file_name(".cph")).filter(is_for_source);
    files.max_by_key(|file| file.metadata().and_then(|file| file.modified()).ok())
}
