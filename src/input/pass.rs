//! A pass is a named way to edit an input. It lists its edits, and workers apply them.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

/// What a pass does to an input. Shrinking tries the passes in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Has only a few edits, and each may remove most of the input.
    RemovesMost,
    /// Removes items.
    RemovesItems,
    /// Keeps the items, and makes their values or their order simpler.
    Simplifies,
    /// Finds the least values that still fail. That takes many runs, so it comes last.
    Refines,
    /// Keeps the items, and changes them at random. Shrinking does not use it.
    Mutates,
}

pub struct Pass<'a> {
    pub name: &'static str,
    pub effect: Effect,
    list: Box<dyn Fn() -> Edits<'a> + 'a>,
}

/// Numbered ways to make a text. A text is only made when `apply` is called with its number.
pub struct Edits<'a> {
    pub count: usize,
    pub apply: Box<dyn Fn(usize) -> Option<Vec<u8>> + Send + Sync + 'a>,
}

impl<'a> Edits<'a> {
    pub fn new<T: Send + Sync + 'a>(
        edits: Vec<T>,
        apply: impl Fn(&T) -> Option<Vec<u8>> + Send + Sync + 'a,
    ) -> Self {
        Self {
            count: edits.len(),
            apply: Box::new(move |number| apply(&edits[number])),
        }
    }

    /// Random edits. The number of an edit is its seed.
    pub fn random(apply: impl Fn(&mut ChaCha8Rng) -> Option<Vec<u8>> + Send + Sync + 'a) -> Self {
        Self {
            count: usize::MAX,
            apply: Box::new(move |seed| apply(&mut ChaCha8Rng::seed_from_u64(seed as u64))),
        }
    }
}

impl<'a> Pass<'a> {
    /// `list` gives the edits that remove most first. It is only called when the pass is used.
    pub fn new(name: &'static str, effect: Effect, list: impl Fn() -> Edits<'a> + 'a) -> Self {
        let list = Box::new(list);
        Self { name, effect, list }
    }

    pub fn edits(&self) -> Edits<'a> {
        (self.list)()
    }
}
