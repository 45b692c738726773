//! The regular file that a program gets as its stdout.
//!
//! `RLIMIT_FSIZE` bounds it. It has no name, so it is gone with the launcher, and it serves run
//! after run, which is cheaper than a new file.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::path::Path;

use crate::exec::capture::{Capture, Stream, cannot_write};

/// A full disk or `ulimit -f` cuts a file at a multiple of this.
const BLOCK: u64 = 512;

pub struct StdoutFile(pub File);

impl StdoutFile {
    pub fn beside(spill: &Path) -> io::Result<Self> {
        let file = tempfile::tempfile_in(spill.with_file_name(""));
        file.map(Self).map_err(|error| cannot_write(spill, &error))
    }

    pub fn length(&self) -> io::Result<u64> {
        Ok(self.0.metadata()?.len())
    }

    /// Moves the content to `capture`. Says whether the program wrote through another descriptor.
    pub fn drain(&mut self, capture: &mut Capture<'_>, buffer: &mut [u8]) -> io::Result<bool> {
        let (length, position) = (self.length()?, self.0.stream_position()?);
        // The program shares these flags with us and with the next program.
        // SAFETY: the descriptor is open, and the call takes no pointer.
        unsafe { libc::fcntl(self.0.as_raw_fd(), libc::F_SETFL, 0) };
        let mut done = 0;
        while done < length && capture.overflow().is_none() {
            let piece = (length - done).min(buffer.len() as u64);
            self.0.read_exact_at(&mut buffer[..piece as usize], done)?;
            capture.push(Stream::Stdout, &buffer[..piece as usize])?;
            done += piece;
        }
        // Few programs notice a write that fails, and the cut output must not count as theirs.
        if length.is_multiple_of(BLOCK) && capture.overflow().is_none() {
            let has_room = self.0.write_all_at(&[0], length);
            has_room.map_err(|error| cannot_write(capture.spill_path, &error))?;
        }
        self.0.set_len(0)?;
        self.0.rewind()?;
        Ok(position != length)
    }
}
