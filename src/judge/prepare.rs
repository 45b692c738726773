//! Gives a case its input and its answer.

use std::time::Duration;

use super::case::{AnswerSource, Case, Origin, PreparedCase, Purpose};
use super::error::Error;
use super::execute::{JudgedRun, RunOptions};
use super::input_program;
use super::pool::Worker;
use super::strategy::Pace;
use super::verdict::Judgement;
use crate::exec::Start;
use crate::model::{Content, Limits, Row, Score, Verdict};

/// A longer input takes about as long to read as an interpreter takes to start.
const SMALL_BYTES: u64 = 256 << 10;
/// A case of this size is small even if the problem allows no larger one.
const ALWAYS_WARM: usize = 64;

/// Whether a warm start is worth it on an input of this length.
pub fn is_short(length: u64) -> bool {
    length <= SMALL_BYTES
}

impl Worker<'_> {
    /// If the generator or the reference fails, the case is returned with `broken` set.
    pub(super) fn prepare(
        &mut self,
        case: &Case<'_>,
        purpose: Purpose,
    ) -> Result<PreparedCase, Error> {
        self.prepare_if(case, purpose, &|_| true)
    }

    /// The same, if the input's hash is `wanted`.
    pub(super) fn prepare_if(
        &mut self,
        case: &Case<'_>,
        purpose: Purpose,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Result<PreparedCase, Error> {
        let row = Row {
            case: case.name.clone(),
            ..Row::blank(&self.judge.setup.problem, Verdict::Fail)
        };
        let mut prepared = PreparedCase::new(row, purpose, Vec::new().into());
        let start = self.judge.start_if(self.may_be_small(&case.origin));
        let result =
            self.add_input(&mut prepared, &case.origin, start)
                .and_then(|()| match wanted(&prepared.row.input_hash) {
                    true => self.add_answer(&mut prepared),
                    false => Err(Error::Unwanted),
                });
        with_error(prepared, result)
    }

    /// Stored tests and cases of the full size are always run as on an online judge.
    fn may_be_small(&self, origin: &Origin<'_>) -> bool {
        let Origin::Generated { generator, n, .. } = *origin else {
            return matches!(origin, Origin::Derived { .. });
        };
        let is_full_size = self.judge.setup.largest.is_some_and(|largest| n >= largest);
        !(generator.takes_size() && is_full_size && n > ALWAYS_WARM)
    }

    pub(super) fn add_input(
        &mut self,
        case: &mut PreparedCase,
        origin: &Origin<'_>,
        start: Start,
    ) -> Result<(), Error> {
        case.was_warm = start == Start::Warm && self.judge.setup.input_programs > 0;
        let row = &mut case.row;
        match *origin {
            Origin::Generated { generator, n, seed } => {
                row.generator.clone_from(&generator.name);
                (row.n, row.seed) = (generator.takes_size().then_some(n), Some(seed));
            }
            Origin::Stored {
                source,
                ref answer,
                ref terms,
                ..
            } => {
                (row.generator, case.answer) = (source.to_owned(), answer.clone());
                case.terms.clone_from(terms);
            }
            Origin::Derived { source, .. } => row.generator = source.to_owned(),
        }
        let built;
        (case.input, built, row.input_hash) =
            self.judge.exclusive.shared(self.cancelled, |_| {
                let (input, built) = input_program::starting(start, || origin.build())?;
                let hash = input.hash()?;
                Ok((input, built, hash))
            })?;
        if let (Some(asked), Some(built)) = (row.n, built) {
            self.judge.record_size(&row.generator, asked, built);
            // The built size and this seed would give another input, so the seed is not stored.
            (row.n, row.seed) = (Some(built), row.seed.filter(|_| built == asked));
        }
        let length = case.input.length()?;
        row.input_bytes = Some(length);
        case.is_small = start == Start::Warm && is_short(length);
        Ok(())
    }

    /// Asks the reference if there is no answer file. A checker must accept the reference's output.
    pub(super) fn add_answer(&mut self, case: &mut PreparedCase) -> Result<(), Error> {
        self.ask_reference(case)?;
        if let (AnswerSource::Reference, Some(checker)) =
            (case.answer_source, &self.judge.setup.checker)
        {
            let start = self
                .judge
                .start_if(case.is_small && checker.program.warm.are_on());
            case.was_warm |= start == Start::Warm;
            if let Some(error) = self.checker_rejects_answer(case, start)? {
                case.broken = Some(error.into());
            }
        }
        case.row.expected = case
            .answer
            .as_ref()
            .map_or(Ok(String::new()), Content::excerpt)?;
        Ok(())
    }

    /// The checker's message, if it does not accept the case's own answer as an output.
    pub(super) fn checker_rejects_answer(
        &mut self,
        case: &PreparedCase,
        start: Start,
    ) -> Result<Option<String>, Error> {
        let setup = &self.judge.setup;
        let (Some(checker), Some(answer), None) = (&setup.checker, &case.answer, &setup.interactor)
        else {
            return Ok(None);
        };
        if case.answer_source == AnswerSource::Test && answer.length()? == 0 {
            return Ok(None);
        }
        let Judgement {
            verdict,
            detail,
            score,
        } = self.check(case, answer, start)?;
        Ok(match verdict {
            // Where outputs get a score, that of the answer need not be the full one.
            Verdict::Wa if score.is_some_and(|it| it != Score::Share(0.0)) => None,
            Verdict::Wa => Some(format!(
                "{} rejects the answer of {}: {detail}",
                checker.title,
                case.answer_source_name()
            )),
            _ => verdict.failed().then_some(detail),
        })
    }

    /// One quick run on an input, with no reruns and no row. Only with a `reference_time`, the
    /// reference runs too, so that the verdict can be WA.
    pub fn try_input(
        &mut self,
        solution: usize,
        input: Content,
        limits: Limits,
        reference_time: Option<Duration>,
    ) -> Result<JudgedRun, Error> {
        let mut case = PreparedCase::extra(input);
        case.is_small = is_short(case.input.length()?);
        if let Some(reference_time) = reference_time {
            self.pace = Pace::Slow { reference_time };
            self.ask_reference(&mut case)?;
        }
        let solution = &self.judge.solutions[solution];
        let options = RunOptions::new(limits, self.judge.start(solution, &case));
        self.run_once(solution, &case, options)
    }
}

/// Marks the case as broken after an error that concerns only this case.
pub(super) fn with_error(
    mut case: PreparedCase,
    result: Result<(), Error>,
) -> Result<PreparedCase, Error> {
    match result {
        Err(Error::Case(cause)) => case.broken = Some(cause.into()),
        result => result?,
    }
    Ok(case)
}
