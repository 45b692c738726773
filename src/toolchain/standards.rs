//! Finds the version of its language that a source is written in, by trying them.

use std::fs;
use std::path::PathBuf;

use super::Error;
use super::cache::Key;
use super::compile::{Attempt, ERRORS, says};
use super::job::Job;
use super::language::Compiler;

/// With one of these, the user has chosen the language's version.
const STANDARD_FLAGS: [&str; 4] = ["-std=", "--std", "-ansi", "--edition"];
/// What GCC, clang and rustc say of a version that they are too old for.
const UNKNOWN_FLAG: [&str; 4] = [
    "unrecognized command",
    "invalid value",
    "is unstable",
    "argument for `--edition`",
];

impl Job<'_> {
    /// The folder that holds the build, in the first version that takes the source.
    pub fn compile_in_any_standard(&mut self, compiler: &Compiler) -> Result<PathBuf, Error> {
        let mut flags = self.flags.iter();
        let is_chosen =
            flags.any(|flag| STANDARD_FLAGS.iter().any(|start| flag.starts_with(start)));
        let mut failures: Vec<(Option<Key>, Vec<u8>)> = Vec::new();
        for standard in compiler.standards {
            let is_called_for = standard
                .after
                .iter()
                .any(|phrase| failures.iter().any(|(_, words)| says(words, phrase)));
            if !failures.is_empty() && (is_chosen || !(is_called_for || standard.after.is_empty()))
            {
                continue;
            }
            let mut attempt = Attempt {
                compiler,
                standard,
                key: None,
            };
            match self.compile_and_link(&mut attempt) {
                Ok(out) => return self.remember(&failures).map(|()| out),
                Err(Error::Compile(words)) => {
                    // No other version would stay within the limits either.
                    let is_final = says(&words, "the compiler needs more than");
                    failures.push((attempt.key, words));
                    if is_final {
                        break;
                    }
                }
                Err(error) => return Err(error),
            }
        }
        // The version that the source was written in has the fewest complaints.
        let complaints = |words: &Vec<u8>| {
            let is_unknown = UNKNOWN_FLAG.iter().any(|phrase| says(words, phrase));
            (
                is_unknown,
                memchr::memmem::find_iter(words, "error").count(),
            )
        };
        let words = failures.into_iter().map(|(_, words)| words);
        Err(Error::Compile(
            words.min_by_key(complaints).unwrap_or_default(),
        ))
    }

    /// Stores the failures that came before a success, so that the next run need not repeat them.
    fn remember(&self, failures: &[(Option<Key>, Vec<u8>)]) -> Result<(), Error> {
        for (key, words) in failures {
            if let Some(key) = key {
                let workspace = self.cache.workspace()?;
                fs::write(workspace.path().join(ERRORS), words)
                    .map_err(|error| self.cache.error(error))?;
                self.cache.publish(workspace, key)?;
            }
        }
        Ok(())
    }
}
