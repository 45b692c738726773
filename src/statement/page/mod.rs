//! Turns a saved or pasted statement into blocks of text.

mod bare;
mod block;
mod copied;
mod doubled;
#[cfg(test)]
pub mod examples;
mod html;
mod limits;
mod markdown;
mod pasted;
mod powers;
mod read;
#[cfg(test)]
mod tests;
mod title;

pub use block::{Block, CODE, MATH, PICTURE, mark_math, unmarked};
pub use limits::MAX_BYTES;
pub use powers::doubts;
pub use read::Page;
pub use title::Title;
