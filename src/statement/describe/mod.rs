//! Writes a layout and the facts about it in the description language.

mod bounds;
mod expression;
mod field;
mod graph;
mod known;
mod rounds;
mod state;
mod write;

pub use write::{Described, Line, describe};
