//! Turns what the user named, a source file, an executable or a command line, into a command.

mod access;
mod build;
mod cache;
mod cargo;
mod compile;
mod custom;
mod dotnet;
mod executable;
mod fingerprint;
mod flag_paths;
mod header;
mod heap;
mod hints;
mod imports;
mod java;
mod job;
mod language;
mod program;
mod revision;
mod snapshot;
mod source;
mod spec;
mod standards;
mod system;
mod template;
mod tools;

pub use access::is_header;
pub use build::{Options, Toolchain};
pub use custom::Languages;
pub use executable::is_archive;
pub use language::Language;
pub use program::Program;
pub use revision::Commit;
pub use spec::ProgramSource;

use crate::exec;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The source is at fault. Holds the compiler's words.
    #[error("it does not compile:\n{}", crate::model::text::lines(.0, 200).join("\n"))]
    Compile(Vec<u8>),
    /// Its compiler or interpreter is not installed.
    #[error("{0}")]
    NoTool(String),
    /// Anything else that keeps a program from running, with its remedy.
    #[error("{0}")]
    SetUp(String),
    #[error(transparent)]
    Exec(#[from] exec::Error),
}
