//! Chooses the place of a random edit.

use std::ops::Range;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::input::structure::{Column, Kind};

/// A column that is not empty and is `wanted`, and a place in it. A single value, such as the `k`
/// beside a row, is chosen as often as a whole row.
pub fn random_place(
    columns: &[Column],
    rng: &mut ChaCha8Rng,
    wanted: impl Fn(Kind) -> bool,
) -> Option<(usize, usize)> {
    let fits = |&number: &usize| wanted(columns[number].kind) && !columns[number].values.is_empty();
    let column = (0..columns.len()).filter(fits).choose(rng)?;
    Some((column, rng.random_range(0..columns[column].values.len())))
}

pub fn is_number(kind: Kind) -> bool {
    matches!(kind, Kind::Quantity | Kind::Position)
}

/// A column and a range in it. Longer columns are chosen more often. The range is the whole column
/// one time in four, and otherwise it is short as often as it is long.
pub fn random_range(columns: &[Column], rng: &mut ChaCha8Rng) -> Option<(usize, Range<usize>)> {
    let numbers: Vec<usize> = (0..columns.len()).collect();
    let len = |&number: &usize| columns[number].values.len();
    let chosen = *numbers.choose_weighted(rng, len).ok()?;
    let len = len(&chosen);
    let longest = len >> rng.random_range(0..=len.ilog2());
    let count = match rng.random_ratio(1, 4) {
        true => len,
        false => rng.random_range(1..=longest),
    };
    let start = rng.random_range(0..=len - count);
    Some((chosen, start..start + count))
}
