//! Which runs start warm, and how a failure is kept from resting on one.
//!
//! `rerun` repeats the runs that judge a solution. This file repeats those that prepare a case: the
//! generator, the validator, the reference, and the checker on the reference's answer.

use std::sync::atomic::Ordering::Relaxed;

use super::case::{AnswerSource, Origin, PreparedCase, Purpose};
use super::error::Error;
use super::input_program;
use super::pool::{Judge, Worker};
use super::prepare::with_error;
use super::solution::Solution;
use crate::exec::Start;
use crate::model::{Outcome, Row};

impl Judge<'_> {
    /// Whether small cases may start warm.
    pub fn is_warm(&self) -> bool {
        self.is_warm.load(Relaxed)
    }

    /// Makes all later runs cold. Returns whether they could be warm before.
    pub fn stop_warm_starts(&self) -> bool {
        self.is_warm.swap(false, Relaxed)
    }

    /// Does `work`, in which generators and validators may start warm.
    pub fn with_warm_inputs<T>(&self, work: impl FnOnce() -> T) -> T {
        input_program::starting(self.start_if(true), work)
    }

    pub(super) fn start_if(&self, is_wanted: bool) -> Start {
        match is_wanted && self.is_warm() {
            true => Start::Warm,
            false => Start::Cold,
        }
    }

    /// How the first run on a case starts. It is warm if any program in it is.
    pub(super) fn start(&self, solution: &Solution, case: &PreparedCase) -> Start {
        let has_warm_checker = || self.setup.checkers().any(|it| it.program.warm.are_on());
        let is_any_warm = solution.starts_warm() || (!solution.is_reference && has_warm_checker());
        self.start_if(case.is_small && is_any_warm)
    }
}

impl Worker<'_> {
    /// A solution's outcome on a case that warm runs may have prepared.
    pub(super) fn sure_outcome(
        &mut self,
        case: &PreparedCase,
        origin: &Origin<'_>,
        solution: usize,
    ) -> Result<Outcome, Error> {
        let outcome = self.outcome(case, solution)?;
        if outcome.row.verdict.failed()
            && let Some(corrected) = self.corrected(case, origin)?
        {
            return self.outcome(corrected, solution);
        }
        Ok(outcome)
    }

    /// If warm runs have prepared the case, and cold runs prepare it differently, that other case.
    fn corrected<'c>(
        &mut self,
        case: &'c PreparedCase,
        origin: &Origin<'_>,
    ) -> Result<Option<&'c PreparedCase>, Error> {
        if !case.was_warm {
            return Ok(None);
        }
        if case.corrected.get().is_none() {
            let corrected = self.correct(case, origin)?;
            case.corrected.get_or_init(|| corrected.map(Box::new));
        }
        Ok(case.corrected.get().and_then(Option::as_deref))
    }

    /// Also stops the warm starts that have made the difference.
    fn correct(
        &mut self,
        warm: &PreparedCase,
        origin: &Origin<'_>,
    ) -> Result<Option<PreparedCase>, Error> {
        let row = Row {
            case: warm.row.case.clone(),
            ..Row::blank(&warm.row.problem, warm.row.verdict)
        };
        // With this purpose the reference gets its full time, which a cold start may need.
        let mut cold = PreparedCase::new(row, Purpose::Extra, warm.input.clone());
        let result = self.prepare_cold(&mut cold, warm, origin);
        let cold = with_error(cold, result)?;
        let has_same_answer = match (&warm.answer, &cold.answer) {
            (Some(warm), Some(cold)) => warm.equals(cold)?,
            (warm, cold) => warm.is_none() && cold.is_none(),
        };
        if warm.row.input_hash != cold.row.input_hash {
            self.judge.stop_warm_starts();
        } else if !has_same_answer {
            (self.judge.setup.reference.iter()).for_each(Solution::stop_warm_starts);
        } else if warm.broken.is_some() != cold.broken.is_some() {
            self.judge.stop_warm_starts();
        } else if cold.broken.is_none() {
            return Ok(None);
        }
        Ok(Some(cold))
    }

    fn prepare_cold(
        &mut self,
        cold: &mut PreparedCase,
        warm: &PreparedCase,
        origin: &Origin<'_>,
    ) -> Result<(), Error> {
        match origin {
            // It would make another input, and the failure would be lost.
            Origin::Generated { generator, .. } if !generator.is_repeatable() => {
                self.keep_input(cold, warm)?;
            }
            // One of our own families differs only if a validator does.
            Origin::Generated { generator, .. }
                if !generator.is_program() && self.keep_input(cold, warm).is_ok() => {}
            _ => self.add_input(cold, origin, Start::Cold)?,
        }
        let was_skipped = warm.answer_source == AnswerSource::Test && warm.broken.is_none();
        match was_skipped && cold.row.input_hash == warm.row.input_hash {
            true => Ok(()),
            false => self.add_answer(cold),
        }
    }

    /// Gives `cold` the input of `warm`, if a cold validator accepts it too.
    fn keep_input(&mut self, cold: &mut PreparedCase, warm: &PreparedCase) -> Result<(), Error> {
        cold.row = Row {
            reference: String::new(),
            reference_time: None,
            ..warm.row.clone()
        };
        if let (Some(broken), None) = (&warm.broken, warm.row.input_bytes) {
            return Err(Error::Case(broken.cause.clone()));
        }
        let Some(rules) = &self.judge.setup.validator else {
            return Ok(());
        };
        let input = warm.input.bytes()?;
        let checked =
            (self.judge.exclusive).shared(self.cancelled, |_| Ok(rules.normalize(&input)));
        checked?.map(drop).map_err(|error| {
            let name = &warm.row.generator;
            Error::Case(format!(
                "the generator {name} printed an invalid input: {error}"
            ))
        })
    }
}
