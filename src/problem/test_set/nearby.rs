//! Looks for answers outside the folder of their inputs: in the other folders that the user named,
//! and in a sibling folder with a name such as `answers`.

use std::collections::{BTreeSet, HashMap};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::files::files_below;
use super::pairing;
use crate::toolchain::paths;

/// The answer of each input.
pub fn answers<'a>(
    named: &[PathBuf],
    inputs: impl Iterator<Item = &'a Path>,
) -> Vec<Option<PathBuf>> {
    let inputs: Vec<PathBuf> = inputs.map(location).collect();
    let named: Vec<PathBuf> = named.iter().flat_map(|path| path.canonicalize()).collect();
    let files = folders(&named)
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
    let answer_of = |input: &PathBuf| {
        let answer = *answers.get(input)?;
        let is_named = named.iter().any(|folder| answer.starts_with(folder));
        (is_named || !is_ambiguous(input, answer)).then(|| answer.clone())
    };
    inputs.iter().map(answer_of).collect()
}

/// Whether a third folder has an input with the same name. The answer could belong to that input.
fn is_ambiguous(input: &Path, answer: &Path) -> bool {
    let is_below_parent = |folder: &&Path| {
        folder
            .parent()
            .is_some_and(|parent| answer.starts_with(parent))
    };
    let Some(input_folder) = input.ancestors().find(is_below_parent) else {
        return false;
    };
    let relative = input.strip_prefix(input_folder).unwrap_or(input);
    let siblings = paths::entries(&input_folder.with_file_name("."));
    let mut others = siblings.filter(|other| other != input_folder && !answer.starts_with(other));
    others.any(|other| other.join(relative).is_file())
}

/// A file's absolute path. If the file is a link, this is the path of the link, not of its target.
pub fn location(file: &Path) -> PathBuf {
    let folder = file.with_file_name(".").canonicalize().unwrap_or_default();
    folder.join(file.file_name().unwrap_or_default())
}

fn folders(named: &[PathBuf]) -> BTreeSet<PathBuf> {
    let (mut folders, files): (BTreeSet<PathBuf>, BTreeSet<PathBuf>) =
        named.iter().cloned().partition(|path| path.is_dir());
    let input_folders = files
        .iter()
        .filter_map(|file| file.parent().map(Path::to_owned));
    for input_folder in input_folders
        .chain(folders.clone())
        .collect::<BTreeSet<_>>()
    {
        let name = paths::file_name(&input_folder);
        for sibling in input_folder.parent().into_iter().flat_map(paths::entries) {
            if pairing::holds_answers(&paths::file_name(&sibling), &name) && sibling.is_dir() {
                folders.insert(sibling);
            }
        }
    }
    folders
}
