//! Keeps files in the build cache, for a later run to read.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::cache::Key;
use super::{Error, Toolchain};

const FILE: &str = "remembered";

impl Toolchain {
    /// Replaces what was remembered under this name.
    pub fn remember(&self, name: &str, content: &[u8]) -> Result<(), Error> {
        let cache = self.cache()?;
        let (entry, workspace) = (cache.entry(&key(name)), cache.workspace()?);
        let draft = workspace.path().join(FILE);
        fs::write(&draft, content)
            .and_then(|()| fs::create_dir_all(&entry))
            .and_then(|()| fs::rename(&draft, entry.join(FILE)))
            .map_err(|error| cache.error(error))
    }

    pub fn recall(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.cache().ok()?.entry(&key(name)).join(FILE)).ok()
    }

    /// A folder with these files. Its path depends only on them, so builds from it are reused.
    pub fn store(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<PathBuf, Error> {
        self.cache()?.store_all(files)
    }

    /// The folder that is kept under this name. `fill` is called only if there is none yet.
    pub fn kept_folder(
        &self,
        name: &str,
        fill: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Result<PathBuf, Error> {
        let (cache, key) = (self.cache()?, key(name));
        if cache.entry(&key).is_dir() {
            return Ok(cache.entry(&key));
        }
        let workspace = cache.workspace()?;
        fill(workspace.path()).map_err(|error| Error::SetUp(error.to_string()))?;
        cache.publish(workspace, &key)
    }

    pub fn forget(&self, name: &str) {
        if let Ok(cache) = self.cache() {
            let _ = fs::remove_dir_all(cache.entry(&key(name)));
        }
    }
}

fn key(name: &str) -> Key {
    Key::default().add(FILE).add(name).clone()
}
