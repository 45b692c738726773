//! How good or bad an outcome is. Each format turns this into a colour.

use crate::model::{Status, Verdict};

/// Ordered from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Good,
    Neutral,
    Warning,
    Bad,
    /// The fault is on the judge's side.
    Broken,
}

impl From<Verdict> for Severity {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Ac => Self::Good,
            Verdict::Ran => Self::Neutral,
            Verdict::Tle | Verdict::Mle | Verdict::Ole => Self::Warning,
            Verdict::Wa | Verdict::Re | Verdict::Ce => Self::Bad,
            Verdict::Fail => Self::Broken,
        }
    }
}

impl From<Status> for Severity {
    fn from(status: Status) -> Self {
        match status {
            Status::Passed => Self::Good,
            Status::Inconclusive => Self::Warning,
            Status::Failed => Self::Bad,
        }
    }
}
