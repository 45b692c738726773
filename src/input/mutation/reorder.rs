//! The passes that put values in another order.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::choose::random_range;
use crate::input::pass::Edits;
use crate::input::structure::{Column, Input, Kind};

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
