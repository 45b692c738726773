//! The processes below the launcher, found by parent and by process group.
//!
//! Orphans go to `launchd`, so one that has also left its group is lost to us.

use std::time::{Duration, Instant};
use std::{io, thread};

use libc::pid_t;

use super::kernel;
pub use super::kernel::{time_without_core, usage};
use crate::exec::End;
use crate::exec::unix::child::{kill, reap};
use crate::exec::usage::Usage;

/// How long killed processes get to end, since one may be stuck in the kernel.
const GRACE: Duration = Duration::from_secs(2);

/// macOS has no subreapers.
pub fn adopt_orphans() {}

/// Ends a child and all that it started.
pub fn end(pid: pid_t) -> io::Result<(End, Usage)> {
    // They are listed first, since the child's death would orphan them.
    let others = descendants_of(pid);
    kill(pid);
    let others = end_strangers(&others);
    let (end, usage) = reap(pid).ok_or_else(io::Error::last_os_error)?;
    Ok((end, usage.and(others)))
}

/// Ends every process below us, except `spared`, and says what they used.
pub fn sweep(spared: Option<pid_t>) -> Usage {
    let children = kernel::children(own_pid()).into_iter();
    let uses = children.map(|pid| match Some(pid) == spared {
        true => end_strangers(&descendants_of(pid)),
        false => end(pid).map(|(_, usage)| usage).unwrap_or_default(),
    });
    uses.fold(Usage::default(), Usage::and)
}

/// Ends processes that we cannot reap, and so must measure first and then watch until they are gone.
fn end_strangers(pids: &[pid_t]) -> Usage {
    let uses = pids.iter().copied().filter_map(usage);
    let total = uses.fold(Usage::default(), Usage::and);
    pids.iter().copied().for_each(kill);
    let killed = Instant::now();
    let is_alive = |&pid: &pid_t| kernel::is_asleep(pid).is_some();
    while pids.iter().any(is_alive) && killed.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(1));
    }
    total
}

/// Whether a process and its children are all asleep.
pub fn is_asleep(pid: pid_t) -> bool {
    let is_awake = |pid| kernel::is_asleep(pid) == Some(false);
    kernel::is_asleep(pid) == Some(true) && !descendants_of(pid).into_iter().any(is_awake)
}

pub fn descendants() -> Vec<pid_t> {
    descendants_of(own_pid())
}

fn descendants_of(ancestor: pid_t) -> Vec<pid_t> {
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

fn own_pid() -> pid_t {
    std::process::id() as pid_t
}

/// macOS cannot do this. There the group ends at its CPU limit, or when it next asks for work.
pub fn kill_at_hang_up(_group: pid_t, _reader: &io::PipeReader) {}
