//! An array: a row such as `a[n] in 1..9`, or a grid such as `g[n][m] in ".#"`.

pub mod patterns;
mod totals;

use rand::RngExt;

use super::modifiers::{self, Modifiers};
use super::notations::{self, letters, unwritten};
use super::prelude::*;
use super::single;
use crate::description::draw::TRIES_PER_ROUND;
use crate::description::limits::MAX_VALUES;
use crate::description::schema::KeyPart;
use crate::description::write::end_line;

const MAX_CELLS: usize = MAX_VALUES / 2;

pub fn declare_lengths(
    schema: &mut Schema,
    block: BlockId,
    declaration: &Declaration,
) -> Checked<Vec<Expr>> {
    let lengths = &declaration.lengths;
    if let [(low, Some(high))] = &lengths[..] {
        let name = format!("len({})", declaration.name);
        let length = unwritten::declare_count(schema, block, &name, [low, high])?;
        return Ok(vec![Expr::Name(length)]);
    }
    if lengths.len() > 2 || lengths.iter().any(|(_, high)| high.is_some()) {
        let message = "a grid has two lengths, and neither is a range";
        let hint = "put a row or a word under a `repeat`, and that under `line` for one line";
        return fail_with(&declaration.span, message, hint);
    }
    let resolve = |(length, _): &(_, _)| schema.length(block, length);
    lengths.iter().map(resolve).collect()
}

pub fn limit_grid(schema: &mut Schema, field: &Field) -> Checked<()> {
    let Some(cells) = field.cells().filter(|_| field.is_grid()) else {
        return Ok(());
    };
    let test = cells.at_most(Expr::Number(MAX_CELLS as i128));
    let text = format!("a grid has at most {MAX_CELLS} cells");
    schema.imply(field.block, test, &field.span, &text)
}

pub fn read(reader: &mut Reader, id: FieldId, field: &Field, modifiers: &Modifiers) -> ReadResult {
    let Some(Extent { rows, width, .. }) = reader.values.begin_array(id) else {
        let name = &field.name;
        return reader.fail(format!("{name} has a length that is negative or too large"));
    };
    reader.add_size(rows * width.max(1))?;
    let (vary, mut bounds) = (field.bounds_vary(), reader.values.bounds(field));
    for row in 0..rows {
        if field.notation == Notation::Letter && width > 0 {
            letters::read(reader, id, field, row, width)?;
        } else {
            for column in 0..width {
                reader.values.set_index(field, row, column);
                if vary {
                    bounds = reader.values.bounds(field);
                }
                notations::read(reader, id, field, bounds)?;
            }
        }
        if field.is_grid() {
            reader.end_line(id)?;
        }
    }
    modifiers::validate(reader, field, modifiers, reader.values.latest(id))
}

pub fn write_grid(
    field: &Field,
    Extent { rows, width, .. }: Extent,
    values: &[i64],
    text: &mut Vec<u8>,
    holds_line: bool,
) {
    for row in 0..rows {
        notations::write_row(&field.notation, &values[row * width..][..width], text);
        end_line(text, holds_line);
    }
}

