//! The pieces of syntax that several constructs use.

pub mod declaration;
pub mod hints;
pub mod number;
pub mod pasted;
pub mod term;
pub mod token;
