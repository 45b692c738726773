//! Processes on Linux, without root, cgroups or namespaces.

mod procfs;
mod sandbox;
mod seccomp;
mod spawn;
mod system;
pub mod tree;

pub use sandbox::{SYSTEM_FOLDERS, check_sandbox};
pub use spawn::Spawner;
pub use system::{NamedPipe, cpu_name, own_binary};

use super::System;
pub use super::unix::{
    EMPTY_FILE, Launcher, Reader, Running, ServerProcess, catch_interrupts, check_executable,
    end_of_status, from_maxrss, is_abort, low_ulimits, raise_open_file_limit, serve_if_asked,
    set_folder_time, signal_name, stack_ceiling, thread_cpu_time,
};

pub const SYSTEM: System = System::Linux;
pub const ENFORCEMENT: &str = "CPU time and resident memory are polled every 5 ms";
