//! Reads the input files that a user gives, however large or broken they are.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::console;
use crate::input::{InputError, InputErrorKind, LARGEST_INPUT, Rules};
use crate::model::{ByteSize, text};

/// Names the file, the line and the rule that the input breaks. It gives exit code 1, not 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidInput(pub String);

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
            let length = from.take(1 << 20).read_to_end(&mut bytes)? as u64;
            // A binary file is not a valid input, so the rest need not be read.
            let rest = if bytes.contains(&0) {
                0
            } else {
                largest.0 + 1 - length
            };
            from.take(rest).read_to_end(&mut bytes)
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

    /// The outer error means that a validator crashed.
    pub fn parse<T>(
        &self,
        parse: impl FnOnce(&[u8]) -> Result<T, InputError>,
    ) -> Result<Result<T, InvalidInput>> {
        let (name, largest) = (&self.name, self.largest);
        let is_huge = self.bytes.len() as u64 > largest.0;
        let (line, rule) = match parse(&self.bytes) {
            Err(error) if error.kind == InputErrorKind::Unchecked => bail!("{name}: {error}"),
            Err(error) if !(is_huge && error.kind == InputErrorKind::Truncated) => {
                (error.line, error.rule)
            }
            Ok(parsed) if !is_huge => return Ok(Ok(parsed)),
            _ => (
                Some(memchr::memchr_iter(b'\n', &self.bytes).count() + 1),
                format!("the file goes on past {largest}, far beyond any valid input"),
            ),
        };
        let line = line.map_or(String::new(), |line| format!(":{line}"));
        Ok(Err(InvalidInput(format!("{name}{line}: {rule}"))))
    }
}
