//! What the other layers may ask of any input: is it valid, what is simpler, and what is near it.
//!
//! A problem's [`Rules`] parse a text into an [`Input`], which shows its lists and its columns of
//! values. [`passes`] gives the ways to edit it, for shrinking, searching and hunting.

mod dictionary;
mod error;
mod halvings;
mod least;
mod lowering;
mod mutant;
mod mutation;
mod pass;
mod passes;
mod rules;
mod structure;
#[cfg(test)]
pub mod testing;
mod text;
mod tiny;
mod validated;

pub use dictionary::{Dictionary, Literal, literals};
pub use error::{InputError, InputErrorKind};
pub use halvings::halvings;
pub use mutant::{Distance, Mutator};
pub use pass::{Edits, Effect, Pass};
pub use passes::passes;
pub use rules::{LARGEST_INPUT, Rules};
pub use structure::{Column, Input, Kind, List, NewValue, Slot, is_simpler};
pub use tiny::{TinySet, TinySets};
pub use validated::Validated;
