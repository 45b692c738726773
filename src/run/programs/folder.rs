//! Finds the solutions in a folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::model::text;
use crate::problem::test_set;
use crate::toolchain::{self, Languages, ProgramSource};

/// The source files in a folder and its subfolders, or its executables if there are no sources.
/// Also gives warnings that name all of its other files, except for headers.
pub fn programs_in(
    argument: &OsString,
    languages: &Languages,
) -> Result<(Vec<OsString>, Vec<String>)> {
    if !Path::new(argument).is_dir() {
        return Ok((vec![argument.clone()], Vec::new()));
    }
    let files = test_set::files_below(argument.as_ref())?.into_iter();
    let (sources, others): (Vec<PathBuf>, Vec<PathBuf>) = files
        .filter(|file| languages.of_file(file).is_some() || !toolchain::is_header(file))
        .partition(|file| languages.of_file(file).is_some());
    let (executables, others): (Vec<PathBuf>, Vec<PathBuf>) = others
        .into_iter()
        .partition(|file| ProgramSource::parse(file.as_os_str(), languages).is_ok());
    let (programs, executables) = match sources.is_empty() {
        true => (executables, Vec::new()),
        false => (sources, executables),
    };
    let (archives, others): (Vec<PathBuf>, Vec<PathBuf>) = others
        .into_iter()
        .partition(|file| toolchain::is_archive(file));
    let groups = [
        (
            others,
            "as no language is known for them",
            "if one is a solution, correct its extension, or add its language under [languages] in stress.toml",
        ),
        (archives, "as they are archives", "unpack them"),
        (
            executables,
            "as they are no source files",
            "to judge an executable too, give it its own -s",
        ),
    ];
    let groups = groups.into_iter().filter(|(files, ..)| !files.is_empty());
    let warnings: Vec<String> = groups
        .map(|(files, cause, remedy)| {
            let names: Vec<String> = files.iter().map(text::name).collect();
            format!("not judged, {cause}: {}; {remedy}", text::list(&names))
        })
        .collect();
    if programs.is_empty() {
        let name = text::name(argument);
        let left_out: String = warnings.iter().flat_map(|line| ["\n  ", line]).collect();
        bail!(
            "{name} holds no source file and no executable; `stress list` shows the languages{left_out}"
        );
    }
    Ok((programs.into_iter().map(OsString::from).collect(), warnings))
}
