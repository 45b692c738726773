//! Seeded case builders, and the registry of built-in problems.
//!
//! A case is a pure function of (problem, generator, n, seed) on every system. So a family takes
//! all of its randomness from the [`Rng`] it is given, and uses no hash order, no unstable sort of
//! equal keys and no floating-point function beyond `+ - * /`.

mod commute;
pub mod described;
mod draw;
mod lights;
mod pirate;
#[cfg(test)]
mod testing;

use std::sync::Arc;

use rand::SeedableRng;
use sha2::{Digest, Sha256};

use crate::builtin::{BuiltinProblem, Erased, Solvers};

/// Every built-in problem.
pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new(commute::FAMILIES),
        Builtin::new(pirate::FAMILIES),
        Builtin::new(lights::FAMILIES),
    ]
}

type Rng = rand::rngs::ChaCha8Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Random,
    Adversarial,
    /// A user's own, which is told the size only under `--n`.
    Program {
        takes_size: bool,
    },
}

/// One way to build inputs.
struct Family<P: BuiltinProblem> {
    name: &'static str,
    kind: Kind,
    /// The mistake that the family is aimed at, in one line.
    aim: &'static str,
    /// Builds a valid input whose longer side is exactly `n`.
    build: fn(rng: &mut Rng, n: usize) -> P::Input,
}

impl<P: BuiltinProblem> Family<P> {
    fn input(&self, n: usize, seed: u64) -> P::Input {
        let key = Sha256::digest(format!("{} {} {n} {seed}", P::STATEMENT.name, self.name));
        (self.build)(&mut Rng::from_seed(key.into()), n)
    }
}

/// Builds a valid input from a size and a seed. An error goes on from "the generator NAME".
pub type Build = Box<dyn Fn(usize, u64) -> Result<Generated, String> + Send + Sync>;

#[derive(Debug)]
pub struct Generated {
    pub text: Vec<u8>,
    /// The size that was built. If few inputs meet the rules, it is not the size that was asked for.
    pub n: usize,
}

/// A family as the engine sees it.
pub struct Generator {
    pub name: String,
    pub kind: Kind,
    pub aim: &'static str,
    pub build: Build,
}

impl Generator {
    pub fn is_program(&self) -> bool {
        matches!(self.kind, Kind::Program { .. })
    }

    pub fn takes_size(&self) -> bool {
        self.kind != Kind::Program { takes_size: false }
    }
}

/// A problem together with its generators.
pub struct Builtin {
    pub rules: Arc<dyn Solvers>,
    pub generators: Vec<Generator>,
}

impl Builtin {
    fn new<P: BuiltinProblem>(families: &'static [Family<P>]) -> Self {
        let erase = |family: &'static Family<P>| Generator {
            name: family.name.to_owned(),
            kind: family.kind,
            aim: family.aim,
            build: Box::new(|n, seed| {
                Ok(Generated {
                    text: P::render(&family.input(n, seed)),
                    n,
                })
            }),
        };
        Self {
            rules: Arc::new(Erased::<P>::NEW),
            generators: families.iter().map(erase).collect(),
        }
    }
}
