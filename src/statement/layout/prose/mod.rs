//! Reads a format that is told in sentences, as on Codeforces and CSES.
//!
//! A sentence is read from left to right. Some phrases move to another line or start a repeat,
//! and after a verb such as "contains" come the values. The samples later correct the line breaks.

mod events;
mod lines;
mod mentions;
mod names;
mod read;
mod reader;
mod values;

pub use read::Prose;
