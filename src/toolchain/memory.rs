//! Keeps a file in the build cache, for a later run to read.

use std::fs;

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

    pub fn forget(&self, name: &str) {
        if let Ok(cache) = self.cache() {
            let _ = fs::remove_dir_all(cache.entry(&key(name)));
        }
    }
}

fn key(name: &str) -> Key {
    Key::default().add(FILE).add(name).clone()
}
