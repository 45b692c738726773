//! Limits, waits for and kills one child process of the launcher.

use std::ffi::c_int;
use std::os::fd::OwnedFd;
use std::ptr;
use std::time::Duration;

use libc::pid_t;

use super::checked;
use crate::exec::usage::Usage;
use crate::exec::{Cap, End, Launch, Method};
use crate::model::ByteSize;

/// Linux otherwise hides a child that was cloned without SIGCHLD.
#[cfg(target_os = "linux")]
const ALL_CHILDREN: c_int = libc::__WALL;
#[cfg(target_os = "macos")]
const ALL_CHILDREN: c_int = 0;

pub struct Child {
    pub pid: pid_t,
    /// Readable once the child has ended.
    pub ended: Option<OwnedFd>,
}

pub fn own_pid() -> pid_t {
    std::process::id() as pid_t
}

pub fn rlimits(launch: &Launch) -> Vec<(c_int, u64)> {
    let caps = launch.caps;
    let mut rlimits = vec![
        // Unlike 0, a limit of 1 also stops a core dump that is piped to a crash reporter.
        (libc::RLIMIT_CORE as c_int, 1),
        // One byte more than the cap, so that a file's size shows that the cap was exceeded.
        (libc::RLIMIT_FSIZE as c_int, caps.output.0.saturating_add(1)),
    ];
    rlimits.extend(
        caps.stack
            .map(|stack| (libc::RLIMIT_STACK as c_int, stack.0)),
    );
    if !matches!(launch.method, Method::Server) {
        rlimits.push((libc::RLIMIT_CPU as c_int, caps.cpu_rlimit_seconds()));
    }
    rlimits
}

/// Called in the child. Sets its process group, its limits and default signal handling. It only
/// makes system calls, so it is safe between fork and exec.
pub fn set_up(rlimits: &[(c_int, u64)]) {
    // SAFETY: all zeros is a valid `rlimit` and an empty signal set, and both outlive the calls.
    unsafe {
        libc::setpgid(0, 0);
        for &(resource, value) in rlimits {
            let mut limit: libc::rlimit = std::mem::zeroed();
            libc::getrlimit(resource as _, &mut limit);
            limit.rlim_cur = value.min(limit.rlim_max);
            // Nothing else limits the size of files, so the program must not be able to raise this
            // limit.
            if resource == libc::RLIMIT_FSIZE as c_int {
                limit.rlim_max = limit.rlim_cur;
            }
            libc::setrlimit(resource as _, &limit);
        }
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        let no_signals: libc::sigset_t = std::mem::zeroed();
        libc::sigprocmask(libc::SIG_SETMASK, &no_signals, ptr::null_mut());
    }
}

pub fn end_of(status: i32) -> End {
    match (libc::WIFEXITED(status), libc::WTERMSIG(status)) {
        (true, _) => End::Exited(libc::WEXITSTATUS(status)),
        (false, libc::SIGXCPU) => End::Stopped(Cap::Cpu),
        (false, libc::SIGXFSZ) => End::Stopped(Cap::File),
        (false, signal) => End::Signalled(signal),
    }
}

pub fn from_maxrss(maxrss: u64) -> ByteSize {
    match cfg!(target_os = "macos") {
        true => ByteSize(maxrss),
        false => ByteSize::kb(maxrss),
    }
}

/// Waits for a child to end.
pub fn reap(pid: pid_t) -> Option<(End, Usage)> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are valid places to write to.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        checked(libc::wait4(pid, &mut status, ALL_CHILDREN, &mut usage)).ok()?;
        usage
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let usage = Usage {
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        memory: from_maxrss(usage.ru_maxrss as u64),
    };
    Some((end_of(status), usage))
}

/// Whether the child `pid` has ended, or any child if `pid` is `None`. Returns `None` if there is
/// no such child.
pub fn has_ended(pid: Option<pid_t>) -> Option<bool> {
    let (kind, id) = pid.map_or((libc::P_ALL, 0), |pid| (libc::P_PID, pid as libc::id_t));
    let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT | ALL_CHILDREN;
    // SAFETY: all zeros is a valid `siginfo_t`, and `waitid` fills in the field that is read.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        checked(libc::waitid(kind, id, &mut info, flags)).ok()?;
        Some(info.si_pid() != 0)
    }
}

/// Kills a child and its process group. The child must not be reaped yet, because its id could then
/// belong to another process.
pub fn kill(pid: pid_t) {
    // SAFETY: the calls take no pointer.
    unsafe {
        libc::kill(-pid, libc::SIGKILL);
        libc::kill(pid, libc::SIGKILL);
    }
}
