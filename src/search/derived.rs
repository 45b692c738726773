//! The `generator` column of the cases that no generator has made. They have no `n` and no seed.

/// A few random edits away from an earlier input.
pub const MUTATED: &str = "mutated";
/// From the list of all tiny inputs.
pub const EXHAUSTIVE: &str = "exhaustive";
