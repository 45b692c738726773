//! The language that describes a problem's input.
//!
//! `syntax` parses each line, `check` builds a [`Description`] from the lines, and `roles` works
//! out what each name means to a generator or a shrinker. An input becomes [`Values`] in `read`,
//! and text again in `render`.

mod arithmetic;
pub mod brackets;
mod check;
mod error;
mod expr;
mod fault;
mod field;
mod graph;
mod interval;
mod model;
mod quoted;
mod read;
mod render;
mod resolve;
mod roles;
mod scan;
mod shrink;
mod slips;
mod syntax;
mod tally;
mod term;
#[cfg(test)]
pub mod tests;
mod values;

use std::ops::RangeInclusive;

pub use error::SpecError;
pub use expr::{Expr, Operator};
pub use interval::Interval;
pub use model::*;
pub use values::{Column, Values};

use crate::input::InputError;

/// The most elements in a row, rounds of a repeat or vertices in a graph.
pub const MAX_COUNT: usize = 10_000_000;
/// The most numbers and characters in one input.
pub const MAX_VALUES: usize = 30_000_000;
const MAX_LINES: usize = 200;
const MAX_LINE_BYTES: usize = 1000;
const MAX_NAMES: usize = 200;
/// How deep blocks may nest, and brackets within a line.
const MAX_DEPTH: usize = 16;

impl Description {
    pub fn parse(text: &str) -> Result<Self, SpecError> {
        let mut description = check::describe(&syntax::lines(text)?)?;
        roles::assign(&mut description)?;
        Ok(description)
    }

    /// The values of `--n`.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        self.sizes.clone()
    }

    pub fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        read::read(self, input).map(drop)
    }
}
