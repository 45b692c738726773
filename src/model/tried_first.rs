//! The cases that a run tries before its own: the samples, and the last counterexample.
//!
//! The `case` and `generator` columns tell them from the others.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriedFirst {
    /// Its `generator` is the sample's file.
    Sample,
    LastCounterexample,
}

const SAMPLE_PREFIX: &str = "sample-";

impl TriedFirst {
    /// The `case` and the `generator` of the last counterexample.
    pub const LAST: [&str; 2] = ["last", "last-counterexample"];

    /// The `case` of a sample. The first has the number 1.
    pub fn sample_name(number: usize) -> String {
        format!("{SAMPLE_PREFIX}{number}")
    }

    pub fn of(case: &str, generator: &str) -> Option<Self> {
        match [case, generator] {
            // A test of `stress judge` may have any name.
            [_, ""] => None,
            names if names == Self::LAST => Some(Self::LastCounterexample),
            _ => case.starts_with(SAMPLE_PREFIX).then_some(Self::Sample),
        }
    }
}
