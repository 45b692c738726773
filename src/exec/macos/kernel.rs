//! Asks the macOS kernel about processes and the machine.

use std::ffi::{CStr, c_int, c_void};
use std::ptr;
use std::time::Duration;

use libc::pid_t;

use crate::exec::unix::checked;
use crate::exec::usage::Usage;
use crate::model::ByteSize;

type Lister = unsafe extern "C" fn(pid_t, *mut c_void, c_int) -> c_int;

unsafe extern "C" {
    /// Writes the numerator and the denominator that turn ticks into nanoseconds.
    fn mach_timebase_info(ratio: *mut [u32; 2]) -> c_int;
}

pub fn children(parent: pid_t) -> Vec<pid_t> {
    list(libc::proc_listchildpids, parent)
}

pub fn group(leader: pid_t) -> Vec<pid_t> {
    list(libc::proc_listpgrppids, leader)
}

fn list(lister: Lister, pid: pid_t) -> Vec<pid_t> {
    let mut pids = vec![0; 4096];
    let bytes = size_of_val(&pids[..]) as c_int;
    // SAFETY: both listers write at most `bytes` bytes, and return how many ids that is.
    let count = unsafe { lister(pid, pids.as_mut_ptr().cast(), bytes) };
    pids.truncate(count.max(0) as usize);
    // Remove zeros, because `kill(0)` would kill our own process group.
    pids.retain(|&pid| pid > 0);
    pids
}

/// The current usage of a live process, including the CPU time of the children that it has waited
/// for.
pub fn usage(pid: pid_t) -> Option<Usage> {
    let info = account(pid)?;
    let own = info.ri_user_time + info.ri_system_time;
    Some(Usage {
        cpu: from_ticks(own + info.ri_child_user_time + info.ri_child_system_time)?,
        memory: ByteSize(info.ri_resident_size),
    })
}

/// How long the threads of a process were ready to run but had no core.
pub fn time_without_core(pid: pid_t) -> Duration {
    // A thread also counts as runnable while it runs.
    let ticks = account(pid).map(|info| {
        info.ri_runnable_time
            .saturating_sub(info.ri_user_time + info.ri_system_time)
    });
    ticks.and_then(from_ticks).unwrap_or_default()
}

fn account(pid: pid_t) -> Option<libc::rusage_info_v4> {
    // SAFETY: all zeros is a valid `rusage_info_v4`, which is what this flavour writes.
    unsafe {
        let mut info: libc::rusage_info_v4 = std::mem::zeroed();
        let result = libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V4, (&raw mut info).cast());
        (result == 0).then_some(info)
    }
}

/// A tick is a nanosecond on Intel, but not on Apple's own processors.
fn from_ticks(ticks: u64) -> Option<Duration> {
    let mut ratio = [1, 1];
    // SAFETY: `ratio` is laid out as the two `u32` that the call writes.
    unsafe { mach_timebase_info(&mut ratio) };
    Duration::from_nanos(ticks)
        .checked_mul(ratio[0])?
        .checked_div(ratio[1])
}

/// Whether none of its threads is ready to run. `None` once it has ended.
pub fn is_asleep(pid: pid_t) -> Option<bool> {
    let size = size_of::<libc::proc_taskinfo>() as c_int;
    // SAFETY: all zeros is a valid `proc_taskinfo`, and the call writes at most `size` bytes.
    unsafe {
        let mut info: libc::proc_taskinfo = std::mem::zeroed();
        let written =
            libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut info).cast(), size);
        (written == size).then_some(info.pti_numrunning == 0)
    }
}

pub fn cpu_name() -> Option<String> {
    let mut name = [0_u8; 256];
    let mut length = name.len();
    // SAFETY: the key is a C string, and the call writes at most `length` bytes to `name`.
    checked(unsafe {
        libc::sysctlbyname(
            c"machdep.cpu.brand_string".as_ptr(),
            name.as_mut_ptr().cast(),
            &mut length,
            ptr::null_mut(),
            0,
        )
    })
    .ok()?;
    Some(
        CStr::from_bytes_until_nul(&name)
            .ok()?
            .to_string_lossy()
            .into_owned(),
    )
}
