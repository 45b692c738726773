//! A request to run a program ([`Launch`]), and its result ([`Facts`] or an [`Error`]).

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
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

impl Caps {
    /// The value for `RLIMIT_CPU`, which is only a fallback for polling. It is imprecise and can
    /// fire early, so it is set well above the cap.
    pub(super) fn cpu_rlimit_seconds(self) -> u64 {
        self.cpu.as_secs() + 3
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    /// As a new process.
    Cold,
    /// By a server that is already running.
    Warm,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Method {
    Cold,
    /// The command is a server. It is not watched, and lives as long as its launcher.
    Server,
    /// A launcher that gets such a launch starts it cold.
    Warm(#[serde(skip)] Warm),
}

/// All warm launches of one command must use the same folder.
#[derive(Clone, Debug, Default)]
pub struct Warm {
    pub recipe: Arc<ServerRecipe>,
    /// Whether to replace the server after this run, if the output may depend on something that
    /// all its runs share, such as Python's hash seed.
    pub renews_server: bool,
}

/// Turns a program's command into the command of its server.
#[derive(Clone, Debug, Default)]
pub struct ServerRecipe {
    pub kind: ServerKind,
    /// These words are inserted at `place`.
    pub words: Vec<OsString>,
    pub place: usize,
    /// The place of the program's first argument in its own command.
    pub first_argument: usize,
}

impl ServerRecipe {
    pub(super) fn apply(&self, command: &CommandLine) -> CommandLine {
        let mut server = command.clone();
        let inserted = self.words.iter().cloned();
        server.words.splice(self.place..self.place, inserted);
        server.env.push(("STRESS_WARM".into(), "1".into()));
        if let Some(sandbox) = &mut server.sandbox {
            let is_path = |word: &&OsString| Path::new(word).is_absolute();
            let paths = self.words.iter().filter(is_path);
            sandbox.readable.extend(paths.cloned());
        }
        server
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ServerKind {
    /// It forks a process for each run. Not available on Windows.
    #[default]
    Forks,
    /// It runs the program in its own process.
    Jvm,
}

/// What a program's stdout is connected to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sink {
    /// A regular file, as on an online judge. With a pipe, Node can lose output when it exits. A
    /// warm start may use a pipe instead. Windows always does, and Node loses nothing there.
    File,
    Pipe,
    /// The path of a pipe that the caller reads.
    Relay(OsString),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    pub command: CommandLine,
    pub method: Method,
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
    pub start: Start,
    /// How long the server took to start. A cold run would take about this much longer.
    pub saved_time: Duration,
    /// The total for the program and all processes that it started.
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak memory of its largest process. 0 if it is not known, as in a warm JVM.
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
    /// The run has no result, and must be repeated.
    #[error("the program cannot be run warm")]
    NotWarm,
    #[error("cannot run {}: {cause}", crate::model::text::name(.program))]
    Failed { program: PathBuf, cause: String },
    /// The next launch starts a new launcher.
    #[error("the process that starts programs was lost: {0}")]
    Lost(std::io::Error),
    /// The system could not create a process, a thread or a pipe.
    #[error("cannot start a program: {0}; {remedy}", remedy = shortage_remedy())]
    Refused(std::io::Error),
}
