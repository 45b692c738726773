//! A program that is ready to run.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::snapshot::Snapshot;
use super::{Language, mentions, source_text};
use crate::exec::{CommandLine, Method, ServerRecipe, Sink, Start, Warm};

/// When a program's stdout is a pipe, and not a file.
#[derive(Clone, Copy, Default)]
pub enum PipeUse {
    #[default]
    Never,
    /// The program behaves the same with both, and a file makes a small case 3% slower.
    OnSmallCases,
    /// The program opens `/dev/stdout`, which would erase the output already in a file.
    Always,
}

impl PipeUse {
    /// Decides from the program's source text. A binary always gets a file.
    pub(super) fn of(text: &[u8], language: Option<&Language>) -> Self {
        if text.contains(&0) {
            return Self::Never;
        }
        let lowered = text.to_ascii_lowercase();
        let names = |words: &[&str]| mentions(&lowered, words);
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

/// Whether and how a program starts warm.
#[derive(Default)]
pub struct WarmStarts {
    recipe: Option<Arc<ServerRecipe>>,
    is_stopped: AtomicBool,
}

impl WarmStarts {
    pub(super) fn new(recipe: Option<ServerRecipe>) -> Self {
        Self {
            recipe: recipe.map(Arc::new),
            ..Self::default()
        }
    }

    /// `None` if the program starts cold.
    pub fn recipe(&self) -> Option<&Arc<ServerRecipe>> {
        (self.recipe.as_ref()).filter(|_| !self.is_stopped.load(Relaxed))
    }

    pub fn are_on(&self) -> bool {
        self.recipe().is_some()
    }

    /// Whether its warm runs are forks of its own executable.
    pub fn are_native(&self) -> bool {
        self.recipe().is_some_and(|recipe| recipe.words.is_empty())
    }

    /// Makes all later runs cold.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// How to launch the program, if a case allows `start`.
    pub fn method(&self, start: Start, renews_server: bool) -> Method {
        match (start, self.recipe()) {
            (Start::Warm, Some(recipe)) => Method::Warm(Warm {
                recipe: Arc::clone(recipe),
                renews_server,
            }),
            _ => Method::Cold,
        }
    }
}

#[derive(Default)]
pub struct Program {
    pub command: CommandLine,
    /// How many of the command's last words are the user's arguments to the program.
    pub arguments: usize,
    pub warm: WarmStarts,
    /// The command with a heap above the memory limit. It is used after a run has run out of heap.
    pub larger_heap: Option<CommandLine>,
    pub pipe: PipeUse,
    /// Its source, script or executable. Hints about a failure are based on this file.
    pub file: Option<PathBuf>,
    pub(super) snapshot: Snapshot,
}

impl Program {
    /// Calls `run` with one of the program's commands, and makes sure that it runs the version that
    /// was built. If the user has edited the program since, the run is repeated on a copy of that
    /// version.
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

    /// The content of its file. Empty if the file is too large to be a source.
    pub fn content(&self) -> Vec<u8> {
        let read = |file: &PathBuf| source_text::read(file).ok();
        self.file.as_ref().and_then(read).unwrap_or_default()
    }
}
