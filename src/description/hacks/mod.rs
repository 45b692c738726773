//! Puts the known attacks on common methods into an input that was drawn.
//!
//! Each attack replaces some columns. It is dropped if the input then breaks a rule.

mod bellman_ford;
mod keys;
#[cfg(test)]
mod tests;

use rand::RngExt;

use super::definition::Description;
use super::draw::Rng;
use super::expr::FieldId;
use super::schema::{Role, Schema, TOP};
use super::values::Values;

/// A shorter list cannot make a quadratic method slow.
const MIN_VALUES: i128 = 5000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hack {
    UnorderedMap,
    PythonDict,
    Quicksort,
    BellmanFord,
}

impl Hack {
    /// Whether a description has a place for this attack.
    pub fn suits(self, description: &Description) -> bool {
        let schema = &description.schema;
        (0..schema.fields.len()).any(|id| self.is_target(schema, id))
    }

    /// A long column of numbers with a wide range. For a graph, it must be the weights.
    fn is_target(self, schema: &Schema, id: FieldId) -> bool {
        let field = &schema.fields[id];
        let copies = schema.copies(id, TOP, &|count| schema.interval(count));
        let is_number = field.is_quantity() || matches!(field.role, Role::Position { .. });
        let is_weight = id >= 2 && {
            let end = &schema.fields[id - 2];
            end.role == Role::Endpoint && end.block == field.block
        };
        let min_range = match self {
            Self::UnorderedMap => MIN_VALUES.pow(2),
            Self::PythonDict | Self::Quicksort | Self::BellmanFord => MIN_VALUES,
        };
        is_number
            && field.members.is_empty()
            && copies.high >= MIN_VALUES
            && field.interval.high - field.interval.low.max(0) >= min_range
            && match self {
                Self::BellmanFord => is_weight,
                Self::Quicksort => !field.modifiers.is_ordered,
                Self::UnorderedMap | Self::PythonDict => field.is_quantity(),
            }
    }

    /// The input with the attack in every column that can take it.
    pub(super) fn add(
        self,
        description: &Description,
        values: &mut Values,
        rng: &mut Rng,
    ) -> Option<Vec<u8>> {
        let (schema, mut valid) = (&description.schema, None);
        let pivots_on_middle = rng.random_ratio(2, 3);
        for id in (0..schema.fields.len()).filter(|&id| self.is_target(schema, id)) {
            let (field, count) = (&schema.fields[id], values.columns[id].values.len());
            let (low, high) = values.bounds(field);
            let (range, may_repeat) = ((low.max(0), high), !field.modifiers.is_distinct);
            let before = values.columns.clone();
            let column = match self {
                _ if range.0 >= range.1 || count == 0 => None,
                Self::UnorderedMap => keys::against_unordered_map(range, count, may_repeat),
                Self::PythonDict => keys::against_dict(range, count, may_repeat),
                Self::Quicksort => Some(keys::against_quicksort(range, count, pivots_on_middle)),
                Self::BellmanFord => bellman_ford::rewire(values, id, range, rng),
            };
            let Some(mut column) = column else { continue };
            if field.modifiers.is_ordered {
                column.sort_unstable();
            }
            values.columns[id].values = column;
            match description.write_valid(values) {
                Ok(text) => valid = Some(text),
                Err(_) => values.columns = before,
            }
        }
        valid
    }
}
