//! Finds the language standard that a source is written in, such as C++20, by trying each in turn.

use std::path::PathBuf;

use super::cache::Key;
use super::compile::{Attempt, ERRORS_FILE};
use super::context::{BuildContext, Variant};
use super::language::Compiler;
use super::{Error, mentions};

/// With one of these flags, the user has chosen the standard.
const STANDARD_FLAGS: [&str; 4] = ["-std=", "--std", "-ansi", "--edition"];
/// What GCC, clang and rustc print when they are too old for a standard.
const UNKNOWN_FLAG: [&str; 4] = [
    "unrecognized command",
    "invalid value",
    "is unstable",
    "argument for `--edition`",
];

impl BuildContext<'_> {
    /// Builds with the first standard that accepts the source, and returns the build's folder.
    pub fn compile_in_any_standard(&mut self, compiler: &Compiler) -> Result<PathBuf, Error> {
        let mut flags = self.flags.iter();
        let is_chosen =
            flags.any(|flag| STANDARD_FLAGS.iter().any(|start| flag.starts_with(start)));
        let mut failures: Vec<(Option<Key>, Vec<u8>)> = Vec::new();
        let mut standards = Vec::from_iter(compiler.standards);
        // Only from C++20 on, GCC tells our testlib.h which of two calls on one line is made.
        if self.options.variant == Variant::OwnTestlib {
            standards.sort_by_key(|standard| !standard.flags.ends_with("++2b"));
        }
        for standard in standards {
            let triggers = standard.triggers;
            let is_triggered = failures
                .iter()
                .any(|(_, message)| mentions(message, triggers));
            let is_worth_trying = !is_chosen && (triggers.is_empty() || is_triggered);
            if !failures.is_empty() && !is_worth_trying {
                continue;
            }
            let mut attempt = Attempt {
                compiler,
                standard,
                key: None,
            };
            match self.compile_and_link(&mut attempt) {
                Ok(out) => return self.cache_failures(failures).map(|()| out),
                Err(Error::Compile(message)) => {
                    // The compiler would exceed its limits with any other standard too.
                    let is_final = mentions(&message, &["the compiler needs more than"]);
                    failures.push((attempt.key, message));
                    if is_final {
                        break;
                    }
                }
                Err(error) => return Err(error),
            }
        }
        // Report the standard with the fewest errors. The source was probably written in that one.
        let messages = failures.into_iter().map(|(_, message)| message);
        let best = messages.min_by_key(|message| {
            let errors = memchr::memmem::find_iter(message, "error").count();
            (mentions(message, &UNKNOWN_FLAG), errors)
        });
        Err(Error::Compile(best.unwrap_or_default()))
    }

    /// Caches the failures that came before a success, so that the next run need not repeat them.
    fn cache_failures(&self, failures: Vec<(Option<Key>, Vec<u8>)>) -> Result<(), Error> {
        for (key, message) in failures {
            if let Some(key) = key {
                self.cache
                    .store_as(&key, &[(ERRORS_FILE.into(), message)])?;
            }
        }
        Ok(())
    }
}
