//! The submissions of a class, from a folder or a zip as Moodle, Canvas or GitHub Classroom gives it.
//!
//! Each person's sources are copied to a folder of their own, so no program finds another's beside it.

mod files;
mod names;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use self::files::Files;
use self::names::{Names, Owner};
use super::package::is_zip;
use super::recipe::Recipe;
use super::test_set::archive::Archive;
use super::test_set::natural_order;
use crate::exec::{self, Scratch};
use crate::model::text;
use crate::toolchain::{self, Toolchain, paths};

pub struct Submission {
    /// The person's.
    pub name: String,
    /// Or why there is nothing to judge.
    pub program: Result<Recipe, String>,
}

/// By a person's name and id: each entry, with the name that it gets in the person's folder.
type Entries = BTreeMap<(String, String), Vec<(PathBuf, PathBuf)>>;

/// In the order of the names. `main` is the name of the file to start from.
pub fn load(path: &Path, main: Option<&str>, toolchain: &Toolchain) -> Result<Vec<Submission>> {
    let (shown, names, scratch) = (text::name(path), Names::new()?, Scratch::new()?);
    let folder = if path.is_dir() {
        path.to_owned()
    } else if is_zip(path) {
        let folder = scratch.path().join("class");
        Archive::open(path)?.unpack(&folder)?;
        without_wrapper(folder, &names)
    } else {
        bail!(
            "{shown} is neither a folder nor a zip; give --submissions the one with everyone's work"
        );
    };
    let entries = by_person(&folder, &names, main, toolchain);
    ensure!(
        !entries.is_empty(),
        "{shown} holds no submission; it needs a file or a folder for each person"
    );
    let mut submissions = Vec::new();
    for ((name, id), own) in &entries {
        ensure!(!exec::interrupted(), "interrupted");
        let mut files = Files::new(&toolchain.languages);
        let added = own
            .iter()
            .try_for_each(|(path, name)| files.add(path, name, 0));
        let program = match added.and_then(|()| files.into_sources()) {
            Ok(sources) => Ok(Recipe {
                main: main.map(str::to_owned),
                ..Recipe::of(toolchain.store(&sources)?)
            }),
            Err(reason) => Err(format!("{reason:#}")),
        };
        let is_shared = entries
            .keys()
            .any(|other| other.0 == *name && other.1 != *id);
        let name = if is_shared && !id.is_empty() {
            format!("{name} ({id})")
        } else {
            name.clone()
        };
        submissions.push(Submission {
            name: text::name(name),
            program,
        });
    }
    submissions.sort_by(|left, right| natural_order(&left.name, &right.name));
    Ok(submissions)
}

/// The entries of a folder, without those that are surely nobody's work.
fn visible(folder: &Path) -> Vec<PathBuf> {
    let is_clutter = |path: &PathBuf| {
        let name = paths::file_name(path).to_lowercase();
        let is_readme = name.starts_with("readme") && path.is_file();
        let is_run = path.join("run.json").is_file() && path.join("results.csv").is_file();
        name.starts_with('.')
            || is_readme
            || is_run
            || ["thumbs.db", "desktop.ini", "__macosx"].contains(&&*name)
    };
    let mut entries = Vec::from_iter(paths::entries(folder).filter(|it| !is_clutter(it)));
    entries.sort();
    entries
}

/// A zip of the folder with all submissions has that folder at its top.
fn without_wrapper(folder: PathBuf, names: &Names) -> PathBuf {
    match &visible(&folder)[..] {
        [only] if names.owner(&paths::file_name(only)).is_none() && visible(only).len() > 1 => {
            only.clone()
        }
        _ => folder,
    }
}

fn by_person(folder: &Path, names: &Names, main: Option<&str>, toolchain: &Toolchain) -> Entries {
    let (all, mut entries) = (visible(folder), Entries::new());
    let stem = |path: &Path| match path.is_dir() {
        true => paths::file_name(path).into_owned(),
        false => path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
    };
    let is_program = |path: &Path| {
        path.is_dir() || paths::is_archive(path) || toolchain.languages.of_file(path).is_some()
    };
    let mut programs: BTreeMap<String, usize> = BTreeMap::new();
    for path in all.iter().filter(|path| is_program(path)) {
        *programs.entry(stem(path)).or_default() += 1;
    }
    let owners = Vec::from_iter(
        all.iter()
            .filter_map(|path| names.owner(&paths::file_name(path))),
    );
    // `task-1.py` may be the file's real name, and not a later attempt at `task.py`.
    let file_of = |owner: &Owner| {
        let is_twin = |it: &&Owner| {
            (&it.name, &it.id, &it.first_attempt) == (&owner.name, &owner.id, &owner.first_attempt)
        };
        let is_main = main.is_some_and(|it| owner.file == it || stem(owner.file.as_ref()) == it);
        match is_main || owners.iter().filter(is_twin).count() > 1 {
            true => owner.file.clone(),
            false => owner.first_attempt.clone(),
        }
    };
    for path in all {
        let entry = paths::file_name(&path).into_owned();
        let (key, file) = match names.owner(&entry) {
            Some(owner) => ((owner.name.clone(), owner.id.clone()), file_of(&owner)),
            // `a.c` and `a.py` are two submissions, while `a.h` belongs to `a.c`.
            None if programs.get(&stem(&path)) > Some(&1) && !toolchain::is_header(&path) => {
                ((entry.clone(), String::new()), entry.clone())
            }
            None => ((stem(&path), String::new()), entry.clone()),
        };
        let name = match (path.is_dir(), file.trim_matches('.').is_empty()) {
            (true, _) => String::new(),
            (false, true) => entry,
            (false, false) => file,
        };
        entries.entry(key).or_default().push((path, name.into()));
    }
    entries
}
