//! Gives a case its input and its answer.

use super::case::{AnswerSource, Case, Origin, PreparedCase, Purpose};
use super::error::Error;
use super::execute::{JudgedRun, RunOptions};
use super::pool::Worker;
use super::verdict::Judgement;
use crate::exec::Start;
use crate::model::{Content, Limits, Row, Verdict};

/// Up to this size and length, a generated case takes less time than starting an interpreter.
const SMALL_SIZE: usize = 64;
const SMALL_BYTES: u64 = 64 << 10;

impl Worker<'_> {
    /// If the generator or the reference fails, the case is returned with `broken` set.
    pub(super) fn prepare(
        &mut self,
        case: &Case<'_>,
        purpose: Purpose,
    ) -> Result<PreparedCase, Error> {
        let row = Row {
            case: case.name.clone(),
            ..Row::blank(&self.judge.setup.problem, Verdict::Fail)
        };
        let mut prepared = PreparedCase::new(row, purpose, Vec::new().into());
        let result = self
            .add_input(&mut prepared, &case.origin)
            .and_then(|()| self.add_answer(&mut prepared));
        with_error(prepared, result)
    }

    fn add_input(&mut self, case: &mut PreparedCase, origin: &Origin<'_>) -> Result<(), Error> {
        let row = &mut case.row;
        match *origin {
            Origin::Generated { generator, n, seed } => {
                row.generator.clone_from(&generator.name);
                (row.n, row.seed) = (generator.takes_size().then_some(n), Some(seed));
            }
            Origin::Stored {
                source, ref answer, ..
            } => {
                (row.generator, case.answer) = (source.to_owned(), answer.clone());
            }
            Origin::Derived { source, .. } => row.generator = source.to_owned(),
        }
        let built;
        (case.input, built, row.input_hash) =
            self.judge.exclusive.shared(self.cancelled, |_| {
                let (input, built) = origin.build()?;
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
        case.is_small = matches!(origin, Origin::Generated { .. })
            && row.n.is_none_or(|n| n <= SMALL_SIZE)
            && length <= SMALL_BYTES;
        Ok(())
    }

    /// Asks the reference if there is no answer file. A checker must accept the reference's output.
    fn add_answer(&mut self, case: &mut PreparedCase) -> Result<(), Error> {
        self.ask_reference(case)?;
        if case.answer_source != AnswerSource::Test
            && let Some(error) = self.checker_rejects_answer(case)?
        {
            case.broken = Some(error.into());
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
    ) -> Result<Option<String>, Error> {
        let setup = &self.judge.setup;
        let (Some(checker), Some(answer), None) = (&setup.checker, &case.answer, &setup.interactor)
        else {
            return Ok(None);
        };
        if case.answer_source == AnswerSource::Test && answer.length()? == 0 {
            return Ok(None);
        }
        let Judgement { verdict, detail } = self.check(case, answer)?;
        Ok(match verdict {
            Verdict::Wa => Some(format!(
                "{} rejects the answer of {}: {detail}",
                checker.title,
                case.answer_source_name()
            )),
            _ => verdict.failed().then_some(detail),
        })
    }

    /// If the answer came from a warm run and a cold run gives another one, the case with that one.
    pub(super) fn with_corrected_answer<'c>(
        &mut self,
        case: &'c PreparedCase,
    ) -> Result<Option<&'c PreparedCase>, Error> {
        if case.answer_source != AnswerSource::Reference(Start::Warm) {
            return Ok(None);
        }
        let cold = match case.with_cold_answer.get() {
            Some(cold) => cold,
            None => {
                let row = Row {
                    reference: String::new(),
                    reference_time: None,
                    ..case.row.clone()
                };
                let mut cold = PreparedCase::new(row, case.purpose, case.input.clone());
                let result = self.add_answer(&mut cold);
                let cold = with_error(cold, result)?;
                case.with_cold_answer.get_or_init(|| cold.into())
            }
        };
        if let (Some(warm), Some(answer)) = (&case.answer, &cold.answer)
            && warm.equals(answer)?
        {
            return Ok(None);
        }
        if let Some(reference) = &self.judge.setup.reference {
            reference.stop_warm_starts();
        }
        Ok(Some(cold))
    }

    /// One quick run on an input, with no reruns and no row. Only if `compares` is set, the reference
    /// runs too, so that the verdict can be WA.
    pub fn try_input(
        &mut self,
        solution: usize,
        input: Content,
        limits: Limits,
        compares: bool,
    ) -> Result<JudgedRun, Error> {
        let mut case = PreparedCase::extra(input);
        case.is_small = case.input.length()? <= SMALL_BYTES;
        if compares {
            self.ask_reference(&mut case)?;
        }
        let solution = &self.judge.solutions[solution];
        let options = RunOptions::new(limits, self.start(solution, &case));
        self.run_once(solution, &case, options)
    }
}

/// Marks the case as broken after an error that concerns only this case.
fn with_error(mut case: PreparedCase, result: Result<(), Error>) -> Result<PreparedCase, Error> {
    match result {
        Err(Error::Case(cause)) => case.broken = Some(cause.into()),
        result => result?,
    }
    Ok(case)
}
