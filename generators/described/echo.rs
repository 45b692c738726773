//! Makes some values of a finished input equal to what others come to.
//!
//! A budget that is exactly the sum of the prices, or a total that is exactly the modulus, is where
//! `<` and `<=` differ. Values from a wide range never meet like that by chance.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Rng;
use super::counts::SMALL;
use super::pattern::MODULI;
use crate::description::{Column, Description, FieldId, Notation, Role, Values};

/// A valid input with some echoes, if the rules allow any.
pub fn add(description: &Description, values: &mut Values, rng: &mut Rng) -> Option<Vec<u8>> {
    let quantities: Vec<FieldId> = (0..description.fields.len())
        .filter(|&id| {
            let field = &description.fields[id];
            field.role == Role::Quantity
                && matches!(field.notation, Notation::Integer | Notation::Decimal(_))
                && !values.columns[id].values.is_empty()
        })
        .collect();
    // Each try is validated, which takes as long as drawing the input did.
    let tries = match values.size() > SMALL * SMALL {
        true => 1,
        false => rng.random_range(1..=4),
    };
    let mut valid = None;
    for _ in 0..tries {
        let (&target, &source) = (quantities.choose(rng)?, quantities.choose(rng)?);
        let echoed = echoed(description, values, target, source, rng);
        let before = std::mem::replace(&mut values.columns[target].values, echoed);
        let text = description.render(values);
        match description.validate(&text) {
            Ok(()) => valid = Some(text),
            Err(_) => values.columns[target].values = before,
        }
    }
    valid
}

/// The column of `target`, with echoes of `source`.
fn echoed(
    description: &Description,
    values: &Values,
    target: FieldId,
    source: FieldId,
    rng: &mut Rng,
) -> Vec<i64> {
    let (own, other) = (&values.columns[target], &values.columns[source]);
    let mut column = own.values.clone();
    let length = column.len();
    for _ in 0..rng.random_range(1..=length.div_ceil(2)) {
        let place = rng.random_range(0..length);
        // The same share of the way through two columns is most likely the same test.
        let heard = &other.values[around(other, place * other.values.len() / length)];
        let rest = total(&column[around(own, place)]) - i128::from(column[place]);
        let mut echoes = (0..4).map(|_| echo(rng, heard, rest));
        if let Some(value) = echoes.find(|&value| description.fields[target].may_be(value)) {
            column[place] = value as i64;
        }
    }
    column
}

/// The row that holds a place, or as much of it as is quick to add up.
fn around(column: &Column, place: usize) -> Range<usize> {
    let next = column.runs.partition_point(|run| run.start <= place);
    let start = next.checked_sub(1).map_or(0, |run| column.runs[run].start);
    let end = (column.runs.get(next)).map_or(column.values.len(), |run| run.start);
    start.max(place.saturating_sub(SMALL))..end.min(place + SMALL)
}

fn total(values: &[i64]) -> i128 {
    values.iter().map(|&value| i128::from(value)).sum()
}

/// `rest` is what the other values of the echo's own row add up to.
fn echo(rng: &mut Rng, heard: &[i64], rest: i128) -> i128 {
    let [first, second] = [(); 2].map(|()| rng.random_range(0..heard.len()));
    let (one, other) = (i128::from(heard[first]), i128::from(heard[second]));
    let value = match rng.random_range(0..10) {
        0 | 1 => one,
        2 => one + other,
        3 => (one - other).abs(),
        4 => one * other,
        5 => total(&heard[first.min(second)..=first.max(second)]),
        6 | 7 => total(heard),
        _ => (-rest).rem_euclid(MODULI[rng.random_range(0..MODULI.len())]),
    };
    value + [0, 0, 0, 0, -1, 1][rng.random_range(0..6)]
}
