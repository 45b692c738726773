//! The built-in problems. Each is a [`BuiltinProblem`], which other layers use through [`Solvers`].

mod cell_set;
pub mod commute;
pub mod lights;
pub mod pirate;
mod problem;
mod reader;
mod rules;
#[cfg(test)]
mod testing;

pub use problem::{BuiltinProblem, ProblemInfo};
pub use rules::{BuiltinRules, Solver, Solvers};
