//! Facts about this process and this machine, from `/proc`.

use std::ffi::OsString;
use std::fs;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, RawFd};
use std::path::PathBuf;

/// A path to the running binary, which works even after its file was replaced.
pub fn own_binary() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    link.symlink_metadata()
        .map_err(|error| io::Error::other(format!("/proc must be mounted: {error}")))?;
    Ok(link)
}

pub fn cpu_name() -> Option<String> {
    let info = fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.trim().to_owned())
}

/// A path by which a launcher can open either end of a pipe, as long as our write end is open.
pub struct NamedPipe(RawFd);

impl NamedPipe {
    pub fn create() -> io::Result<(Self, PipeReader, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        Ok((Self(writer.as_raw_fd()), reader, writer))
    }

    pub fn path(&self) -> OsString {
        format!("/proc/{}/fd/{}", std::process::id(), self.0).into()
    }
}
