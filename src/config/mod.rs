//! Flags become resolved settings: every name looked up, every default filled in, every mistake
//! found before any work starts.

mod cases;
mod file;
mod flags;
mod lineup;
mod role;
mod setup;
mod values;

pub use file::FILE_NAME;
pub use flags::{
    BuildFlags, CaseFlags, JudgingFlags, ONE_SOLUTION_A_FLAG, OutFlags, PartFlags, ProblemFlag,
    cores,
};
pub use lineup::Lineup;
pub use setup::Setup;
pub use values::{runs, search_time, threshold};
