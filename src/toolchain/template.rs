//! Command templates, with placeholders in braces.
//!
//! | placeholder | value |
//! |---|---|
//! | `{tool}`, `{java}` | the compiler or interpreter; the `java` that belongs to `javac` |
//! | `{source}`, `{folder}` | the source file; the folder of the user's source file |
//! | `{others}` | the other sources of a program that is a folder |
//! | `{flags}`, `{jvm}` | the compiler's flags; the JVM's flags. Both are lists of words |
//! | `{beside}` | the flags that let `#include <…>` find a header beside the source |
//! | `{server}` | the flags that link the server for warm starts |
//! | `{out}`, `{cache}` | the folder for the build output; the whole build cache |
//! | `{exe}` | `.exe` on Windows, and nothing elsewhere |
//! | `{class}` | Java's main class |
//! | `{memory_mb}`, `{heap_mb}`, `{stack_mb}` | the memory limit, and sizes derived from it; `heap.rs` has more |

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};

use crate::exec::CommandLine;
use crate::model::words;

#[derive(Clone, Default)]
pub struct Values {
    named: HashMap<&'static str, OsString>,
    /// A list of words is only filled in where its placeholder is a whole word of the template.
    lists: HashMap<&'static str, Vec<OsString>>,
    /// Environment variables whose values are templates.
    pub env: &'static [(&'static str, &'static str)],
    /// Environment variables whose values are used unchanged.
    pub fixed_env: Vec<(OsString, OsString)>,
}

impl Values {
    pub fn set(&mut self, name: &'static str, value: impl AsRef<OsStr>) -> &mut Self {
        self.named.insert(name, value.as_ref().to_owned());
        self
    }

    pub fn set_list(&mut self, name: &'static str, words: Vec<OsString>) -> &mut Self {
        self.lists.insert(name, words);
        self
    }

    pub fn list(&self, name: &str) -> &[OsString] {
        self.lists.get(name).map_or(&[], Vec::as_slice)
    }

    /// A template is split into words before it is filled, so a value is never split or expanded.
    pub fn command(&self, template: &str) -> CommandLine {
        let words = split(template).flat_map(|word| {
            let name = word.strip_prefix('{').and_then(|end| end.strip_suffix('}'));
            let list = name.and_then(|name| self.lists.get(name));
            list.cloned().unwrap_or_else(|| vec![self.fill(&word)])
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
            let value = piece
                .split_once('}')
                .and_then(|(name, rest)| Some([self.named.get(name)?.as_os_str(), rest.as_ref()]));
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
    fn a_value_stays_one_word_whatever_it_contains() {
        let mut values = Values::default();
        values
            .set("source", "a {out} $b.cpp")
            .set("out", "o")
            .set_list("flags", vec!["-O2".into(), "-D A".into()]);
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
