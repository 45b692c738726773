//! Where a run's results go.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::default_folder::DefaultFolder;
use crate::store::{self, ReservedFolder, StoredRun};

#[derive(Clone)]
pub struct Output {
    /// By default, a folder under `reports/`.
    pub folder: Option<PathBuf>,
    pub if_taken: IfTaken,
    /// Whether the command makes many runs, which must not each get a new folder.
    pub is_repeated: bool,
    /// The run is a part of another, which shows its result.
    pub is_quiet: bool,
    /// The command line, for `run.json`.
    pub arguments: Vec<String>,
}

/// What to do if the folder already holds a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfTaken {
    Refuse,
    Replace,
    Resume,
}

/// A run's folder that is locked, but not yet changed.
pub struct Reserved {
    pub folder: ReservedFolder,
    /// The run in it that will be continued.
    pub earlier: Option<StoredRun>,
    /// Whether a later run may take the folder without being asked to.
    pub is_replaceable: bool,
}

impl Output {
    /// The same for runs that replace each other. Fails now if the first may not use its folder.
    pub(super) fn for_many_runs(self) -> Result<Self> {
        if let Some(path) = &self.folder {
            ReservedFolder::at(path, self.if_taken == IfTaken::Replace)?;
        }
        Ok(Self {
            if_taken: IfTaken::Replace,
            is_repeated: true,
            ..self
        })
    }

    pub(super) fn reserve(&self, default: &DefaultFolder<'_>) -> Result<Reserved> {
        let Some(path) = &self.folder else {
            let (folder, is_replaceable) = default.reserve()?;
            return Ok(Reserved {
                folder,
                earlier: None,
                is_replaceable,
            });
        };
        let may_write = match self.if_taken {
            IfTaken::Refuse => false,
            IfTaken::Replace => true,
            // Rows without a `run.json` cannot be continued, and must not be lost.
            IfTaken::Resume => store::has_record(path) || !store::has_rows(path),
        };
        let folder = ReservedFolder::at(path, may_write)?;
        let earlier = if self.if_taken == IfTaken::Resume {
            stored_run(path)?
        } else {
            None
        };
        Ok(Reserved {
            folder,
            earlier,
            is_replaceable: false,
        })
    }
}

impl Reserved {
    /// Fails if beginning the run would delete a path that the run must read.
    pub fn check_not_deleted(&self, path: &Path) -> Result<()> {
        match self.earlier {
            Some(_) => Ok(()),
            None => Ok(self.folder.check_not_deleted(path)?),
        }
    }
}

/// The run in this folder, if one has begun there.
pub fn stored_run(folder: &Path) -> Result<Option<StoredRun>> {
    Ok(store::has_record(folder)
        .then(|| StoredRun::open(folder))
        .transpose()?)
}

/// A command line as `run.json` shows it: without `run`, `judge`, `verify`, `--force`, `--resume`, `--watch`,
/// and these flags with their values.
pub fn without_flags(arguments: impl IntoIterator<Item = String>, flags: &[&str]) -> Vec<String> {
    let mut words = arguments.into_iter().peekable();
    words.next_if(|first| ["run", "judge", "verify"].contains(&first.as_str()));
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        let name = word.split('=').next().unwrap_or_default();
        if flags.contains(&word.as_str()) {
            words.next();
        } else if !flags.contains(&name) && !["--force", "--resume", "--watch"].contains(&name) {
            kept.push(word);
        }
    }
    kept
}
