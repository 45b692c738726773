//! Takes from a row and hands the amount to another value, for a bug that needs an exact sum.
//!
//! No rule says that a budget equals the sum of the prices, so `mend` cannot know to keep it so.

use std::ops::Range;

use super::replay;
use super::step::{Cut, Step, is_quantity};
use crate::description::*;
use crate::input::halvings;

/// In a longer row, these steps would be too many for how seldom they help.
const LONGEST: usize = 128;

pub struct Carry {
    row: FieldId,
    occurrence: usize,
    items: Range<usize>,
    /// The count to cut the items from. Without one they stay, as small as they can be.
    count: Option<FieldId>,
    /// The single value that falls by as much as the row. Without one, a neighbour rises.
    follower: Option<FieldId>,
}

pub fn all(description: &Description, input: &Values) -> Vec<Carry> {
    let fields = &description.fields;
    let mut carries = Vec::new();
    for (row, field) in fields.iter().enumerate() {
        // Within one block, all fields occur equally often.
        let beside = |id: &FieldId| fields[*id].block == field.block;
        let ([length], true) = (&field.lengths[..], is_quantity(field)) else {
            continue;
        };
        let count = length
            .fields()
            .find(beside)
            .filter(|&id| *length == Expr::Name(id));
        let singles = (0..fields.len())
            .filter(|id| beside(id) && fields[*id].is_single() && is_quantity(&fields[*id]));
        let followers: Vec<_> = singles.map(Some).chain([None]).collect();
        let runs = input.columns[row].runs.iter().enumerate();
        for (occurrence, run) in runs.filter(|(_, run)| run.width <= LONGEST).take(LONGEST) {
            for items in halvings(run.width, 1) {
                for count in count.map(Some).into_iter().chain([None]) {
                    carries.extend(followers.iter().map(|&follower| Carry {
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
    carries
}

impl Carry {
    pub fn apply<'a>(&self, description: &'a Description, input: &Values) -> Option<Values<'a>> {
        let mut moved = input.finished(description);
        let run = input.columns[self.row].runs[self.occurrence];
        let hull = description.fields[self.row].hull;
        let left = match self.count {
            Some(_) => 0,
            None => 0.clamp(hull.low, hull.high),
        };
        let mut taken = 0;
        for value in &mut moved.columns[self.row].values[run.start..][self.items.clone()] {
            taken += i128::from(*value) - left;
            *value = left as i64;
        }
        let (id, place, change) = match self.follower {
            Some(single) => (single, self.occurrence, -taken),
            None if self.items.end < run.width => (self.row, run.start + self.items.end, taken),
            None => (
                self.row,
                run.start + self.items.start.checked_sub(1)?,
                taken,
            ),
        };
        let value = &mut moved.columns[id].values[place];
        let changed = i128::from(*value) + change;
        *value = description.fields[id]
            .may_be(changed)
            .then_some(changed as i64)?;
        let Some(count) = self.count else {
            return Some(moved);
        };
        let cut = Cut {
            count,
            occurrence: self.occurrence,
            items: self.items.clone(),
            follow: true,
        };
        replay::apply(description, &moved, &Step::Cut(cut))
    }
}
