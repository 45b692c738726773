//! Collects a program's stdout and stderr, using a bounded amount of memory.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::usage::Usage;
use super::{Cap, End, Facts, Launch, Start, Stdout, TEMP_VARIABLE};

/// A longer stdout goes to a file.
const MAX_STDOUT_IN_MEMORY: usize = 32 << 10;
/// How many bytes are kept from each end of stderr. Compilers and sanitizers print the cause of an
/// error first, and Python prints it last.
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
    pub has_reopened_stdout: bool,
}

impl<'a> Capture<'a> {
    pub fn new(launch: &'a Launch) -> Self {
        Self {
            limit: launch.caps.output.0,
            spill_path: Path::new(&launch.spill),
            spill: None,
            stdout: Vec::new(),
            stdout_length: 0,
            stderr: Vec::new(),
            stderr_length: 0,
            has_reopened_stdout: false,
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

    /// Like [`Self::push`], and returns whether there is room for more.
    #[cfg(windows)]
    pub fn accept(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<bool> {
        self.push(stream, bytes).map(|()| self.overflow().is_none())
    }

    fn push_stdout(&mut self, bytes: &[u8]) -> io::Result<()> {
        let room = self.limit.saturating_sub(self.stdout_length);
        self.stdout_length += bytes.len() as u64;
        self.stdout
            .extend_from_slice(&bytes[..room.min(bytes.len() as u64) as usize]);
        if self.stdout.len() > MAX_STDOUT_IN_MEMORY {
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

    /// The output cap that the program has exceeded, if any.
    pub fn overflow(&self) -> Option<Cap> {
        let stdout = (self.stdout_length > self.limit).then_some(Cap::Stdout);
        stdout.or((self.stderr_length > self.limit).then_some(Cap::Stderr))
    }

    /// Combines the output with the measurements. Too much output overrides `end`.
    pub fn finish(mut self, end: End, usage: Usage, wall: Duration) -> io::Result<Facts> {
        if self.stderr_length > self.stderr.len() as u64 {
            self.stderr.splice(STDERR_END..STDERR_END, "\n…\n".bytes());
        }
        Ok(Facts {
            end: self.overflow().map_or(end, End::Stopped),
            start: Start::Cold,
            saved_time: Duration::ZERO,
            cpu: usage.cpu,
            wall,
            memory: usage.memory,
            stdout: match self.spill {
                Some(_) => self.flush().map(|()| Stdout::Spilled)?,
                None => Stdout::Short(self.stdout),
            },
            has_reopened_stdout: self.has_reopened_stdout,
            stderr: self.stderr,
        })
    }
}

pub fn cannot_write(spill_path: &Path, cause: &io::Error) -> io::Error {
    let path = spill_path.display();
    io::Error::other(format!(
        "cannot write its output to {path}: {cause}; set {TEMP_VARIABLE}"
    ))
}
