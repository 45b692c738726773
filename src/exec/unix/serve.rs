//! The launcher's main loop. It receives a launch, runs it and sends back the facts, until `stress`
//! closes the socket.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufReader, PipeReader, PipeWriter};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Instant;

use serde::Serialize;

use super::launcher::LAUNCHER_COMMAND;
use super::server_process::EMPTY_FILE;
use super::stdout_file::StdoutFile;
use super::watch::{Pipes, Subject, Watch};
use super::wire;
use crate::exec::capture::Capture;
use crate::exec::os::{Spawner, tree};
use crate::exec::usage::Usage;
use crate::exec::{End, Facts, Launch, Method, Sink};

/// Runs the main loop if this process was started as a launcher.
pub fn serve_if_asked() -> Option<io::Result<()>> {
    (std::env::args_os().nth(1)? == LAUNCHER_COMMAND).then(serve)
}

/// Serves launches from the socket on stdin.
fn serve() -> io::Result<()> {
    tree::adopt_orphans();
    // SAFETY: all zeros is an empty signal set, and the calls only read it.
    unsafe {
        // If SIGCHLD were ignored, as we may have inherited, children would be reaped before we
        // could measure them.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        let mut signals: libc::sigset_t = std::mem::zeroed();
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGXFSZ] {
            libc::sigaddset(&mut signals, signal);
        }
        libc::sigprocmask(libc::SIG_BLOCK, &signals, std::ptr::null_mut());
    }
    // This copy occupies descriptor 3. So every descriptor that we open for a child is above 3, and
    // `dup2` to 0..=3 cannot overwrite one that is still needed.
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut launches = BufReader::new(&socket);
    let mut state = State {
        control: &socket,
        spawner: Spawner::default(),
        lifeline: None,
        stdout: None,
        buffer: vec![0; 64 << 10],
    };
    while let Ok(launch) = wire::receive::<Launch>(&mut launches) {
        let sent = match launch.method {
            Method::Server => {
                let started = state.start_server(&launch);
                state.reply(started)
            }
            Method::Cold | Method::Warm(_) => {
                let facts = state.run(&launch);
                state.reply(facts)
            }
        };
        if sent.is_err() {
            break;
        }
    }
    tree::kill_all();
    Ok(())
}

struct State<'a> {
    control: &'a UnixStream,
    spawner: Spawner,
    /// When this pipe closes, Linux kills the server and its children.
    lifeline: Option<(PipeReader, PipeWriter)>,
    stdout: Option<StdoutFile>,
    buffer: Vec<u8>,
}

impl State<'_> {
    fn reply(&mut self, result: io::Result<impl Serialize>) -> io::Result<()> {
        let reply = result.map_err(|error| {
            self.stdout = None;
            tree::kill_all();
            error.to_string()
        });
        wire::send(self.control, &reply)
    }

    /// Returns its process id.
    fn start_server(&mut self, launch: &Launch) -> io::Result<i32> {
        let Sink::Relay(stdout) = &launch.stdout else {
            return Err(io::ErrorKind::InvalidInput.into());
        };
        let write = |path: &OsStr| File::options().write(true).open(path);
        let files = [
            stdin_of(launch)?,
            write(stdout)?,
            write(EMPTY_FILE.as_ref())?,
        ];
        let (lifeline, _) = self.lifeline.insert(io::pipe()?);
        let mut descriptors = Vec::from(files.each_ref().map(AsFd::as_fd));
        descriptors.push(PipeReader::as_fd(lifeline));
        let pid = self.spawner.spawn(launch, &descriptors)?.pid;
        tree::kill_when_pipe_closes(pid, lifeline);
        Ok(pid)
    }

    fn run(&mut self, launch: &Launch) -> io::Result<Facts> {
        let mut capture = Capture::new(launch);
        let uses_file = launch.stdout == Sink::File;
        let mut file = self.stdout.take_if(|_| uses_file);
        if uses_file && file.is_none() {
            file = Some(StdoutFile::beside(capture.spill_path)?);
        }
        let started = Instant::now();
        let (end, usage) = self.run_process(launch, file.as_ref(), started, &mut capture)?;
        let wall = started.elapsed();
        if let Some(file) = file {
            self.stdout
                .insert(file)
                .drain(&mut capture, &mut self.buffer)?;
        }
        capture.finish(end, usage, wall)
    }

    fn run_process(
        &mut self,
        launch: &Launch,
        file: Option<&StdoutFile>,
        started: Instant,
        capture: &mut Capture<'_>,
    ) -> io::Result<(End, Usage)> {
        let stdout = match &launch.stdout {
            Sink::Relay(pipe) => Some(File::options().write(true).open(pipe)?),
            Sink::File | Sink::Pipe => file.map(|file| file.0.try_clone()).transpose()?,
        };
        let (mut pipes, [stdout, stderr]) = Pipes::open(stdout.map(OwnedFd::from))?;
        let files = [stdin_of(launch)?.into(), stdout, stderr];
        let child = (self.spawner).spawn(launch, &files.each_ref().map(AsFd::as_fd))?;
        drop(files);
        if let Sink::Relay(_) = launch.stdout {
            wire::send(self.control, &Ok::<i32, String>(child.pid))?;
        }
        let watch = Watch {
            subject: Subject::Child(child.pid),
            finished: child.ended.as_ref().map(AsFd::as_fd),
            control: Some(self.control.as_fd()),
            should_stop: &|| false,
            stdout: file,
            caps: launch.caps,
            started,
        };
        let (cap, peak) = watch.follow(&mut pipes, capture, &mut self.buffer)?;
        let (end, mut usage) = tree::end(child.pid)?;
        usage.memory = usage.memory.max(peak.memory);
        pipes.drain(capture, &mut self.buffer)?;
        Ok((cap.map_or(end, End::Stopped), usage))
    }
}

fn stdin_of(launch: &Launch) -> io::Result<File> {
    File::open(launch.stdin.as_deref().unwrap_or(EMPTY_FILE.as_ref()))
}
