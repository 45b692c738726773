//! A request to run a program ([`Launch`]), and its result ([`Facts`] or an [`Error`]).

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::shortage_remedy;
use crate::model::ByteSize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CommandLine {
    /// The program's absolute path, then its arguments.
    pub words: Vec<OsString>,
    /// Added to the environment that every program gets.
    pub env: Vec<(OsString, OsString)>,
    pub sandbox: Option<Sandbox>,
}

/// What a sandboxed program may access. It can always read its stdin and
/// [`SYSTEM_FOLDERS`](super::SYSTEM_FOLDERS), and write in its working folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sandbox {
    pub readable: Vec<OsString>,
    pub writable: Vec<OsString>,
    pub is_compiler: bool,
}

/// Hard limits. A program is stopped when it exceeds any of them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Caps {
    pub cpu: Duration,
    /// Except on Windows, time spent waiting for a free core does not count.
    pub wall: Duration,
    pub memory: ByteSize,
    /// Applies separately to stdout, to stderr and to each file.
    pub output: ByteSize,
    /// With `None`, the program inherits our stack limit. Ignored on Windows, where the linker sets
    /// the stack size.
    pub stack: Option<ByteSize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    /// A new process for each run.
    Cold,
    /// The command starts a long-lived server, which forks one child for each request on descriptor
    /// 3. A request is the child's CPU limit in seconds. A reply has four numbers: the child's wait
    /// status, its CPU microseconds, its `ru_maxrss`, and 1 if the output may depend on the
    /// server's hash seed (otherwise 0). All are native `i64`. Every launch must use the same
    /// command, folder and stdin file. Not available on Windows.
    Warm,
}

/// What a program's stdout is connected to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sink {
    /// A regular file, as on an online judge. With a pipe, Node can lose output when it exits. A
    /// warm start uses a pipe instead, and so does Windows, where Node loses nothing.
    File,
    Pipe,
    /// The path of a pipe that the caller reads.
    Relay(OsString),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    pub command: CommandLine,
    pub start: Start,
    /// Whether to replace the warm server after this run, if the output may depend on its hash
    /// seed.
    pub renews_server: bool,
    pub folder: OsString,
    /// `None` gives an empty input.
    pub stdin: Option<OsString>,
    pub stdout: Sink,
    /// The file that receives stdout if it is too long to keep in memory.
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
    /// No limit was exceeded; the caller asked to stop the program.
    Asked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    /// Killed by a signal, or on Windows by an exception.
    Signalled(i32),
    Stopped(Cap),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Stdout {
    Short(Vec<u8>),
    /// The output is in the file [`Launch::spill`].
    Spilled,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Facts {
    pub end: End,
    /// The total for the program and all processes that it started.
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak memory of its largest process.
    pub memory: ByteSize,
    pub stdout: Stdout,
    /// The program seems to have opened `/dev/stdout`. With [`Sink::File`], that erases the output
    /// written so far.
    pub has_reopened_stdout: bool,
    /// If it is long, only its start and its end are kept.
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
    /// The system could not create a process, a thread or a pipe.
    #[error("cannot start a program: {0}; {remedy}", remedy = shortage_remedy())]
    Refused(std::io::Error),
}
