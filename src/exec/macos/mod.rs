//! Processes on macOS. Only `kernel.rs` needs more than POSIX.

#[cfg_attr(target_os = "linux", path = "imitation.rs")]
mod kernel;
mod pipe;
mod spawn;
pub mod tree;

pub use std::env::current_exe as own_binary;

pub use kernel::cpu_name;
pub use pipe::NamedPipe;
pub use spawn::Spawner;

use super::System;
pub use super::no_sandbox::{SYSTEM_FOLDERS, check_sandbox};
pub use super::unix::{
    EMPTY_FILE, Launcher, Reader, Running, ServerProcess, catch_interrupts, check_executable,
    end_of_status, from_maxrss, is_abort, low_ulimits, raise_open_file_limit, serve_if_asked,
    set_folder_time, signal_name, stack_ceiling, thread_cpu_time,
};

pub const SYSTEM: System = System::MacOs;
pub const ENFORCEMENT: &str = "CPU time and resident memory are polled every 5 ms";
