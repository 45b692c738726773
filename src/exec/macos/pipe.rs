//! A pipe that a launcher can open by a path.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter};

use tempfile::TempDir;

use crate::exec::unix::fifo;

const NAME: &str = "pipe";

/// A FIFO in a temporary folder. Its open ends keep working after this is dropped.
pub struct NamedPipe(TempDir);

impl NamedPipe {
    pub fn create() -> io::Result<(Self, PipeReader, PipeWriter)> {
        let folder = TempDir::with_prefix("stress-pipe-")?;
        let path = folder.path().join(NAME);
        fifo::create(&path)?;
        let (reader, writer) = fifo::open(&path)?;
        Ok((Self(folder), reader, writer))
    }

    pub fn path(&self) -> OsString {
        self.0.path().join(NAME).into()
    }
}
