//! Reads a problem package. Each format has a `read` function, which fills in one [`Package`].

mod contents;
mod kattis;
mod library_checker;
mod polygon;
mod root;
mod testcase_ac;
mod unzip;
mod xml;
mod yaml;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::WalkDir;

pub use contents::{Call, Margins, Package, PackageTest, SelfTest, TestInput, ValidatorArguments};

use self::root::Root;
use super::file::FILE_NAME;
use super::test_set::archive::{self, Archive};
use crate::model::text;
use crate::toolchain::{Toolchain, paths};

type Read = fn(&Root, &Toolchain) -> Result<Package>;

/// Each with the file that marks it.
const FORMATS: [(&str, Read); 4] = [
    (kattis::FILE, kattis::read),
    (polygon::FILE, polygon::read),
    (library_checker::FILE, library_checker::read),
    (testcase_ac::FILE, testcase_ac::read),
];

/// How far below a folder its packages are looked for.
const MAX_DEPTH: usize = 5;

/// The reader for a folder that holds the files with these names.
fn reader(names: &[&str]) -> Option<Read> {
    let marked = FORMATS.iter().find(|(file, _)| names.contains(file));
    match marked {
        // Other tools use this name too, and testcase.ac does not require the file.
        None | Some((testcase_ac::FILE, _)) => {
            testcase_ac::is_one(names).then_some(testcase_ac::read as Read)
        }
        Some((_, read)) => Some(*read),
    }
}

fn reader_of_folder(folder: &Path) -> Option<Read> {
    let names = Vec::from_iter(paths::entries(folder).map(|it| paths::file_name(&it).into_owned()));
    reader(&Vec::from_iter(names.iter().map(String::as_str)))
}

/// The folder in a zip that is a package: its top, or the only folder there.
fn top_of(archive: &Archive) -> Option<String> {
    let names = archive.names();
    let folder = names.first()?.split_inclusive('/').next()?;
    ["", folder].into_iter().map(str::to_owned).find(|top| {
        let inside: Option<Vec<&str>> = names
            .iter()
            .map(|it| it.strip_prefix(top.as_str()))
            .collect();
        inside.is_some_and(|names| reader(&names).is_some())
    })
}

/// The folder, if the user has named the file that marks it.
pub fn without_marker(path: &Path) -> PathBuf {
    let is_marker = path.is_file() && FORMATS.iter().any(|(file, _)| path.ends_with(file));
    match path.parent().filter(|_| is_marker) {
        Some(folder) if folder.as_os_str().is_empty() => ".".into(),
        folder => folder.unwrap_or(path).to_owned(),
    }
}

pub fn is_zip(path: &Path) -> bool {
    path.is_file() && archive::is_zip(path).unwrap_or(false)
}

pub fn is_package(path: &Path) -> bool {
    let path = without_marker(path);
    match is_zip(&path) {
        true => Archive::open(&path).is_ok_and(|archive| top_of(&archive).is_some()),
        false => reader_of_folder(&path).is_some(),
    }
}

/// The packages and the folders with a `stress.toml` in and below a folder, in natural order.
pub fn packages_in(folder: &Path) -> Vec<PathBuf> {
    let order = |left: &walkdir::DirEntry, right: &walkdir::DirEntry| {
        super::test_set::natural_order(
            &paths::file_name(left.path()),
            &paths::file_name(right.path()),
        )
    };
    let mut walk = WalkDir::new(folder)
        .max_depth(MAX_DEPTH)
        .sort_by(order)
        .into_iter();
    let mut found = Vec::new();
    while let Some(entry) = walk.next() {
        let Ok(entry) = entry else { continue };
        let is_hidden = entry.depth() > 0 && paths::file_name(entry.path()).starts_with('.');
        let path = entry
            .path()
            .strip_prefix(".")
            .ok()
            .filter(|_| entry.depth() > 0);
        let path = path.unwrap_or(entry.path());
        let is_found = match path.is_dir() {
            _ if is_hidden => false,
            // It has lost its `problem.yaml`, which must be reported.
            true if path.join("data/secret").is_dir() && path.join("submissions").is_dir() => true,
            true => path.join(FILE_NAME).is_file() || is_package(path),
            // A damaged zip may be a package, so it must be reported.
            false => {
                ["zip", "kpp"].contains(&&*paths::extension(path))
                    && (is_package(path) || Archive::open(path).is_err())
            }
        };
        found.extend(is_found.then(|| path.to_owned()));
        if (is_hidden || is_found) && entry.file_type().is_dir() {
            walk.skip_current_dir();
        }
    }
    found
}

pub fn load(path: &Path, toolchain: &Toolchain) -> Result<Package> {
    let path = without_marker(path);
    let mut folder = path.clone();
    if is_zip(&path) {
        let mut archive = Archive::open(&path)?;
        if let Some(top) = top_of(&archive) {
            folder = unzip::unpack(&path, &mut archive, &top, toolchain)?.join(top);
        }
    }
    let Some(read) = reader_of_folder(&folder) else {
        bail!(
            "{} is not a package: it has none of {} at its top; if it holds several, unpack it",
            text::name(&path),
            FORMATS.map(|(file, _)| file).join(", ")
        );
    };
    let root = Root::new(folder, &path)?;
    let mut package = read(&root, toolchain)?;
    package.leave_out_unknown_languages(toolchain);
    Ok(package)
}
