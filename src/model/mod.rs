//! The words that every other layer speaks: cases, verdicts, limits and rows. No I/O.

pub mod encoding;
mod limits;
mod named_files;
mod outcome;
mod record;
mod section;
mod shard;
pub mod text;
mod verdict;
pub mod words;

pub use limits::{ByteSize, Limits, Time};
pub use named_files::NamedFiles;
pub use outcome::{Content, Evidence, Outcome, Row, fingerprint, short_hash};
pub use record::{
    Ending, Entrant, FORMAT, Finding, Machine, Mode, Record, Settings, Shrinking, Totals,
};
pub use section::{Check, Section, Status};
pub use shard::Shard;
pub use verdict::{Exit, Verdict};
