//! Keeps what a program prints, in bounded memory.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::{Cap, Stdout, TEMP_VARIABLE};
use crate::model::ByteSize;

/// A longer stdout goes to a file.
const SHORT: usize = 32 << 10;
/// How much is kept of each end of stderr. Compilers and sanitizers put the cause first, and
/// Python puts it last.
const STDERR_END: usize = 8 << 10;

#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

pub struct Capture<'a> {
    limit: u64,
    pub spill_path: &'a Path,
    spill: Option<File>,
    stdout: Vec<u8>,
    stdout_length: u64,
    stderr: Vec<u8>,
    stderr_length: u64,
}

impl<'a> Capture<'a> {
    pub fn new(spill_path: &'a Path, limit: ByteSize) -> Self {
        Self {
            limit: limit.0,
            spill_path,
            spill: None,
            stdout: Vec::new(),
            stdout_length: 0,
            stderr: Vec::new(),
            stderr_length: 0,
        }
    }

    pub fn push(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        match stream {
            Stream::Stdout => return self.push_stdout(bytes),
            Stream::Stderr => self.stderr_length += bytes.len() as u64,
        }
        self.stderr.extend_from_slice(bytes);
        if self.stderr.len() > 2 * STDERR_END {
            self.stderr
                .drain(STDERR_END..self.stderr.len() - STDERR_END);
        }
        Ok(())
    }

    fn push_stdout(&mut self, bytes: &[u8]) -> io::Result<()> {
        let room = self.limit.saturating_sub(self.stdout_length);
        self.stdout_length += bytes.len() as u64;
        self.stdout
            .extend_from_slice(&bytes[..room.min(bytes.len() as u64) as usize]);
        if self.stdout.len() > SHORT {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut write = || {
            let file = match &mut self.spill {
                Some(file) => file,
                empty => empty.insert(File::create(self.spill_path)?),
            };
            file.write_all(&self.stdout)
        };
        write().map_err(|error| cannot_write(self.spill_path, &error))?;
        self.stdout.clear();
        Ok(())
    }

    /// The cap that the program has passed, if any.
    pub fn overflow(&self) -> Option<Cap> {
        let stdout = (self.stdout_length > self.limit).then_some(Cap::Stdout);
        stdout.or((self.stderr_length > self.limit).then_some(Cap::Stderr))
    }

    pub fn finish(mut self) -> io::Result<(Stdout, Vec<u8>)> {
        if self.stderr_length > self.stderr.len() as u64 {
            self.stderr.splice(STDERR_END..STDERR_END, "\n…\n".bytes());
        }
        if self.spill.is_none() {
            return Ok((Stdout::Short(self.stdout), self.stderr));
        }
        self.flush()?;
        Ok((Stdout::Spilled, self.stderr))
    }
}

pub fn cannot_write(spill_path: &Path, cause: &io::Error) -> io::Error {
    let path = spill_path.display();
    io::Error::other(format!(
        "cannot write its output to {path}: {cause}; set {TEMP_VARIABLE}"
    ))
}
