//! Results go to stdout, and everything else to stderr. A closed pipe is not an error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anstyle::AnsiColor;
use anyhow::{Context, Result};

/// Writes bytes as they are.
pub fn data(bytes: &[u8]) -> Result<()> {
    write(io::stdout().lock(), bytes)
}

/// Writes text, with its colours if stdout is a terminal.
pub fn show(text: &str) -> Result<()> {
    write(anstream::stdout().lock(), text.as_bytes())
}

fn write(mut to: impl Write, bytes: &[u8]) -> Result<()> {
    match to.write_all(bytes).and_then(|()| to.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to stdout"),
    }
}

pub fn note(message: impl Display) {
    let _ = anstream::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn warning(message: impl Display) {
    let style = AnsiColor::Yellow.on_default().bold();
    note(format_args!("{style}warning:{style:#} {message}"));
}

pub fn error(message: impl Display) {
    let style = AnsiColor::Red.on_default().bold();
    note(format_args!("{style}error:{style:#} {message}"));
}
