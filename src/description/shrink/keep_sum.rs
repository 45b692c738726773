//! Lowers a part of a row and changes another value by the same amount, for a bug that needs an
//! exact sum.
//!
//! For example, a bug may need a budget that equals the sum of the prices. No rule says so, so
//! repairing does not keep them equal.

use std::ops::Range;

use crate::description::definition::Description;
use crate::description::expr::{Expr, FieldId};
use crate::description::repair::{Cut, Step};
use crate::description::schema::Field;
use crate::description::values::Values;
use crate::input::halvings;

/// These edits seldom help, so they are only tried on this many rows of at most this length.
const MAX_SIZE: usize = 128;

pub struct KeepSum {
    row: FieldId,
    occurrence: usize,
    items: Range<usize>,
    /// The count to cut the items from. Without one, the items stay and become as small as possible.
    count: Option<FieldId>,
    /// The single value that loses as much as the row. Without one, a neighbour gains that much.
    follower: Option<FieldId>,
}

pub fn all(input: &Values) -> Vec<KeepSum> {
    let fields = &input.schema.fields;
    let is_amount = |field: &Field| field.is_quantity() && field.members.is_empty();
    let mut edits = Vec::new();
    for (row, field) in fields.iter().enumerate() {
        let ([length], true) = (&field.lengths[..], is_amount(field)) else {
            continue;
        };
        // Within one block, all fields occur equally often.
        let is_beside = |id: &FieldId| fields[*id].block == field.block;
        let count = (length.fields().find(is_beside)).filter(|&id| *length == Expr::Name(id));
        let singles = (0..fields.len())
            .filter(|id| is_beside(id) && fields[*id].is_single() && is_amount(&fields[*id]));
        let followers: Vec<_> = singles.map(Some).chain([None]).collect();
        let extents = input.columns[row].extents.iter().enumerate();
        let short = extents.filter(|(_, extent)| extent.width <= MAX_SIZE);
        for (occurrence, extent) in short.take(MAX_SIZE) {
            for items in halvings(extent.width, 1) {
                for count in count.map(Some).into_iter().chain([None]) {
                    edits.extend(followers.iter().map(|&follower| KeepSum {
                        row,
                        occurrence,
                        items: items.clone(),
                        count,
                        follower,
                    }));
                }
            }
        }
    }
    edits
}

impl KeepSum {
    pub fn apply(&self, description: &Description, input: &Values) -> Option<Vec<u8>> {
        let (fields, mut moved) = (&input.schema.fields, input.editable_copy());
        let extent = input.columns[self.row].extents[self.occurrence];
        let (start, interval) = (extent.start, fields[self.row].interval);
        let left = match self.count {
            Some(_) => 0,
            None => 0.clamp(interval.low, interval.high),
        };
        let mut taken = 0;
        for value in &mut moved.columns[self.row].values[start..][self.items.clone()] {
            taken += i128::from(*value) - left;
            *value = left as i64;
        }
        let (id, place, change) = match self.follower {
            Some(single) => (single, self.occurrence, -taken),
            None if self.items.end < extent.width => (self.row, start + self.items.end, taken),
            None => (self.row, start + self.items.start.checked_sub(1)?, taken),
        };
        let value = &mut moved.columns[id].values[place];
        let changed = i128::from(*value) + change;
        *value = fields[id].may_be(changed).then_some(changed as i64)?;
        let Some(count) = self.count else {
            return description.write_edited(&moved);
        };
        let cut = Cut {
            count,
            occurrence: self.occurrence,
            items: self.items.clone(),
            follow: true,
        };
        description.repair(&moved, &Step::Cut(cut))
    }
}
