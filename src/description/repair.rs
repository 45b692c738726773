//! The state of the pass that copies an input and makes one step of shrinking in it.
//!
//! Lengths and bounds are computed again from the copy. So a row loses elements when its count gets
//! smaller, and a value moves when its range does, even if the link between them is indirect.

use std::ops::Range;

use super::actions::{self, restore_membership};
use super::expr::{Expr, FieldId, Interval};
use super::schema::{Action, Field, Role, Schema};
use super::values::{Cursor, Values};
use crate::input::{NewValue, Slot};

pub enum Step<'a> {
    /// Lowers every count to at most this.
    Truncate(i64),
    Cut(Cut),
    /// Replaces every value that is not a count. The number of a column is that of its field.
    Change(NewValue<'a>),
}

/// Removes some of the things that one occurrence of a count counts.
#[derive(Clone)]
pub struct Cut {
    pub count: FieldId,
    pub occurrence: usize,
    pub items: Range<usize>,
    /// Whether positions follow the items that they refer to, and edges move to a removed vertex's
    /// neighbour. Otherwise positions keep their values, and those edges are removed.
    pub follow: bool,
}

/// A count and one of its occurrences, and the value that it must have.
type Correction = ((FieldId, usize), i64);

pub struct Repairer<'a> {
    pub schema: &'a Schema,
    /// The position in the old input.
    pub cursor: Cursor<'a>,
    pub copy: Values<'a>,
    step: &'a Step<'a>,
    /// For each single field, the value that a construct has chosen for its next occurrence.
    pub planned: Vec<Option<i64>>,
    pub corrections: Vec<Correction>,
}

impl<'a> Repairer<'a> {
    pub fn new(
        input: &'a Values<'a>,
        step: &'a Step<'a>,
        mut corrections: Vec<Correction>,
    ) -> Self {
        corrections.sort_unstable();
        let mut copy = Values::new(input.schema);
        copy.is_blind = input.is_blind;
        Self {
            schema: input.schema,
            cursor: Cursor::new(input),
            copy,
            step,
            planned: vec![None; input.columns.len()],
            corrections,
        }
    }

    /// The step, if it cuts the latest occurrence of its count.
    pub fn cut(&self) -> Option<&'a Cut> {
        match self.step {
            Step::Cut(cut) if self.cursor.occurrences[cut.count] == cut.occurrence + 1 => Some(cut),
            _ => None,
        }
    }

    /// Which of `old` items to remove so that `new` are left: those of the cut, or else the last.
    pub fn removed(&self, length: &Expr, old: usize, new: usize) -> Option<Range<usize>> {
        let excess = old.checked_sub(new)?;
        let start = match self.cut() {
            // If the length is 2n, an item has two elements. If it is n - 1, item 0 has no element.
            Some(cut) if length.names(cut.count) && excess % cut.items.len() == 0 => {
                let each = excess / cut.items.len();
                let count = self.cursor.latest(cut.count) as usize;
                let missing = count.saturating_mul(each).saturating_sub(old);
                (cut.items.start * each).saturating_sub(missing).min(new)
            }
            _ => new,
        };
        Some(start..start + excess)
    }

    /// The value that a length has in the old input.
    pub fn old_length(&self, length: &Expr) -> Option<usize> {
        let interval = length.interval(&|leaf| match *leaf {
            Expr::Name(id) => Interval::point(self.cursor.latest(id).into()),
            _ => Interval::ANY,
        });
        usize::try_from(interval.exact()?).ok()
    }

    /// Asks for another value of a count that is copied already. The count must be a plain name.
    pub fn correct_count(&mut self, count: &Expr, value: usize) -> Option<()> {
        let &Expr::Name(id) = count else { return None };
        let occurrence = self.cursor.occurrences[id] - 1;
        self.corrections.push(((id, occurrence), value as i64));
        Some(())
    }

    pub fn new_count(&self, id: FieldId, occurrence: usize, count: i64) -> i64 {
        let corrected = self
            .corrections
            .binary_search_by_key(&(id, occurrence), |&(key, _)| key);
        match (corrected, self.step, self.cut()) {
            (Ok(found), ..) => self.corrections[found].1,
            (_, Step::Truncate(most), _) => count.min(*most),
            (.., Some(cut)) if cut.count == id => count - cut.items.len() as i64,
            _ => count,
        }
    }

    /// A position within the cut moves to a neighbour: back if it ends a range, or else forward.
    pub fn new_position(&self, field: &Field, value: i64) -> i64 {
        match (field.role, self.cut()) {
            (Role::Position { count, base }, Some(cut)) if cut.follow && cut.count == count => {
                let (start, end) = (cut.items.start as i64 + base, cut.items.end as i64 + base);
                let ends_range = !matches!(field.low, Expr::Number(_));
                match value >= end {
                    true => value - (end - start),
                    false => value.min(start - i64::from(ends_range)),
                }
            }
            _ => value,
        }
    }

    /// Copies the value that had `index` in its column, and moves it into its new range.
    pub fn push(&mut self, id: FieldId, index: usize, mut value: i64) -> Option<()> {
        let field = &self.schema.fields[id];
        let (low, high) = self.copy.bounds(field);
        if let (Step::Change(new_value), false) = (self.step, field.is_count()) {
            let change = |value, low, high| {
                new_value(Slot {
                    column: id,
                    index,
                    value,
                    low,
                    high,
                })
            };
            value = if field.members.is_empty() {
                change(value, low, high)
            } else {
                let (member, last) = (field.member_index(value), field.members.len() as i64 - 1);
                // A reserved letter can be moved, but not lowered.
                let mut reserved = field.modifiers.reserved.iter();
                let is_reserved = reserved.any(|&letter| value == i64::from(letter));
                let first = if is_reserved { member } else { 0 };
                field.member_at(change(member, first, last).clamp(0, last) as usize)
            };
        }
        if let Some(computed) = field
            .formula
            .as_ref()
            .and_then(|formula| self.copy.eval(formula))
        {
            value = field.may_be(computed).then_some(computed as i64)?;
        }
        if field.members.is_empty() {
            value = (low <= high).then(|| value.clamp(low, high))?;
        }
        self.copy.push(id, value);
        // A rule that is broken now may hold after the modifiers have repaired the row.
        for action in &field.actions {
            match *action {
                Action::Check(rule) => restore_membership(&self.schema.rules[rule], &mut self.copy),
                _ => actions::run(action, &mut self.copy).ok()?,
            }
        }
        Some(())
    }
}
