//! Makes a *mutant*: a valid input that is a few random edits away from another.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::dictionary::Dictionary;
use super::mutation::learned;
use super::pass::{Effect, Pass};
use super::passes::passes;
use super::rules::Rules;
use super::structure::Input;

/// Many random edits change nothing or break a rule.
const MAX_TRIES: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    /// One edit that keeps the size, for a large input.
    OneEdit,
    /// A few edits, which may remove items.
    SeveralEdits,
}

pub struct Mutator<'a> {
    pub rules: &'a dyn Rules,
    pub distance: Distance,
    pub dictionary: &'a Dictionary,
    /// Pairs of numbers that the programs compared on the parent.
    pub compared: &'a [[i64; 2]],
}

impl Mutator<'_> {
    /// `parent` is the parsed `text`.
    pub fn mutant(&self, text: &[u8], parent: &dyn Input, rng: &mut ChaCha8Rng) -> Option<Vec<u8>> {
        (0..MAX_TRIES).find_map(|_| {
            let mut mutant = self.edit(parent, rng)?;
            while self.distance == Distance::SeveralEdits && rng.random_ratio(2, 5) {
                let edited = self.edit(&*self.rules.parse(&mutant)?, rng);
                mutant = edited.unwrap_or(mutant);
            }
            (mutant != text).then(|| self.rules.normalize(&mutant).ok())?
        })
    }

    fn edit(&self, input: &dyn Input, rng: &mut ChaCha8Rng) -> Option<Vec<u8>> {
        let (dictionary, compared) = (self.dictionary, self.compared);
        let mut all = passes(input);
        let number = move || learned::use_number(input, dictionary);
        let word = move || learned::use_word(input, dictionary);
        all.push(Pass::new("use a number", Effect::Mutates, number));
        all.push(Pass::new("use a word", Effect::Mutates, word));
        // The passes for shrinking have few edits that show something new.
        let effect = match rng.random_range(0..16) {
            0 => Effect::Simplifies,
            1 | 2 if self.distance == Distance::SeveralEdits => Effect::RemovesItems,
            _ => Effect::Mutates,
        };
        let edits = match !compared.is_empty() && rng.random() {
            true => learned::use_comparison(input, compared),
            false => {
                let pass = all.choose_weighted(rng, |pass| u8::from(pass.effect == effect));
                pass.ok()?.edits()
            }
        };
        let number = (edits.count > 0).then(|| rng.random_range(0..edits.count))?;
        (edits.apply)(number)
    }
}
