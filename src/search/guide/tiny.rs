//! Tries every tiny input, and keeps count of the bounds within which all of them agree.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::input::TinySets;
use crate::model::text;

struct Progress {
    bounds: Vec<String>,
    /// How many of the set's inputs are not known to agree.
    open: usize,
    valid: u64,
}

#[derive(Default)]
pub struct Tiny {
    sets: Option<TinySets>,
    /// What is left of the last set.
    inputs: Vec<Vec<u8>>,
    progress: Vec<Progress>,
}

impl Tiny {
    pub fn new(sets: Option<TinySets>) -> Self {
        Self {
            sets,
            ..Self::default()
        }
    }

    /// An input, and the number of its set. A set may be empty, so a later call may still give one.
    pub fn next(&mut self, rng: &mut ChaCha8Rng) -> Option<(Vec<u8>, usize)> {
        if self.inputs.is_empty() {
            let set = self.sets.as_mut()?.next()?;
            self.inputs = set.inputs;
            // The search may end within this set, and should have seen all kinds of its inputs.
            self.inputs.shuffle(rng);
            self.progress.push(Progress {
                bounds: set.bounds,
                open: self.inputs.len(),
                valid: 0,
            });
        }
        Some((self.inputs.pop()?, self.progress.len() - 1))
    }

    /// An input of this set has got AC, or a validator has rejected it.
    pub fn close(&mut self, set: usize, is_valid: bool) {
        self.progress[set].open -= 1;
        self.progress[set].valid += u64::from(is_valid);
    }

    /// The widest bounds within which all inputs agree, and the number of those inputs.
    fn agreed(&self) -> Option<(&[String], u64)> {
        let done = self.progress.iter().take_while(|set| set.open == 0);
        let count: u64 = done.clone().map(|set| set.valid).sum();
        Some((&done.last().filter(|_| count > 0)?.bounds, count))
    }

    /// Whether every input of the problem agrees.
    pub fn is_complete(&self) -> bool {
        self.agreed().is_some_and(|(bounds, _)| bounds.is_empty())
    }

    pub fn note(&self) -> Option<String> {
        let (bounds, count) = self.agreed()?;
        let inputs = text::count(count, "input");
        Some(match bounds {
            [] => format!("every possible input agrees ({inputs})"),
            [only] => format!("every input with {only} agrees ({inputs})"),
            [first @ .., last] => {
                let first = first.join(", ");
                format!("every input with {first} and {last} agrees ({inputs})")
            }
        })
    }
}
