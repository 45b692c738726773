//! The functions of `kernel.rs`, built on Linux's `/proc`. They let Linux test the macOS code.

#[path = "../linux/procfs.rs"]
mod procfs;

use libc::pid_t;
pub use procfs::{children, time_without_core, usage};

pub fn group(leader: pid_t) -> Vec<pid_t> {
    procfs::with_stat_field(5, leader)
}

pub fn is_asleep(pid: pid_t) -> Option<bool> {
    let state = *procfs::thread_states(pid).first()?;
    (state != 'Z').then_some(state == 'S')
}

pub fn cpu_name() -> Option<String> {
    None
}
