//! The programs of a run: `find` finds them and gives them limits, and `build` makes a judge of them.

mod build;
mod find;
mod folder;
mod input_programs;
mod limits;
mod named;
mod role;

pub use build::{JudgeUse, family_probes, plan_probes};
pub use find::Programs;
pub use input_programs::build_input_program;
pub use named::NamedProgram;
pub use role::Role;
