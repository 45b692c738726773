//! The build cache: a folder for each build, named by a hash of all that went into it.
//!
//! An entry is made under a temporary name and renamed into place, so any number of runs may
//! share the cache, and none sees half of an entry. The last run to leave trims the cache.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io, thread};

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::Error;
use super::spec::absolute;
use crate::exec::{self, Scratch};
use crate::model::{ByteSize, short_hash, text};

/// Entries that were not used for longest go, until the rest fit in this.
const LARGEST: ByteSize = ByteSize::mb(1024);
const WORKSPACE: &str = "stress-building-";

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
    /// Stands in for this run when the user has no cache folder that can be written.
    _fallback: Option<Scratch>,
    /// Locked, shared, by every run that may be using an entry.
    users: Option<File>,
}

impl Cache {
    pub fn open() -> Result<Self, Error> {
        let usable = |root: PathBuf| -> Result<Self, Error> {
            let mut cache = Self {
                users: None,
                root: absolute(&root),
                _fallback: None,
            };
            fs::create_dir_all(&cache.root).map_err(|error| cache.error(error))?;
            // It is not truncated, since a lock on Windows forbids changes.
            let users = File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(cache.root.join("lock"));
            let users = users.map_err(|error| cache.error(error))?;
            cache.users = users.lock_shared().is_ok().then_some(users);
            cache.workspace()?;
            Ok(cache)
        };
        if let Some(chosen) = env::var_os("STRESS_CACHE_DIR").filter(|chosen| !chosen.is_empty()) {
            return usable(chosen.into());
        }
        if let Ok(folders) = etcetera::choose_base_strategy()
            && let Ok(cache) = usable(folders.cache_dir().join("stress-judge"))
        {
            return Ok(cache);
        }
        let folder = Scratch::new().map_err(|error| {
            Error::SetUp(format!(
                "there is no folder to build in: {error}; set STRESS_CACHE_DIR"
            ))
        })?;
        Ok(Self {
            root: absolute(folder.path()),
            users: None,
            _fallback: Some(folder),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where the entry is or would be. Asking counts as using it.
    pub fn entry(&self, key: &Key) -> PathBuf {
        let entry = self.root.join(key.name());
        let _ = exec::set_folder_time(&entry, SystemTime::now());
        entry
    }

    /// A folder to make an entry in.
    pub fn workspace(&self) -> Result<TempDir, Error> {
        TempDir::with_prefix_in(WORKSPACE, &self.root).map_err(|error| self.error(error))
    }

    pub fn publish(&self, workspace: TempDir, key: &Key) -> Result<PathBuf, Error> {
        let entry = self.entry(key);
        let mut renamed = fs::rename(workspace.path(), &entry);
        // A virus scanner that reads the new program keeps Windows from renaming its folder.
        for _ in 0..50 {
            if !cfg!(windows) || renamed.is_ok() || entry.is_dir() {
                break;
            }
            thread::sleep(Duration::from_millis(100));
            renamed = fs::rename(workspace.path(), &entry);
        }
        match renamed {
            // Another run was first, with the same content.
            Err(error) if !entry.is_dir() => Err(self.error(error)),
            _ => Ok(entry),
        }
    }

    /// A file with this name and content, at a path that depends on nothing else.
    pub fn store(&self, name: &Path, content: &[u8]) -> Result<PathBuf, Error> {
        Ok(self.store_all(&[(name.into(), content.into())])?.join(name))
    }

    /// The same for a folder of files.
    pub fn store_all(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<PathBuf, Error> {
        let (mut key, workspace) = (Key::default(), self.workspace()?);
        for (name, content) in files {
            key.add(name.as_os_str().as_encoded_bytes()).add(content);
            let file = workspace.path().join(name);
            fs::create_dir_all(file.with_file_name(""))
                .and_then(|()| fs::write(&file, content))
                .map_err(|error| self.error(error))?;
        }
        self.publish(workspace, &key)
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
        if self
            .users
            .as_ref()
            .is_some_and(|users| users.unlock().is_ok() && users.try_lock().is_ok())
        {
            trim(&self.root, LARGEST);
        }
    }
}

/// Only names that we give are touched, since the user may have chosen a folder with other files.
fn trim(root: &Path, largest: ByteSize) {
    let mut entries = Vec::new();
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let key = name.trim_end_matches(".seen");
        if name.starts_with(WORKSPACE) {
            let _ = fs::remove_dir_all(entry.path());
        } else if name == "go-build"
            || (key.len() == 32 && key.bytes().all(|byte| byte.is_ascii_hexdigit()))
        {
            entries.push((
                entry.metadata().and_then(|entry| entry.modified()).ok(),
                entry.path(),
            ));
        }
    }
    entries.sort();
    let mut total = 0;
    for (_, path) in entries.into_iter().rev() {
        let files = walkdir::WalkDir::new(&path).into_iter().flatten();
        total += files
            .filter_map(|file| file.metadata().ok())
            .map(|file| file.len().max(4096))
            .sum::<u64>();
        // It is moved first, so that a kill cannot leave half of it under its name.
        let doomed = root.join(format!("{WORKSPACE}old"));
        if total > largest.0 && fs::rename(&path, &doomed).is_ok() {
            let _ = fs::remove_dir_all(&doomed).or_else(|_| fs::remove_file(&doomed));
        }
    }
}

/// The files that Makefile rules depend on. rustc names each as a target without a list.
pub fn prerequisites(rules: &str) -> Vec<PathBuf> {
    let rules = rules
        .replace("\r\n", "\n")
        .replace("\\\n", " ")
        .replace("\\ ", "\0");
    let lines = rules.lines().filter(|line| !line.starts_with('#'));
    let lists = lines.filter_map(|line| {
        line.strip_suffix(':')
            .or_else(|| Some(line.split_once(": ")?.1))
    });
    let file = |word: &str| {
        word.replace('\0', " ")
            .replace("\\#", "#")
            .replace("\\:", ":")
            .replace("$$", "$")
            .into()
    };
    lists
        .flat_map(str::split_ascii_whitespace)
        .map(file)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_takes_the_oldest_entries_and_nothing_that_is_not_ours() {
        let root = TempDir::new().unwrap();
        let names = [
            "mine".to_owned(),
            "a".repeat(32),
            "b".repeat(32),
            "c".repeat(32),
            format!("{WORKSPACE}x"),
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

    #[test]
    fn a_rule_from_windows_has_drives_and_carriage_returns() {
        let rule = "a.o: C:\\my\\ work\\a.cpp \\\r\n C\\:/mingw/b.h\r\n";
        assert_eq!(
            prerequisites(rule),
            [r"C:\my work\a.cpp", "C:/mingw/b.h"].map(PathBuf::from)
        );
    }

    #[test]
    fn a_rule_may_span_lines_and_escape_names() {
        let rule = "a.o: 내\\ 풀이/a\\#1.cpp \\\n /usr/b$$.h\n\nb.h:\n";
        assert_eq!(
            prerequisites(rule),
            ["내 풀이/a#1.cpp", "/usr/b$.h", "b.h"].map(PathBuf::from)
        );
    }
}
