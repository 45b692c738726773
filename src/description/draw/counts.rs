//! Chooses the preferred value of each count.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::pattern::Rng;
use crate::description::expr::{Expr, FieldId};
use crate::description::schema::{Counted, Role, Schema};

/// Up to this size a case is for comparing answers, and variety matters more than size.
pub const SMALL: usize = 64;
/// Counts within repeats share about this many elements, unless a rule is stricter.
const NESTED_ELEMENTS: usize = 2_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counts {
    /// Every count is n.
    Exact,
    /// Like `Exact`, but at the limit a file holds one test, which can use the whole of each sum.
    Full,
    /// Like `Full`, but a count that is relative to another is half of it. A pattern as long as its
    /// text, or a window as wide as its row, leaves nothing to search.
    Halved,
    ManyTests,
    /// As many edges as the vertices can hold.
    Dense,
    /// At least twice as many edges as vertices.
    Sparse,
    /// One count is n, and the others are tiny.
    Lopsided,
    /// One count is n, and the others vary.
    Uneven,
}

pub struct CountChooser<'a> {
    schema: &'a Schema,
    counts: Counts,
    size: usize,
    at_limit: bool,
    has_tests: bool,
    /// The count that is n, whatever the others are.
    main_count: Option<FieldId>,
}

impl<'a> CountChooser<'a> {
    pub fn new(schema: &'a Schema, counts: Counts, size: usize, rng: &mut Rng) -> Self {
        let tests = Role::Count(Counted::Tests);
        let fields = schema.fields.iter().enumerate();
        let candidates: Vec<FieldId> = fields
            .filter(|(_, field)| field.is_count() && field.role != tests)
            .map(|(id, _)| id)
            .collect();
        let has_tests = schema.fields.iter().any(|field| field.role == tests);
        Self {
            schema,
            // If a file is always one test, the closest thing to many tests is many shapes.
            counts: match counts {
                Counts::ManyTests if !has_tests && size <= SMALL => Counts::Uneven,
                _ => counts,
            },
            size,
            at_limit: size >= *schema.sizes.end(),
            has_tests,
            main_count: candidates.choose(rng).copied(),
        }
    }

    /// `copies` is how often the count occurs, judging by the repeats around it.
    pub fn choose(&self, rng: &mut Rng, id: FieldId, counted: Counted, copies: usize) -> usize {
        let size = self.size;
        let varies = size <= SMALL && !self.at_limit;
        let is_main = self.main_count == Some(id);
        let relative = counted == Counted::Items && is_relative(self.schema, id);
        let preferred = match (self.counts, counted) {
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
            (Counts::Sparse, Counted::Vertices) => size.div_ceil(2),
            (Counts::Dense, Counted::Edges) if size <= SMALL => size * size.saturating_sub(1) / 2,
            // A short pattern is more likely to occur in its text.
            (Counts::Halved | Counts::Uneven, _)
                if relative && varies && rng.random_ratio(2, 3) =>
            {
                rng.random_range(1..=size.div_ceil(2).min(4))
            }
            (Counts::Halved, _) if relative => size
                .min(self.schema.fields[id].interval.high as usize)
                .div_ceil(2),
            (Counts::Lopsided, _) if !is_main => tiny(rng, size),
            (Counts::Uneven, Counted::Edges) => rng.random_range(size / 2..=3 * size),
            (Counts::Uneven, _) if !is_main || copies > 1 && rng.random() => {
                rng.random_range(1..=size.max(1))
            }
            _ => size,
        };
        preferred.min((NESTED_ELEMENTS / copies).max(if copies == 1 { preferred } else { 1 }))
    }
}

/// A count of at most `size`: 0, 1, 2 or 3, with the probabilities 1/3, 1/6, 1/6 and 1/3.
fn tiny(rng: &mut Rng, size: usize) -> usize {
    let choices = size.min(3) + 1;
    let power = 1 << rng.random_range(0..=choices.ilog2());
    rng.random_range(power..=choices.min(2 * power - 1)) - 1
}

/// Whether a count is bounded by another, or is the length of a word that follows a word.
fn is_relative(schema: &Schema, id: FieldId) -> bool {
    let fields = &schema.fields;
    let mut words = fields.iter().filter(|field| field.is_word());
    let first_of_its_words = words.position(|word| word.lengths[0].names(id));
    let bounded = matches!(fields[id].high, Expr::Name(other) if fields[other].is_count());
    bounded || first_of_its_words.is_some_and(|place| place > 0)
}
