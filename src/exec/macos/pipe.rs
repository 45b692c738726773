//! A pipe that a launcher can open by a path.

use std::ffi::{CString, OsString};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;

use tempfile::TempDir;

use crate::exec::unix::checked;

const NAME: &str = "pipe";

/// A FIFO in a temporary folder. Its open ends keep working after this is dropped.
pub struct NamedPipe(TempDir);

impl NamedPipe {
    pub fn create() -> io::Result<(Self, PipeReader, PipeWriter)> {
        let folder = TempDir::with_prefix("stress-pipe-")?;
        let path = folder.path().join(NAME);
        let name = CString::new(path.as_os_str().as_bytes())?;
        // SAFETY: `name` is a C string that outlives the call.
        checked(unsafe { libc::mkfifo(name.as_ptr(), 0o600) })?;
        // Opening one end would otherwise wait for the other.
        let reader = File::options()
            .read(true)
            .custom_flags(libc::O_NONBLOCK)
            .open(&path)?;
        let writer = File::options().write(true).open(&path)?;
        // SAFETY: the descriptor is open, and the call takes no pointer.
        checked(unsafe { libc::fcntl(reader.as_raw_fd(), libc::F_SETFL, 0) })?;
        let [reader, writer] = [reader, writer].map(OwnedFd::from);
        Ok((Self(folder), reader.into(), writer.into()))
    }

    pub fn path(&self) -> OsString {
        self.0.path().join(NAME).into()
    }
}
