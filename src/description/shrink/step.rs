//! The edits that `replay` can make.

use std::ops::Range;

use crate::description::{Field, FieldId, Notation, Role};
use crate::input::NewValue;

pub enum Step<'a> {
    /// Lowers every count to at most this.
    Truncate(i64),
    Cut(Cut),
    /// Replaces every value that is not a count. A column's number is its field's.
    Change(NewValue<'a>),
}

/// Removes some of the things that one occurrence of a count counts.
pub struct Cut {
    pub count: FieldId,
    pub occurrence: usize,
    pub items: Range<usize>,
    /// Whether positions follow what they point at, and edges move to a removed vertex's neighbour.
    /// Otherwise positions keep their values, and those edges are removed.
    pub follow: bool,
}

pub fn is_quantity(field: &Field) -> bool {
    field.role == Role::Quantity
        && field.members.is_empty()
        && matches!(field.notation, Notation::Integer | Notation::Decimal(_))
}

/// The passes see a value from a list of members as its index in that list.
pub fn member_index(field: &Field, value: i64) -> i64 {
    field.members.partition_point(|&member| member < value) as i64
}
