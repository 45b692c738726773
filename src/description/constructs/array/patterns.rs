//! Draws the preferred values of a whole array, before the rules are considered.

use rand::RngExt;

use crate::description::constructs::modifiers::Modifiers;
use crate::description::constructs::notations::letters;
use crate::description::draw::{DrawResult, Drawer, Pattern, Rng, too_few_values};
use crate::description::schema::{Field, Notation};

/// A sample is a value within the bounds, or an index into the members if the field has any.
pub fn range_to_sample(field: &Field, bounds: (i64, i64)) -> (i64, i64) {
    match field.members.len() {
        0 => bounds,
        members => (0, members as i64 - 1),
    }
}

pub fn value_of_sample(field: &Field, sample: i64) -> i64 {
    match field.members.is_empty() {
        true => sample,
        false => field.members[sample as usize],
    }
}

pub fn draw(
    drawer: &mut Drawer,
    pattern: Pattern,
    field: &Field,
    modifiers: &Modifiers,
    bounds: (i64, i64),
    (rows, width): (usize, usize),
) -> DrawResult<Vec<i64>> {
    let count = rows * width;
    let range @ (low, high) = range_to_sample(field, bounds);
    if count < field.modifiers.reserved.len() || count > 0 && low > high {
        return Err(too_few_values(field));
    }
    let is_letters = field.notation == Notation::Letter;
    let is_maze = field.is_grid() && low < high && (is_letters || range == (0, 1));
    let mut values = match pattern {
        Pattern::Largest
        | Pattern::Smallest
        | Pattern::Descending
        | Pattern::Pool
        | Pattern::Small
            if is_maze =>
        {
            maze(drawer.rng, pattern, field, high, rows, width)
        }
        _ if is_letters => letters::sample(drawer, pattern, high, count),
        _ => drawer.sampler.draw_row(drawer.rng, pattern, range, count),
    };
    for modifier in modifiers {
        let changed = modifier.change_samples(drawer.rng, &mut values, range);
        changed.ok_or_else(|| too_few_values(field))?;
    }
    if !field.members.is_empty() {
        values
            .iter_mut()
            .for_each(|value| *value = value_of_sample(field, *value));
    }
    for modifier in modifiers {
        modifier.arrange(drawer.rng, pattern, field, &mut values, width);
        modifier.draw(drawer, pattern, field, &mut values)?;
    }
    Ok(values)
}

/// Samples for a grid of floor and walls. The floor is `.`, if the field has that character.
fn maze(
    rng: &mut Rng,
    pattern: Pattern,
    field: &Field,
    high: i64,
    rows: usize,
    width: usize,
) -> Vec<i64> {
    let dot = field.members.binary_search(&b'.'.into());
    let floor = dot.unwrap_or(0) as i64;
    let walls_in_ten = rng.random_range(1..=4);
    let cell = |place: usize| {
        let (row, column) = (place / width, place % width);
        let is_wall = match pattern {
            Pattern::Largest => false,
            Pattern::Smallest => true,
            // One corridor that winds through the whole grid.
            Pattern::Descending => {
                row % 2 == 1 && column != if row % 4 == 1 { width - 1 } else { 0 }
            }
            _ => rng.random_ratio(walls_in_ten, 10),
        };
        match is_wall {
            true => (floor + rng.random_range(1..=high)) % (high + 1),
            false => floor,
        }
    };
    (0..rows * width).map(cell).collect()
}
