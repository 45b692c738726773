//! Checks parsed lines, and builds a schema and a walker from them.

mod checker;
mod fields;
pub mod hidden;
mod resolve;
pub mod roles;
mod sums;
mod variables;
mod wholes;

pub use checker::{Check, Checker, Context, SourceLine};
pub use resolve::{Scope, is_total};
