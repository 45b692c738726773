//! A program that is ready to run.

use std::io;
use std::path::PathBuf;

use super::Language;
use super::snapshot::Snapshot;
use crate::exec::{CommandLine, Sink};

/// When a program's stdout is a pipe, and not a file.
#[derive(Clone, Copy, Default)]
pub enum PipeUse {
    #[default]
    Never,
    /// It writes the same to both, and a file costs a small case 3% more.
    OnSmallCases,
    /// It opens `/dev/stdout`, which would erase what a file holds.
    Always,
}

impl PipeUse {
    /// From the program's text, unless it has none.
    pub(super) fn of(text: &[u8], language: Option<&Language>) -> Self {
        if text.contains(&0) {
            return Self::Never;
        }
        let lowered = text.to_ascii_lowercase();
        let names = |words: &[&str]| {
            words
                .iter()
                .any(|word| memchr::memmem::find(&lowered, word.as_bytes()).is_some())
        };
        let seeks = || names(&["seek", "mmap", "fstat", "metadata", "truncate", "pwrite"]);
        let is_node = language.is_some_and(|language| language.tools.contains(&"node"));
        if is_node || seeks() {
            Self::Never
        } else if names(&["/dev/stdout", "/fd/1"]) {
            Self::Always
        } else if language.is_some_and(Language::is_native) {
            Self::OnSmallCases
        } else {
            Self::Never
        }
    }

    pub fn sink(self, is_small: bool) -> Sink {
        match (self, is_small) {
            (Self::Always, _) | (Self::OnSmallCases, true) => Sink::Pipe,
            (Self::Never | Self::OnSmallCases, _) => Sink::File,
        }
    }
}

#[derive(Default)]
pub struct Program {
    pub command: CommandLine,
    /// How many of the command's last words are the user's arguments to the program.
    pub arguments: usize,
    /// Starts a server that forks the program, for [`crate::exec::Start::Warm`].
    pub warm: Option<CommandLine>,
    /// The command with a heap above the memory limit, for a run that the usual heap failed.
    pub larger_heap: Option<CommandLine>,
    pub pipe: PipeUse,
    /// Its source, script or executable, in which to look for the cause of a failure.
    pub file: Option<PathBuf>,
    pub(super) snapshot: Snapshot,
}

impl Program {
    /// Calls `run` with one of the program's commands, so that it runs the version that was built.
    /// If the user saved another version meanwhile, the run is repeated on a copy of the first.
    pub fn run<T, E: From<io::Error>>(
        &self,
        command: &CommandLine,
        mut run: impl FnMut(&CommandLine) -> Result<T, E>,
    ) -> Result<T, E> {
        if !self.was_edited() {
            let result = run(command);
            if self.snapshot.is_current() {
                return result;
            }
        }
        run(&self.snapshot.redirect(command)?)
    }

    pub fn was_edited(&self) -> bool {
        self.snapshot.is_outdated()
    }

    /// What its file holds, unless that is too large for a source.
    pub fn content(&self) -> Vec<u8> {
        let read = |file: &PathBuf| super::source::read(file).ok();
        self.file.as_ref().and_then(read).unwrap_or_default()
    }
}
