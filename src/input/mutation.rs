//! The passes that reorder values, or change them at random.

use std::ops::Range;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::pass::Edits;
use super::structure::{Column, Input, Kind};

const MOVES: [fn(i64) -> i64; 5] = [
    |value| value.saturating_add(1),
    |value| value.saturating_sub(1),
    |value| value.saturating_mul(2),
    |value| value / 2,
    |value| value.saturating_add(value / 8),
];

/// Sorts each table by its first column, then by its second, and so on.
pub fn sort_rows(input: &dyn Input) -> Edits<'_> {
    let columns = input.columns();
    let numbers = columns.iter().filter(|column| column.kind != Kind::Symbol);
    let mut lengths: Vec<usize> = numbers.map(|column| column.values.len()).collect();
    lengths.retain(|&len| len > 1);
    lengths.sort_unstable();
    lengths.dedup();
    lengths.truncate(input.max_edits());
    Edits::new(lengths, move |&len| {
        let table: Vec<&Column> = (columns.iter())
            .filter(|column| column.values.len() == len)
            .collect();
        let row = |index: usize| table.iter().map(move |column| column.values[index]);
        let mut order: Vec<usize> = (0..len).collect();
        order.sort_by(|&left, &right| row(left).cmp(row(right)));
        input.with_values(&|slot| match &columns[slot.column].values {
            values if values.len() == len => values[order[slot.index]],
            _ => slot.value,
        })
    })
}

/// Reverses, shuffles, sorts or rotates a range, or fills it with copies of its first value. This
/// is done to one column, or to the rows of its table.
pub fn reorder_range(input: &dyn Input) -> Edits<'_> {
    let columns = input.columns();
    Edits::random(move |rng| {
        let (chosen, range) = random_range(&columns, rng)?;
        let keys = &columns[chosen].values;
        let mut order: Vec<usize> = range.clone().collect();
        match rng.random_range(0..5) {
            0 => order.reverse(),
            1 => order.shuffle(rng),
            2 => order.sort_by_key(|&index| keys[index]),
            3 => order.rotate_left(1),
            _ => order.fill(range.start),
        }
        let moves_rows = rng.random_ratio(2, 3);
        input.with_values(&|slot| {
            let values = &columns[slot.column].values;
            let moves = slot.column == chosen || (moves_rows && values.len() == keys.len());
            match moves && range.contains(&slot.index) {
                true => values[order[slot.index - range.start]],
                false => slot.value,
            }
        })
    })
}

/// Raises or lowers all numbers of a range in the same way.
pub fn move_range(input: &dyn Input) -> Edits<'_> {
    let columns = input.columns();
    Edits::random(move |rng| {
        let (chosen, range) = random_range(&columns, rng)?;
        let moved = MOVES.choose(rng)?;
        (columns[chosen].kind != Kind::Symbol).then_some(())?;
        input.with_values(
            &|slot| match slot.column == chosen && range.contains(&slot.index) {
                true => moved(slot.value),
                false => slot.value,
            },
        )
    })
}

/// A column and a range in it. Longer columns are chosen more often. The range is the whole column
/// one time in four, and otherwise it is short as often as it is long.
fn random_range(columns: &[Column], rng: &mut ChaCha8Rng) -> Option<(usize, Range<usize>)> {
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
