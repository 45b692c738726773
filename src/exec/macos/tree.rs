//! Finds and kills the launcher's descendants. They are found by parent and by process group.
//!
//! `launchd` adopts orphans, so we cannot find an orphan that has also left its process group.

use std::time::{Duration, Instant};
use std::{io, thread};

use libc::pid_t;

use super::kernel;
pub use super::kernel::{time_without_core, usage};
use crate::exec::End;
use crate::exec::unix::child::{kill, own_pid, reap};
use crate::exec::usage::Usage;

/// How long to wait for killed processes. There is a limit because one may be stuck in the kernel.
const MAX_EXIT_TIME: Duration = Duration::from_secs(2);

/// macOS has no subreapers.
pub fn adopt_orphans() {}

/// Kills a child and all its descendants.
pub fn end(pid: pid_t) -> io::Result<(End, Usage)> {
    // List the descendants first, because they become orphans when the child dies.
    let others = descendants_of(pid);
    kill(pid);
    let others = kill_non_children(&others);
    let (end, usage) = reap(pid).ok_or_else(io::Error::last_os_error)?;
    Ok((end, usage.and(others)))
}

/// Kills all our descendants. Returns their usage.
pub fn kill_all() -> Usage {
    let children = kernel::children(own_pid()).into_iter();
    let uses = children.map(|pid| end(pid).map(|(_, usage)| usage).unwrap_or_default());
    uses.fold(Usage::default(), Usage::and)
}

/// Kills processes that are not our children. We cannot reap them, so we measure them first, and
/// then poll until they are gone.
fn kill_non_children(pids: &[pid_t]) -> Usage {
    let uses = pids.iter().copied().filter_map(usage);
    let total = uses.fold(Usage::default(), Usage::and);
    pids.iter().copied().for_each(kill);
    let killed = Instant::now();
    let is_alive = |&pid: &pid_t| kernel::is_asleep(pid).is_some();
    while pids.iter().any(is_alive) && killed.elapsed() < MAX_EXIT_TIME {
        thread::sleep(Duration::from_millis(1));
    }
    total
}

/// Whether a process and its children are all asleep.
pub fn is_asleep(pid: pid_t) -> bool {
    let is_awake = |pid| kernel::is_asleep(pid) == Some(false);
    kernel::is_asleep(pid) == Some(true) && !descendants_of(pid).into_iter().any(is_awake)
}

pub fn descendants_of(ancestor: pid_t) -> Vec<pid_t> {
    let mut found = vec![ancestor];
    let mut next = 0;
    while let Some(&pid) = found.get(next) {
        for relative in [kernel::children(pid), kernel::group(pid)].concat() {
            if !found.contains(&relative) {
                found.push(relative);
            }
        }
        next += 1;
    }
    found.split_off(1)
}

/// macOS cannot do this. There a warm server's child ends at its CPU limit, and the server ends
/// when it next reads a request.
pub fn kill_when_pipe_closes(_group: pid_t, _reader: &io::PipeReader) {}
