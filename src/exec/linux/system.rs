//! What `/proc` says about this process and this machine.

use std::ffi::OsString;
use std::fs;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, RawFd};
use std::path::PathBuf;

/// This very binary, even after its file was replaced.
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

/// A pipe that a launcher can open by a path.
pub struct NamedPipe {
    pub reader: PipeReader,
    pub writer: PipeWriter,
    pub name: PipeName,
}

impl NamedPipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let name = PipeName(writer.as_raw_fd());
        Ok(Self {
            reader,
            writer,
            name,
        })
    }
}

/// Opens either end, for as long as the writer is open.
pub struct PipeName(RawFd);

impl PipeName {
    pub fn path(&self) -> OsString {
        format!("/proc/{}/fd/{}", std::process::id(), self.0).into()
    }
}
