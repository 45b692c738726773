//! The generators of a built-in problem, which build its own type of input.

use std::sync::Arc;

use rand::SeedableRng;
use sha2::{Digest, Sha256};

use super::generator::{Generated, Generator, Kind, Rng};
use crate::builtin::{BuiltinProblem, BuiltinRules, Solvers};

/// One way to build inputs.
pub struct Family<P: BuiltinProblem> {
    pub name: &'static str,
    pub kind: Kind,
    /// The mistake that the family is aimed at, in one line.
    pub aim: &'static str,
    /// Builds a valid input whose longer side is exactly `n`.
    pub build: fn(rng: &mut Rng, n: usize) -> P::Input,
}

impl<P: BuiltinProblem> Family<P> {
    pub fn input(&self, n: usize, seed: u64) -> P::Input {
        let key = Sha256::digest(format!("{} {} {n} {seed}", P::INFO.name, self.name));
        (self.build)(&mut Rng::from_seed(key.into()), n)
    }
}

/// A problem together with its generators.
pub struct Builtin {
    pub rules: Arc<dyn Solvers>,
    pub generators: Vec<Generator>,
}

impl Builtin {
    pub(super) fn new<P: BuiltinProblem>(families: &'static [Family<P>]) -> Self {
        let generator = |family: &'static Family<P>| Generator {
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
            rules: Arc::new(BuiltinRules::<P>::NEW),
            generators: families.iter().map(generator).collect(),
        }
    }
}
