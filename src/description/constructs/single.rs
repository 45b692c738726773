//! A single value, such as `n in 1..100`. Its modifiers compare the rounds of its repeat.

use rand::RngExt;

use super::array::patterns;
use super::modifiers::{self, Modifiers};
use super::prelude::*;
use super::{formula, notations};
use crate::description::actions;
use crate::description::schema::KeyPart;

#[inline]
pub fn read(reader: &mut Reader, id: FieldId, field: &Field, modifiers: &Modifiers) -> ReadResult {
    let bounds = reader.values.bounds(field);
    notations::read(reader, id, field, bounds)?;
    if modifiers.is_empty() {
        return Ok(());
    }
    let round = reader.values.rounds[field.block];
    if round.number < round.count {
        return Ok(());
    }
    modifiers::validate(
        reader,
        field,
        modifiers,
        reader.values.tail(id, round.count),
    )
}

#[inline]
pub fn draw(drawer: &mut Drawer, id: FieldId, field: &Field, modifiers: &Modifiers) -> DrawResult {
    if drawer.script.is_some() {
        return push_scripted(drawer, id, field);
    }
    let bounds = drawer.bounds(field)?;
    let round = drawer.values.rounds[drawer.schema.nearest_repeat(field.block).unwrap_or(TOP)];
    let (number, count) = (round.number.saturating_sub(1), round.count);
    let preferred = match field.role {
        Role::Endpoint => {
            let end = draw_endpoint(drawer, id, field, number, bounds);
            drawer.values.push(id, end);
            return Ok(());
        }
        _ if field.is_planned => drawer.planned[id][number],
        // All rounds are drawn at once, as a row.
        _ if !modifiers.is_empty() => {
            if number == 0 {
                let pattern = drawer.pattern(id);
                drawer.planned[id] =
                    patterns::draw(drawer, pattern, field, modifiers, bounds, (1, count))?;
            }
            drawer.planned[id][number]
        }
        Role::Count(counted) if field.members.is_empty() => {
            draw_count(drawer, id, field, counted, bounds.0)
        }
        _ => {
            let (pattern, side) = (drawer.pattern(id), drawer.patterns[id].1);
            let place = Place {
                number,
                count,
                side,
            };
            let share = drawer.share_of_range(field, bounds, count.saturating_sub(number));
            let range = patterns::range_to_sample(field, share);
            let sample = drawer.sampler.draw(drawer.rng, pattern, range, place);
            patterns::value_of_sample(field, sample)
        }
    };
    if field.pick.is_some() || field.formula.is_some() {
        return push_in_turn(drawer, id, field, preferred, bounds);
    }
    drawer.push(id, field, preferred, bounds)
}

/// Appends a value that may come from a formula or from a set, and runs the actions that follow it.
pub fn push_in_turn(
    drawer: &mut Drawer,
    id: FieldId,
    field: &Field,
    preferred: i64,
    bounds: (i64, i64),
) -> DrawResult {
    if let Some(value) = formula::compute(drawer, field, bounds)? {
        drawer.values.push(id, value);
    } else {
        let picked = drawer.pick(id).and_then(|(part, key)| match part {
            KeyPart::Item(place) => key.get(place).copied(),
            KeyPart::Length => Some(key.len() as i64),
            KeyPart::Whole => None,
        });
        let picked = picked.filter(|&value| field.may_be(value.into()));
        drawer.push(id, field, picked.unwrap_or(preferred), bounds)?;
    }
    actions::run_all(field, &mut drawer.values)
}

/// Appends the next value of the drawer's script, and runs the actions that follow it.
pub fn push_scripted(drawer: &mut Drawer, id: FieldId, field: &Field) -> DrawResult {
    let bounds = drawer.bounds(field)?;
    let computed = formula::compute(drawer, field, bounds)?;
    let value = drawer.script.as_mut().and_then(|script| match computed {
        Some(value) => script.choose(value, value),
        None => script.value(id, field, bounds),
    });
    drawer.values.push(id, value.ok_or("the bounds")?);
    actions::run_all(field, &mut drawer.values)
}

fn draw_count(drawer: &mut Drawer, id: FieldId, field: &Field, counted: Counted, low: i64) -> i64 {
    let rounds = |block: usize| drawer.values.rounds[block].count.max(1);
    let copies = drawer.schema.outward(field.block).map(rounds);
    let copies = copies.fold(1, usize::saturating_mul);
    let mut preferred = drawer.counts.choose(drawer.rng, id, counted, copies);
    // Up to 10^100, only one number has the full length.
    let next = drawer.schema.fields.get(id + 1);
    if next.is_some_and(|next| next.modifiers.is_number) && drawer.rng.random_ratio(3, 4) {
        preferred = preferred.min(field.interval.high as usize - 1);
    }
    if drawer.failures == 0 {
        return preferred as i64;
    }
    drawer.has_lowered_count = true;
    let most = preferred.min(drawer.size) + drawer.failures;
    low.max(0)
        .saturating_add(drawer.rng.random_range(0..=most) as i64)
}

/// The graph has planned all its edges. An edge that breaks a rule, such as `u < v`, is reversed,
/// and later drawn at random.
fn draw_endpoint(
    drawer: &mut Drawer,
    id: FieldId,
    field: &Field,
    edge: usize,
    (low, high): (i64, i64),
) -> i64 {
    // The two ends are the first two fields of their block.
    let is_second = || id > 0 && drawer.schema.fields[id - 1].block == field.block;
    match drawer.failures % 8 {
        failures if failures % 2 == 0 || field.rules.is_empty() => drawer.planned[id][edge],
        7 => drawer.rng.random_range(low..=high),
        _ if is_second() => drawer.planned[id - 1][edge],
        _ => drawer.planned[id + 1][edge],
    }
}

pub fn repair(repairer: &mut Repairer, id: FieldId, field: &Field) -> Option<()> {
    let (old, values) = repairer.cursor.next_occurrence(id);
    let value = match repairer.planned[id] {
        Some(value) => value,
        None if field.is_count() => repairer.new_count(id, old.start, values[0]),
        None => repairer.new_position(field, values[0]),
    };
    repairer.push(id, old.start, value)
}
