//! The build cache. Each build has a folder, named after a hash of all its inputs.
//!
//! An entry is created under a temporary name and then renamed. So any number of runs can share the
//! cache, and none sees an incomplete entry. The last run to exit trims the cache.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};
use std::{env, fs, io, thread};

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::Error;
use super::paths::{self, absolute};
use crate::exec::{self, Scratch};
use crate::model::{ByteSize, short_hash, text};

/// The least recently used entries are removed until the cache fits in this size.
const MAX_SIZE: ByteSize = ByteSize::mb(1024);
const WORKSPACE_PREFIX: &str = "stress-building-";

#[derive(Clone, Default)]
pub struct Key(Sha256);

impl Key {
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        self.0.update(part.as_ref().len().to_le_bytes());
        self.0.update(part);
        self
    }

    pub fn name(&self) -> String {
        let digest = self.0.clone().finalize();
        short_hash(&digest) + &short_hash(&digest[8..])
    }
}

pub struct Cache {
    root: PathBuf,
    /// What tools printed about themselves, so that each is asked once. Only kept in memory.
    pub tool_answers: Mutex<HashMap<Vec<OsString>, Vec<u8>>>,
    /// Every run that may be using an entry holds a shared lock on this file.
    users: Option<File>,
    /// A temporary folder that serves as the cache if the user has no writable cache folder.
    _fallback: Option<Scratch>,
}

impl Cache {
    pub fn open() -> Result<Self, Error> {
        if let Some(chosen) = env::var_os("STRESS_CACHE_DIR").filter(|chosen| !chosen.is_empty()) {
            return Self::open_in(chosen.as_ref());
        }
        if let Ok(folders) = etcetera::choose_base_strategy()
            && let Ok(cache) = Self::open_in(&folders.cache_dir().join("stress-judge"))
        {
            return Ok(cache);
        }
        let folder = Scratch::new().map_err(|error| {
            Error::SetUp(format!(
                "there is no folder to build in: {error}; set STRESS_CACHE_DIR"
            ))
        })?;
        let mut cache = Self::open_in(folder.path())?;
        cache._fallback = Some(folder);
        Ok(cache)
    }

