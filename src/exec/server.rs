//! A server: a long-lived process that runs one program again and again, from a clean state.
//!
//! The servers' sources are in `toolchain/warm/`. Each reads requests on its stdin, and writes
//! messages to its stdout. All numbers are in the machine's byte order.
//!
//! A request starts with three `i32`: the length of the rest, a CPU limit in seconds, and 1 if the
//! run must be announced. Then come the paths of stdin, stdout and stderr, and the program's
//! arguments. Each of these ends with a zero byte.
//!
//! A message is four `i64`. [`READY`] is sent when the server has started, and announces a run once
//! its paths are open. At the end of a run come its wait status, its CPU microseconds, its
//! `ru_maxrss` or 0, and flags.

use std::ffi::OsString;
use std::io::{self, PipeWriter};
use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::capture::Capture;
use super::event::Event;
use super::os::{self, Reader, Running, ServerProcess};
use super::usage::Usage;
use super::{
    Cap, Caps, End, Error, Facts, Launch, Method, ServerKind, ServerRecipe, Start, interrupted,
};

const READY: [i64; 4] = [0x5741_524D, 0, 0, 0];
/// A flag: the output may depend on something that all runs of this server share.
const DEPENDS_ON_SERVER: i64 = 1;
/// A flag: the run has left a thread, a process or a damaged runtime behind.
const IS_DIRTY: i64 = 2;

/// A program that is no server may wait for input, so the wait for [`READY`] has a limit.
const MAX_START_TIME: Duration = Duration::from_secs(10);
/// The C server has a buffer of this size.
const MAX_REQUEST: usize = 64 << 10;
/// A JVM's memory includes the garbage of earlier runs. Its heap size still limits each run.
const JVM_MEMORY_FACTOR: u64 = 2;

pub struct Server {
    /// It must not get another request.
    pub is_spent: bool,
    process: ServerProcess,
    kind: ServerKind,
    first_argument: usize,
    start_time: Duration,
    requested: Instant,
    /// Holds the program's stdout and stderr. The last field, so that the server ends first.
    _folder: TempDir,
}

impl Server {
    pub fn start(launch: &Launch, recipe: &ServerRecipe) -> io::Result<Self> {
        let started = Instant::now();
        let folder = TempDir::new_in(Path::new(&launch.spill).with_file_name(""))?;
        let mut own = Launch {
            command: recipe.apply(&launch.command),
            method: Method::Server,
            ..launch.clone()
        };
        if let Some(sandbox) = &mut own.command.sandbox {
            sandbox.readable.extend(launch.stdin.clone());
            sandbox.writable.push(folder.path().into());
        }
        let mut server = Self {
            is_spent: false,
            process: ServerProcess::start(own, recipe.kind, folder.path())?,
            kind: recipe.kind,
            first_argument: recipe.first_argument,
            start_time: Duration::ZERO,
            requested: started,
            _folder: folder,
        };
        server.wait_until_ready(launch)?;
        server.start_time = started.elapsed();
        Ok(server)
    }

    /// Starts a run. If that fails, [`Self::wait`] reports it.
    pub fn request(&mut self, launch: &Launch) {
        let [stdout, stderr] = self.process.outputs();
        let stdin = launch.stdin.clone().unwrap_or(os::EMPTY_FILE.into());
        self.is_spent = self.send(launch, [stdin, stdout, stderr], false).is_err();
    }

    /// Starts a run, and returns the pipes to its stdin and from its stdout.
    pub fn request_dialogue(
        &mut self,
        launch: &Launch,
    ) -> io::Result<(PipeWriter, Reader, Running)> {
        let [_, stderr] = self.process.outputs();
        let ([stdin, stdout], pipes, _other_ends) = self.process.dialogue()?;
        self.send(launch, [stdin, stdout, stderr], true)?;
        self.wait_until_ready(launch).map(|()| pipes)
    }

    pub fn wait(
        &mut self,
        launch: &Launch,
        cancelled: &dyn Fn() -> bool,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Facts, Error> {
        if std::mem::replace(&mut self.is_spent, true) {
            return Err(Error::NotWarm);
        }
        // Stopping a run ends the server. It is cheaper to let a short run finish.
        let patience = self.requested + self.start_time;
        let is_cancelled = || interrupted() || (Instant::now() > patience && cancelled());
        let must_stop = || is_cancelled() || should_stop();
        let (mut capture, caps) = (Capture::new(launch), self.caps(launch.caps));
        let event = (self.process).next_event(caps, self.requested, &mut capture, &must_stop);
        let (end, usage) = match event.map_err(|_| Error::NotWarm)? {
            Event::Message(message) => self.read_result(message, launch)?,
            Event::Stopped(Cap::Asked, _) if is_cancelled() => return Err(Error::Cancelled),
            Event::Stopped(cap, usage) => (End::Stopped(cap), usage),
        };
        let facts = (self.process.drain(&mut capture))
            .and_then(|()| capture.finish(end, usage, self.requested.elapsed()))
            .map_err(|_| Error::NotWarm)?;
        // After too much output, the rest of it would count as the next run's.
        self.is_spent |= matches!(facts.end, End::Stopped(_));
        Ok(Facts {
            start: Start::Warm,
            saved_time: self.start_time,
            ..facts
        })
    }

    fn read_result(&mut self, message: [i64; 4], launch: &Launch) -> Result<(End, Usage), Error> {
        let [status, microseconds, maxrss, flags] = message;
        let end = os::end_of_status(status as i32);
        // A program that is dirty even when it succeeds would need a new server for every run.
        if flags & IS_DIRTY != 0 && end == End::Exited(0) {
            return Err(Error::NotWarm);
        }
        let renews = matches!(&launch.method, Method::Warm(warm) if warm.renews_server);
        self.is_spent = flags & IS_DIRTY != 0 || (renews && flags & DEPENDS_ON_SERVER != 0);
        let usage = Usage {
            cpu: Duration::from_micros(microseconds as u64),
            memory: os::from_maxrss(maxrss as u64),
        };
        Ok((end, usage))
    }

    fn send(&mut self, launch: &Launch, paths: [OsString; 3], announces: bool) -> io::Result<()> {
        let mut body = Vec::new();
        for word in paths
            .iter()
            .chain(&launch.command.words[self.first_argument..])
        {
            body.extend(word.as_encoded_bytes());
            body.push(0);
        }
        let cpu_limit = launch.caps.cpu_rlimit_seconds().min(i32::MAX as u64);
        let header = [body.len() as i32, cpu_limit as i32, announces.into()];
        let request = [header.map(i32::to_ne_bytes).as_flattened(), &body].concat();
        if request.len() > MAX_REQUEST {
            return Err(io::ErrorKind::ArgumentListTooLong.into());
        }
        self.requested = Instant::now();
        self.process.send(&request)
    }

    fn wait_until_ready(&mut self, launch: &Launch) -> io::Result<()> {
        let caps = Caps {
            cpu: MAX_START_TIME,
            wall: MAX_START_TIME,
            ..self.caps(launch.caps)
        };
        let capture = &mut Capture::new(launch);
        match (self.process).next_event(caps, self.requested, capture, &interrupted)? {
            Event::Message(READY) => Ok(()),
            _ => Err(io::ErrorKind::InvalidData.into()),
        }
    }

    fn caps(&self, mut caps: Caps) -> Caps {
        if self.kind == ServerKind::Jvm {
            caps.memory.0 = caps.memory.0.saturating_mul(JVM_MEMORY_FACTOR);
        }
        caps
    }
}
