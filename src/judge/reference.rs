//! Gets a case's answer from the reference, and checks that the answer can be trusted.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::case::{AnswerSource, Broken, PreparedCase, Purpose};
use super::error::Error;
use super::execute::{JudgedRun, RunOptions};
use super::pool::{Judge, Worker};
use super::setup::SlowReference;
use super::solution::Solution;
use super::strategy::Pace;
use super::verdict::Judgement;
use super::{crash, hints};
use crate::exec::Start;
use crate::model::{Limits, Verdict, text};
use crate::mutex::lock;

/// How long to look for an input on which the reference prints something.
const PROBING_TIME: Duration = Duration::from_secs(3);

impl Judge<'_> {
    /// From which size on the reference went over its limits, if it did.
    pub fn reference_note(&self) -> Option<String> {
        let (name, budget) = (&self.setup.reference.as_ref()?.name, &self.reference_budget);
        let miss = budget.smallest_miss()?.size;
        Some(
            match budget
                .largest_finished()
                .filter(|size| size.is_at_least(miss))
            {
                Some(size) => format!(
                    "{name} finished a case with {size}, but is too slow or too large for some from {miss} on"
                ),
                None => format!("{name} is too slow or too large from {miss} on"),
            },
        )
    }

    /// Why the reference finished no case, if it was given some and finished none.
    pub fn reference_failure(&self) -> Option<String> {
        let name = &self.setup.reference.as_ref()?.name;
        let budget = &self.reference_budget;
        let miss = budget
            .smallest_miss()
            .filter(|_| budget.has_only_missed())?;
        let remedy = match (miss.size.is_tiny(), miss.verdict) {
            (false, _) => "choose smaller cases with --n",
            (true, Verdict::Mle) => "look for a recursion that never ends, or raise --memory-limit",
            (true, _) => "look for a loop that never ends, or make the input's values smaller",
        };
        Some(format!(
            "the reference {name} finished no case, and got {} on {}; {remedy}",
            miss.verdict, miss.size
        ))
    }
}