pub fn draw(drawer: &mut Drawer, id: FieldId, field: &Field, modifiers: &Modifiers) -> DrawResult {
    let unmet = || format!("the limits on the length of `{}`", field.name);
    let Extent { rows, width, .. } = drawer.values.begin_array(id).ok_or_else(unmet)?;
    drawer.add_size(rows * width.max(1))?;
    if drawer.script.is_some() {
        return (0..rows * width).try_for_each(|number| {
            (drawer.values).set_index(field, number / width, number % width);
            single::push_scripted(drawer, id, field)
        });
    }
    let (pattern, vary) = (drawer.pattern(id), field.bounds_vary());
    let mut bounds = drawer.values.bounds(field);
    // If the bounds vary, each preferred value is drawn later, when its bounds are known.
    let mut preferred = Vec::new();
    if !vary || !modifiers.is_empty() {
        let widest = match vary {
            true => (field.interval.low as i64, field.interval.high as i64),
            false => bounds,
        };
        preferred = patterns::draw(drawer, pattern, field, modifiers, widest, (rows, width))?;
    }
    if !drawer.strict && drawer.style.counts != Counts::Exact && drawer.rng.random_ratio(3, 4) {
        letters::relate_to_earlier_word(drawer, id, &mut preferred);
    }
    let is_whole = field.pick.is_some_and(|pick| pick.part == KeyPart::Whole);
    if is_whole
        && let Some((_, word)) = drawer.pick(id)
        && word.len() == preferred.len()
    {
        preferred.copy_from_slice(word);
    }
    let in_turn = !field.actions.is_empty() || field.pick.is_some() && !is_whole;
    if !vary && !in_turn && field.rules.is_empty() && field.totals.is_empty() {
        drawer.values.columns[id].values.append(&mut preferred);
        return Ok(());
    }
    if !in_turn && totals::is_only_used_in_totals(drawer.schema, id, field) {
        if totals::push_by_sum(drawer, id, field, modifiers, &mut preferred, bounds)? {
            return Ok(());
        } else if !field.modifiers.is_ordered {
            return totals::push_in_random_order(drawer, id, field, &preferred, width, bounds);
        }
    }
    for number in 0..rows * width {
        drawer
            .values
            .set_index(field, number / width, number % width);
        if vary {
            bounds = drawer.bounds(field)?;
        }
        if field.modifiers.is_distinct && !field.modifiers.is_ordered {
            swap_in_allowed(drawer, id, &mut preferred[number..], bounds);
        }
        let value = preferred.get(number).copied().unwrap_or_else(|| {
            let place = Place::in_row(number, rows * width);
            let share = drawer.share_of_range(field, bounds, rows * width - number);
            drawer.sampler.draw(drawer.rng, pattern, share, place)
        });
        match in_turn {
            true => push_with_retries(drawer, id, field, value, bounds)?,
            false => drawer.push(id, field, value, bounds)?,
        }
    }
    Ok(())
}

/// If the rules under the row refuse an element, a random one is tried in its place.
fn push_with_retries(
    drawer: &mut Drawer,
    id: FieldId,
    field: &Field,
    preferred: i64,
    bounds: (i64, i64),
) -> DrawResult {
    let before = drawer.failures;
    drawer.retry(|drawer| {
        let mut value = preferred;
        if drawer.failures > before {
            let (pattern, range) = (drawer.pattern(id), patterns::range_to_sample(field, bounds));
            let sample = drawer
                .sampler
                .draw(drawer.rng, pattern, range, Place::in_row(0, 1));
            value = patterns::value_of_sample(field, sample);
        }
        single::push_in_turn(drawer, id, field, value, bounds)
    })
}

/// Swaps the first value for a later one that the rules allow. Adjusting it would make a duplicate.
fn swap_in_allowed(drawer: &mut Drawer, id: FieldId, values: &mut [i64], bounds: (i64, i64)) {
    let mut solver = Solver::new(
        &mut drawer.values,
        id,
        Unknown::Value,
        bounds,
        drawer.sharing,
    );
    for _ in 0..TRIES_PER_ROUND {
        if solver.allows(values[0].into()) {
            return;
        }
        values.swap(0, drawer.rng.random_range(0..values.len()));
    }
}

pub fn repair(
    repairer: &mut Repairer,
    id: FieldId,
    field: &Field,
    modifiers: &Modifiers,
) -> Option<()> {
    let (old, values) = repairer.cursor.next_occurrence(id);
    let new = repairer.copy.begin_array(id)?;
    let rows = repairer.removed(&field.lengths[0], old.rows, new.rows)?;
    let columns = repairer.removed(field.lengths.last()?, old.width, new.width)?;
    let places = (0..rows.start).chain(rows.end..old.rows).flat_map(|row| {
        let kept = (0..columns.start).chain(columns.end..old.width);
        kept.map(move |column| row * old.width + column)
    });
    let mut renumbered = None;
    if !columns.is_empty() && !modifiers.is_empty() {
        let kept: Vec<i64> = places.clone().map(|place| values[place]).collect();
        let bounds = repairer.copy.bounds(field);
        renumbered = modifiers
            .iter()
            .find_map(|modifier| modifier.renumber(field, &kept, bounds));
    }
    for (number, place) in places.enumerate() {
        repairer
            .copy
            .set_index(field, number / new.width, number % new.width);
        let value = match &renumbered {
            Some(renumbered) => renumbered[number],
            None => repairer.new_position(field, values[place]),
        };
        repairer.push(id, old.start + place, value)?;
    }
    for modifier in modifiers {
        let mut row = repairer.copy.columns[id].values.split_off(new.start);
        modifier.repair(&repairer.copy, field, &mut row);
        repairer.copy.columns[id].values.append(&mut row);
    }
    Some(())
}
