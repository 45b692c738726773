//! Learns from each case, and makes new cases from the ones that showed something new.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::corpus::{Corpus, MAX_PARENT_BYTES, Parent, answer_kind};
use crate::input::{Dictionary, Distance, Mutator, Rules};
use crate::judge::{Origin, Trace};
use crate::model::{Content, Row};
use crate::search::derived::MUTATED;

const MAX_NEAR_MISSES: usize = 32;

pub struct Mutants<'a> {
    rules: &'a dyn Rules,
    dictionary: Arc<Dictionary>,
    /// A sample often has a structure that no generator knows.
    samples: Vec<Arc<Parent>>,
    by_answer: Corpus,
    by_trace: Corpus,
}

impl<'a> Mutants<'a> {
    pub fn new(rules: &'a dyn Rules, dictionary: Arc<Dictionary>, samples: &[Content]) -> Self {
        let parent = |sample: &Content| {
            let text = rules.normalize(&short_text(sample)?).ok()?;
            let near_misses = Vec::new();
            Some(Arc::new(Parent { text, near_misses }))
        };
        Self {
            rules,
            dictionary,
            samples: samples.iter().filter_map(parent).collect(),
            by_answer: Corpus::default(),
            by_trace: Corpus::default(),
        }
    }

    pub fn learn(&mut self, input: &Content, row: &Row, trace: Trace, rng: &mut ChaCha8Rng) {
        let Some(text) = short_text(input) else {
            return;
        };
        if !trace.features.is_empty() {
            let (text, mut near_misses) = (text.clone(), trace.near_misses);
            near_misses.retain(|miss| !self.by_trace.has(miss.feature));
            near_misses.shuffle(rng);
            near_misses.truncate(MAX_NEAR_MISSES);
            near_misses.shrink_to_fit();
            (self.by_trace).add(&trace.features, Parent { text, near_misses }, rng);
        }
        let near_misses = Vec::new();
        (self.by_answer).add(
            &[answer_kind(row.answer())],
            Parent { text, near_misses },
            rng,
        );
    }

    /// A mutant of a sample, or of an input with a rare kind of answer.
    pub fn of_rare_answer(&mut self, rng: &mut ChaCha8Rng) -> Option<Origin<'a>> {
        let sample = self.samples.choose(rng).filter(|_| rng.random_ratio(1, 5));
        let parent = sample.cloned().or_else(|| self.by_answer.choose(rng))?;
        Some(self.mutant(parent, rng.random()))
    }

    /// Mostly a mutant of an input that reached a rare place in the programs.
    pub fn of_rare_trace(&mut self, rng: &mut ChaCha8Rng) -> Option<Origin<'a>> {
        match self.by_trace.choose(rng).filter(|_| rng.random_ratio(3, 4)) {
            Some(parent) => Some(self.mutant(parent, rng.random())),
            None => self.of_rare_answer(rng),
        }
    }

    fn mutant(&self, parent: Arc<Parent>, seed: u64) -> Origin<'a> {
        let (rules, dictionary) = (self.rules, Arc::clone(&self.dictionary));
        let open = (parent.near_misses.iter()).filter(|miss| !self.by_trace.has(miss.feature));
        let compared: Vec<[i64; 2]> = open.map(|miss| miss.operands).collect();
        Origin::derived(MUTATED, rules, move || {
            let mutator = Mutator {
                rules,
                distance: Distance::SeveralEdits,
                dictionary: &dictionary,
                compared: &compared,
            };
            let input = rules.parse(&parent.text)?;
            mutator.mutant(&parent.text, &*input, &mut ChaCha8Rng::seed_from_u64(seed))
        })
    }
}

fn short_text(input: &Content) -> Option<Vec<u8>> {
    let text = input.head(MAX_PARENT_BYTES + 1).ok()?;
    (text.len() <= MAX_PARENT_BYTES).then(|| text.into_owned())
}
