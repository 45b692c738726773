//! Makes some values of a complete input equal to other values, or to sums of them.
//!
//! `<` and `<=` differ only when, for example, a budget is exactly the sum of the prices, or a total
//! is exactly the modulus. Random values from a wide range are almost never equal like that.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::definition::Description;
use super::draw::{MODULI, Rng, SMALL};
use super::expr::FieldId;
use super::values::{Column, Values};

/// A valid input with some equalities, if the rules allow any.
pub fn add(description: &Description, values: &mut Values, rng: &mut Rng) -> Option<Vec<u8>> {
    let fields = &description.schema.fields;
    let quantities: Vec<FieldId> = (0..fields.len())
        .filter(|&id| fields[id].is_quantity() && !values.columns[id].values.is_empty())
        .collect();
    // Each try is validated, which takes as long as drawing the input did.
    let tries = match values.size() > SMALL * SMALL {
        true => 1,
        false => rng.random_range(1..=4),
    };
    let mut valid = None;
    for _ in 0..tries {
        let (&target, &source) = (quantities.choose(rng)?, quantities.choose(rng)?);
        let changed = changed_column(values, target, source, rng);
        let before = std::mem::replace(&mut values.columns[target].values, changed);
        match description.write_valid(values) {
            Ok(text) => valid = Some(text),
            Err(_) => values.columns[target].values = before,
        }
    }
    valid
}

/// The column of `target`, with some values that are derived from `source`.
fn changed_column(values: &Values, target: FieldId, source: FieldId, rng: &mut Rng) -> Vec<i64> {
    let (own, other) = (&values.columns[target], &values.columns[source]);
    let mut column = own.values.clone();
    let length = column.len();
    for _ in 0..rng.random_range(1..=length.div_ceil(2)) {
        let place = rng.random_range(0..length);
        // The same relative place in two columns most likely belongs to the same test.
        let sources = &other.values[around(other, place * other.values.len() / length)];
        let rest = total(&column[around(own, place)]) - i128::from(column[place]);
        let mut candidates = (0..4).map(|_| derived_value(rng, sources, rest));
        if let Some(value) = candidates.find(|&value| values.schema.fields[target].may_be(value)) {
            column[place] = value as i64;
        }
    }
    column
}

/// The row that contains `place`. A long row is cut short, so that it is quick to add up.
fn around(column: &Column, place: usize) -> Range<usize> {
    let next = column
        .extents
        .partition_point(|extent| extent.start <= place);
    let start = next
        .checked_sub(1)
        .map_or(0, |extent| column.extents[extent].start);
    let end = (column.extents.get(next)).map_or(column.values.len(), |extent| extent.start);
    start.max(place.saturating_sub(SMALL))..end.min(place + SMALL)
}

fn total(values: &[i64]) -> i128 {
    values.iter().map(|&value| i128::from(value)).sum()
}

/// A value that is derived from `sources`. `rest` is the sum of the other values in its own row.
fn derived_value(rng: &mut Rng, sources: &[i64], rest: i128) -> i128 {
    let [first, second] = [(); 2].map(|()| rng.random_range(0..sources.len()));
    let (one, other) = (i128::from(sources[first]), i128::from(sources[second]));
    let value = match rng.random_range(0..10) {
        0 | 1 => one,
        2 => one + other,
        3 => (one - other).abs(),
        4 => one * other,
        5 => total(&sources[first.min(second)..=first.max(second)]),
        6 | 7 => total(sources),
        _ => (-rest).rem_euclid(MODULI[rng.random_range(0..MODULI.len())]),
    };
    value + [0, 0, 0, 0, -1, 1][rng.random_range(0..6)]
}
