//! Starts, limits, measures and ends one process. Returns facts, not verdicts.
//!
//! Each system has a folder that gives the same names, and is called `os` here. `unix/` holds
//! what Linux and macOS share. The feature `imitate-macos` builds `macos/` on Linux, to test it.

#![allow(unsafe_code)]

mod capture;
mod dialogue;
mod environment;
mod interrupt;
mod scratch;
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

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use dialogue::converse;
pub use interrupt::{despite_interrupt, interrupted};
pub use os::{
    ENFORCEMENT, Launcher, SYSTEM, SYSTEM_FOLDERS, catch_interrupts, check_executable,
    check_sandbox, cpu_name, is_abort, low_ulimits, open_file_limit, serve_if_asked,
    set_folder_time, signal_name, stack_ceiling, thread_cpu_time,
};
pub use scratch::Scratch;
pub use shortage::{shortage_in, shortage_remedy};

use crate::model::ByteSize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "each build makes one of them")]
pub enum System {
    Linux,
    MacOs,
    Windows,
}

/// The variable that moves the temporary folder.
pub const TEMP_VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CommandLine {
    /// The program's absolute path, then its arguments.
    pub words: Vec<OsString>,
    /// Added to the environment that every program gets.
    pub env: Vec<(OsString, OsString)>,
    pub sandbox: Option<Sandbox>,
}

/// What a confined program may touch, beside [`SYSTEM_FOLDERS`], its stdin and its own folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sandbox {
    pub readable: Vec<OsString>,
    pub writable: Vec<OsString>,
    pub is_compiler: bool,
}

/// A program is ended when it passes any of these.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Caps {
    pub cpu: Duration,
    /// Except on Windows, time spent waiting for a free core does not count.
    pub wall: Duration,
    pub memory: ByteSize,
    /// For stdout, for stderr and for each file.
    pub output: ByteSize,
    /// `None` keeps our own stack limit. Windows has none: there the linker sets the stack.
    pub stack: Option<ByteSize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    Cold,
    /// The command is a server that stays, and forks one child for each request on descriptor 3.
    /// A request is the child's most CPU seconds. A reply is the child's wait status, CPU
    /// microseconds and `ru_maxrss`, and 1 if another server might give another output. All are
    /// native `i64`. Every launch must give the same command, folder and stdin file. Windows has
    /// no such start.
    Warm,
}

/// What a program finds on its stdout.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sink {
    /// A regular file, as on a judge. Node loses what a pipe has not taken when it exits. A warm
    /// start gets a pipe instead, and so does Windows, where Node waits for it.
    File,
    Pipe,
    /// The path of a pipe that someone else reads.
    Relay(OsString),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    pub command: CommandLine,
    pub start: Start,
    /// After this run, a warm server is replaced if another might give another output.
    pub renews_server: bool,
    pub folder: OsString,
    /// `None` gives an empty input.
    pub stdin: Option<OsString>,
    pub stdout: Sink,
    /// Where a long stdout is written.
    pub spill: OsString,
    pub caps: Caps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cap {
    Cpu,
    Wall,
    Memory,
    Stdout,
    Stderr,
    File,
    /// We asked for its end.
    Asked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    /// By a signal, or on Windows by an exception.
    Signalled(i32),
    Stopped(Cap),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Stdout {
    Short(Vec<u8>),
    /// It is in the launch's `spill` file.
    Spilled,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Facts {
    pub end: End,
    /// Of the program and everything that it started.
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak of its largest process.
    pub memory: ByteSize,
    pub stdout: Stdout,
    /// It seems to have opened `/dev/stdout`, which erases what a [`Sink::File`] held.
    pub has_reopened_stdout: bool,
    /// The start and the end of it.
    pub stderr: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    #[error("cannot run {}: {cause}", crate::model::text::name(.program))]
    Failed { program: PathBuf, cause: String },
    /// The next launch starts a new launcher.
    #[error("the process that starts programs was lost: {0}")]
    Lost(std::io::Error),
    /// The machine refused a process, a thread or a pipe.
    #[error("cannot start a program: {0}; {remedy}", remedy = shortage_remedy())]
    Refused(std::io::Error),
}
