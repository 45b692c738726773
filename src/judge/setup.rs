//! Everything that decides a verdict, apart from a solution and its own limits.

use std::sync::Arc;

use super::case::Origin;
use super::checker::Checker;
use super::solution::Solution;
use crate::compare::{Comparison, Terms};
use crate::input::Rules;
use crate::model::{ByteSize, NamedFiles};

#[derive(Default)]
pub struct Setup<'a> {
    /// The text of the `problem` column.
    pub problem: String,
    /// Gives the answer of a case that has none.
    pub reference: Option<Solution>,
    pub slow_reference: SlowReference,
    /// Gives the answers for as long as the reference has finished no case.
    pub fallback: Option<Solution>,
    /// Inputs that show whether a reference with an empty output ever prints anything.
    pub probes: Vec<Origin<'a>>,
    /// A built-in problem's naive solver. It must agree with the answer before a solution gets WA.
    pub naive: Option<Solution>,
    pub comparison: Comparison,
    /// For the cases that have none of their own.
    pub terms: Terms,
    /// Is used instead of `comparison`.
    pub checker: Option<Checker>,
    pub interactor: Option<Checker>,
    /// The reference talks with the interactor too, and what that leaves is the answer.
    pub reference_interacts: bool,
    pub answer_files: AnswerFiles,
    /// The files that programs may use instead of stdin and stdout.
    pub io: Option<NamedFiles>,
    /// Whether small cases may start warm.
    pub warm: bool,
    /// The problem's largest size, if it is known.
    pub largest: Option<usize>,
    /// The problem's rules, if a validator is among them.
    pub validator: Option<Arc<dyn Rules>>,
    /// How many of the user's programs make or check inputs.
    pub input_programs: usize,
    /// By default 64 MB, or twice the answer if that is more.
    pub output_limit: Option<ByteSize>,
}

impl Setup<'_> {
    /// The checker and the interactor.
    pub(super) fn checkers(&self) -> impl Iterator<Item = &Checker> {
        self.checker.iter().chain(&self.interactor)
    }
}

/// What happens when the reference goes over its time or memory limit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SlowReference {
    /// The case gets `FAIL`.
    #[default]
    Fails,
    /// The case has no answer, and similar cases are not given to the reference again.
    IsSkipped,
    /// As `IsSkipped`, in a timed search that grows to this size. Small cases get less time.
    IsSkippedEarly { largest: usize },
}

/// What the answer files mean to a checker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnswerFiles {
    /// There are none, so the checker must judge without them.
    #[default]
    Absent,
    /// Each is a right output, which the checker must accept.
    Outputs,
    /// They hold only what the checker needs to know.
    Hints,
}
