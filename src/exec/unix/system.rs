//! Facts about this process and this machine.

use std::ffi::{CString, c_int};
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::checked;
use crate::exec::interrupt::INTERRUPTED;
use crate::model::ByteSize;

/// Makes Ctrl-C, SIGTERM and SIGHUP only set [`INTERRUPTED`], so that a run can save its results.
pub fn catch_interrupts() -> io::Result<()> {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // If SIGHUP is already ignored, as under `nohup`, it stays ignored.
        if signal != libc::SIGHUP || !is_ignored(signal) {
            signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
        }
    }
    // With a handler, a write past `ulimit -f` is an error that we can report.
    signal_hook::flag::register(libc::SIGXFSZ, Arc::default()).map(drop)
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and a null new action only reads the current one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

pub fn thread_cpu_time() -> Duration {
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: `time` is a valid place to write to.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

fn rlimit(resource: c_int) -> libc::rlimit {
    let mut limit = libc::rlimit {
        rlim_cur: libc::RLIM_INFINITY,
        rlim_max: libc::RLIM_INFINITY,
    };
    // SAFETY: `limit` is a valid place to write to.
    unsafe { libc::getrlimit(resource as _, &mut limit) };
    limit
}

/// The largest stack that a child can be given.
pub fn stack_ceiling() -> ByteSize {
    ByteSize(rlimit(libc::RLIMIT_STACK as c_int).rlim_max)
}

/// Allows as many open files as we may, and returns that number. The usual limit on macOS is 256.
pub fn raise_open_file_limit() -> u64 {
    /// macOS refuses more.
    const ENOUGH: u64 = 10_240;
    let mut limit = rlimit(libc::RLIMIT_NOFILE as c_int);
    limit.rlim_cur = limit.rlim_cur.max(limit.rlim_max.min(ENOUGH));
    // SAFETY: the call only reads `limit`.
    unsafe { libc::setrlimit(libc::RLIMIT_NOFILE, &limit) };
    rlimit(libc::RLIMIT_NOFILE as c_int).rlim_cur
}

/// The user's limits that are low enough to break an ordinary compiler or runtime. Each is
/// described like `` `ulimit -u` (6) ``.
pub fn low_ulimits() -> Vec<String> {
    let limits = [
        ('u', libc::RLIMIT_NPROC, 1024, 1),
        ('n', libc::RLIMIT_NOFILE, 256, 1),
        ('v', libc::RLIMIT_AS, libc::RLIM_INFINITY, 1024),
    ];
    let describe = |(flag, resource, enough, unit)| {
        let limit = rlimit(resource as c_int).rlim_cur;
        (limit < enough).then(|| format!("`ulimit -{flag}` ({})", limit / unit))
    };
    limits.into_iter().filter_map(describe).collect()
}

/// Whether this is how `abort` ends a program, as after a failed `assert`.
pub fn is_abort(signal: i32) -> bool {
    signal == libc::SIGABRT
}

/// Asks the system whether we may execute this file.
pub fn check_executable(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: `path` is a C string that outlives the call.
    checked(unsafe { libc::access(path.as_ptr(), libc::X_OK) }).map(drop)
}

pub fn set_folder_time(path: &Path, time: SystemTime) -> io::Result<()> {
    File::open(path)?.set_modified(time)
}

/// A signal's name, with what usually causes it in a contest program.
pub fn signal_name(signal: i32) -> String {
    let cause = match signal {
        libc::SIGSEGV | libc::SIGBUS => " (invalid memory access)",
        libc::SIGABRT => " (aborted)",
        libc::SIGFPE => " (division by zero)",
        libc::SIGILL | libc::SIGTRAP => " (illegal instruction, often a missing return)",
        _ => "",
    };
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("{name}{cause}"),
        None => format!("signal {signal}"),
    }
}
