//! Draws an array that the rules use only through totals, such as `sum(a)` or `count(s == "1")`.
//!
//! If such an array were adjusted from left to right, only its last elements would change.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::description::constructs::modifiers::Modifiers;
use crate::description::constructs::prelude::*;

/// Whether the rules would also hold for the array in any other order.
pub fn is_only_used_in_totals(schema: &Schema, id: FieldId, field: &Field) -> bool {
    let names_no_element = |&rule: &usize| schema.rules[rule].test.fields().all(|name| name != id);
    let ignores_order = |&(total, part): &(usize, usize)| {
        let parts = schema.totals[total].parts[part].term.parts();
        let indices = parts.iter().filter(|part| matches!(part, Expr::Index(_)));
        let own = parts.iter().filter(|part| part.is_each_of(id));
        indices.count() == own.count() * field.lengths.len()
    };
    !field.bounds_vary()
        && !field.modifiers.is_distinct
        && field.modifiers.source.is_none()
        && field.rules.iter().all(names_no_element)
        && field.totals.iter().all(ignores_order)
}

/// Chooses the sum as if it were one value, and makes the row add up to it. Returns false, and draws
/// nothing, if the row has other kinds of totals or its sum could overflow.
pub fn push_by_sum(
    drawer: &mut Drawer,
    id: FieldId,
    field: &Field,
    modifiers: &Modifiers,
    row: &mut [i64],
    (low, high): (i64, i64),
) -> DrawResult<bool> {
    let is_sum = |&(total, part): &(usize, usize)| {
        let total = &drawer.schema.totals[total];
        total.fold == Fold::Sum && total.parts[part].is_value
    };
    let count = row.len() as i64;
    let (Some(least), Some(most)) = (low.checked_mul(count), high.checked_mul(count)) else {
        return Ok(false);
    };
    let is_summed = !field.totals.is_empty() && field.totals.iter().all(is_sum);
    if row.is_empty() || !field.members.is_empty() || !is_summed {
        return Ok(false);
    }
    let (preferred, pattern) = (row.iter().sum::<i64>(), drawer.patterns[id].0);
    let (rng, values) = (&mut *drawer.rng, &mut drawer.values);
    let mut solver = Solver::new(values, id, Unknown::RowSum, (least, most), drawer.sharing);
    let mut sum = solver.nearest_allowed(rng, preferred)?;
    // With a sum exactly at the border, a later row that must match it would have no choice left.
    if sum != preferred && pattern == Pattern::Uniform {
        let halfway = sum.midpoint(if sum < preferred { least } else { most });
        let inside = rng.random_range(sum.min(halfway)..=sum.max(halfway));
        if solver.allows(inside.into()) {
            sum = inside;
        }
    }
    let bound = if sum < preferred { low } else { high };
    match drawer.sharing {
        _ if sum == preferred => {}
        Sharing::Even => move_all(rng, row, bound, sum.abs_diff(preferred)),
        Sharing::Greedy => move_few(rng, row, bound, sum.abs_diff(preferred)),
    }
    for modifier in modifiers {
        modifier.arrange(rng, pattern, field, row, row.len());
    }
    row.iter().for_each(|&value| values.push(id, value));
    Ok(true)
}

/// Adjusts the elements in a random order, so that the changed ones can be anywhere.
pub fn push_in_random_order(
    drawer: &mut Drawer,
    id: FieldId,
    field: &Field,
    row: &[i64],
    width: usize,
    bounds: (i64, i64),
) -> DrawResult {
    let mut places: Vec<usize> = (0..row.len()).collect();
    places.shuffle(drawer.rng);
    for (number, &place) in places.iter().enumerate() {
        drawer
            .values
            .set_index(field, number / width, number % width);
        drawer.push(id, field, row[place], bounds)?;
    }
    let adjusted = drawer.values.latest(id).to_vec();
    let column = &mut drawer.values.columns[id].values;
    let start = column.len() - adjusted.len();
    for (place, value) in places.into_iter().zip(adjusted) {
        column[start + place] = value;
    }
    Ok(())
}

fn move_toward(value: &mut i64, bound: i64, distance: u64) {
    *value = match bound < *value {
        true => value.wrapping_sub_unsigned(distance),
        false => value.wrapping_add_unsigned(distance),
    };
}

/// Moves the values by `distance` in total. Each one moves the same share of its way to `bound`, so
/// the row keeps its shape.
fn move_all(rng: &mut Rng, row: &mut [i64], bound: i64, distance: u64) {
    let way = |value: &i64| u128::from(value.abs_diff(bound));
    let whole: u128 = row.iter().map(way).sum();
    // What rounding takes from one value goes to the next, so the sum comes out exact.
    let mut carry = rng.random_range(0..whole);
    for value in row {
        carry += way(value) * u128::from(distance);
        let share = carry / whole;
        carry -= share * whole;
        move_toward(value, bound, share as u64);
    }
}

/// Moves as few values as possible all the way to `bound`, which makes the row uneven.
fn move_few(rng: &mut Rng, row: &mut [i64], bound: i64, mut distance: u64) {
    let mut values: Vec<&mut i64> = row.iter_mut().collect();
    values.shuffle(rng);
    for value in values {
        let share = distance.min(value.abs_diff(bound));
        move_toward(value, bound, share);
        distance -= share;
    }
}
