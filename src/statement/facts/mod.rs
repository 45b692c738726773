//! What the sentences of a statement say about the values of its layout.

mod alphabet;
mod cells;
mod chains;
mod characters;
mod comparison;
mod conditions;
mod distinct;
mod edges;
mod fact;
mod graphs;
mod implied;
mod leftover;
mod legend;
mod lengths;
mod numbers;
mod order;
mod points;
mod quantifiers;
mod queries;
mod ranges;
mod read;
mod reader;
mod relations;
mod resolve;
mod subjects;
mod sums;
mod wholes;
mod words;

pub use fact::{Claim, Fact};
pub use read::read;
