//! Rows that the rules see only through totals, such as `sum(a)` or `count(s == "1")`.
//!
//! Bent from left to right, such a row would leave every repair to its last elements.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Builder, Drawn};
use crate::description::{Expr, Field, FieldId, Fold, Order};
use crate::generators::described::Rng;
use crate::generators::described::fit::{Fit, Future, Subject};
use crate::generators::described::pattern::Pattern;

impl<'a> Builder<'a, '_> {
    /// Whether the rules would hold just as well for the row in any other order.
    pub(super) fn is_seen_in_total(&self, id: FieldId, field: &Field) -> bool {
        let description = self.description;
        let is_blind = |&rule: &usize| description.rules[rule].test.fields().all(|name| name != id);
        let is_placeless = |&(tally, part): &(usize, usize)| {
            let parts = description.tallies[tally].parts[part].term.parts();
            let indices = parts.iter().filter(|part| matches!(part, Expr::Index(_)));
            let own = parts.iter().filter(|part| part.is_each_of(id));
            indices.count() == own.count() * field.lengths.len()
        };
        !field.bounds_vary()
            && !field.distinct
            && field.watched.iter().all(is_blind)
            && field.feeds.iter().all(is_placeless)
    }

    /// Settles the sum as if it were one value, and makes the row add up to it. False, with nothing
    /// drawn, if the row has totals of other kinds or its sum could overflow.
    pub(super) fn put_by_sum(
        &mut self,
        id: FieldId,
        field: &Field,
        row: &mut Vec<i64>,
        (low, high): (i64, i64),
    ) -> Drawn<'a, bool> {
        let is_sum = |&(tally, part): &(usize, usize)| {
            let tally = &self.description.tallies[tally];
            tally.fold == Fold::Sum && tally.parts[part].is_bare
        };
        let count = row.len() as i64;
        let (Some(least), Some(most)) = (low.checked_mul(count), high.checked_mul(count)) else {
            return Ok(false);
        };
        let is_summed = !field.feeds.is_empty() && field.feeds.iter().all(is_sum);
        if row.is_empty() || !field.members.is_empty() || !is_summed {
            return Ok(false);
        }
        let wish: i64 = row.iter().sum();
        let mut fit = Fit {
            description: self.description,
            values: &mut self.values,
            field: id,
            subject: Subject::RowSum,
            bounds: (least, most),
            future: self.future,
        };
        let mut sum = fit.settle(self.rng, wish).map_err(|rule| &rule.text)?;
        // At the very border, a later row that must match this sum would have no choice left.
        if sum != wish && self.patterns[id].0 == Pattern::Uniform {
            let end = if sum < wish { least } else { most };
            let halfway = sum.midpoint(end);
            let inside = self.rng.random_range(sum.min(halfway)..=sum.max(halfway));
            if fit.allows(inside.into()) {
                sum = inside;
            }
        }
        let bound = if sum < wish { low } else { high };
        match self.future {
            _ if sum == wish => {}
            Future::Alike => move_all(self.rng, row, bound, sum.abs_diff(wish)),
            Future::Modest => move_few(self.rng, row, bound, sum.abs_diff(wish)),
        }
        match field.order {
            Some(Order::Ascending) => row.sort_unstable(),
            Some(Order::Descending) => row.sort_unstable_by(|left, right| right.cmp(left)),
            None => {}
        }
        row.drain(..).for_each(|value| self.values.push(id, value));
        Ok(true)
    }

    /// Bends the elements in a random order, so that the repairs fall anywhere.
    pub(super) fn put_scattered(
        &mut self,
        id: FieldId,
        field: &Field,
        row: &[i64],
        width: usize,
        bounds: (i64, i64),
    ) -> Drawn<'a> {
        let mut places: Vec<usize> = (0..row.len()).collect();
        places.shuffle(self.rng);
        for (number, &place) in places.iter().enumerate() {
            self.values.point(field, number / width, number % width);
            self.put(id, field, row[place], bounds)?;
        }
        let bent = self.values.latest(id).to_vec();
        let column = &mut self.values.columns[id].values;
        let start = column.len() - bent.len();
        for (place, value) in places.into_iter().zip(bent) {
            column[start + place] = value;
        }
        Ok(())
    }
}

fn step(value: &mut i64, bound: i64, distance: u64) {
    *value = match bound < *value {
        true => value.wrapping_sub_unsigned(distance),
        false => value.wrapping_add_unsigned(distance),
    };
}

/// Moves each value the same share of its way to `bound`, `distance` in all, which keeps the shape.
fn move_all(rng: &mut Rng, row: &mut [i64], bound: i64, distance: u64) {
    let way = |value: &i64| u128::from(value.abs_diff(bound));
    let whole: u128 = row.iter().map(way).sum();
    // What rounding takes from one value goes to the next, so the sum comes out exact.
    let mut carry = rng.random_range(0..whole);
    for value in row {
        carry += way(value) * u128::from(distance);
        let share = carry / whole;
        carry -= share * whole;
        step(value, bound, share as u64);
    }
}

/// Moves as few values as it takes all the way to `bound`, which leaves the row uneven.
fn move_few(rng: &mut Rng, row: &mut [i64], bound: i64, mut distance: u64) {
    let mut values: Vec<&mut i64> = row.iter_mut().collect();
    values.shuffle(rng);
    for value in values {
        let share = distance.min(value.abs_diff(bound));
        step(value, bound, share);
        distance -= share;
    }
}
