//! Reads the input files that a user gives, however large or broken they are.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::console;
use crate::input::{InputError, InputErrorKind, LARGEST_INPUT, Rules};
use crate::model::{ByteSize, text};

pub struct InputFile {
    name: String,
    bytes: Vec<u8>,
    largest: ByteSize,
}

impl InputFile {
    /// `None` and `-` are stdin.
    pub fn read(path: Option<&Path>, rules: Option<&dyn Rules>) -> Result<Self> {
        let largest = rules.map_or(LARGEST_INPUT, Rules::largest_input);
        let path = path.filter(|path| *path != "-");
        let name = path.map_or("stdin".to_owned(), text::name);
        // Unused capacity costs nothing, while growing the buffer would copy it.
        let mut bytes = Vec::with_capacity(1 << 20);
        let mut read = |from: &mut dyn Read| {
            from.take(1 << 20)
                .read_to_end(&mut bytes)
                .and_then(|_| match bytes.contains(&0) {
                    // A binary file is not a valid input, so the rest need not be read.
                    true => Ok(0),
                    false => from
                        .take(largest.0 + 1 - bytes.len() as u64)
                        .read_to_end(&mut bytes),
                })
        };
        let result = match path {
            Some(path) => File::open(path).and_then(|mut file| read(&mut file)),
            None => {
                if io::stdin().is_terminal() {
                    console::note("reading the input from the terminal; end it with Ctrl-D");
                }
                read(&mut io::stdin().lock())
            }
        };
        result.with_context(|| format!("cannot read {name}"))?;
        Ok(Self {
            name,
            bytes,
            largest,
        })
    }

    /// For a file whose path would mean nothing to the user, such as one from a zip.
    pub(super) fn with_name(self, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..self
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The inner error names the file, the line and the broken rule. The outer one means that a
    /// validator crashed.
    pub fn parse<T>(
        &self,
        parse: impl FnOnce(&[u8]) -> Result<T, InputError>,
    ) -> Result<Result<T, String>> {
        let is_huge = self.bytes.len() as u64 > self.largest.0;
        Ok(match parse(&self.bytes) {
            Err(error) if error.kind == InputErrorKind::Unchecked => {
                bail!("{}: {error}", self.name)
            }
            Err(error) if !(is_huge && error.kind == InputErrorKind::Truncated) => {
                let line = error
                    .line
                    .map(|line| format!(":{line}"))
                    .unwrap_or_default();
                Err(format!("{}{line}: {}", self.name, error.rule))
            }
            Ok(parsed) if !is_huge => Ok(parsed),
            _ => {
                let line = memchr::memchr_iter(b'\n', &self.bytes).count() + 1;
                Err(format!(
                    "{}:{line}: the file goes on past {}, far beyond any valid input",
                    self.name, self.largest
                ))
            }
        })
    }
}
