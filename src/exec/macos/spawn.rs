//! Starts a child in a new process group, with its resource limits.

use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::{io, thread};

use libc::pid_t;

use crate::exec::unix::checked;
use crate::exec::unix::child::{self, Child};
use crate::exec::{Launch, no_sandbox, shortage_remedy};

/// Has no state, unlike the Linux version.
#[derive(Default)]
pub struct Spawner {}

impl Spawner {
    /// The child gets `descriptors` as 0, 1, 2 and so on. None of them may already have one of
    /// those numbers.
    pub fn spawn(&mut self, launch: &Launch, descriptors: &[BorrowedFd<'_>]) -> io::Result<Child> {
        let mut command = no_sandbox::command(launch)?;
        let rlimits = child::rlimits(launch);
        let descriptors: Vec<RawFd> = descriptors.iter().map(AsRawFd::as_raw_fd).collect();
        // SAFETY: the closure only makes system calls, on descriptors that outlive the spawn.
        unsafe {
            command.pre_exec(move || {
                child::set_up(&rlimits);
                let mut descriptors = descriptors.iter().zip(0..);
                descriptors.try_for_each(|(&from, to)| checked(libc::dup2(from, to)).map(drop))
            })
        };
        let explain = |error: io::Error| match error.kind() {
            io::ErrorKind::WouldBlock => {
                io::Error::other(format!("{error}; {}", shortage_remedy()))
            }
            _ => error,
        };
        let pid = command.spawn().map_err(explain)?.id() as pid_t;
        Ok(Child {
            pid,
            ended: exit_notifier(pid).ok(),
        })
    }
}

/// A replacement for Linux's pidfd: a pipe that closes when the child ends. The child is not
/// reaped.
fn exit_notifier(pid: pid_t) -> io::Result<OwnedFd> {
    let (reader, writer) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        // SAFETY: all zeros is a valid `siginfo_t`, and it is a valid place to write to.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            let flags = libc::WEXITED | libc::WNOWAIT;
            libc::waitid(libc::P_PID, pid as libc::id_t, &mut info, flags);
        }
        drop(writer);
    })?;
    Ok(reader.into())
}
