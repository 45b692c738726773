//! Verdicts, and the exit codes that they lead to.

use std::fmt;
use std::process::ExitCode;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    /// A clean run on a case that has no answer.
    Ran,
    Wa,
    Tle,
    Mle,
    Re,
    Ole,
    Ce,
    /// The generator, the reference, the checker or `stress` itself broke.
    #[default]
    Fail,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        self.names().0
    }

    pub fn meaning(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Ac => ("AC", "accepted"),
            Self::Ran => ("RAN", "ran with nothing to compare"),
            Self::Wa => ("WA", "wrong answer"),
            Self::Tle => ("TLE", "time limit exceeded"),
            Self::Mle => ("MLE", "memory limit exceeded"),
            Self::Re => ("RE", "runtime error"),
            Self::Ole => ("OLE", "output limit exceeded"),
            Self::Ce => ("CE", "compile error"),
            Self::Fail => ("FAIL", "failure on the judge's side"),
        }
    }

    pub fn failed(self) -> bool {
        !matches!(self, Self::Ac | Self::Ran)
    }

    /// Whether it needed too much time or memory.
    pub fn is_over_limit(self) -> bool {
        matches!(self, Self::Tle | Self::Mle)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

/// Every exit code. If several apply, the largest is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// At least one case ran, and none failed.
    Passed = 0,
    /// A solution failed, or an input is invalid.
    Failed = 1,
    /// A wrong command, a FAIL, or a run that compared nothing with its reference.
    Error = 2,
    /// Interrupted, with everything finished so far saved.
    Interrupted = 130,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Ac | Verdict::Ran => Self::Passed,
            Verdict::Fail => Self::Error,
            _ => Self::Failed,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;

    #[test]
    fn a_verdict_shows_as_its_code_and_fills_a_column() {
        assert_eq!(format!("{Wa:4}{}", Wa.meaning()), "WA  wrong answer");
    }

    #[test]
    fn only_a_failure_on_the_judges_side_is_an_error() {
        let classes: [(&[Verdict], bool, u8); 3] = [
            (&[Ac, Ran], false, 0),
            (&[Wa, Tle, Mle, Re, Ole, Ce], true, 1),
            (&[Fail], true, 2),
        ];
        for (verdicts, failed, code) in classes {
            for &verdict in verdicts {
                assert_eq!(verdict.failed(), failed, "{verdict}");
                assert_eq!(
                    ExitCode::from(Exit::from(verdict)),
                    code.into(),
                    "{verdict}"
                );
            }
        }
    }
}
