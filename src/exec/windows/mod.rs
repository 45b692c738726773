//! Processes on Windows. A job object measures and kills a whole process tree, even if `stress`
//! itself is killed. So no launcher process is needed.

mod exception;
mod job;
mod launcher;
mod pipe;
mod process;
mod server_process;
mod system;

use std::io;

pub use exception::{is_abort, signal_name};
pub use launcher::{Launcher, Running};
pub use pipe::Reader;
pub use server_process::{EMPTY_FILE, ServerProcess, end_of_status, from_maxrss};
pub use system::{
    catch_interrupts, check_executable, cpu_name, set_folder_time, stack_ceiling, thread_cpu_time,
};
use windows_sys::core::BOOL;

use super::System;
pub use super::no_sandbox::{SYSTEM_FOLDERS, check_sandbox};

pub const SYSTEM: System = System::Windows;
pub const ENFORCEMENT: &str = "CPU time and the peak working set are polled about every 16 ms";

/// Windows has no such limits.
pub fn low_ulimits() -> Vec<String> {
    Vec::new()
}

pub fn raise_open_file_limit() -> u64 {
    u64::MAX
}

/// No process is started as a launcher here.
pub fn serve_if_asked() -> Option<io::Result<()>> {
    None
}

/// Turns a call's `FALSE` into its error.
fn checked(result: BOOL) -> io::Result<()> {
    match result {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Windows counts time in ticks of 100 ns.
fn from_ticks(ticks: u64) -> std::time::Duration {
    std::time::Duration::from_nanos(ticks.saturating_mul(100))
}
