//! Temporary folders. If this process is killed, a later run removes them.

use std::env::temp_dir;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

const PREFIX: &str = "stress-scratch-";
/// Locked for as long as its folder is in use.
const LOCK_FILE: &str = ".owner";

/// A folder without a lock file is assumed to be unused after this time.
const MAX_AGE_WITHOUT_LOCK: Duration = Duration::from_secs(7 * 24 * 3600);

pub struct Scratch {
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let folder = TempDir::with_prefix_in(PREFIX, std::path::absolute(temp_dir())?)?;
        // The file gets its final name only after it is locked, so a folder in use never looks
        // stale.
        let temporary = folder.path().join("new");
        let lock = File::create(&temporary)?;
        if lock.try_lock().is_ok() {
            fs::rename(temporary, folder.path().join(LOCK_FILE))?;
        }
        Ok(Self {
            _lock: lock,
            folder,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Removes the folders that killed runs have left behind.
    pub fn clear_stale() {
        let entries = fs::read_dir(temp_dir()).into_iter().flatten().flatten();
        let ours = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
        for entry in ours.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())) {
            let lock = entry.path().join(LOCK_FILE);
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            let is_stale = match lock.is_file() {
                true => File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok()),
                // The run was killed while it created the folder, or the file system has no locks.
                false => age().is_some_and(|age| age > MAX_AGE_WITHOUT_LOCK),
            };
            if is_stale {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}
