//! `require distinct(g[i])`: no two rows of a grid are equal.

use std::collections::HashSet;
use std::sync::Arc;

use rand::RngExt;

use super::array::patterns;
use super::prelude::*;
use crate::description::check::Checker;
use crate::description::draw::TRIES_PER_ROUND;
use crate::description::limits::MAX_COUNT;
use crate::description::walk::{Construct, Walker};

struct DistinctRows {
    grid: FieldId,
    text: Arc<str>,
}

/// The grid whose rows `distinct` compares. In a repeat, a plain `g` compares the rounds instead.
pub fn grid_named(schema: &Schema, block: BlockId, arguments: &[Term]) -> Option<FieldId> {
    let [
        Term {
            form: Form::Name(name, subscripts),
            ..
        },
    ] = arguments
    else {
        return None;
    };
    let means_rows = match &subscripts[..] {
        [] => schema.count(block).is_none(),
        [index] => matches!(index.form, Form::Name("i", _)),
        _ => false,
    };
    let id = schema.lookup(block, name)?;
    (means_rows && schema.fields[id].is_grid()).then_some(id)
}

pub fn check(
    checker: &mut Checker,
    block: BlockId,
    grid: FieldId,
    span: &Span,
    text: Arc<str>,
) -> Checked<()> {
    let field = &checker.schema.fields[grid];
    let choices = match field.members.len() {
        0 => field.interval.high - field.interval.low + 1,
        members => (members + field.modifiers.reserved.len()) as i128,
    };
    // This many cells can already tell any number of rows apart.
    let enough = (MAX_COUNT as i128).ilog(choices.max(2)) + 1;
    let width = (field.lengths[1].clone()).with(Operator::Min, Expr::Number(enough.into()));
    let different = Expr::Number(choices).with(Operator::Power, width);
    let test = field.lengths[0].clone().at_most(different);
    let needs = format!("`{}` needs enough different rows", field.name);
    checker.schema.imply(block, test, span, &needs)?;
    checker.add_rule(block, DistinctRows { grid, text });
    Ok(())
}

impl DistinctRows {
    fn extent(&self, values: &Values) -> Option<Extent> {
        values.columns[self.grid].extents.last().copied()
    }
}

impl Construct for DistinctRows {
    fn read(&self, reader: &mut Reader, _: &Walker) -> ReadResult {
        let Some(Extent { rows, width, .. }) = self.extent(&reader.values) else {
            return Ok(());
        };
        let (cells, mut seen) = (reader.values.latest(self.grid), HashSet::new());
        match (0..rows).find(|row| !seen.insert(&cells[row * width..][..width])) {
            Some(row) => reader.fail(format!(
                "row {} repeats an earlier row, which breaks {}",
                row + 1,
                self.text
            )),
            None => Ok(()),
        }
    }

    /// Changes random cells of a row that repeats an earlier one, until it is new.
    fn draw(&self, drawer: &mut Drawer, _: &Walker) -> DrawResult {
        let Some(Extent { start, rows, width }) = self.extent(&drawer.values) else {
            return Ok(());
        };
        let field = &drawer.schema.fields[self.grid];
        let (low, high) = patterns::range_to_sample(field, drawer.bounds(field)?);
        let (mut seen, mut tries) = (HashSet::new(), TRIES_PER_ROUND * (rows + TRIES_PER_ROUND));
        let cells = &mut drawer.values.columns[self.grid].values[start..];
        for row in cells.chunks_mut(width.max(1)) {
            while seen.contains(row) {
                tries = tries.checked_sub(1).ok_or_else(|| self.text.clone())?;
                let cell = &mut row[drawer.rng.random_range(0..width)];
                if field.may_be((*cell).into()) {
                    *cell = patterns::value_of_sample(field, drawer.rng.random_range(low..=high));
                }
            }
            seen.insert(&*row);
        }
        Ok(())
    }
}
