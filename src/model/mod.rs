//! The types that all layers share: verdicts, limits, rows and the record of a run.

mod content;
pub mod encoding;
mod limits;
mod named_files;
mod outcome;
mod protocol;
mod record;
pub mod score;
mod section;
mod shard;
pub mod text;
mod tried_first;
mod verdict;
pub mod words;

pub use content::{Content, fingerprint, short_hash};
pub use limits::{ByteSize, Limits, Time};
pub use named_files::NamedFiles;
pub use outcome::{CaseFiles, Outcome, Row, SMALL_SIZE};
pub use protocol::Protocol;
pub use record::{
    Ending, FORMAT, Finding, MAX_RUNS, Machine, Mode, ProgramInfo, Record, Settings, Shrinking,
};
pub use score::{Group, Score};
pub use section::{Check, Section, Status};
pub use shard::Shard;
pub use tried_first::TriedFirst;
pub use verdict::{Exit, Verdict};
