//! Looks for answers outside the folder of their inputs: in the other folders that the user named,
//! and in a folder such as `answers` beside a named one.

use std::collections::{BTreeSet, HashMap};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::{files_below, pairing};

/// The answer of each input.
pub fn answers<'a>(
    named: &[PathBuf],
    inputs: impl Iterator<Item = &'a Path>,
) -> Vec<Option<PathBuf>> {
    let inputs: Vec<PathBuf> = inputs.map(place).collect();
    let files = folders(named)
        .into_iter()
        .flat_map(|folder| files_below(&folder).unwrap_or_default());
    let files: BTreeSet<PathBuf> = files.chain(inputs.clone()).collect();
    let files = Vec::from_iter(files);
    let name = |file: &PathBuf| file.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let (pairs, _) = pairing::pair(&files.iter().map(name).collect::<Vec<_>>());
    let answers: HashMap<&PathBuf, &PathBuf> = pairs
        .iter()
        .filter_map(|pair| Some((&files[pair.input], &files[pair.answer?])))
        .collect();
    let named: Vec<PathBuf> = named
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    let answer_of = |input: &PathBuf| {
        let answer = *answers.get(input)?;
        let is_named = named.iter().any(|folder| answer.starts_with(folder));
        (is_named || !has_rival(input, answer)).then(|| answer.clone())
    };
    inputs.iter().map(answer_of).collect()
}

/// Whether a third folder has an input of the same name, to which the answer may belong instead.
fn has_rival(input: &Path, answer: &Path) -> bool {
    let is_below_parent = |folder: &&Path| {
        folder
            .parent()
            .is_some_and(|parent| answer.starts_with(parent))
    };
    let Some(home) = input.ancestors().find(is_below_parent) else {
        return false;
    };
    let rest = input.strip_prefix(home).unwrap_or(input);
    let beside = home
        .with_file_name(".")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let mut others = beside
        .map(|entry| entry.path())
        .filter(|other| other != home && !answer.starts_with(other));
    others.any(|other| other.join(rest).is_file())
}

/// A file's absolute path. A link counts where it is, not where it leads.
pub fn place(file: &Path) -> PathBuf {
    let folder = file.with_file_name(".").canonicalize().unwrap_or_default();
    folder.join(file.file_name().unwrap_or_default())
}

fn folders(named: &[PathBuf]) -> BTreeSet<PathBuf> {
    let (mut folders, files): (BTreeSet<PathBuf>, BTreeSet<PathBuf>) = named
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .partition(|path| path.is_dir());
    let homes = files
        .iter()
        .filter_map(|file| file.parent().map(Path::to_owned));
    for home in homes.chain(folders.clone()).collect::<BTreeSet<_>>() {
        let name = home.file_name().unwrap_or_default().to_string_lossy();
        let beside = home.parent().and_then(|parent| parent.read_dir().ok());
        let beside = beside.into_iter().flatten().flatten();
        let beside = beside
            .filter(|entry| pairing::holds_answers(&entry.file_name().to_string_lossy(), &name));
        folders.extend(
            beside
                .map(|entry| entry.path())
                .filter(|path| path.is_dir()),
        );
    }
    folders
}
