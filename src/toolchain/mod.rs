//! Turns a program that the user named (a source file, an executable or a command line) into a
//! command that can be run.

mod build;
mod cache;
mod cargo;
mod compile;
mod context;
mod dotnet;
mod executable;
mod fingerprint;
mod flag_paths;
mod folder;
mod heap;
mod hints;
mod imports;
mod java;
mod language;
mod languages;
mod makefile;
mod memory;
pub mod paths;
mod platform_flags;
mod preamble;
mod precompiled_header;
mod prepare;
mod program;
mod program_source;
mod revision;
mod sandbox_access;
mod snapshot;
mod source_text;
mod standards;
mod support;
mod template;
mod testlib;
mod traced;
mod warm;

pub use build::Toolchain;
pub use context::{Options, Variant};
pub use language::Language;
pub use languages::Languages;
pub use paths::is_archive;
pub use program::Program;
pub use program_source::{Parts, ProgramSource};
pub use revision::Commit;
pub use sandbox_access::is_header;

use crate::exec;
use crate::model::text;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The source has an error. Holds the compiler's message.
    #[error("it does not compile:\n{}", printable(.0))]
    Compile(Vec<u8>),
    /// Its compiler or interpreter is not installed.
    #[error("{0}")]
    NoTool(String),
    /// Any other reason why the program cannot run. The text includes the remedy.
    #[error("{0}")]
    SetUp(String),
    #[error(transparent)]
    Exec(#[from] exec::Error),
}

/// A tool's message as text that is safe to print.
fn printable(message: &[u8]) -> String {
    text::lines(message, 200).join("\n")
}

/// Whether a tool's message, or a program's text, contains one of the phrases.
fn mentions(bytes: &[u8], phrases: &[&str]) -> bool {
    text::contains_any(&String::from_utf8_lossy(bytes), phrases)
}
