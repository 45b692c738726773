//! A hash that shows whether a program has changed. It does not depend on the machine or the
//! compiler.

use std::path::{Path, PathBuf};

use super::imports::FOR_FINGERPRINT;
use super::paths::is_user_file;
use super::{ProgramSource, cargo};
use crate::model::fingerprint;

impl ProgramSource {
    /// Covers the user's files on the command line, and the files that they include or import.
    /// Those are looked for by absolute path, beside the importing file, and in the folders that
    /// `flags` name.
    pub fn fingerprint(&self, flags: &[String]) -> String {
        let (source, words) = match self {
            Self::Source {
                path, arguments, ..
            } => (Some(path), &arguments[..]),
            // An interpreter is not part of the program.
            Self::Command {
                command, language, ..
            } => (None, &command.words[usize::from(language.is_some())..]),
        };
        let mut files = Vec::from_iter(source.cloned());
        files.extend(words.iter().map(PathBuf::from));
        files.extend(files.first().and_then(|source| cargo::library_of(source)));
        files.retain(|file| file.is_file() && is_user_file(file));
        let mut roots: Vec<PathBuf> = files.iter().map(|file| file.with_file_name("")).collect();
        for flag in flags {
            let folder = Path::new(flag.strip_prefix("-I").unwrap_or(flag));
            if folder.is_dir() && is_user_file(folder) {
                roots.push(folder.to_owned());
            }
        }
        let files = FOR_FINGERPRINT.follow(files, &roots);
        fingerprint(files.into_iter().map(|(_, content)| content))
    }
}
