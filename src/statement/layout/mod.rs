//! The format of the input: which values it has, and in what order. Bounds are not a part of it.

mod choices;
mod format_block;
mod from_samples;
mod lookup;
mod model;
mod observe;
mod prose;
mod queries;
mod read;

pub use lookup::Place;
pub use model::{BlockId, BlockKind, Item, Layout, Shape, TOP, Value, ValueId};
pub use observe::Seen;
pub use read::{Origin, read};
