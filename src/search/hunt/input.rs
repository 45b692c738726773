//! An input that a hunt tries: a generated case, or a mutant of an earlier input.

use std::sync::{Arc, OnceLock};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::exec;
use crate::generators::Generator;
use crate::input::{Dictionary, Distance, Input, Mutator, Rules};
use crate::judge::{Error, Origin};
use crate::search::derived::MUTATED;

pub struct HuntInput<'a> {
    pub generator: &'a Generator,
    n: usize,
    /// `None` for a mutant.
    pub seed: Option<u64>,
    /// A worker sets this for a mutant, and for a generated case when it is first mutated.
    text: OnceLock<Option<Vec<u8>>>,
    parsed: OnceLock<Option<Box<dyn Input>>>,
}

impl<'a> HuntInput<'a> {
    pub fn new(generator: &'a Generator, n: usize, seed: Option<u64>) -> Arc<Self> {
        Arc::new(Self {
            generator,
            n,
            seed,
            text: OnceLock::new(),
            parsed: OnceLock::new(),
        })
    }

    /// A mutant of this input, and the origin of its first case, which builds it on a worker. If no
    /// edit is valid, the mutant is a copy.
    pub fn mutant(self: Arc<Self>, rules: &'a dyn Rules, seed: u64) -> (Arc<Self>, Origin<'a>) {
        let mutant = Self::new(self.generator, self.n, None);
        let result = Arc::clone(&mutant);
        let origin = derived(move || {
            let edit = || self.mutate(rules, &mut ChaCha8Rng::seed_from_u64(seed));
            (mutant.text).get_or_init(|| edit().or_else(|| self.text().cloned()));
            mutant.text().cloned()
        });
        (result, origin)
    }

    fn mutate(&self, rules: &dyn Rules, rng: &mut ChaCha8Rng) -> Option<Vec<u8>> {
        let text = self.text()?;
        let input = self.parsed.get_or_init(|| rules.parse(text)).as_deref()?;
        let mutator = Mutator {
            rules,
            distance: Distance::OneEdit,
            dictionary: &Dictionary::default(),
            compared: &[],
        };
        mutator.mutant(text, input, rng)
    }

    pub fn text(&self) -> Option<&Vec<u8>> {
        let generate = || Some((self.generator.build)(self.n, self.seed?).ok()?.text);
        self.text.get_or_init(generate).as_ref()
    }

    /// The origin of a case with this input. A mutant must have been built.
    pub fn origin(self: Arc<Self>) -> Origin<'a> {
        let (generator, n) = (self.generator, self.n);
        match self.seed {
            Some(seed) => Origin::Generated { generator, n, seed },
            None => derived(move || self.text().cloned()),
        }
    }

    pub fn title(&self) -> String {
        match self.seed {
            Some(seed) => format!("{}, seed {seed}", self.generator.name),
            None => format!("{}, mutated", self.generator.name),
        }
    }
}

/// The origin of a mutant's case. It has no text if its parent cannot be generated again.
fn derived<'a>(text: impl Fn() -> Option<Vec<u8>> + Send + Sync + 'a) -> Origin<'a> {
    Origin::Derived {
        source: MUTATED,
        build: Arc::new(move || match text() {
            Some(text) => Ok(text.into()),
            None if exec::interrupted() => Err(Error::Cancelled),
            None => Err(Error::Case(
                "the generator failed on a seed that worked before".into(),
            )),
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mutants_of_every_problem_are_new_and_valid_and_are_built_only_with_their_case() {
        for problem in crate::generators::builtins() {
            let parent = HuntInput::new(&problem.generators[0], 30, Some(1));
            for seed in 0..50 {
                let (mutant, origin) = Arc::clone(&parent).mutant(&*problem.rules, seed);
                assert!(mutant.text.get().is_none());
                let (content, _) = origin.build().unwrap();
                let text = content.bytes().unwrap().to_vec();
                assert_ne!(Some(&text), parent.text());
                assert_eq!(problem.rules.normalize(&text).ok().as_ref(), mutant.text());
            }
        }
    }
}
