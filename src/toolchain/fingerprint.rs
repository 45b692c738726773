//! Tells whether a program is still the same, on any machine and with any compiler.

use std::path::{Path, PathBuf};

use super::imports::{FOR_FINGERPRINT, is_own};
use super::{ProgramSource, cargo};
use crate::model::fingerprint;

impl ProgramSource {
    /// Covers the user's files that it names, and those that they include or import: by a whole
    /// path, from beside them, or from a folder that the compiler's `flags` name.
    pub fn fingerprint(&self, flags: &[String]) -> String {
        let mut files: Vec<PathBuf> = match self {
            Self::Source {
                path, arguments, ..
            } => [path.clone()]
                .into_iter()
                .chain(arguments.iter().map(PathBuf::from))
                .collect(),
            Self::Command {
                command, language, ..
            } => command
                .words
                .iter()
                .skip(usize::from(language.is_some()))
                .map(PathBuf::from)
                .collect(),
        };
        files.extend(files.first().and_then(|source| cargo::library_of(source)));
        files.retain(|file| file.is_file() && is_own(file));
        let named = flags
            .iter()
            .map(|flag| Path::new(flag.strip_prefix("-I").unwrap_or(flag)));
        let named = named
            .filter(|folder| folder.is_dir() && is_own(folder))
            .map(Path::to_owned);
        let roots: Vec<PathBuf> = files
            .iter()
            .map(|file| file.with_file_name(""))
            .chain(named)
            .collect();
        let files = FOR_FINGERPRINT.follow(files, &roots);
        fingerprint(files.into_iter().map(|(_, content)| content))
    }
}
