//! Notices that one of some files is saved.
//!
//! Many editors write a new file and rename it, so the folders are watched, not the files. Each
//! system reports that with other events. So an event only makes us look at the files' times.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::model::text;
use crate::toolchain::paths;

/// When a file was written, and its length. `None` if it is missing.
type Stamp = Option<(SystemTime, u64)>;

pub struct Saves {
    stamps: Arc<[(PathBuf, Stamp)]>,
    _watcher: RecommendedWatcher,
}

impl Saves {
    /// From now on, another thread calls `on_save` whenever it finds a file changed.
    pub fn watch(files: &BTreeSet<PathBuf>, on_save: fn()) -> Result<Self> {
        let stamps: Arc<[_]> = files.iter().map(|it| (it.clone(), stamp(it))).collect();
        let known = Arc::clone(&stamps);
        let handler = move |event: notify::Result<Event>| {
            // The programs are read for every case.
            let is_read = event.is_ok_and(|event| event.kind.is_access());
            if !is_read && changed(&known).next().is_some() {
                on_save();
            }
        };
        let mut watcher = notify::recommended_watcher(handler).context("cannot watch files")?;
        // A link changes in its own folder, and its target in another.
        let places = files
            .iter()
            .flat_map(|it| [it.clone(), paths::resolved(it)]);
        let folders = places.filter_map(|file| file.with_file_name(".").canonicalize().ok());
        for folder in folders.collect::<BTreeSet<_>>() {
            (watcher.watch(&folder, RecursiveMode::NonRecursive))
                .with_context(|| format!("cannot watch {}", text::name(&folder)))?;
        }
        Ok(Self {
            stamps,
            _watcher: watcher,
        })
    }

    /// Gives the names of the files that have changed.
    pub fn stop(self) -> Vec<String> {
        let name = |file: &Path| text::name(&*paths::file_name(file));
        Vec::from_iter(changed(&self.stamps).map(name).collect::<BTreeSet<_>>())
    }
}

fn stamp(file: &Path) -> Stamp {
    let facts = file.metadata().ok().filter(|facts| facts.is_file())?;
    Some((facts.modified().ok()?, facts.len()))
}

fn changed(stamps: &[(PathBuf, Stamp)]) -> impl Iterator<Item = &Path> {
    let changed = stamps.iter().filter(|(file, known)| stamp(file) != *known);
    changed.map(|(file, _)| file.as_path())
}
