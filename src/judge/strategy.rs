//! What a search or a hunt tells the judge, and what it learns in return.

use std::time::Duration;

use super::case::Origin;
use super::trace::Trace;
use crate::model::{Content, Outcome};

/// Chooses each case from the results of earlier ones. Its methods are called under a lock.
pub trait Strategy<'a>: Send {
    /// What it wants to remember about a trial until the result comes.
    type Note: Send;

    /// `None` ends the run, once the trials that have started are done.
    fn next(&mut self, standing: Standing) -> Option<(Trial<'a>, Self::Note)>;

    /// Whether the input with this hash is worth running.
    fn wants(&self, _note: &Self::Note, _hash: &str) -> bool {
        true
    }

    /// `time` is how long the trial kept a worker busy.
    fn observe(&mut self, note: Self::Note, time: Duration, result: TrialResult<'_>);
}

#[derive(Clone, Copy)]
pub struct Standing {
    /// Whether some solution is still running, and has not gone over a limit.
    pub is_any_within_limits: bool,
    pub can_trace: bool,
}

pub struct Trial<'a> {
    pub origin: Origin<'a>,
    pub pace: Pace,
    /// Whether the traced programs run on it too.
    pub is_traced: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// It is given up if a program takes `slack` more than twice its fastest run. Its rows follow
    /// those of earlier trials, so a search opens with the same rows for any number of jobs.
    Quick { slack: Duration },
    /// It may be slow, so no row waits for it, and any failure cancels it. The reference gets at most
    /// `reference_time`. Solutions that have gone over a limit are left out.
    Slow { reference_time: Duration },
    /// It gets the usual limits, and its rows follow those of earlier trials.
    Usual,
}

pub enum TrialResult<'r> {
    Judged {
        input: &'r Content,
        outcomes: &'r [Outcome],
        /// Whether every solution got AC, apart from those that a wrong answer has stopped.
        do_all_agree: bool,
        trace: Trace,
    },
    /// A quick trial was given up.
    TooSlow,
    Unwanted,
    /// No valid input could be derived.
    NoInput,
    Cancelled,
}
