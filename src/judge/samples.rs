//! Judges the inputs that come before a run's own cases, such as the samples of a statement.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::case::{Case, PreparedCase, Purpose};
use super::error::Error;
use super::execute::RunOptions;
use super::pool::{Judge, Worker};
use super::solution::Solution;
use super::verdict::Judgement;
use crate::exec::Start;
use crate::model::{Limits, Outcome, Verdict};
use crate::mutex::lock;

/// Every search waits this long for a sample that is too large for the brute force.
const REFERENCE_TIME: Duration = Duration::from_secs(1);

/// What a sample shows about the programs that judge. Each variant but the first has a message.
pub enum SampleCheck {
    Passed,
    CheckerFails(String),
    /// It went over its limits, which a brute force may do.
    ReferenceIsSlow(String),
    ReferenceFails(Verdict, String),
}

impl Judge<'_> {
    /// Tries the checker and the reference on samples that have an answer. Gives a result for each.
    pub fn check_samples(&self, samples: &[Case<'_>]) -> Result<Vec<SampleCheck>, Error> {
        let checks = Mutex::new(Vec::from_iter(samples.iter().map(|_| SampleCheck::Passed)));
        let error = self.find_first(
            &mut samples.iter().enumerate(),
            &|worker, (index, sample)| {
                let check = worker.check_sample(sample);
                check.map(|check| lock(&checks)[index] = check).err()
            },
        );
        error.map_or_else(|| Ok(std::mem::take(&mut *lock(&checks))), Err)
    }

    /// The solution's first failure on these samples, if it has one.
    pub fn first_failure(
        &self,
        samples: &[Case<'_>],
        solution: usize,
    ) -> Result<Option<Outcome>, Error> {
        let found = self.find_first(&mut samples.iter(), &|worker, sample| {
            Some(worker.judge_sample(sample, solution))
                .filter(|result| !result.as_ref().is_ok_and(|it| !it.row.verdict.failed()))
        });
        found.transpose()
    }

    pub fn judge_sample(&self, sample: &Case<'_>, solution: usize) -> Result<Outcome, Error> {
        self.with_worker(|worker| worker.judge_sample(sample, solution))
    }
}

impl Worker<'_> {
    fn judge_sample(&mut self, sample: &Case<'_>, solution: usize) -> Result<Outcome, Error> {
        let case = self.prepare(sample, Purpose::Sample)?;
        self.outcome(&case, solution)
    }

    fn check_sample(&mut self, sample: &Case<'_>) -> Result<SampleCheck, Error> {
        let case = self.prepare(sample, Purpose::Sample)?;
        if let Some(message) = self.checker_rejects_answer(&case, Start::Cold)? {
            return Ok(SampleCheck::CheckerFails(message));
        }
        match &self.judge.setup.reference {
            Some(reference) => self.check_reference(reference, &case),
            None => Ok(SampleCheck::Passed),
        }
    }

    fn check_reference(
        &mut self,
        reference: &Solution,
        case: &PreparedCase,
    ) -> Result<SampleCheck, Error> {
        let limits = Limits {
            time: reference.limits.time.min(REFERENCE_TIME),
            ..reference.limits
        };
        let mut judged = self.run_once(reference, case, RunOptions::new(limits, Start::Cold))?;
        if !judged.judgement.verdict.failed() {
            judged.judgement = self.check(case, &judged.run.output, Start::Cold)?;
        }
        let verdict = judged.judgement.verdict;
        if !verdict.failed() {
            return Ok(SampleCheck::Passed);
        }
        // No hint will now ask the reference for a second opinion on a sample.
        reference.learned.has_failed_a_test.store(true, Relaxed);
        if verdict.is_over_limit() {
            let message = format!("{} is too slow or too large", reference.name);
            return Ok(SampleCheck::ReferenceIsSlow(message));
        }
        let hint = self.hint(reference, case, &judged)?;
        judged.judgement.add_hint(hint);
        let Judgement { verdict, detail } = judged.judgement;
        Ok(match verdict {
            Verdict::Fail => SampleCheck::CheckerFails(detail),
            _ => SampleCheck::ReferenceFails(verdict, detail),
        })
    }
}
