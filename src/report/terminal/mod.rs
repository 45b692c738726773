//! What the terminal shows: a progress bar during a run, and a summary after it.

mod closing;
mod columns;
mod counterexample;
mod matrix;
mod progress;
mod scores;
mod stats_tables;
mod style;
mod summary;
mod table;

pub use counterexample::{Counterexample, as_found};
pub use progress::Progress;
pub use summary::Summary;
pub use table::{Align, Table};