    /// Fails if the folder cannot be written to.
    fn open_in(root: &Path) -> Result<Self, Error> {
        let mut cache = Self {
            root: absolute(root),
            tool_answers: Mutex::default(),
            users: None,
            _fallback: None,
        };
        // The file is not truncated, because on Windows a locked file cannot be changed.
        let mut options = File::options();
        options.read(true).append(true).create(true);
        let users = fs::create_dir_all(root).and_then(|()| options.open(root.join("lock")));
        let users = users.map_err(|error| cache.error(error))?;
        cache.users = users.lock_shared().is_ok().then_some(users);
        cache.workspace()?;
        Ok(cache)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The path of the entry, which may not exist. Also marks the entry as recently used.
    pub fn entry(&self, key: &Key) -> PathBuf {
        let entry = self.root.join(key.name());
        let _ = exec::set_folder_time(&entry, SystemTime::now());
        entry
    }

    /// A temporary folder in which to create an entry.
    pub fn workspace(&self) -> Result<TempDir, Error> {
        TempDir::with_prefix_in(WORKSPACE_PREFIX, &self.root).map_err(|error| self.error(error))
    }

    pub fn publish(&self, workspace: TempDir, key: &Key) -> Result<PathBuf, Error> {
        let entry = self.entry(key);
        let mut renamed = fs::rename(workspace.path(), &entry);
        // A virus scanner that reads the new program keeps Windows from renaming its folder.
        // So the rename is tried again for up to five seconds.
        for _ in 0..50 {
            if !cfg!(windows) || renamed.is_ok() || entry.is_dir() {
                break;
            }
            thread::sleep(Duration::from_millis(100));
            renamed = fs::rename(workspace.path(), &entry);
        }
        match renamed {
            // If the entry exists, another run has published the same content first.
            Err(error) if !entry.is_dir() => Err(self.error(error)),
            _ => Ok(entry),
        }
    }

    /// Stores a file. The returned path depends only on its name and content.
    pub fn store(&self, name: &str, content: impl Into<Vec<u8>>) -> Result<PathBuf, Error> {
        Ok(self.store_all(&[(name.into(), content.into())])?.join(name))
    }

    /// Stores several files in one folder, and returns the folder.
    pub fn store_all(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<PathBuf, Error> {
        let mut key = Key::default();
        for (name, content) in files {
            key.add(name.as_os_str().as_encoded_bytes()).add(content);
        }
        self.store_as(&key, files)
    }

    /// Creates the entry for `key` with these files.
    pub fn store_as(&self, key: &Key, files: &[(PathBuf, Vec<u8>)]) -> Result<PathBuf, Error> {
        let workspace = self.workspace()?;
        for (name, content) in files {
            let file = workspace.path().join(name);
            fs::create_dir_all(file.with_file_name(""))
                .and_then(|()| fs::write(&file, content))
                .map_err(|error| self.error(error))?;
        }
        self.publish(workspace, key)
    }

    pub fn error(&self, cause: io::Error) -> Error {
        Error::SetUp(format!(
            "cannot write to the build cache {}: {cause}; free some space, or set STRESS_CACHE_DIR",
            text::name(&self.root)
        ))
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        let is_last = |users: &File| users.unlock().is_ok() && users.try_lock().is_ok();
        if self.users.as_ref().is_some_and(is_last) {
            trim(&self.root, MAX_SIZE);
        }
    }
}

/// Removes only files with names that we create, because the user may have chosen a folder that
/// also holds other files.
fn trim(root: &Path, max_size: ByteSize) {
    let mut entries = Vec::new();
    for path in paths::entries(root) {
        let name = paths::file_name(&path);
        let key = name.trim_end_matches(".seen");
        if name.starts_with(WORKSPACE_PREFIX) {
            let _ = fs::remove_dir_all(path);
        } else if name == "go-build"
            || (key.len() == 32 && key.bytes().all(|byte| byte.is_ascii_hexdigit()))
        {
            let used = path.symlink_metadata().and_then(|entry| entry.modified());
            entries.push((used.ok(), path));
        }
    }
    entries.sort();
    let mut total = 0;
    for (_, path) in entries.into_iter().rev() {
        let files = walkdir::WalkDir::new(&path).into_iter().flatten();
        let size = files
            .filter_map(|file| file.metadata().ok())
            .map(|file| file.len().max(4096))
            .sum::<u64>();
        // An entry that could never fit must not push out the older ones.
        total += if size > max_size.0 { 0 } else { size };
        // Rename it first, so that no half-deleted entry remains if we are killed.
        let removed = root.join(format!("{WORKSPACE_PREFIX}old"));
        if total.max(size) > max_size.0 && fs::rename(&path, &removed).is_ok() {
            let _ = fs::remove_dir_all(&removed).or_else(|_| fs::remove_file(&removed));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_removes_the_oldest_entries_and_keeps_other_files() {
        let root = TempDir::new().unwrap();
        let names = [
            "mine".to_owned(),
            "a".repeat(32),
            "b".repeat(32),
            "c".repeat(32),
            format!("{WORKSPACE_PREFIX}x"),
        ];
        for (age, name) in names.iter().rev().enumerate() {
            let entry = root.path().join(name);
            fs::create_dir(&entry).unwrap();
            File::create(entry.join("main"))
                .unwrap()
                .set_len(400 << 10)
                .unwrap();
            let used = SystemTime::now() - Duration::from_secs(60 * age as u64);
            exec::set_folder_time(&entry, used).unwrap();
        }
        trim(root.path(), ByteSize::mb(1));
        assert_eq!(
            names.map(|name| root.path().join(name).exists()),
            [true, false, true, true, false]
        );
    }
}
