//! Makes one part of an input nearly the same as another. Random parts almost never are.

use std::ops::Range;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::choose::random_place;
use crate::input::pass::Edits;
use crate::input::structure::{Column, Input, Kind};

/// Writes a row over another one, or over a part of itself: as it is, reversed, shuffled or rotated,
/// and often with one change.
pub fn relate_rows(input: &dyn Input) -> Edits<'_> {
    let columns = input.columns();
    Edits::random(move |rng| {
        let (column, mut target) = random_row(input, &columns, rng, |_| true)?;
        let is_alike = |kind: Kind| kind == columns[column].kind;
        let (source_column, source) = random_row(input, &columns, rng, is_alike)?;
        let mut row = columns[source_column].values[source.clone()].to_vec();
        if (column, &target) == (source_column, &source) {
            row.truncate(row.len() / 2);
            target.start = target.end - row.len();
        }
        (!row.is_empty()).then_some(())?;
        let [one, other] = [(); 2].map(|()| rng.random_range(0..row.len()));
        match rng.random_range(0..6) {
            0 => row.reverse(),
            1 => row.shuffle(rng),
            2 => row.rotate_left(one),
            _ => {}
        }
        match rng.random_range(0..8) {
            0 => row.swap(one, other),
            1 => row[one] = *columns[column].values.choose(rng)?,
            2 => row.insert(one, *columns[column].values.choose(rng)?),
            3 => drop(row.remove(one)),
            _ => {}
        }
        // The shorter one is a prefix of the longer one, or a suffix, or lies anywhere in it.
        let spare = row.len().abs_diff(target.len());
        let offset = [0, spare, rng.random_range(0..=spare)][rng.random_range(0..3)];
        match row.len() > target.len() {
            true => drop(row.drain(..offset)),
            false => target.start += offset,
        }
        input.with_values(
            &|slot| match slot.column == column && target.contains(&slot.index) {
                true => *row.get(slot.index - target.start).unwrap_or(&slot.value),
                false => slot.value,
            },
        )
    })
}

/// A row of a column, or the whole column.
fn random_row(
    input: &dyn Input,
    columns: &[Column],
    rng: &mut ChaCha8Rng,
    wanted: impl Fn(Kind) -> bool,
) -> Option<(usize, Range<usize>)> {
    let (column, _) = random_place(columns, rng, wanted)?;
    let (rows, whole) = (input.rows(column), 0..columns[column].values.len());
    let row = rows.choose(rng).filter(|_| rng.random_ratio(5, 6));
    Some((column, row.cloned().unwrap_or(whole)))
}
