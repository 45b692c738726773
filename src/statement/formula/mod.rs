//! The formulas of a statement, in LaTeX or in plain signs.

mod chain;
mod parse;
mod term;
mod token;

pub use chain::{Chain, Formula, formulas};
pub use parse::sequence;
pub use term::{Name, Term};
pub use token::{Kind, Token, tokens};
