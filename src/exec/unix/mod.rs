//! What Linux and macOS share.
//!
//! A child inherits its parent's peak memory, and a large parent is slow to fork. So each worker
//! asks a small [`Launcher`] process to start its programs. If `stress` is killed, the launcher
//! stops those programs and then exits.

pub mod child;
pub mod fifo;
mod launcher;
mod serve;
mod server_process;
mod stdout_file;
mod system;
mod watch;
mod wire;

use std::io;

pub use child::{end_of as end_of_status, from_maxrss};
pub use launcher::{Launcher, Running};
pub use serve::serve_if_asked;
pub use server_process::{EMPTY_FILE, ServerProcess};
pub use system::{
    catch_interrupts, check_executable, is_abort, low_ulimits, raise_open_file_limit,
    set_folder_time, signal_name, stack_ceiling, thread_cpu_time,
};

pub type Reader = io::PipeReader;

/// Turns a system call's -1 into its error.
pub fn checked<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    if result == T::from(-1) {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}
