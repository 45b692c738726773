//! Where a statement comes from: a file, or what the user pastes.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::model::text;
use crate::run::console;
use crate::statement::MAX_BYTES;

/// A missing name with one of these was meant as a statement, and not as a new folder.
const EXTENSIONS: [&str; 6] = ["html", "htm", "mhtml", "md", "txt", "pdf"];
const END_OF_INPUT: &str = match cfg!(windows) {
    true => "Enter, Ctrl-Z and Enter",
    false => "Enter and Ctrl-D",
};

pub enum Source {
    File(PathBuf),
    Pasted,
}

impl Source {
    /// `None` if the argument names a folder, which may be a new one.
    pub fn named(argument: &Path) -> Result<Option<Self>> {
        let name = text::name(argument);
        let extension = argument.extension().unwrap_or_default();
        match () {
            () if name == "-" => Ok(Some(Self::Pasted)),
            () if argument.is_dir() => Ok(None),
            () if argument.exists() => Ok(Some(Self::File(argument.to_owned()))),
            () if name.starts_with("http://") || name.starts_with("https://") => bail!(
                "`stress` does not download pages; save {name} in your browser and name the file, \
                 or paste its text into `stress init -`"
            ),
            () if EXTENSIONS
                .iter()
                .any(|it| extension.eq_ignore_ascii_case(it)) =>
            {
                bail!(
                    "{name} does not exist; save the statement in this folder, \
                 or paste its text into `stress init -`"
                )
            }
            () => Ok(None),
        }
    }

    /// Stops one byte past the limit for a statement.
    pub fn read(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut read = |from: &mut dyn Read| from.take(MAX_BYTES.0 + 1).read_to_end(&mut bytes);
        let result = match self {
            Self::File(path) => File::open(path).and_then(|mut file| read(&mut file)),
            Self::Pasted => {
                if io::stdin().is_terminal() {
                    console::note(format_args!(
                        "Paste the statement, then press {END_OF_INPUT}."
                    ));
                }
                read(&mut io::stdin())
            }
        };
        result.with_context(|| format!("cannot read {self}"))?;
        Ok(bytes)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => formatter.write_str(&text::name(path)),
            Self::Pasted => formatter.write_str("the pasted text"),
        }
    }
}
