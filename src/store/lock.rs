//! Stops two runs from writing to the same folder at once.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// Locks a file in the folder. A lock on the folder itself would not reach other machines on NFS.
pub struct FolderLock {
    path: PathBuf,
    _file: File,
}

impl FolderLock {
    /// Returns `None` if another run holds the lock. On a file system without locks, every run
    /// gets it.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        let path = folder.join(".stress-lock");
        loop {
            let file = File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(&path)?;
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // The previous run may have removed the file just after we opened it. Then try again.
            if path.exists() {
                return Ok(Some(Self { path, _file: file }));
            }
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
