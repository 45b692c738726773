//! Reads the input files that a user gives, however large or broken they are.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::console;
use crate::input::{InputError, InputErrorKind, LARGEST_INPUT, Rules};
use crate::model::{ByteSize, text};
use crate::problem::test_set::TestSet;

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
        // Pages that are never filled cost nothing, while growing the buffer would copy it.
        let mut bytes = Vec::with_capacity(1 << 20);
        let mut read = |from: &mut dyn Read| {
            from.take(1 << 20)
                .read_to_end(&mut bytes)
                .and_then(|_| match bytes.contains(&0) {
                    // No input is binary, and this much of it shows that.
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

    /// Gives it the name that the user knows it by.
    fn called(self, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..self
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// What `parse` makes of it, or the broken rule with file and line. Fails if a validator broke.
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

/// Reads tests, and gives them as a judge would write them. The invalid ones are left out, and
/// the rules that they break are returned.
pub fn tests(paths: &[PathBuf], rules: Option<&dyn Rules>) -> Result<(TestSet, Vec<String>)> {
    let mut set = TestSet::load(paths)?;
    let mut invalid = Vec::new();
    let Some(rules) = rules else {
        return Ok((set, invalid));
    };
    for mut test in std::mem::take(&mut set.tests) {
        let file = InputFile::read(Some(&test.input), Some(rules))?.called(&test.place);
        let tidy = |input: &[u8]| {
            rules
                .normalize(input)
                .map(|tidy| (tidy != input).then_some(tidy))
        };
        match file.parse(tidy)? {
            Ok(tidied) => {
                if let Some(tidy) = tidied {
                    test.input = set.store(&tidy)?;
                }
                set.tests.push(test);
            }
            Err(broken_rule) => invalid.push(broken_rule),
        }
    }
    Ok((set, invalid))
}
