//! Makes a run use one version of a program, even if the user edits it during the run.
//!
//! A program runs from the user's files, so that it finds everything beside them. Their content is
//! kept in memory, and a copy is written only when one of them changes.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::SystemTime;

use super::source_text;
use crate::exec::{CommandLine, Scratch};

/// The copy links to at most this many entries of each folder, so that a huge one cannot stall it.
#[cfg(unix)]
const MAX_LINKS: usize = 10_000;

/// A file's size and modification time.
type Stamp = (u64, Option<SystemTime>);

struct SavedFile {
    /// The path as it appears in commands.
    path: PathBuf,
    /// The path with links resolved.
    real: PathBuf,
    stamp: Option<Stamp>,
    permissions: Permissions,
    content: Vec<u8>,
}

#[derive(Default)]
pub struct Snapshot {
    files: Vec<SavedFile>,
    /// The root of the file system that they are on.
    base: PathBuf,
    is_outdated: AtomicBool,
    /// The folder with the copies. It mirrors the folders below `base`.
    copy: OnceLock<io::Result<Scratch>>,
}

impl Snapshot {
    /// Skips any file that cannot be read, or is too large to be a source.
    pub fn of(paths: Vec<PathBuf>) -> Self {
        let save = |path: PathBuf| {
            Some(SavedFile {
                real: path.canonicalize().ok()?,
                stamp: stamp(&path),
                permissions: path.metadata().ok()?.permissions(),
                content: source_text::read(&path).ok()?,
                path,
            })
        };
        let files: Vec<SavedFile> = paths.into_iter().filter_map(save).collect();
        Self {
            base: (files.first().and_then(|file| file.real.ancestors().last()))
                .map(Path::to_owned)
                .unwrap_or_default(),
            files,
            ..Self::default()
        }
    }

    pub fn is_outdated(&self) -> bool {
        self.is_outdated.load(Relaxed)
    }

    /// Checks the files, and returns whether all are unchanged.
    pub fn is_current(&self) -> bool {
        let has_changed = |file: &SavedFile| stamp(&file.path) != file.stamp;
        if self.files.iter().any(has_changed) {
            self.is_outdated.store(true, Relaxed);
        }
        !self.is_outdated()
    }

    /// The command, changed to use the copies.
    pub fn redirect(&self, command: &CommandLine) -> io::Result<CommandLine> {
        let copy = self.copy.get_or_init(|| self.write()).as_ref();
        let copy = copy.map_err(|error| {
            io::Error::other(format!(
                "the program was changed during the run, and its first version cannot be written: {error}"
            ))
        })?;
        let redirect = |word: &mut OsString| {
            if let Some(file) = self.files.iter().find(|file| file.path == **word) {
                *word = self.path_in_copy(copy, &file.real).into();
            }
        };
        let mut command = command.clone();
        command.words.iter_mut().for_each(redirect);
        if let Some(sandbox) = &mut command.sandbox {
            sandbox.readable.iter_mut().for_each(redirect);
        }
        Ok(command)
    }

    fn path_in_copy(&self, copy: &Scratch, real: &Path) -> PathBuf {
        let relative = real.strip_prefix(&self.base).unwrap_or(real);
        copy.path().join("program").join(relative)
    }

    fn write(&self) -> io::Result<Scratch> {
        let copy = Scratch::new()?;
        let is_below_base = |file: &&SavedFile| file.real.starts_with(&self.base);
        for file in self.files.iter().filter(is_below_base) {
            let target = self.path_in_copy(&copy, &file.real);
            fs::create_dir_all(target.with_file_name(""))?;
            fs::write(&target, &file.content)?;
            fs::set_permissions(&target, file.permissions.clone())?;
        }
        // Link to all other files in these folders and their parents, so that the program still
        // finds them.
        #[cfg(unix)]
        for folder in (self.files.iter())
            .flat_map(|file| file.real.ancestors().skip(1))
            .collect::<std::collections::HashSet<_>>()
        {
            for entry in super::paths::entries(folder).take(MAX_LINKS) {
                let _ = std::os::unix::fs::symlink(&entry, self.path_in_copy(&copy, &entry));
            }
        }
        Ok(copy)
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()))
}
