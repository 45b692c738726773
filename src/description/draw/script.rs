//! Makes the choices of a drawer in a fixed order, so that every input within some bounds is drawn.
//!
//! The choices count upward like the digits of a number. They follow only the ranges of the fields,
//! so the caller validates each input.

use crate::description::expr::FieldId;
use crate::description::schema::Field;

pub struct Script {
    /// For each field, the lowest and the highest value that may be chosen.
    pub windows: Vec<(i64, i64)>,
    /// For each field, whether its window has left out a value.
    pub is_cut: Vec<bool>,
    /// Each choice for the current input, with the last one that is possible in its place.
    choices: Vec<(i64, i64)>,
    next: usize,
    /// `None` after it has run out, or if some inputs cannot be drawn in this way.
    choices_left: Option<usize>,
}

impl Script {
    pub fn new(windows: Vec<(i64, i64)>, max_choices: usize) -> Self {
        Self {
            is_cut: vec![false; windows.len()],
            windows,
            choices: Vec::new(),
            next: 0,
            choices_left: Some(max_choices),
        }
    }

    /// `None` if there is nothing to choose from.
    pub fn choose(&mut self, low: i64, high: i64) -> Option<i64> {
        self.choices_left = self.choices_left.and_then(|left| left.checked_sub(1));
        if self.has_given_up() || low > high {
            return None;
        }
        if self.next == self.choices.len() {
            self.choices.push((low, high));
        }
        self.next += 1;
        Some(self.choices[self.next - 1].0)
    }

    /// Goes on to the next input. Returns whether there is one.
    pub fn advance(&mut self) -> bool {
        self.next = 0;
        while let Some((choice, last)) = self.choices.pop() {
            if choice < last {
                self.choices.push((choice + 1, last));
                return !self.has_given_up();
            }
        }
        false
    }

    pub fn give_up(&mut self) {
        self.choices_left = None;
    }

    pub fn has_given_up(&self) -> bool {
        self.choices_left.is_none()
    }

    pub fn value(&mut self, id: FieldId, field: &Field, bounds: (i64, i64)) -> Option<i64> {
        let (low, high) = self.windows[id];
        if field.members.is_empty() {
            self.is_cut[id] |= bounds.0 < low || bounds.1 > high;
            return self.choose(low.max(bounds.0), high.min(bounds.1));
        }
        let mut members = field.members.clone();
        members.retain(|member| (low..=high).contains(member));
        self.is_cut[id] |= members.len() < field.members.len();
        let reserved = field.modifiers.reserved.iter();
        members.extend(reserved.map(|&letter| i64::from(letter)));
        Some(members[self.choose(0, members.len() as i64 - 1)? as usize])
    }
}
