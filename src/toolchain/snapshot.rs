//! Keeps a run on one version of a program, although the user goes on editing it.
//!
//! A program runs from the user's own files, so that it finds all that lies beside them. Their
//! content is kept in memory, and is written out only once one of them changes.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::SystemTime;

use super::source;
use crate::exec::{CommandLine, Scratch};

type Stamp = (u64, Option<SystemTime>);

struct Saved {
    /// As commands name it.
    path: PathBuf,
    /// With links resolved.
    real: PathBuf,
    stamp: Option<Stamp>,
    permissions: Permissions,
    content: Vec<u8>,
}

#[derive(Default)]
pub struct Snapshot {
    files: Vec<Saved>,
    /// The root of the file system that they are on.
    base: PathBuf,
    is_outdated: AtomicBool,
    /// Stands for `base`.
    copy: OnceLock<io::Result<Scratch>>,
}

impl Snapshot {
    /// Leaves out a file that cannot be read, or is too large for a source.
    pub fn of(paths: Vec<PathBuf>) -> Self {
        let save = |path: PathBuf| {
            Some(Saved {
                real: path.canonicalize().ok()?,
                stamp: stamp(&path),
                permissions: path.metadata().ok()?.permissions(),
                content: source::read(&path).ok()?,
                path,
            })
        };
        let files: Vec<Saved> = paths.into_iter().filter_map(save).collect();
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

    /// Looks at the files.
    pub fn is_current(&self) -> bool {
        if self
            .files
            .iter()
            .any(|file| stamp(&file.path) != file.stamp)
        {
            self.is_outdated.store(true, Relaxed);
        }
        !self.is_outdated()
    }

    /// The command on the copies.
    pub fn redirect(&self, command: &CommandLine) -> io::Result<CommandLine> {
        let copy = self.copy.get_or_init(|| self.write()).as_ref();
        let copy = copy.map_err(|error| {
            io::Error::other(format!(
                "the program was changed during the run, and its first version cannot be written: {error}"
            ))
        })?;
        let redirect = |word: &mut OsString| {
            if let Some(file) = self.files.iter().find(|file| file.path == **word) {
                *word = self.place(copy, &file.real).into();
            }
        };
        let mut command = command.clone();
        command.words.iter_mut().for_each(redirect);
        if let Some(sandbox) = &mut command.sandbox {
            sandbox.readable.iter_mut().for_each(redirect);
        }
        Ok(command)
    }

    fn place(&self, copy: &Scratch, real: &Path) -> PathBuf {
        let relative = real.strip_prefix(&self.base).unwrap_or(real);
        copy.path().join("program").join(relative)
    }

    fn write(&self) -> io::Result<Scratch> {
        let copy = Scratch::new()?;
        for file in self
            .files
            .iter()
            .filter(|file| file.real.starts_with(&self.base))
        {
            let place = self.place(&copy, &file.real);
            fs::create_dir_all(place.with_file_name(""))?;
            fs::write(&place, &file.content)?;
            fs::set_permissions(&place, file.permissions.clone())?;
        }
        // Whatever else the program reads from beside it or above it stays the user's.
        #[cfg(unix)]
        for folder in (self.files.iter())
            .flat_map(|file| file.real.ancestors().skip(1))
            .collect::<std::collections::HashSet<_>>()
        {
            for entry in fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .take(10_000)
            {
                let _ = std::os::unix::fs::symlink(entry.path(), self.place(&copy, &entry.path()));
            }
        }
        Ok(copy)
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()))
}
