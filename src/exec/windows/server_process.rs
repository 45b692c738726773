//! The process of a [`Server`](crate::exec::server::Server). Its runs write to files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, PipeWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::launcher::{Launcher, POLL_INTERVAL, Running};
use super::pipe::Reader;
use crate::exec::capture::{Capture, Stream};
use crate::exec::event::Event;
use crate::exec::{Cap, Caps, End, Launch, ServerKind};
use crate::model::ByteSize;

pub const EMPTY_FILE: &str = "NUL";

const STREAMS: [Stream; 2] = [Stream::Stdout, Stream::Stderr];

type DialoguePipes = (PipeWriter, Reader, Running);

pub struct ServerProcess {
    launcher: Launcher,
    running: Running,
    requests: PipeWriter,
    /// A pipe cannot be read with a timeout, so a thread reads it.
    messages: Receiver<Event>,
    outputs: [PathBuf; 2],
}

impl ServerProcess {
    pub fn start(launch: Launch, _kind: ServerKind, folder: &Path) -> io::Result<Self> {
        let mut launcher = Launcher::default();
        let (requests, mut from, running) = launcher.start(launch).map_err(io::Error::other)?;
        let (sender, messages) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            while Event::read_message(&mut from).is_ok_and(|event| sender.send(event).is_ok()) {}
        })?;
        Ok(Self {
            launcher,
            running,
            requests,
            messages,
            outputs: ["stdout", "stderr"].map(|name| folder.join(name)),
        })
    }

    /// The paths for a run's stdout and stderr.
    pub fn outputs(&self) -> [OsString; 2] {
        self.outputs.clone().map(OsString::from)
    }

    /// Our pipes have no paths here, so an interactive program starts cold.
    pub fn dialogue(&self) -> io::Result<([OsString; 2], DialoguePipes, [File; 0])> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn send(&mut self, request: &[u8]) -> io::Result<()> {
        self.requests.write_all(request)
    }

    /// Waits for a message from the server, or until its run must be stopped.
    pub fn next_event(
        &mut self,
        caps: Caps,
        started: Instant,
        _capture: &mut Capture<'_>,
        should_stop: &dyn Fn() -> bool,
    ) -> io::Result<Event> {
        let mut cpu_before = None;
        loop {
            match self.messages.recv_timeout(POLL_INTERVAL) {
                Ok(event) => return Ok(event),
                Err(RecvTimeoutError::Timeout) => {}
                Err(error) => return Err(io::Error::other(error)),
            }
            let mut usage = self.running.usage()?;
            usage.cpu -= *cpu_before.get_or_insert(usage.cpu);
            let is_flooded = |path: &PathBuf| {
                File::open(path)
                    .and_then(|file| file.metadata())
                    .is_ok_and(|file| file.len() > caps.output.0)
            };
            let cap = (self.outputs.iter().any(is_flooded).then_some(Cap::Stdout))
                .or(usage.exceeded_cap(caps, started.elapsed(), Duration::default))
                .or(should_stop().then_some(Cap::Asked));
            if let Some(cap) = cap {
                // This closes the files.
                self.launcher.close();
                return Ok(Event::Stopped(cap, usage));
            }
        }
    }

    /// Collects the output of a run that has ended.
    pub fn drain(&mut self, capture: &mut Capture<'_>) -> io::Result<()> {
        for (path, stream) in self.outputs.iter().zip(STREAMS) {
            super::launcher::read(File::open(path)?, |bytes| capture.accept(stream, bytes))?;
            fs::remove_file(path)?;
        }
        Ok(())
    }
}

impl Drop for ServerProcess {
    /// Waits until the server has ended, so that its folders can be removed.
    fn drop(&mut self) {
        self.launcher.close();
    }
}

/// Only the JVM's server runs here. It gives an exit code as Unix does, and no memory.
pub fn end_of_status(status: i32) -> End {
    End::Exited(status >> 8)
}

pub fn from_maxrss(maxrss: u64) -> ByteSize {
    ByteSize(maxrss)
}
