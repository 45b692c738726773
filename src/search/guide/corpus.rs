//! The inputs that mutants are made from.
//!
//! Each input is filed under *features*, such as its kind of answer or a branch that it reached. A
//! parent is chosen by its feature, and rare features are preferred. So if one input in a thousand
//! has the answer "Yes", more than half of the mutants still come from such an input.

use std::collections::HashMap;
use std::sync::Arc;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::judge::NearMiss;

/// With these three, a corpus takes at most about 50 MB. Most stay below 1 MB.
pub const MAX_PARENT_BYTES: usize = 2048;
const MAX_FEATURES: usize = 4096;
const PARENTS_PER_FEATURE: usize = 4;
/// An input of up to this many bytes takes no longer to run than a shorter one.
const SHORT: usize = 128;

pub struct Parent {
    pub text: Vec<u8>,
    pub near_misses: Vec<NearMiss>,
}

#[derive(Default)]
struct Group {
    parents: Vec<Arc<Parent>>,
    /// How often the feature was seen or chosen.
    uses: u64,
}

#[derive(Default)]
pub struct Corpus {
    groups: Vec<Group>,
    by_feature: HashMap<u64, usize>,
}

impl Corpus {
    pub fn has(&self, feature: u64) -> bool {
        self.by_feature.contains_key(&feature)
    }

    /// Keeps the input under each new feature. It may also replace one under its rarest feature, so
    /// that parents keep changing.
    pub fn add(&mut self, features: &[u64], parent: Parent, rng: &mut ChaCha8Rng) {
        let (parent, mut rarest) = (Arc::new(parent), None);
        for &feature in features {
            if let Some(&place) = self.by_feature.get(&feature) {
                self.groups[place].uses += 1;
                let known = (self.groups[place].uses, place);
                rarest = Some(rarest.unwrap_or(known).min(known));
            } else if self.groups.len() < MAX_FEATURES {
                self.by_feature.insert(feature, self.groups.len());
                let parents = vec![Arc::clone(&parent)];
                self.groups.push(Group { parents, uses: 0 });
            }
        }
        let Some((_, place)) = rarest else { return };
        let parents = &mut self.groups[place].parents;
        let place = rng.random_range(0..PARENTS_PER_FEATURE);
        match parents.get_mut(place) {
            None => parents.push(parent),
            Some(old) => {
                let is_longer = parent.text.len() > old.text.len().max(SHORT);
                if rng.random_ratio(1, if is_longer { 16 } else { 2 }) {
                    *old = parent;
                }
            }
        }
    }

    pub fn choose(&mut self, rng: &mut ChaCha8Rng) -> Option<Arc<Parent>> {
        let count = Some(self.groups.len()).filter(|&count| count > 0)?;
        let drawn = [(); 2].map(|()| rng.random_range(0..count));
        let place = drawn.into_iter().min_by_key(|&it| self.groups[it].uses)?;
        self.groups[place].uses += 1;
        self.groups[place].parents.choose(rng).cloned()
    }
}

/// The kind of an answer: its first words, and for a number only its sign and rough size.
pub fn answer_kind(answer: &str) -> u64 {
    const WORDS: usize = 2;
    let mix = |hash: u64, value: u64| {
        (hash ^ value)
            .wrapping_mul(0x0100_0000_01B3)
            .rotate_left(23)
    };
    let words = || answer.split_whitespace();
    let kind = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.abs() <= 4.0 => (number as i64) as u64,
        Ok(number) => (number.signum() * (5.0 + number.abs().log2().min(64.0) / 2.0)) as i64 as u64,
        // There are few such answers as "Yes" or "Takahashi", but many words that are data.
        Err(_) => 1000 + u64::from(word.as_bytes()[0]) * 8 + u64::from(word.len().ilog2()),
    };
    let count = u64::from((words().count() + 1).ilog2());
    words().take(WORDS).map(kind).fold(mix(0, count), mix)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    fn parent(text: &str) -> Parent {
        Parent {
            text: text.into(),
            near_misses: Vec::new(),
        }
    }

    #[test]
    fn a_rare_answer_gets_most_of_the_mutants() {
        let (mut corpus, rng) = (Corpus::default(), &mut ChaCha8Rng::seed_from_u64(1));
        corpus.add(&[answer_kind("Yes")], parent("rare"), rng);
        for _ in 0..1000 {
            corpus.add(&[answer_kind("No")], parent("common"), rng);
        }
        let rare = (0..100).filter(|_| corpus.choose(rng).unwrap().text == b"rare");
        assert!((60..90).contains(&rare.count()));
    }

    #[test]
    fn the_number_of_parents_is_bounded() {
        let (mut corpus, rng) = (Corpus::default(), &mut ChaCha8Rng::seed_from_u64(1));
        for case in 0..100_000 {
            corpus.add(&[case, case % 7], parent(""), rng);
        }
        assert_eq!(corpus.groups.len(), MAX_FEATURES);
        let most = corpus.groups.iter().map(|group| group.parents.len()).max();
        assert_eq!(most, Some(PARENTS_PER_FEATURE));
    }

    #[test]
    fn small_numbers_and_words_are_kinds_of_their_own_and_large_numbers_are_alike() {
        let answers = ["", "-1", "0", "1", "9", "-9", "1e9", "Yes", "No", "1 2 3"];
        let kinds = std::collections::HashSet::from(answers.map(answer_kind));
        assert_eq!(kinds.len(), answers.len());
        assert_eq!(answer_kind("1000000"), answer_kind("999000"));
    }
}
