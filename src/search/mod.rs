//! Which case comes next: the plan of a run, shrinking a failure, and hunting for a slow input.

mod hunt;
mod minimize;
mod plan;
mod shrink;

pub use hunt::Hunt;
pub use minimize::{Shrinker, Shrunk};
pub use plan::{Plan, Sizes};
