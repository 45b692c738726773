//! The types and the error helpers that most constructs use.

pub use crate::description::draw::{
    Counts, DrawResult, Drawer, Pattern, Place, Rng, Sharing, Solver, Unknown,
};
pub use crate::description::error::{Checked, Span, SpecError, fail, fail_with};
pub use crate::description::expr::{BlockId, Expr, FieldId, Interval, Operator};
pub use crate::description::read::{ReadError, ReadErrorKind, ReadResult, Reader};
pub use crate::description::repair::Repairer;
pub use crate::description::schema::{
    BlockKind, Counted, Field, Fold, Notation, Role, Rule, Schema, TOP, Total,
};
pub use crate::description::syntax::declaration::Declaration;
pub use crate::description::syntax::term::{Form, Term};
pub use crate::description::syntax::token::Input;
pub use crate::description::values::{Extent, Round, Values};
pub use crate::description::write::Writer;
