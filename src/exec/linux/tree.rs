//! The processes below the launcher. It is a subreaper, so none can leave the tree.

use std::fs;
use std::io::{self, PipeReader};
use std::os::fd::AsRawFd;
use std::time::Duration;

use libc::pid_t;

use crate::exec::End;
use crate::exec::unix::child::{has_ended, kill, reap};
use crate::exec::usage::Usage;
use crate::model::ByteSize;

/// Makes orphans below us our own children.
pub fn adopt_orphans() {
    // SAFETY: the call takes no pointer.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
}

/// Has the kernel kill a process group when the pipe's last writer closes, which also happens
/// when we are killed. The group must hold the reader.
pub fn kill_at_hang_up(group: pid_t, reader: &PipeReader) {
    const F_SETSIG: i32 = 10;
    // SAFETY: the descriptor is open, and the calls take no pointer.
    unsafe {
        libc::fcntl(reader.as_raw_fd(), libc::F_SETOWN, -group);
        libc::fcntl(reader.as_raw_fd(), F_SETSIG, libc::SIGKILL);
        libc::fcntl(reader.as_raw_fd(), libc::F_SETFL, libc::O_ASYNC);
    }
}

/// Ends a child and all that it started.
pub fn end(pid: pid_t) -> io::Result<(End, Usage)> {
    kill(pid);
    let (end, usage) = reap(pid).ok_or_else(io::Error::last_os_error)?;
    Ok((end, usage.and(sweep(None))))
}

/// Ends every process below us, except `spared` and its children, and says what they used.
pub fn sweep(spared: Option<pid_t>) -> Usage {
    let mut total = Usage::default();
    while has_ended(None).is_some() {
        let mut doomed = children(own_pid());
        doomed.retain(|&pid| Some(pid) != spared);
        if doomed.is_empty() && spared.is_some() {
            break;
        }
        doomed.iter().copied().for_each(kill);
        let reaped = doomed.into_iter().filter_map(reap);
        total = reaped.fold(total, |total, (_, usage)| total.and(usage));
    }
    total
}

/// Whether a process and its children are all asleep.
pub fn is_asleep(pid: pid_t) -> bool {
    let is_asleep = |stat: &String| {
        stat.rsplit(')')
            .next()
            .is_some_and(|rest| rest.starts_with(" S"))
    };
    let threads: Vec<String> = descendants_of(pid)
        .into_iter()
        .chain([pid])
        .flat_map(|pid| thread_files(pid, "stat"))
        .collect();
    !threads.is_empty() && threads.iter().all(is_asleep)
}

pub fn descendants() -> Vec<pid_t> {
    descendants_of(own_pid())
}

fn descendants_of(ancestor: pid_t) -> Vec<pid_t> {
    let mut found = children(ancestor);
    let mut next = 0;
    while let Some(&pid) = found.get(next) {
        found.extend(children(pid));
        next += 1;
    }
    found
}

fn own_pid() -> pid_t {
    std::process::id() as pid_t
}

fn children(parent: pid_t) -> Vec<pid_t> {
    static LISTED: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| fs::exists("/proc/thread-self/children").unwrap_or(false));
    if *LISTED {
        // The launcher has one thread, and looks for its own children after every warm run.
        let lists = match parent == own_pid() {
            true => fs::read_to_string("/proc/thread-self/children").unwrap_or_default(),
            false => thread_files(parent, "children").join(" "),
        };
        return lists
            .split_whitespace()
            .filter_map(|pid| pid.parse().ok())
            .collect();
    }
    // Not every kernel is built with those lists.
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter(|&pid| stat(pid).is_some_and(|field| field(4) == parent as u64))
        .collect()
}

fn thread_files(pid: pid_t, name: &str) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten();
    threads
        .filter_map(|thread| fs::read_to_string(thread.path().join(name)).ok())
        .collect()
}

/// The fields of `/proc/PID/stat`, by their numbers in proc(5).
fn stat(pid: pid_t) -> Option<impl Fn(usize) -> u64> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The second field is the program's name in brackets, which may hold anything.
    let rest = String::from_utf8_lossy(&line[memchr::memrchr(b')', &line)? + 1..]).into_owned();
    Some(move |number: usize| {
        let field = rest.split_whitespace().nth(number - 3);
        field.and_then(|field| field.parse().ok()).unwrap_or(0)
    })
}

/// What a live process uses now, with the time of the children that it has waited for.
pub fn usage(pid: pid_t) -> Option<Usage> {
    let field = stat(pid)?;
    // SAFETY: the calls take no pointer.
    let (ticks_a_second, page) = unsafe {
        (
            libc::sysconf(libc::_SC_CLK_TCK),
            libc::sysconf(libc::_SC_PAGESIZE),
        )
    };
    let ticks: u64 = (14..=17).map(&field).sum();
    Some(Usage {
        cpu: Duration::from_millis(ticks * 1000 / ticks_a_second as u64),
        memory: ByteSize(field(24) * page as u64),
    })
}

/// The longest that any thread of a process was ready to run but had no core.
pub fn time_without_core(pid: pid_t) -> Duration {
    let threads = thread_files(pid, "schedstat");
    let waits = threads
        .iter()
        .filter_map(|stat| stat.split(' ').nth(1)?.parse().ok());
    Duration::from_nanos(waits.max().unwrap_or(0))
}
