//! Integer expressions over fields, and the intervals of their values.

pub mod arithmetic;
mod interval;
mod tree;

pub use interval::Interval;
pub use tree::{BlockId, Expr, FieldId, Operator, VariableId};
