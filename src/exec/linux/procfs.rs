//! Reads facts about processes from `/proc`.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use libc::pid_t;

use crate::exec::usage::Usage;
use crate::model::ByteSize;

pub fn children(parent: pid_t) -> Vec<pid_t> {
    const OWN_LIST: &str = "/proc/thread-self/children";
    // Not every kernel is built with lists of children.
    static HAS_LISTS: LazyLock<bool> = LazyLock::new(|| fs::exists(OWN_LIST).unwrap_or(false));
    let lists = match *HAS_LISTS {
        false => return with_stat_field(4, parent),
        true => thread_files(parent, "children").join(" "),
    };
    lists.split_whitespace().flat_map(str::parse).collect()
}

/// All processes that have `value` in this field of their `stat` file.
pub fn with_stat_field(number: usize, value: pid_t) -> Vec<pid_t> {
    entries("/proc")
        .filter_map(|folder| folder.file_name()?.to_str()?.parse().ok())
        .filter(|&pid| stat(pid).is_some_and(|field| field(number) == value as u64))
        .collect()
}

/// The state of each thread of a process: `S` for asleep, `Z` for ended, and so on.
pub fn thread_states(pid: pid_t) -> Vec<char> {
    let state = |stat: &String| stat.rsplit(')').next()?.chars().nth(1);
    thread_files(pid, "stat").iter().filter_map(state).collect()
}

fn thread_files(pid: pid_t, name: &str) -> Vec<String> {
    entries(&format!("/proc/{pid}/task"))
        .filter_map(|thread| fs::read_to_string(thread.join(name)).ok())
        .collect()
}

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// The fields of `/proc/PID/stat`, by their numbers in proc(5).
fn stat(pid: pid_t) -> Option<impl Fn(usize) -> u64> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The second field is the program's name in parentheses, which may contain any character.
    let rest = String::from_utf8_lossy(&line[memchr::memrchr(b')', &line)? + 1..]).into_owned();
    Some(move |number: usize| {
        let field = rest.split_whitespace().nth(number - 3);
        field.and_then(|field| field.parse().ok()).unwrap_or(0)
    })
}

/// The current usage of a live process, including the CPU time of the children that it has waited
/// for.
pub fn usage(pid: pid_t) -> Option<Usage> {
    let field = stat(pid)?;
    // SAFETY: the call takes no pointer.
    let setting = |name| unsafe { libc::sysconf(name) } as u64;
    let ticks: u64 = (14..=17).map(&field).sum();
    Some(Usage {
        cpu: Duration::from_millis(ticks * 1000 / setting(libc::_SC_CLK_TCK)),
        memory: ByteSize(field(24) * setting(libc::_SC_PAGESIZE)),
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
