//! The language that describes a problem's input.
//!
//! `parse` and `check` turn the text into a `schema`, which lists its fields and rules, and a
//! walker, which holds its statements in order. `walk` goes through the statements in four passes:
//! `read`, `write`, `draw` and `repair`. What a statement does in each pass is in its own file in
//! `constructs`. `generate`, `tiny` and `shrink` use those passes to make new inputs.

mod actions;
mod check;
mod constructs;
mod definition;
mod draw;
mod equalities;
mod error;
mod explain;
mod expr;
mod generate;
mod hacks;
mod limits;
mod memory;
mod parse;
mod read;
mod repair;
mod scan;
mod schema;
mod shrink;
mod syntax;
#[cfg(test)]
pub mod tests;
mod tiny;
mod values;
mod walk;
mod witnesses;
mod write;

pub use constructs::graph::properties::Components;
pub use definition::Description;
pub use draw::{Counts, Pattern, Place, Rng, SMALL, Sampler, Style, TreeShape, Variation};
pub use generate::generate;
pub use hacks::Hack;
pub use limits::UNCOUNTED_SIZES;
