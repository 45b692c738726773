//! How large a family would like each count to be.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Rng;
use crate::description::{Counted, Description, Expr, Field, FieldId, Notation, Role};
use crate::generators::draw::skewed;

/// Up to this size a case is for comparing answers, and variety matters more than bulk.
pub const SMALL: usize = 64;
/// Counts within repeats share about this many elements, where no rule is stricter.
const NESTED_ELEMENTS: usize = 2_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counts {
    /// Every count is n.
    Exact,
    /// As `Exact`, but at the limit a file of tests holds one, which has each sum to itself.
    Full,
    /// As `Full`, but a count that is measured against another is half of it. A pattern as long as
    /// its text, or a window as wide as its row, leaves nothing to search.
    Halved,
    ManyTests,
    /// As many edges as the vertices can hold.
    Dense,
    /// One count is n, and the others are tiny.
    Lopsided,
    /// One count is n, and the others vary.
    Uneven,
}

pub struct Sizer<'a> {
    description: &'a Description,
    counts: Counts,
    size: usize,
    at_limit: bool,
    has_tests: bool,
    /// The count that is n, whatever the others are.
    leader: Option<FieldId>,
}

impl<'a> Sizer<'a> {
    pub fn new(description: &'a Description, counts: Counts, size: usize, rng: &mut Rng) -> Self {
        let tests = Role::Count(Counted::Tests);
        let fields = description.fields.iter().enumerate();
        let leaders: Vec<FieldId> = fields
            .filter(|(_, field)| field.is_count() && field.role != tests)
            .map(|(id, _)| id)
            .collect();
        let has_tests = description.fields.iter().any(|field| field.role == tests);
        Self {
            description,
            // Where a file is one test, many tests come down to many shapes of it.
            counts: match counts {
                Counts::ManyTests if !has_tests && size <= SMALL => Counts::Uneven,
                _ => counts,
            },
            size,
            at_limit: size >= *description.sizes().end(),
            has_tests,
            leader: leaders.choose(rng).copied(),
        }
    }

    /// `copies` is how often the count occurs, as far as the repeats around it show.
    pub fn wish(&self, rng: &mut Rng, id: FieldId, counted: Counted, copies: usize) -> usize {
        let size = self.size;
        let varies = size <= SMALL && !self.at_limit;
        let leads = self.leader == Some(id);
        let measured = counted == Counted::Items && is_measured(self.description, id);
        let wish = match (self.counts, counted) {
            (Counts::ManyTests, Counted::Tests) => size,
            (Counts::Exact, Counted::Tests) if self.at_limit => size,
            (Counts::Uneven, Counted::Tests) if varies => rng.random_range(1..=3),
            // n tests of n elements would be too slow for a brute force long before the limit.
            (_, Counted::Tests) if !varies => 1,
            (_, Counted::Tests) => size,
            (Counts::ManyTests, _) if self.has_tests && !self.at_limit => {
                rng.random_range(0..=size.min(8))
            }
            (Counts::Dense, Counted::Vertices) if size > SMALL => (2 * size).isqrt() + 1,
            (Counts::Dense, Counted::Edges) if size <= SMALL => size * size.saturating_sub(1) / 2,
            // A short pattern is one that occurs.
            (Counts::Halved | Counts::Uneven, _)
                if measured && varies && rng.random_ratio(2, 3) =>
            {
                rng.random_range(1..=size.div_ceil(2).min(4))
            }
            (Counts::Halved, _) if measured => size
                .min(self.description.fields[id].hull.high as usize)
                .div_ceil(2),
            (Counts::Lopsided, _) if !leads => skewed(rng, 0..=size.min(3)),
            (Counts::Uneven, Counted::Edges) => rng.random_range(size / 2..=3 * size),
            (Counts::Uneven, _) if !leads || copies > 1 && rng.random() => {
                rng.random_range(1..=size.max(1))
            }
            _ => size,
        };
        wish.min((NESTED_ELEMENTS / copies).max(if copies == 1 { wish } else { 1 }))
    }
}

/// Whether a count is bounded by another, or is the length of a word that follows a word.
fn is_measured(description: &Description, id: FieldId) -> bool {
    let fields = &description.fields;
    let is_word = |field: &&Field| field.notation == Notation::Letter && field.lengths.len() == 1;
    let first_of_its_words = fields
        .iter()
        .filter(is_word)
        .position(|word| word.lengths[0].names(id));
    let bounded = matches!(fields[id].high, Expr::Name(other) if fields[other].is_count());
    bounded || first_of_its_words.is_some_and(|place| place > 0)
}
