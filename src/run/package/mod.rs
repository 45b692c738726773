//! Runs the programs of a package that stand beside its solutions.

mod generators;
mod tests;
mod tools;

pub use generators::{Aim, generators};
pub use tests::{PackageTests, Wanted};
pub use tools::Tools;
