//! What Linux and macOS share.
//!
//! A child inherits its parent's peak memory, and a large parent is slow to fork. So each worker
//! asks a small [`Launcher`] process to start its programs. If `stress` is killed, the launcher
//! stops those programs and then exits.

pub mod child;
mod launcher;
mod serve;
mod stdout_file;
mod system;
mod warm;
mod watch;
mod wire;

use std::io;

pub use launcher::Launcher;
pub use serve::serve_if_asked;
pub use system::{
    catch_interrupts, check_executable, is_abort, low_ulimits, open_file_limit, set_folder_time,
    signal_name, stack_ceiling, thread_cpu_time,
};

/// Turns a system call's -1 into its error.
pub fn checked<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    if result == T::from(-1) {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}
