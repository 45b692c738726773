//! Conclusions that no single row holds, such as a gate's comparisons.

use serde::{Deserialize, Serialize};

/// A table of checks, which the reports show right after the outcome.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    /// The conclusion, in one sentence.
    pub headline: String,
    /// A title for each of a check's `cells`. Its name and status need none.
    pub columns: Vec<String>,
    /// How many of the first columns hold words. The others hold figures.
    #[serde(default)]
    pub text_columns: usize,
    pub checks: Vec<Check>,
}

impl Section {
    /// The worst status of its checks.
    pub fn status(&self) -> Status {
        let statuses = self.checks.iter().map(|check| check.status);
        statuses.max().unwrap_or(Status::Passed)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    pub status: Status,
    pub cells: Vec<String>,
}

/// In order from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    /// The measurements were too noisy to decide. This does not fail a run.
    Inconclusive,
    Failed,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "PASSED",
            Self::Inconclusive => "INCONCLUSIVE",
            Self::Failed => "FAILED",
        }
    }
}
