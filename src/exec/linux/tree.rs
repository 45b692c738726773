//! Finds and kills the launcher's descendants. The launcher is a subreaper, so no process can leave
//! its tree.

use std::io::{self, PipeReader};
use std::os::fd::AsRawFd;

use libc::pid_t;

use super::procfs::{children, thread_states};
pub use super::procfs::{time_without_core, usage};
use crate::exec::End;
use crate::exec::unix::child::{has_ended, kill, own_pid, reap};
use crate::exec::usage::Usage;

/// Makes this process the new parent of any descendant whose parent exits.
pub fn adopt_orphans() {
    // SAFETY: the call takes no pointer.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
}

/// Asks the kernel to kill a process group when the pipe's last writer closes. This also happens if
/// the launcher is killed. The group must keep the reader open.
pub fn kill_when_pipe_closes(group: pid_t, reader: &PipeReader) {
    const F_SETSIG: i32 = 10;
    // SAFETY: the descriptor is open, and the calls take no pointer.
    unsafe {
        libc::fcntl(reader.as_raw_fd(), libc::F_SETOWN, -group);
        libc::fcntl(reader.as_raw_fd(), F_SETSIG, libc::SIGKILL);
        libc::fcntl(reader.as_raw_fd(), libc::F_SETFL, libc::O_ASYNC);
    }
}

/// Kills a child and all its descendants.
pub fn end(pid: pid_t) -> io::Result<(End, Usage)> {
    kill(pid);
    let (end, usage) = reap(pid).ok_or_else(io::Error::last_os_error)?;
    Ok((end, usage.and(kill_all())))
}

/// Kills all our descendants. Returns their usage.
pub fn kill_all() -> Usage {
    let mut total = Usage::default();
    while has_ended(None).is_some() {
        let targets = children(own_pid());
        targets.iter().copied().for_each(kill);
        let reaped = targets.into_iter().filter_map(reap);
        total = reaped.fold(total, |total, (_, usage)| total.and(usage));
    }
    total
}

/// Whether a process and its children are all asleep.
pub fn is_asleep(pid: pid_t) -> bool {
    let processes = descendants_of(pid).into_iter().chain([pid]);
    let states: Vec<char> = processes.flat_map(thread_states).collect();
    !states.is_empty() && states.iter().all(|&state| state == 'S')
}

pub fn descendants_of(ancestor: pid_t) -> Vec<pid_t> {
    let mut found = children(ancestor);
    let mut next = 0;
    while let Some(&pid) = found.get(next) {
        found.extend(children(pid));
        next += 1;
    }
    found
}
