//! Pipes that another process can open by a path.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use super::checked;

pub fn create(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: `path` is a C string that outlives the call.
    checked(unsafe { libc::mkfifo(path.as_ptr(), 0o600) }).map(drop)
}

pub fn open(path: &Path) -> io::Result<(PipeReader, PipeWriter)> {
    // Opening one end would otherwise wait for the other.
    let reader = without_waiting().open(path)?;
    let writer = File::options().write(true).open(path)?;
    // SAFETY: the descriptor is open, and the call takes no pointer.
    checked(unsafe { libc::fcntl(reader.as_raw_fd(), libc::F_SETFL, 0) })?;
    let [reader, writer] = [reader, writer].map(OwnedFd::from);
    Ok((reader.into(), writer.into()))
}

/// Options for a read end that neither waits for a writer nor for data.
pub fn without_waiting() -> std::fs::OpenOptions {
    let mut options = File::options();
    options.read(true).custom_flags(libc::O_NONBLOCK);
    options
}
