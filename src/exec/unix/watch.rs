//! Follows a running program: takes its output, and notices when it ends or passes a cap.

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

const POLL: Duration = Duration::from_millis(5);
/// Listing a tree costs much more than measuring it, so it is done on one poll in this many.
const POLLS_A_LISTING: u32 = 8;

/// Our ends of a program's stdout and stderr, until they close.
pub struct Pipes([Option<File>; 2]);

impl Pipes {
    const STREAMS: [Stream; 2] = [Stream::Stdout, Stream::Stderr];

    /// Also gives the ends that the program writes to. Its stdout is piped unless it is given.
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

    /// Reads once from each pipe, and says whether either had anything.
    fn read(&mut self, capture: &mut Capture<'_>, buffer: &mut [u8]) -> io::Result<bool> {
        let mut any = false;
        for (slot, stream) in self.0.iter_mut().zip(Self::STREAMS) {
            match slot.as_mut().map(|pipe| pipe.read(buffer)) {
                Some(Ok(0)) => *slot = None,
                Some(Ok(length)) => {
                    capture.push(stream, &buffer[..length])?;
                    any = true;
                }
                Some(Err(error)) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                _ => {}
            }
        }
        Ok(any)
    }

    /// Takes what is left once nothing writes any more.
    pub fn drain(&mut self, capture: &mut Capture<'_>, buffer: &mut [u8]) -> io::Result<()> {
        while self.read(capture, buffer)? && capture.overflow().is_none() {}
        Ok(())
    }
}

pub struct Watch<'a> {
    pub pid: pid_t,
    /// Readable when the run is over.
    pub over: Option<BorrowedFd<'a>>,
    /// Readable when `stress` has hung up.
    pub control: BorrowedFd<'a>,
    /// A warm server, whose own use is not the program's.
    pub server: Option<pid_t>,
    pub stdout: Option<&'a StdoutFile>,
    pub caps: Caps,
    pub started: Instant,
}

impl Watch<'_> {
    /// Returns when the run is over or has passed a cap, with the most that it was seen to use.
    pub fn follow(
        &self,
        pipes: &mut Pipes,
        capture: &mut Capture<'_>,
        buffer: &mut [u8],
    ) -> io::Result<(Option<Cap>, Usage)> {
        let mut seen = Usage::default();
        let mut processes = Vec::new();
        let mut polls = 0;
        let mut next_poll = Instant::now() + POLL;
        loop {
            // Most runs end before the first poll, and are faster for not waking us to read.
            let listen =
                |pipe: &Option<File>| pipe.as_ref().filter(|_| polls > 0).map(File::as_raw_fd);
            let [over, hung_up, ..] = wait(
                [
                    self.over.map(|over| over.as_raw_fd()),
                    Some(self.control.as_raw_fd()),
                    listen(&pipes.0[0]),
                    listen(&pipes.0[1]),
                ],
                next_poll.saturating_duration_since(Instant::now()),
            );
            if hung_up {
                return Ok((Some(Cap::Asked), seen));
            }
            if over || (self.over.is_none() && child::has_ended(Some(self.pid)) != Some(false)) {
                return Ok((None, seen));
            }
            pipes.read(capture, buffer)?;
            if let Some(cap) = capture.overflow() {
                return Ok((Some(cap), seen));
            }
            if Instant::now() < next_poll {
                continue;
            }
            // A program that ignores SIGXFSZ would go on trying to write.
            if self.stdout.map_or(Ok(0), StdoutFile::length)? > self.caps.output.0 {
                return Ok((Some(Cap::Stdout), seen));
            }
            if polls % POLLS_A_LISTING == 0 {
                processes = tree::descendants();
                processes.retain(|&pid| Some(pid) != self.server);
            }
            polls += 1;
            next_poll = Instant::now() + POLL;
            let uses = processes.iter().copied().filter_map(tree::usage);
            seen = seen.max(uses.fold(Usage::default(), Usage::and));
            let starved = || {
                let waits = processes.iter().copied().map(tree::time_without_core);
                waits.max().unwrap_or_default()
            };
            if let Some(cap) = seen.passed(self.caps, self.started.elapsed(), starved) {
                return Ok((Some(cap), seen));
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
