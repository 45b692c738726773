//! Drafts a `stress.toml` from a problem's statement.
//!
//! `page` turns the file into blocks, and `sections` sorts them. `layout` reads the format of the
//! input, and picks the reading that fits the samples. `facts` reads the constraints from each
//! `sentence`, and `describe` writes both in the description language. `draft` runs these steps,
//! and lists each sentence that they did not take in.

mod describe;
mod draft;
mod error;
mod facts;
mod formula;
#[cfg(test)]
mod fuzz;
mod judging;
mod layout;
mod page;
mod pattern;
mod remarks;
mod sections;
mod sentence;
#[cfg(test)]
mod tests;
mod toml;

pub use draft::Draft;
pub use judging::Need;
pub use page::MAX_BYTES;
pub use sections::Sample;
