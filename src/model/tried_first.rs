//! The cases that a run tries before its own: the samples or the tests of a package, and the last counterexample.
//!
//! The `case` and `generator` columns tell them from the others.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriedFirst {
    /// Its `generator` is the sample's file.
    Sample,
    /// A test of a package. Its `generator` is the name of the test.
    Test,
    LastCounterexample,
}

const SAMPLE_PREFIX: &str = "sample-";
const TEST_PREFIX: &str = "test-";

impl TriedFirst {
    /// The `case` and the `generator` of the last counterexample.
    pub const LAST: [&str; 2] = ["last", "last-counterexample"];

    /// The `case` of a sample. The first has the number 1.
    pub fn sample_name(number: usize) -> String {
        format!("{SAMPLE_PREFIX}{number}")
    }

    /// The same for a test of a package.
    pub fn test_name(number: usize) -> String {
        format!("{TEST_PREFIX}{number}")
    }

    /// For example `the sample samples/1.in`.
    pub fn title(self, generator: &str) -> String {
        match self {
            Self::Sample => format!("the sample {generator}"),
            Self::Test => format!("the test {generator}"),
            Self::LastCounterexample => "the last counterexample".to_owned(),
        }
    }

    /// Whether its input and its answer are the problem's own.
    pub fn is_given(self) -> bool {
        self != Self::LastCounterexample
    }

    pub fn of(case: &str, generator: &str) -> Option<Self> {
        match [case, generator] {
            // A test of `stress judge` may have any name.
            [_, ""] => None,
            names if names == Self::LAST => Some(Self::LastCounterexample),
            _ if case.starts_with(TEST_PREFIX) => Some(Self::Test),
            _ => case.starts_with(SAMPLE_PREFIX).then_some(Self::Sample),
        }
    }
}
