//! The verdicts that a solution is meant to get.

use std::collections::HashSet;

use crate::model::Verdict::{self, Ac, Mle, Ole, Re, Tle, Wa};

pub const FAILURES: &[Verdict] = &[Wa, Tle, Mle, Re, Ole];

#[derive(Clone, Debug)]
pub struct Expected {
    /// The solution's name.
    pub solution: String,
    /// What is expected, in the words of the package.
    pub label: String,
    /// All of them must hold.
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug, Default)]
pub struct Rule {
    /// The names of the tests that it is about. `None` means all.
    pub tests: Option<HashSet<String>>,
    /// The failures that must not occur.
    pub forbidden: Vec<Verdict>,
    /// One of these must occur, unless the list is empty.
    pub required: Vec<Verdict>,
    /// The tests after the first required verdict do not count.
    pub ends_at_required: bool,
    pub points: Option<Points>,
    /// The checker must say this on some test.
    pub message: Option<String>,
    pub timing: Option<Timing>,
}

#[derive(Clone, Debug)]
pub enum Points {
    /// From and to, in the group of this name or else in total.
    Between(f64, f64, Option<String>),
    /// The groups accept it, but it does not get all points.
    Partial,
}

/// How a solution's time bounds the time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    MustFit,
    MustExceed,
}

impl Rule {
    pub fn accepted() -> Self {
        Self::only(&[], &[])
    }

    /// It gets one of `required`, and no other failure than those and `permitted`.
    pub fn only(required: &[Verdict], permitted: &[Verdict]) -> Self {
        let mut forbidden = FAILURES.to_vec();
        forbidden.retain(|it| !required.contains(it) && !permitted.contains(it));
        let timing = match (required, forbidden.len() == FAILURES.len()) {
            ([Tle], _) => Some(Timing::MustExceed),
            (_, true) => Some(Timing::MustFit),
            _ => None,
        };
        Self {
            forbidden,
            required: required.to_vec(),
            timing,
            ..Self::default()
        }
    }

    pub fn rejected() -> Self {
        Self::only(FAILURES, &[])
    }

    pub fn covers(&self, test: &str) -> bool {
        self.tests.as_ref().is_none_or(|tests| tests.contains(test))
    }

    /// Whether a solution that passes every test breaks it.
    pub fn needs_failure(&self) -> bool {
        !self.required.is_empty() && !self.required.contains(&Ac)
            || matches!(self.points, Some(Points::Partial))
    }
}

impl Expected {
    pub fn new(solution: String, label: &str, rule: Rule) -> Self {
        Self {
            solution,
            label: label.to_owned(),
            rules: vec![rule],
        }
    }

    /// Whether it must pass every test.
    pub fn is_right(&self) -> bool {
        let forbids_all = |rule: &Rule| FAILURES.iter().all(|it| rule.forbidden.contains(it));
        self.rules
            .iter()
            .any(|it| it.tests.is_none() && forbids_all(it))
    }

    pub fn has_timing(&self, timing: Timing) -> bool {
        self.rules.iter().any(|rule| rule.timing == Some(timing))
    }
}
