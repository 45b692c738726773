//! Keeps the traced variants of programs, and runs them.

use std::sync::Arc;
use std::time::Duration;

use super::case::PreparedCase;
use super::error::Error;
use super::exclusive::Cancelled;
use super::execute::RunOptions;
use super::pool::{Judge, Worker};
use super::solution::Solution;
use super::trace::{FILE, Trace};
use crate::model::Limits;
use crate::mutex::lock;

const MAX_FILE_BYTES: usize = 1 << 20;

impl Judge<'_> {
    /// Calls `build`, which must end when it is told to, and uses its program for tracing. Like any
    /// other work, it makes way for a run that must be alone.
    pub fn add_traced(
        &self,
        cancelled: Cancelled<'_>,
        build: impl Fn(Cancelled<'_>) -> Option<Solution>,
    ) {
        let built = self
            .exclusive
            .shared(cancelled, |cancelled| match build(cancelled) {
                None if cancelled() => Err(Error::Cancelled),
                built => Ok(built),
            });
        if let Ok(Some(mut traced)) = built {
            // Its output is not judged.
            traced.is_reference = true;
            lock(&self.traced).push(Arc::new(traced));
        }
    }

    pub(super) fn can_trace(&self) -> bool {
        !lock(&self.traced).is_empty()
    }
}

impl Worker<'_> {
    /// A program that fails, or takes more than `time`, adds nothing.
    pub(super) fn trace(&mut self, case: &PreparedCase, time: Duration) -> Trace {
        let (programs, mut trace) = (lock(&self.judge.traced).clone(), Trace::default());
        for (number, program) in programs.iter().enumerate() {
            let limits = Limits {
                time: program.limits.time.min(time),
                ..program.limits
            };
            let options = RunOptions::new(limits, self.judge.start(program, case));
            let ran = self.run_once(program, case, options);
            let files = ran.and_then(|_| self.dirs.solution.files());
            for (_, file) in files.iter().flatten().filter(|(name, _)| name == FILE) {
                trace.add(number, &file.head(MAX_FILE_BYTES).unwrap_or_default());
            }
        }
        trace
    }
}
