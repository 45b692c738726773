//! Which case comes next: the plan of a run, shrinking a failure, and hunting for a slow input.

mod crash_kind;
mod hunt;
mod plan;
mod shrink;
mod shrinker;

pub use hunt::Hunt;
pub use plan::{Plan, Sizes};
pub use shrinker::{Shrinker, Shrunk};
