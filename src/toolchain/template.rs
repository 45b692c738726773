//! Commands with names in braces.
//!
//! | name | stands for |
//! |---|---|
//! | `{tool}`, `{java}` | the compiler or interpreter; the `java` that belongs to `javac` |
//! | `{source}`, `{folder}` | the source file; the folder that the user keeps it in |
//! | `{flags}`, `{jvm}` | the compiler's flags; the JVM's. Each is a word of its own |
//! | `{beside}` | the flags that let `#include <…>` find a header beside the source |
//! | `{out}`, `{cache}` | the folder for what is built; the whole build cache |
//! | `{exe}` | `.exe` on Windows, and nothing elsewhere |
//! | `{class}` | Java's main class |
//! | `{memory_mb}`, `{heap_mb}`, `{stack_mb}` | the memory limit, and what fits in it; `heap.rs` has more |

use std::ffi::{OsStr, OsString};

use crate::exec::CommandLine;
use crate::model::words;

#[derive(Clone, Default)]
pub struct Values {
    named: Vec<(&'static str, OsString)>,
    lists: Vec<(&'static str, Vec<OsString>)>,
    /// Variables, whose values are templates.
    pub env: &'static [(&'static str, &'static str)],
    /// Variables that are set as they are.
    pub fixed_env: Vec<(OsString, OsString)>,
}

impl Values {
    pub fn with(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.named.insert(0, (name, value.as_ref().to_owned()));
        self
    }

    pub fn with_words(mut self, name: &'static str, words: Vec<OsString>) -> Self {
        self.lists.insert(0, (name, words));
        self
    }

    /// A template is split into words before it is filled, so a value is never split or expanded.
    pub fn command(&self, template: &str) -> CommandLine {
        let words = split(template).flat_map(|word| {
            let mut lists = self.lists.iter();
            match lists.find(|(name, _)| word == format!("{{{name}}}")) {
                Some((_, words)) => words.clone(),
                None => vec![self.fill(&word)],
            }
        });
        let env = self.env.iter();
        let env = env.map(|(name, value)| (name.into(), self.fill(value)));
        CommandLine {
            words: words.collect(),
            sandbox: None,
            env: env.chain(self.fixed_env.clone()).collect(),
        }
    }

    pub fn fill(&self, word: &str) -> OsString {
        let mut pieces = word.split('{');
        let mut filled = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let value = piece.split_once('}').and_then(|(name, rest)| {
                let (_, value) = self.named.iter().find(|(known, _)| *known == name)?;
                Some([value.as_os_str(), rest.as_ref()])
            });
            filled.extend(value.unwrap_or(["{".as_ref(), piece.as_ref()]));
        }
        filled
    }
}

pub fn split(line: &str) -> impl Iterator<Item = String> {
    words::split(line).into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_stays_one_word_whatever_it_holds() {
        let values = Values::default()
            .with("source", "a {out} $b.cpp")
            .with("out", "o")
            .with_words("flags", vec!["-O2".into(), "-D A".into()]);
        let words = values
            .command("cc {source} {flags} -o {out}/main {other}")
            .words;
        assert_eq!(
            words,
            [
                "cc",
                "a {out} $b.cpp",
                "-O2",
                "-D A",
                "-o",
                "o/main",
                "{other}"
            ]
        );
    }
}
