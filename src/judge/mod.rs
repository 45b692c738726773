//! Runs a program on a case and gives the verdict.
//!
//! `pool` has the one worker loop. A case goes through `prepare` (its input and answer), `outcome`
//! (its row) and `execute` (one run), and `fanout` emits the rows in order. `explore` does that for
//! cases that a search chooses as it goes.

mod answers;
mod case;
mod checker;
mod crash;
mod error;
mod exclusive;
mod execute;
mod explore;
mod fanout;
mod hints;
mod input_program;
mod measure;
mod named_files;
mod outcome;
mod panics;
mod pool;
mod prepare;
mod protocol;
mod queue;
mod reference;
mod reference_budget;
mod renewal;
mod rerun;
mod run;
mod samples;
mod selected;
mod server_limit;
mod setup;
mod solution;
mod stops;
mod strategy;
#[cfg(test)]
mod tests;
mod trace;
mod traced;
mod validator;
mod verdict;
mod warm;
mod work_dir;

pub use case::{Case, Origin, numbered};
pub use checker::Checker;
pub use error::Error;
pub use execute::JudgedRun;
pub use explore::Outset;
pub use fanout::Stop;
pub use input_program::{InputProgram, confirmed_cold, is_checked_again, starting};
pub use measure::{Cost, MeasureError, TimedCase};
pub use panics::catch_panic;
pub use pool::{Judge, Worker};
pub use prepare::is_short;
pub use run::Finish;
pub use samples::SampleCheck;
pub use selected::Selection;
pub use setup::{AnswerFiles, Setup, SlowReference};
pub use solution::{Code, Solution};
pub use stops::AtFailure;
pub use strategy::{Pace, Standing, Strategy, Trial, TrialResult};
pub use trace::{NearMiss, Trace};
pub use validator::{Validation, validate};
pub use verdict::cause_line;
