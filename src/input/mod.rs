//! What the other layers may ask of any input: is it valid, what is simpler, and what is near it.

mod cuts;
mod error;
mod halvings;
mod mutate;
mod rules;
mod validated;

pub use cuts::cuts;
pub use error::{InputError, InputErrorKind};
pub use halvings::halvings;
pub use mutate::mutate;
pub use rules::{Candidates, LARGEST_INPUT, Rules};
pub use validated::Validated;
