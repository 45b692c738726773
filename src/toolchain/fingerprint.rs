//! A hash that shows whether a program has changed. It does not depend on the machine or the
//! compiler.

use std::path::{Path, PathBuf};

use super::imports::FOR_FINGERPRINT;
use super::paths::is_user_file;
use super::{ProgramSource, cargo};
use crate::model::fingerprint;

impl ProgramSource {
    /// Covers all of its [`Self::files`].
    pub fn fingerprint(&self, flags: &[String]) -> String {
        fingerprint(self.files(flags).into_iter().map(|(_, content)| content))
    }

    /// The source, or else the executable or script if that is a file of the user's.
    pub fn main_file(&self) -> Option<PathBuf> {
        let file = match self {
            Self::Source { path, .. } => path.clone(),
            Self::Command { .. } => self.named_files().into_iter().next()?,
        };
        // A command holds absolute paths, but the user knows the file by a short one.
        let here = std::env::current_dir().unwrap_or_default();
        Some(file.strip_prefix(here).unwrap_or(&file).to_owned())
    }

    fn named_files(&self) -> Vec<PathBuf> {
        let (mut files, words) = match self {
            Self::Source {
                path,
                arguments,
                parts,
                ..
            } => (
                [std::slice::from_ref(path), &parts.others[..]].concat(),
                &arguments[..],
            ),
            // An interpreter is not part of the program.
            Self::Command {
                command, language, ..
            } => (
                Vec::new(),
                &command.words[usize::from(language.is_some())..],
            ),
        };
        files.extend(words.iter().map(PathBuf::from));
        files.extend(files.first().and_then(|source| cargo::library_of(source)));
        files.retain(|file| file.is_file() && is_user_file(file));
        files
    }

    /// The user's files on the command line, and the files that they include or import, each with
    /// its content. Those are looked for by absolute path, beside the importing file, and in the
    /// folders that `flags` name.
    pub fn files(&self, flags: &[String]) -> Vec<(PathBuf, Vec<u8>)> {
        let files = self.named_files();
        let mut roots: Vec<PathBuf> = files.iter().map(|file| file.with_file_name("")).collect();
        for flag in flags {
            let folder = Path::new(flag.strip_prefix("-I").unwrap_or(flag));
            if folder.is_dir() && is_user_file(folder) {
                roots.push(folder.to_owned());
            }
        }
        FOR_FINGERPRINT.follow(files, &roots)
    }
}