impl Worker<'_> {
    /// Gives the case an answer, if it has none and there is a reference.
    pub(super) fn ask_reference(&mut self, case: &mut PreparedCase) -> Result<(), Error> {
        let (judge, setup) = (self.judge, &self.judge.setup);
        let (None, Some(mut reference)) = (&case.answer, setup.reference.as_ref()) else {
            return Ok(());
        };
        let has_only_missed = || judge.reference_budget.has_only_missed();
        let fallback = || setup.fallback.as_ref().filter(|_| has_only_missed());
        let may_skip =
            setup.slow_reference != SlowReference::Fails && reference.program().is_some();
        let mut judged = match may_skip {
            // Shrinking would otherwise wait for the reference on every candidate.
            true if case.purpose == Purpose::Extra && fallback().is_some() => None,
            true => self.run_within_budget(reference, case)?,
            false => Some(self.run_until_sure(reference, case)?),
        };
        if let (None, Some(fallback)) = (&judged, fallback()) {
            (reference, judged) = (fallback, Some(self.run_until_sure(fallback, case)?));
        }
        let Some(mut judged) = judged else {
            case.row.detail = format!("not compared: too much for {}", reference.name);
            return Ok(());
        };
        // A warm start may lose output that a program writes while it exits.
        if judged.start == Start::Warm
            && judged.run.output.is_blank()?
            && !judge.empty_answers.was_checked_cold.swap(true, Relaxed)
        {
            let warm = std::mem::replace(&mut judged, self.run_cold(reference, case)?);
            if !warm.run.output.equals(&judged.run.output)? {
                reference.stop_warm_starts();
            }
        }
        case.row.reference.clone_from(&reference.name);
        case.row.reference_time = Some(judged.run.cpu);
        case.answer_source = AnswerSource::Reference;
        case.was_warm |= judged.start == Start::Warm;
        match self.reference_error(reference, case, &judged)? {
            Some(cause) => {
                let stderr = judged.run.stderr;
                case.broken = Some(Broken { cause, stderr });
            }
            None => case.answer = Some(judged.run.output),
        }
        Ok(())
    }

    /// A run of the reference, unless it goes over its limits on this case, or is likely to.
    fn run_within_budget(
        &mut self,
        reference: &Solution,
        case: &PreparedCase,
    ) -> Result<Option<JudgedRun>, Error> {
        let budget = &self.judge.reference_budget;
        let (is_planned, mut limits) = (case.purpose == Purpose::Planned, reference.limits);
        // A quick trial has a short limit of its own, and a miss only postpones it.
        let is_quick = matches!(self.pace, Pace::Quick { slack }
            if reference.usual_time(slack).is_some_and(|time| time < limits.time));
        if is_planned && !is_quick {
            if !budget.covers(&case.row) {
                return Ok(None);
            }
            let largest = match self.judge.setup.slow_reference {
                SlowReference::IsSkippedEarly { largest } => Some(largest),
                SlowReference::IsSkipped | SlowReference::Fails => None,
            };
            limits.time = budget.time_allowed(&case.row, limits.time, largest);
        }
        if let Pace::Slow { reference_time } = self.pace {
            let time = reference.usual_time(reference_time);
            limits.time = limits.time.min(time.unwrap_or(limits.time));
        }
        let options = RunOptions::new(limits, self.judge.start(reference, case));
        let judged = self.run_once(reference, case, options)?;
        let verdict = judged.judgement.verdict;
        let has_finished = !verdict.is_over_limit();
        if is_planned {
            // Larger cases start cold, and must get the time for that.
            let cold_time = judged.run.cpu + judged.run.saved_time;
            let result = has_finished.then_some(cold_time).ok_or(verdict);
            budget.record(&case.row, result);
        }
        match has_finished {
            true if verdict.failed() => self.run_until_sure(reference, case).map(Some),
            true => Ok(Some(judged)),
            false => Ok(None),
        }
    }

    /// Why the output of this run cannot be used as an answer.
    fn reference_error(
        &mut self,
        reference: &Solution,
        case: &PreparedCase,
        judged: &JudgedRun,
    ) -> Result<Option<String>, Error> {
        let Judgement {
            verdict, detail, ..
        } = &judged.judgement;
        let is_blank = judged.run.output.is_blank()?;
        let has_printed = &self.judge.empty_answers.has_printed;
        has_printed.fetch_or(!is_blank, Relaxed);
        let files = self.named_files_hint(reference, case, judged)?;
        let what_happened = match crash::in_thread(&judged.run.stderr) {
            _ if verdict.failed() => format!("got {verdict}: {detail}"),
            Some(cause) => format!("crashed in a thread: {cause}"),
            None if files.is_some() => "does not answer from stdin to stdout".to_owned(),
            None if !is_blank => return Ok(None),
            None => match self.silent_probes(reference)? {
                Some(count) => format!(
                    "printed nothing, on the {} that it was given; it must print the answer on stdout",
                    text::count(count.max(1), "input")
                ),
                None => return Ok(None),
            },
        };
        let cause = format!("the reference {} {what_happened}", reference.name);
        let mut error = Judgement::new(Verdict::Fail, cause);
        error.add_hint(files.as_deref().or(hints::from_stderr(&judged.run.stderr)));
        Ok(Some(error.detail))
    }

    /// On how many probes the reference printed nothing. `None` if it has printed something on any
    /// input, or if it does not have to.
    fn silent_probes(&mut self, reference: &Solution) -> Result<Option<u64>, Error> {
        let (judge, empty) = (self.judge, &self.judge.empty_answers);
        if judge.setup.probes.is_empty() || judge.setup.interactor.is_some() {
            return Ok(None);
        }
        let mut known = lock(&empty.silent_probes);
        if known.is_none() {
            let (started, mut count) = (Instant::now(), 0);
            let limits = Limits {
                time: reference.limits.time.min(PROBING_TIME / 3),
                ..reference.limits
            };
            for origin in &judge.setup.probes {
                if empty.has_printed.load(Relaxed) || started.elapsed() > PROBING_TIME {
                    break;
                }
                let Ok((input, _)) = judge.exclusive.shared(self.cancelled, |_| origin.build())
                else {
                    continue;
                };
                let options = RunOptions::new(limits, Start::Cold);
                let judged = self.run_once(reference, &PreparedCase::extra(input), options)?;
                count += u64::from(!judged.judgement.verdict.failed());
                let is_blank = judged.run.output.is_blank()?;
                empty.has_printed.fetch_or(!is_blank, Relaxed);
            }
            *known = Some(count);
        }
        Ok(known.filter(|_| !empty.has_printed.load(Relaxed)))
    }
}
