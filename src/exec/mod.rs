//! Starts, limits, measures and stops one process. It reports what happened, and leaves the verdict
//! to the judge.
//!
//! Each operating system has a folder that exports the same names. The one in use is the module
//! `os`. `unix/` holds what Linux and macOS share. The feature `imitate-macos` builds `macos/` on
//! Linux, so that it can be tested there.

#![allow(unsafe_code)]

mod allocator;
mod capture;
mod dialogue;
mod environment;
mod event;
mod interrupt;
mod launch;
#[cfg(any(not(target_os = "linux"), feature = "imitate-macos"))]
mod no_sandbox;
mod runner;
mod scratch;
mod server;
mod shortage;
#[cfg(unix)]
mod unix;
mod usage;

#[cfg_attr(windows, path = "windows/mod.rs")]
#[cfg_attr(
    any(
        target_os = "macos",
        all(target_os = "linux", feature = "imitate-macos")
    ),
    path = "macos/mod.rs"
)]
#[cfg_attr(
    all(target_os = "linux", not(feature = "imitate-macos")),
    path = "linux/mod.rs"
)]
mod os;

pub use allocator::return_large_blocks;
pub use dialogue::run_dialogue;
pub use interrupt::{cancel, clear_cancel, despite_interrupt, interrupted, user_interrupted};
pub use launch::{
    Cap, Caps, CommandLine, End, Error, Facts, Launch, Method, Sandbox, ServerKind, ServerRecipe,
    Sink, Start, Stdout, Warm,
};
pub use os::{
    ENFORCEMENT, Launcher, SYSTEM, SYSTEM_FOLDERS, catch_interrupts, check_executable,
    check_sandbox, cpu_name, is_abort, low_ulimits, raise_open_file_limit, serve_if_asked,
    set_folder_time, signal_name, stack_ceiling, thread_cpu_time,
};
pub use runner::Runner;
pub use scratch::Scratch;
pub use shortage::{shortage_in, shortage_remedy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "each build uses only one variant")]
pub enum System {
    Linux,
    MacOs,
    Windows,
}

/// The environment variable that sets the temporary folder.
pub const TEMP_VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };
