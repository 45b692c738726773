//! Which case comes next: the plan of a run, guiding a search, shrinking a failure, and hunting for
//! a slow input.

mod crash_kind;
mod derived;
mod guide;
mod hunt;
mod plan;
mod shrink;
mod shrinker;

pub use derived::{EXHAUSTIVE, MUTATED};
pub use guide::{Budget, Guide, Material};
pub use hunt::Hunt;
pub use plan::{Plan, Sizes};
pub use shrinker::{Shrinker, Shrunk};
