//! Removes two elements of a row that lie apart: a bracket and its match, or a letter of each kind
//! where a rule counts them.

use super::replay;
use super::step::{Cut, Step};
use crate::description::*;

/// A longer row has too many pairs to try.
const MAX_WIDTH: usize = 24;

pub struct Pluck {
    row: FieldId,
    count: FieldId,
    occurrence: usize,
    places: [usize; 2],
}

/// Every pair of unequal elements, in the short rows that may need it.
pub fn all(description: &Description, input: &Values) -> impl Iterator<Item = Pluck> {
    let rows = description
        .fields
        .iter()
        .enumerate()
        .filter_map(|(row, field)| {
            let [length] = &field.lengths[..] else {
                return None;
            };
            // Within one block, a row and its count occur equally often.
            let is_beside = |other: &Field| other.is_count() && other.block == field.block;
            let count = length
                .fields()
                .find(|&id| is_beside(&description.fields[id]))?;
            let is_counted = !field.feeds.is_empty() && !field.watched.is_empty();
            (field.balanced || is_counted).then_some((row, count))
        });
    rows.flat_map(|(row, count)| {
        let column = &input.columns[row];
        let runs = column.runs.iter().enumerate();
        runs.filter(|(_, run)| run.width <= MAX_WIDTH)
            .flat_map(move |(occurrence, run)| {
                let values = &column.values[run.start..][..run.width];
                (0..run.width)
                    .flat_map(|second| (0..second).map(move |first| [first, second]))
                    .filter(|&[first, second]| values[first] != values[second])
                    .map(move |places| Pluck {
                        row,
                        count,
                        occurrence,
                        places,
                    })
            })
    })
}

impl Pluck {
    /// Moves the two to the end of their row, where a cut takes them.
    pub fn apply<'a>(&self, description: &'a Description, input: &Values) -> Option<Values<'a>> {
        let mut moved = input.finished(description);
        let run = input.columns[self.row].runs[self.occurrence];
        let row = &mut moved.columns[self.row].values[run.start..][..run.width];
        for place in self.places.into_iter().rev() {
            row[place..].rotate_left(1);
        }
        let count = usize::try_from(input.columns[self.count].values[self.occurrence]).ok()?;
        // In a row of 2n, the two elements are one item.
        let items = if run.width >= count.saturating_mul(2) {
            1
        } else {
            2
        };
        let cut = Cut {
            count: self.count,
            occurrence: self.occurrence,
            items: count.checked_sub(items)?..count,
            follow: false,
        };
        replay::apply(description, &moved, &Step::Cut(cut))
    }
}
