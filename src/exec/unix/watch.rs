//! Watches a running program: collects its output, and notices when it ends or exceeds a cap.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use libc::pid_t;

use super::stdout_file::StdoutFile;
use super::{checked, child};
use crate::exec::capture::{Capture, Stream};
use crate::exec::os::tree;
use crate::exec::usage::Usage;
use crate::exec::{Cap, Caps};

const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// Listing the processes costs much more than measuring them, so it is not done on every poll.
const POLLS_PER_LISTING: u32 = 8;

/// Our ends of a program's stdout and stderr, until they close.
pub struct Pipes(pub [Option<File>; 2]);

impl Pipes {
    const STREAMS: [Stream; 2] = [Stream::Stdout, Stream::Stderr];

    /// Also returns the write ends for the program. If `stdout` is given, it is used instead of a
    /// pipe.
    pub fn open(stdout: Option<OwnedFd>) -> io::Result<(Self, [OwnedFd; 2])> {
        let pipe = || {
            let (reader, writer) = io::pipe()?;
            // SAFETY: the descriptor is open, and the call takes no pointer.
            checked(unsafe { libc::fcntl(reader.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) })?;
            io::Result::Ok((
                Some(File::from(OwnedFd::from(reader))),
                OwnedFd::from(writer),
            ))
        };
        let (stdout, stderr) = (
            stdout.map_or_else(pipe, |given| Ok((None, given)))?,
            pipe()?,
        );
        Ok((Self([stdout.0, stderr.0]), [stdout.1, stderr.1]))
    }

    /// Reads once from each pipe, and returns whether either may have more.
    fn read(&mut self, capture: &mut Capture<'_>, buffer: &mut [u8]) -> io::Result<bool> {
        let mut may_have_more = false;
        for (slot, stream) in self.0.iter_mut().zip(Self::STREAMS) {
            match slot.as_mut().map(|pipe| pipe.read(buffer)) {
                Some(Ok(0)) => *slot = None,
                Some(Ok(length)) => {
                    capture.push(stream, &buffer[..length])?;
                    may_have_more |= length == buffer.len();
                }
                Some(Err(error)) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                _ => {}
            }
        }
        Ok(may_have_more)
    }

    /// Reads the remaining output, after all writers have ended.
    pub fn drain(&mut self, capture: &mut Capture<'_>, buffer: &mut [u8]) -> io::Result<()> {
        while self.read(capture, buffer)? && capture.overflow().is_none() {}
        Ok(())
    }
}

/// The processes whose time and memory count.
#[derive(Clone, Copy)]
pub enum Subject {
    /// This child of the launcher, and all the launcher's other descendants.
    Child(pid_t),
    /// The descendants of this server.
    ForkedBy(pid_t),
    /// This server itself. Its time counts from the first poll.
    Inside(pid_t),
}

impl Subject {
    fn processes(self) -> Vec<pid_t> {
        match self {
            Self::Child(_) => tree::descendants_of(child::own_pid()),
            Self::ForkedBy(server) => tree::descendants_of(server),
            Self::Inside(server) => vec![server],
        }
    }

    fn has_ended(self) -> bool {
        matches!(self, Self::Child(pid) if child::has_ended(Some(pid)) != Some(false))
    }
}

pub struct Watch<'a> {
    pub subject: Subject,
    /// Becomes readable when the run has ended.
    pub finished: Option<BorrowedFd<'a>>,
    /// In a launcher, it becomes readable when `stress` closes the connection.
    pub control: Option<BorrowedFd<'a>>,
    pub should_stop: &'a dyn Fn() -> bool,
    pub stdout: Option<&'a StdoutFile>,
    pub caps: Caps,
    pub started: Instant,
}

impl Watch<'_> {
    /// Waits until the run ends or exceeds a cap. Returns that cap, and the highest usage measured.
    pub fn follow(
        &self,
        pipes: &mut Pipes,
        capture: &mut Capture<'_>,
        buffer: &mut [u8],
    ) -> io::Result<(Option<Cap>, Usage)> {
        let mut peak = Usage::default();
        let mut processes = Vec::new();
        let mut polls = 0;
        let mut used_before = None;
        let mut next_poll = Instant::now() + POLL_INTERVAL;
        loop {
            // The pipes are ignored until the first poll. Most runs end before it, and are faster
            // if their output does not wake us.
            let listen =
                |pipe: &Option<File>| pipe.as_ref().filter(|_| polls > 0).map(File::as_raw_fd);
            let [is_finished, is_disconnected, ..] = wait(
                [
                    self.finished.map(|finished| finished.as_raw_fd()),
                    self.control.map(|control| control.as_raw_fd()),
                    listen(&pipes.0[0]),
                    listen(&pipes.0[1]),
                ],
                next_poll.saturating_duration_since(Instant::now()),
            );
            if is_disconnected {
                return Ok((Some(Cap::Asked), peak));
            }
            if is_finished || (self.finished.is_none() && self.subject.has_ended()) {
                return Ok((None, peak));
            }
            if (self.should_stop)() {
                return Ok((Some(Cap::Asked), peak));
            }
            pipes.read(capture, buffer)?;
            if let Some(cap) = capture.overflow() {
                return Ok((Some(cap), peak));
            }
            if Instant::now() < next_poll {
                continue;
            }
            // A program that ignores SIGXFSZ would go on trying to write.
            if self.stdout.map_or(Ok(0), StdoutFile::length)? > self.caps.output.0 {
                return Ok((Some(Cap::Stdout), peak));
            }
            if polls % POLLS_PER_LISTING == 0 {
                processes = self.subject.processes();
            }
            polls += 1;
            next_poll = Instant::now() + POLL_INTERVAL;
            let uses = processes.iter().copied().filter_map(tree::usage);
            let mut usage = uses.fold(Usage::default(), Usage::and);
            let time_without_core = || {
                let waits = processes.iter().copied().map(tree::time_without_core);
                waits.max().unwrap_or_default()
            };
            let (cpu_before, wait_before) =
                *used_before.get_or_insert_with(|| match self.subject {
                    Subject::Inside(_) => (usage.cpu, time_without_core()),
                    Subject::Child(_) | Subject::ForkedBy(_) => Default::default(),
                });
            usage.cpu = usage.cpu.saturating_sub(cpu_before);
            peak = peak.max(usage);
            let time_without_core = || time_without_core().saturating_sub(wait_before);
            if let Some(cap) =
                peak.exceeded_cap(self.caps, self.started.elapsed(), time_without_core)
            {
                return Ok((Some(cap), peak));
            }
        }
    }
}

/// Which of the descriptors are readable or closed, after at most `timeout`.
fn wait<const K: usize>(descriptors: [Option<i32>; K], timeout: Duration) -> [bool; K] {
    let mut entries = descriptors.map(|descriptor| libc::pollfd {
        fd: descriptor.unwrap_or(-1),
        events: libc::POLLIN,
        revents: 0,
    });
    let milliseconds = timeout.as_micros().div_ceil(1000) as i32;
    // SAFETY: `entries` has K elements. After an error none is marked, which reads as a timeout.
    unsafe { libc::poll(entries.as_mut_ptr(), K as libc::nfds_t, milliseconds) };
    entries.map(|entry| entry.revents != 0)
}
