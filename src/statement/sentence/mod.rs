//! The sentences of a statement.

mod runs;
mod shape;
mod text;

pub use shape::{Part, Sentence, names};
pub use text::{readable, split};
