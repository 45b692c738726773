//! Removes two elements of a row that are not next to each other: a bracket and its match, or one
//! letter of each kind if a rule counts them.

use crate::description::definition::Description;
use crate::description::expr::FieldId;
use crate::description::repair::{Cut, Step};
use crate::description::schema::Field;
use crate::description::values::Values;

/// A longer row has too many pairs to try.
const MAX_WIDTH: usize = 24;

pub struct RemovePair {
    row: FieldId,
    count: FieldId,
    occurrence: usize,
    places: [usize; 2],
}

/// Every pair of unequal elements, in the short rows that may need this edit.
pub fn all(input: &Values) -> impl Iterator<Item = RemovePair> {
    let fields = &input.schema.fields;
    let rows = fields.iter().enumerate().filter_map(|(row, field)| {
        let [length] = &field.lengths[..] else {
            return None;
        };
        // Within one block, a row and its count occur equally often.
        let is_beside = |other: &Field| other.is_count() && other.block == field.block;
        let count = length.fields().find(|&id| is_beside(&fields[id]))?;
        let is_counted = !field.totals.is_empty() && !field.rules.is_empty();
        (field.modifiers.is_paired || is_counted).then_some((row, count))
    });
    rows.flat_map(|(row, count)| {
        let column = &input.columns[row];
        let extents = column.extents.iter().enumerate();
        let short = extents.filter(|(_, extent)| extent.width <= MAX_WIDTH);
        short.flat_map(move |(occurrence, extent)| {
            let values = &column.values[extent.start..][..extent.width];
            (0..extent.width)
                .flat_map(|second| (0..second).map(move |first| [first, second]))
                .filter(|&[first, second]| values[first] != values[second])
                .map(move |places| RemovePair {
                    row,
                    count,
                    occurrence,
                    places,
                })
        })
    })
}

impl RemovePair {
    /// Moves the two elements to the end of their row, and cuts them off there.
    pub fn apply(&self, description: &Description, input: &Values) -> Option<Vec<u8>> {
        let mut moved = input.editable_copy();
        let extent = input.columns[self.row].extents[self.occurrence];
        let row = &mut moved.columns[self.row].values[extent.start..][..extent.width];
        for place in self.places.into_iter().rev() {
            row[place..].rotate_left(1);
        }
        let count = usize::try_from(input.columns[self.count].values[self.occurrence]).ok()?;
        // In a row of 2n, the two elements are one item.
        let items = 2 - usize::from(extent.width >= count.saturating_mul(2));
        let cut = Cut {
            count: self.count,
            occurrence: self.occurrence,
            items: count.checked_sub(items)?..count,
            follow: false,
        };
        description.repair(&moved, &Step::Cut(cut))
    }
}
