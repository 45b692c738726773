//! Judges the inputs that come before a run's own cases, such as the samples of a statement.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::case::{Case, PreparedCase, Purpose};
use super::error::Error;
use super::execute::{JudgedRun, RunOptions};
use super::pool::{Judge, Worker};
use super::prepare::is_short;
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
        let mut case = self.prepare(sample, Purpose::Sample)?;
        if let Some(message) = self.checker_rejects_answer(&case, Start::Cold)? {
            return Ok(SampleCheck::CheckerFails(message));
        }
        let Some(reference) = &self.judge.setup.reference else {
            return Ok(SampleCheck::Passed);
        };
        // The reference starts as it will on other small cases, which then reuse its server.
        if is_short(case.input.length()?) {
            (case.input, case.is_small) = (case.input.bytes()?.into_owned().into(), true);
        }
        self.check_reference(reference, &case)
    }

    fn check_reference(
        &mut self,
        reference: &Solution,
        case: &PreparedCase,
    ) -> Result<SampleCheck, Error> {
        let start = self.judge.start(reference, case);
        let mut judged = self.judge_reference(reference, case, start)?;
        // A TLE gives only a note, which is not worth a second wait.
        let first = judged.judgement.verdict;
        if start == Start::Warm && first.failed() && first != Verdict::Tle {
            judged = self.judge_reference(reference, case, Start::Cold)?;
            if !judged.judgement.verdict.failed() {
                reference.stop_warm_starts();
            }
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
        let Judgement {
            verdict, detail, ..
        } = judged.judgement;
        Ok(match verdict {
            Verdict::Fail => SampleCheck::CheckerFails(detail),
            _ => SampleCheck::ReferenceFails(verdict, detail),
        })
    }

    fn judge_reference(
        &mut self,
        reference: &Solution,
        case: &PreparedCase,
        start: Start,
    ) -> Result<JudgedRun, Error> {
        let limits = Limits {
            time: reference.limits.time.min(REFERENCE_TIME),
            ..reference.limits
        };
        let mut judged = self.run_once(reference, case, RunOptions::new(limits, start))?;
        if !judged.judgement.verdict.failed() {
            judged.judgement = self.check(case, &judged.run.output, Start::Cold)?;
        }
        Ok(judged)
    }
}
