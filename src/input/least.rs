//! The passes that find the least numbers that still fail, in an input that has only a few.

use std::cell::Cell;
use std::iter::successors;

use num_integer::gcd;

use super::pass::Edits;
use super::structure::{Input, Kind, Slot};

/// Each number costs dozens of runs, and nobody reads more numbers than this one by one.
const MAX_NUMBERS: usize = 16;
/// With more numbers there are too many pairs and triples.
const MAX_NUMBERS_IN_GROUPS: usize = 6;
/// This many of the smallest values are all tried, since a bug need not fail on every larger one.
const SMALLEST_VALUES: u64 = 16;
/// A bug may need the last digits or the last bits of a number.
const MODULI: [u64; 5] = [100, 256, 1000, 1 << 16, 1_000_000];

/// A column, and an index in it.
type Place = (usize, usize);

/// What happens to the distance between a number and the simplest one that is allowed in its place.
#[derive(Clone, Copy)]
enum Change {
    Set(u64),
    Remainder(u64),
    Subtract(u64),
    Divide(u64),
    /// Multiplies by this fraction. The number is a multiple of its second part.
    Scale(u64, u64),
}

impl Change {
    fn apply(self, slot: Slot) -> i64 {
        let simplest = 0.max(slot.low).min(slot.high);
        let distance = slot.value.abs_diff(simplest);
        let lowered = match self {
            Self::Set(lowered) => lowered,
            Self::Subtract(step) => distance.checked_sub(step).unwrap_or(distance),
            Self::Remainder(modulus) => return slot.value % modulus as i64,
            Self::Divide(divisor) => return slot.value / divisor as i64,
            Self::Scale(new, old) => {
                return (i128::from(slot.value) / i128::from(old) * i128::from(new)) as i64;
            }
        };
        match slot.value < simplest {
            true => simplest.saturating_sub_unsigned(lowered.min(distance)),
            false => simplest.saturating_add_unsigned(lowered.min(distance)),
        }
    }
}

/// A binary search: after a success, a pass goes on from the same place in its list of edits. So
/// the list is the same for all values, and steps that are too large give no text.
fn falling_steps() -> impl Iterator<Item = Change> {
    (0..63).rev().map(|bit| Change::Subtract(1 << bit))
}

/// The places of all numbers, if they are few.
fn numbers(input: &dyn Input) -> Vec<Place> {
    let columns = input.columns().into_iter().enumerate();
    let numbers = columns.filter(|(_, it)| matches!(it.kind, Kind::Quantity | Kind::Position));
    let places = numbers.flat_map(|(column, it)| (0..it.values.len()).map(move |at| (column, at)));
    let places: Vec<Place> = places.take(MAX_NUMBERS + 1).collect();
    match places.len() > MAX_NUMBERS {
        true => Vec::new(),
        false => places,
    }
}

fn change(input: &dyn Input, edits: Vec<(Vec<Place>, Change)>) -> Edits<'_> {
    Edits::new(edits, move |(places, change)| {
        let is_stuck = Cell::new(false);
        let text = input.with_values(&|slot| {
            if !places.contains(&(slot.column, slot.index)) {
                return slot.value;
            }
            let value = change.apply(slot);
            is_stuck.set(is_stuck.get() || value == slot.value);
            value
        });
        // A step that suits a small number would lower a large one by one run after another.
        text.filter(|_| !is_stuck.get())
    })
}

pub fn find_least(input: &dyn Input) -> Edits<'_> {
    let edits = numbers(input).into_iter().flat_map(|place| {
        let smallest = (0..SMALLEST_VALUES).map(Change::Set);
        let changes = smallest.chain(MODULI.map(Change::Remainder));
        (changes.chain(falling_steps())).map(move |change| (vec![place], change))
    });
    change(input, edits.collect())
}

/// For a bug that needs a difference, a sum or a ratio, so that no number can fall alone.
pub fn lower_together(input: &dyn Input) -> Edits<'_> {
    let (all, columns) = (numbers(input), input.columns());
    let size = |&(column, index): &Place| columns[column].values[index].unsigned_abs();
    let mut groups = vec![all.clone()];
    groups.extend((all.chunk_by(|left, right| left.0 == right.0)).map(<[Place]>::to_vec));
    // The largest numbers, since the others may be as low as they can be.
    let mut by_size = all.clone();
    by_size.sort_by_key(|place| std::cmp::Reverse(size(place)));
    groups.extend((2..all.len()).map(|count| by_size[..count].to_vec()));
    by_size.truncate(MAX_NUMBERS_IN_GROUPS);
    for members in (0_u32..1 << by_size.len()).filter(|it| matches!(it.count_ones(), 2 | 3)) {
        let chosen = (0..by_size.len()).filter(|number| members >> number & 1 == 1);
        groups.push(chosen.map(|number| by_size[number]).collect());
    }
    let mut edits = Vec::new();
    for group in groups.into_iter().filter(|group| group.len() > 1) {
        let least = group.iter().map(size).min().unwrap_or(0);
        let common = group.iter().map(size).fold(0, gcd);
        let changes = (steps_below(least).map(Change::Subtract))
            .chain([2, 3, 10].map(Change::Divide))
            .chain(steps_below(common).map(|step| Change::Scale(common - step, common)));
        edits.extend(changes.map(|change| (group.clone(), change)));
    }
    change(input, edits)
}

/// Nearly all of `most`, half of it, and then smaller and smaller parts, down to 1.
fn steps_below(most: u64) -> impl Iterator<Item = u64> {
    let falling = successors(Some(most / 2), |&step| {
        (step > 1).then(|| step.div_ceil(16))
    });
    let steps = [most.saturating_sub(1)].into_iter().chain(falling);
    steps.filter(|&step| step > 0)
}
