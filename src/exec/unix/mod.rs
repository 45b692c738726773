//! What Linux and macOS share.
//!
//! A child inherits its parent's peak memory, and a large parent is slow to fork. So each worker
//! asks a small [`Launcher`] process to start its programs. The launcher also outlives a killed
//! `stress` just long enough to end what it started.

pub mod child;
mod folder;
mod launcher;
mod serve;
mod stdout_file;
mod system;
mod warm;
mod watch;
mod wire;

use std::io;

pub use folder::set_folder_time;
pub use launcher::Launcher;
pub use serve::serve_if_asked;
pub use system::{
    catch_interrupts, check_executable, is_abort, low_ulimits, open_file_limit, signal_name,
    stack_ceiling, thread_cpu_time,
};

/// Turns a system call's -1 into its error.
pub fn checked<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    if result == T::from(-1) {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}
