//! Judges one solution on one prepared case, and fills in its row.

use super::case::{AnswerSource, Case, PreparedCase, Purpose};
use super::error::Error;
use super::exclusive::Cancelled;
use super::execute::JudgedRun;
use super::pool::{Judge, Worker};
use super::setup::AnswerFiles;
use super::solution::{Code, Solution};
use super::verdict::{self, Judgement};
use crate::exec::Start;
use crate::model::{CaseFiles, Content, Outcome, Row, Verdict, text};

impl Judge<'_> {
    /// A row for each solution that could not be built.
    pub fn build_failures(&self) -> impl Iterator<Item = Outcome> {
        let solutions = self.solutions.iter().enumerate();
        solutions.filter_map(|(number, solution)| {
            let mut files = CaseFiles::default();
            let judgement = match &solution.code {
                Code::CompileError(output) => {
                    files.stderr.clone_from(output);
                    verdict::compile_error(output)
                }
                Code::Unavailable(cause) => {
                    Judgement::new(Verdict::Fail, text::lines(cause.as_bytes(), 400).join(" "))
                }
                Code::Function(_) | Code::Program(_) => return None,
            };
            let row = Row {
                solution: solution.name.clone(),
                detail: judgement.detail,
                ..Row::blank(&self.setup.problem, judgement.verdict)
            };
            Some(Outcome::new(number, row, files))
        })
    }

    /// Judges one solution on one input, with the same care as on a planned case.
    pub fn judge_input(
        &self,
        name: &str,
        input: Content,
        solution: usize,
    ) -> Result<Outcome, Error> {
        let case = Case::of_input(name, input);
        self.with_worker(|worker| {
            let prepared = worker.prepare(&case, Purpose::Extra)?;
            worker.outcome(&prepared, solution)
        })
    }
}

impl Worker<'_> {
    pub(super) fn outcome(&mut self, case: &PreparedCase, number: usize) -> Result<Outcome, Error> {
        let solution = &self.judge.solutions[number];
        // The verdict is FAIL until a run replaces it.
        let mut row = Row {
            solution: solution.name.clone(),
            ..case.row.clone()
        };
        let mut files = CaseFiles {
            input: row.input_bytes.map(|_| case.input.clone()),
            answer: case.answer.clone(),
            ..CaseFiles::default()
        };
        if let Some(broken) = case.broken.clone() {
            (row.detail, files.stderr) = (broken.cause, broken.stderr);
            return Ok(Outcome::new(number, row, files));
        }
        match self.final_run(solution, case) {
            Ok(JudgedRun { run, judgement, .. }) => {
                (row.verdict, row.score) = (judgement.verdict, judgement.score);
                if row.verdict != Verdict::Ran {
                    row.detail = judgement.detail;
                }
                (row.time, row.wall, row.memory) = (Some(run.cpu), Some(run.wall), run.memory);
                row.got = run.output.excerpt().unwrap_or_default();
                (files.output, files.stderr) = (Some(run.output), run.stderr);
                files.transcript = run.transcript;
            }
            Err(Error::Case(cause)) => row.detail = cause,
            Err(error) => return Err(error),
        }
        if !row.verdict.failed() {
            files = CaseFiles::default();
        }
        Ok(Outcome::new(number, row, files))
    }

    /// The run that counts, with a hint. A WA becomes FAIL if the answer itself is wrong.
    fn final_run(&mut self, solution: &Solution, case: &PreparedCase) -> Result<JudgedRun, Error> {
        let mut judged = self.run_until_sure(solution, case)?;
        let verdict = judged.judgement.verdict;
        if verdict == Verdict::Ac {
            self.test_the_checker(case, &judged)?;
        }
        if solution.is_meant_to_fail {
            return Ok(judged);
        }
        let hint = self.hint(solution, case, &judged)?;
        if verdict == Verdict::Wa
            && let Some(error) = self.answer_error(case)?
        {
            judged.judgement = Judgement::new(Verdict::Fail, error);
        } else if verdict.failed() {
            judged.judgement.add_hint(hint);
        } else if let Some(hint) = hint {
            let name = &solution.name;
            let warning = format!("{name} does not answer from stdin to stdout: {hint}");
            self.judge.warn(warning);
        }
        Ok(judged)
    }

    /// After an AC, warns if the checker or the interactor also accepts nonsense.
    fn test_the_checker(&mut self, case: &PreparedCase, judged: &JudgedRun) -> Result<(), Error> {
        let setup = &self.judge.setup;
        let (checker, is_interactor) = match (&setup.checker, &setup.interactor) {
            // A checker may rely on the interactor that ran before it.
            (Some(_), Some(_)) | (None, None) => return Ok(()),
            // On this case an empty output is right.
            (Some(_), None) if case.row.expected.is_empty() && judged.run.output.is_blank()? => {
                return Ok(());
            }
            (Some(checker), None) => (checker, false),
            (None, Some(interactor)) => (interactor, true),
        };
        let files = case.given(&setup.terms);
        let test = |_: Cancelled<'_>| {
            checker.test_on_nonsense(&mut self.dirs.checker, files, is_interactor)
        };
        if let Some(warning) = self.judge.exclusive.shared(self.cancelled, test)? {
            self.judge.warn(warning);
        }
        Ok(())
    }

    /// Why the case's answer is wrong, if the checker or the naive solver says that it is.
    fn answer_error(&mut self, case: &PreparedCase) -> Result<Option<String>, Error> {
        if let Some(known) = case.answer_error.get() {
            return Ok(known.clone());
        }
        let is_output_file = case.answer_source == AnswerSource::Test
            && self.judge.setup.answer_files == AnswerFiles::Outputs;
        let error = if is_output_file
            && let Some(error) = self.checker_rejects_answer(case, Start::Cold)?
        {
            Some(error + "; if answer files are not whole outputs, add --hint-answers")
        } else {
            self.naive_solver_disagrees(case)?
        };
        Ok(case.answer_error.get_or_init(|| error).clone())
    }

    fn naive_solver_disagrees(&mut self, case: &PreparedCase) -> Result<Option<String>, Error> {
        let Some(naive) = &self.judge.setup.naive else {
            return Ok(None);
        };
        let JudgedRun { run, judgement, .. } = self.run_cold(naive, case)?;
        let (source, name) = (case.answer_source_name(), &naive.name);
        Ok(match judgement.verdict {
            Verdict::Ac => None,
            Verdict::Wa => {
                let (expected, got) = (&case.row.expected, run.output.excerpt()?);
                Some(format!(
                    "{source} says `{expected}`, but the {name} solver says `{got}`"
                ))
            }
            _ => Some(format!(
                "the {name} solver could not confirm {source}: {}",
                judgement.detail
            )),
        })
    }
}
