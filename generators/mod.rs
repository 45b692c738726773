//! Seeded case builders, and the registry of built-in problems.
//!
//! A case is a pure function of (problem, generator, n, seed) on every system. So a family takes
//! all of its randomness from the [`Rng`] it is given, and uses no hash order, no unstable sort of
//! equal keys and no floating-point function beyond `+ - * /`.

mod commute;
pub mod described;
mod draw;
pub mod driven;
mod family;
mod generator;
mod lights;
mod pirate;
#[cfg(test)]
mod testing;

pub use family::Builtin;
use family::Family;
use generator::Rng;
pub use generator::{Generated, Generator, Kind, is_named};

/// Every built-in problem.
pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new(commute::FAMILIES),
        Builtin::new(pirate::FAMILIES),
        Builtin::new(lights::FAMILIES),
    ]
}
