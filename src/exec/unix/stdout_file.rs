//! The regular file that a program gets as its stdout.
//!
//! `RLIMIT_FSIZE` limits its size. It has no name, so it disappears when the launcher exits. It is
//! reused for many runs, which is cheaper than creating a file each time.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::path::Path;

use crate::exec::capture::{Capture, Stream, cannot_write};

/// A full disk or `ulimit -f` truncates a file at a multiple of this size.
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

    /// Moves the content to `capture`, and empties the file.
    pub fn drain(&mut self, capture: &mut Capture<'_>, buffer: &mut [u8]) -> io::Result<()> {
        let length = self.length()?;
        // A write through another descriptor does not move the position of this one.
        capture.has_reopened_stdout = self.0.stream_position()? != length;
        // Reset the file's status flags, which the program may have changed. They are shared with
        // us and with the next program.
        // SAFETY: the descriptor is open, and the call takes no pointer.
        unsafe { libc::fcntl(self.0.as_raw_fd(), libc::F_SETFL, 0) };
        let mut done = 0;
        while done < length && capture.overflow().is_none() {
            let piece = (length - done).min(buffer.len() as u64);
            self.0.read_exact_at(&mut buffer[..piece as usize], done)?;
            capture.push(Stream::Stdout, &buffer[..piece as usize])?;
            done += piece;
        }
        // Few programs notice a failed write. Check that the file could have grown, so that a
        // program is not blamed for output that the system truncated.
        if length.is_multiple_of(BLOCK) && capture.overflow().is_none() {
            let has_room = self.0.write_all_at(&[0], length);
            has_room.map_err(|error| cannot_write(capture.spill_path, &error))?;
        }
        self.0.set_len(0)?;
        self.0.rewind()
    }
}
