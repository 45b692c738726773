//! Decides whether a new program is slower than an old one, or uses more memory.
//!
//! `cases` chooses the inputs, and `procedure` decides which pairs of runs to measure. `stats`
//! estimates a ratio from those pairs, and `section` puts the result into words.

mod cases;
mod metric;
mod procedure;
mod section;
mod stats;
#[cfg(test)]
mod tests;

pub use cases::{GateCases, timed_tests};
pub use procedure::{Group, PairedRun, compare};
pub use section::sections;
