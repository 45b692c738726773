//! The state and the tools of the pass that draws a new input.
//!
//! A [`Style`] gives a preferred value for each count and field. The solver then changes that value
//! as little as possible to satisfy the rules.

mod counts;
mod drawer;
mod pattern;
mod script;
mod solver;
mod style;

pub use counts::{Counts, SMALL};
pub use drawer::{DrawResult, Drawer, FULL_SIZE_ATTEMPTS, TRIES_PER_ROUND, too_few_values};
pub use pattern::{MODULI, Pattern, Place, Rng, Sampler};
pub use script::Script;
pub use solver::{Sharing, Solver, Unknown};
pub use style::{Style, TreeShape, Variation};
