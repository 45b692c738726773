//! The launcher's main loop. It receives a launch, runs it and sends back the facts, until `stress`
//! closes the socket.

use std::fs::File;
use std::io::{self, BufReader};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Instant;

use super::child::Child;
use super::launcher::LAUNCHER_COMMAND;
use super::stdout_file::StdoutFile;
use super::warm::Server;
use super::watch::{Pipes, Watch};
use super::wire;
use crate::exec::capture::Capture;
use crate::exec::os::{Spawner, tree};
use crate::exec::usage::Usage;
use crate::exec::{End, Facts, Launch, Sink, Start};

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
    // These two copies occupy descriptors 3 and 4. So every descriptor that we open for a child is
    // above 4, and `dup2` to 0..=4 cannot overwrite one that is still needed.
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let _placeholder = socket.try_clone()?;
    let mut launches = BufReader::new(&socket);
    let mut state = State {
        control: &socket,
        spawner: Spawner::default(),
        server: None,
        stdout: None,
        buffer: vec![0; 64 << 10],
    };
    while let Ok(launch) = wire::receive(&mut launches) {
        let reply = state.run(&launch).map_err(|error| {
            (state.server, state.stdout) = (None, None);
            tree::kill_all(None);
            error.to_string()
        });
        if wire::send(&socket, &reply).is_err() {
            break;
        }
    }
    tree::kill_all(None);
    Ok(())
}

struct State<'a> {
    control: &'a UnixStream,
    spawner: Spawner,
    server: Option<Server>,
    stdout: Option<StdoutFile>,
    buffer: Vec<u8>,
}

impl State<'_> {
    fn run(&mut self, launch: &Launch) -> io::Result<Facts> {
        let mut capture = Capture::new(launch);
        let uses_file = launch.start == Start::Cold && launch.stdout == Sink::File;
        let mut file = self.stdout.take_if(|_| uses_file);
        if uses_file && file.is_none() {
            file = Some(StdoutFile::beside(capture.spill_path)?);
        }
        let started = Instant::now();
        let (end, usage) = match launch.start {
            Start::Cold => self.run_cold(launch, file.as_ref(), started, &mut capture)?,
            Start::Warm => self.run_warm(launch, started, &mut capture)?,
        };
        let wall = started.elapsed();
        if let Some(file) = file {
            self.stdout
                .insert(file)
                .drain(&mut capture, &mut self.buffer)?;
        }
        capture.finish(end, usage, wall)
    }

    fn spawn(
        &mut self,
        launch: &Launch,
        stdout: Option<OwnedFd>,
        extra: &[BorrowedFd<'_>],
    ) -> io::Result<(Child, Pipes)> {
        let stdin = File::open(launch.stdin.as_deref().unwrap_or("/dev/null".as_ref()))?;
        let (pipes, [stdout, stderr]) = Pipes::open(stdout)?;
        let mut descriptors = vec![stdin.as_fd(), stdout.as_fd(), stderr.as_fd()];
        descriptors.extend(extra);
        Ok((self.spawner.spawn(launch, &descriptors)?, pipes))
    }

    fn run_cold(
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
        let (child, mut pipes) = self.spawn(launch, stdout.map(OwnedFd::from), &[])?;
        if let Sink::Relay(_) = launch.stdout {
            wire::send(self.control, &Ok::<i32, String>(child.pid))?;
        }
        let watch = Watch {
            pid: child.pid,
            finished: child.ended.as_ref().map(AsFd::as_fd),
            control: self.control.as_fd(),
            server: None,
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

    fn run_warm(
        &mut self,
        launch: &Launch,
        started: Instant,
        capture: &mut Capture<'_>,
    ) -> io::Result<(End, Usage)> {
        let mut server = match self.server.take() {
            Some(server) => server,
            None => Server::start(|extra| self.spawn(launch, None, extra))?,
        };
        server.request(launch.caps);
        let pid = server.child.pid;
        let watch = Watch {
            pid,
            finished: Some(server.socket.as_fd()),
            control: self.control.as_fd(),
            server: Some(pid),
            stdout: None,
            caps: launch.caps,
            started,
        };
        let (cap, peak) = watch.follow(&mut server.pipes, capture, &mut self.buffer)?;
        let Some(reply) = cap.is_none().then(|| server.reply()).flatten() else {
            let (end, _) = tree::end(pid)?;
            return Ok((cap.map_or(end, End::Stopped), peak));
        };
        let usage = reply.usage.and(tree::kill_all(Some(pid)));
        server.pipes.drain(capture, &mut self.buffer)?;
        match reply.depends_on_server && launch.renews_server {
            true => drop(tree::end(pid)?),
            false => self.server = Some(server),
        }
        Ok((reply.end, usage))
    }
}
