//! The process of a [`Server`](crate::exec::server::Server), and the pipes to it.
//!
//! A launcher starts it, and kills its whole tree in the end. The worker talks to it and watches
//! its runs directly, since a detour through the launcher would add a third to a small case.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::time::Instant;

use libc::pid_t;

use super::fifo;
use super::launcher::{Launcher, Running};
use super::watch::{Pipes, Subject, Watch};
use crate::exec::capture::Capture;
use crate::exec::event::Event;
use crate::exec::{Caps, Launch, ServerKind};

pub const EMPTY_FILE: &str = "/dev/null";

const OUTPUTS: [&str; 2] = ["stdout", "stderr"];
/// A dialogue has its own pipes, because it must see them close.
const DIALOGUE: [&str; 2] = ["to", "from"];

type DialoguePipes = (PipeWriter, PipeReader, Running);

pub struct ServerProcess {
    /// The first field, so that the server is killed before it can see its pipes close.
    _launcher: Launcher,
    pid: pid_t,
    kind: ServerKind,
    requests: PipeWriter,
    messages: PipeReader,
    outputs: Pipes,
    folder: PathBuf,
    buffer: Vec<u8>,
}

impl ServerProcess {
    pub fn start(launch: Launch, kind: ServerKind, folder: &Path) -> io::Result<Self> {
        for name in OUTPUTS.iter().chain(&DIALOGUE) {
            fifo::create(&folder.join(name))?;
        }
        // These are open for writing too, so that they do not end with a run.
        let [stdout, stderr] =
            OUTPUTS.map(|name| fifo::without_waiting().write(true).open(folder.join(name)));
        let outputs = Pipes([Some(stdout?), Some(stderr?)]);
        let mut launcher = Launcher::default();
        let (requests, messages, running) = launcher.start(launch).map_err(io::Error::other)?;
        Ok(Self {
            _launcher: launcher,
            pid: running.pid,
            kind,
            requests,
            messages,
            outputs,
            folder: folder.to_owned(),
            buffer: vec![0; 64 << 10],
        })
    }

    /// The paths for a run's stdout and stderr.
    pub fn outputs(&self) -> [OsString; 2] {
        OUTPUTS.map(|name| self.folder.join(name).into())
    }

    /// The paths for a run's stdin and stdout, and our ends of them. The other ends must stay open
    /// until the run has opened its own.
    pub fn dialogue(&self) -> io::Result<([OsString; 2], DialoguePipes, impl Sized + use<>)> {
        let [to, from] = DIALOGUE.map(|name| self.folder.join(name));
        let ((reader, to_program), (from_program, writer)) = (fifo::open(&to)?, fifo::open(&from)?);
        let pipes = (to_program, from_program, Running::new(self.pid, &to));
        Ok(([to.into(), from.into()], pipes, (reader, writer)))
    }

    pub fn send(&mut self, request: &[u8]) -> io::Result<()> {
        self.requests.write_all(request)
    }

    /// Waits for a message from the server, or until its run must be stopped.
    pub fn next_event(
        &mut self,
        caps: Caps,
        started: Instant,
        capture: &mut Capture<'_>,
        should_stop: &dyn Fn() -> bool,
    ) -> io::Result<Event> {
        let watch = Watch {
            subject: match self.kind {
                ServerKind::Forks => Subject::ForkedBy(self.pid),
                ServerKind::Jvm => Subject::Inside(self.pid),
            },
            finished: Some(self.messages.as_fd()),
            control: None,
            should_stop,
            stdout: None,
            caps,
            started,
        };
        match watch.follow(&mut self.outputs, capture, &mut self.buffer)? {
            (Some(cap), usage) => Ok(Event::Stopped(cap, usage)),
            (None, _) => Event::read_message(&mut self.messages),
        }
    }

    /// Collects the rest of the output of a run that has ended.
    pub fn drain(&mut self, capture: &mut Capture<'_>) -> io::Result<()> {
        self.outputs.drain(capture, &mut self.buffer)
    }
}
