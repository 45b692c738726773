//! Renders a run: in the terminal while it runs and when it ends, and as HTML, Markdown and JUnit.
//!
//! It knows rows and records, but not how they were produced. The files in this folder hold what
//! `terminal` and `pages` share.

mod finding;
mod headline;
mod histogram;
mod names;
mod notes;
mod pages;
mod scores;
mod severity;
mod stats;
mod terminal;
mod unread;

pub use pages::Pages;
pub use terminal::{Align, Counterexample, Progress, Summary, Table, as_found};
