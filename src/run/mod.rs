//! Carries out a [`RunSpec`]. Start at `execute`, which calls the other files in order.

mod cases;
pub mod console;
mod differences;
mod execute;
mod findings;
mod gate;
mod generate;
mod hunt;
mod input_file;
mod inputs;
mod kept;
mod merge;
mod output;
mod programs;
mod record;
mod recorder;
mod resume;
mod running;
mod shrink_file;
mod spec;
mod start;
mod stored_tests;
mod unchecked;

pub use execute::execute;
pub use generate::write_tests;
pub use input_file::{InputFile, InvalidInput};
pub use inputs::{load_problem, plan};
pub use merge::merge;
pub use output::{IfTaken, Output, stored_run, without_flags};
pub use programs::{JudgeUse, Programs};
pub use shrink_file::shrink_file;
pub use spec::{CaseOptions, CommandKind, RunSpec, SpeedOptions};
pub use stored_tests::{ONE_SOLUTION_PER_FLAG, valid_tests};
