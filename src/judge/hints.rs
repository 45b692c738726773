//! The likely cause of a failure and its remedy, for common mistakes and missing flags.

use std::sync::atomic::Ordering::Relaxed;

use super::case::{AnswerSource, PreparedCase};
use super::error::Error;
use super::execute::JudgedRun;
use super::pool::Worker;
use super::run::Finish;
use super::solution::Solution;
use crate::exec::{End, Start};
use crate::model::{Verdict, text};

const ON_STDERR: &[(&[&str], &str)] = &[
    (
        &["name 'raw_input' is not", "name 'xrange' is not"],
        "this looks like Python 2; convert it to Python 3, or run it as -s 'python2 FILE'",
    ),
    (
        &["No module named 'pypyjit'", "No module named '__pypy__'"],
        "this is written for PyPy; run it as -s 'pypy3 FILE'",
    ),
    (
        &["No module named", "Cannot find module"],
        "the module is not installed for the interpreter on the PATH; install it, or put it beside the source",
    ),
    (
        &["RecursionError"],
        "unless the recursion never ends, raise its limit with sys.setrecursionlimit",
    ),
    (
        &["Main method not found", "Could not find or load main class"],
        "one class needs `public static void main(String[] args)`",
    ),
];

pub fn from_stderr(stderr: &[u8]) -> Option<&'static str> {
    let stderr = String::from_utf8_lossy(stderr);

    let (_, hint) = ON_STDERR
        .iter()
        .find(|(signs, _)| text::contains_any(&stderr, signs))?;
    Some(hint)
}

impl Worker<'_> {
    /// No other program may have run on this worker since the solution did.
    pub(super) fn hint(
        &mut self,
        solution: &Solution,
        case: &PreparedCase,
        judged: &JudgedRun,
    ) -> Result<Option<String>, Error> {
        let verdict = judged.judgement.verdict;
        let is_fine = verdict == Verdict::Ac && !judged.run.output.is_blank()?;
        if is_fine || verdict == Verdict::Fail {
            return Ok(None);
        }
        let files = self.named_files_hint(solution, case, judged)?;
        if files.is_some() || !verdict.failed() {
            return Ok(files);
        }
        if let Some(hint) = from_stderr(&judged.run.stderr) {
            return Ok(Some(hint.to_owned()));
        }
        match verdict {
            _ if self.judge.setup.interactor.is_some() => Ok(None),
            Verdict::Wa => self.wrong_answer_hint(solution, case, judged),
            Verdict::Re => self.exit_code_hint(case, judged),
            _ => Ok(None),
        }
    }

    fn wrong_answer_hint(
        &mut self,
        solution: &Solution,
        case: &PreparedCase,
        judged: &JudgedRun,
    ) -> Result<Option<String>, Error> {
        let (setup, output) = (&self.judge.setup, &judged.run.output);
        let (Some(answer), None) = (&case.answer, &setup.checker) else {
            return Ok(None);
        };
        let open = || Ok((answer.open()?, output.open()?));
        let comparison = case.given(&setup.terms).terms.comparison;
        let comparison = comparison.unwrap_or(setup.comparison);
        if let Some(flags) = comparison.flags_that_accept(open)? {
            let is_in_detail = judged.judgement.detail.contains(&flags);
            return Ok((!is_in_detail).then(|| format!("{flags} accepts this output")));
        }
        // For a built-in problem, the naive solver checks the answer file instead.
        let reference = (setup.reference.as_ref())
            .filter(|reference| reference.name != solution.name)
            .filter(|_| case.answer_source == AnswerSource::Test && setup.naive.is_none());
        // A reference that has failed once may take its whole time limit on every test.
        let Some(reference) =
            reference.filter(|reference| !reference.learned.has_failed_a_test.load(Relaxed))
        else {
            return Ok(None);
        };
        if case.reference_output.get().is_none() {
            let second = self.run_cold(reference, case)?;
            if second.judgement.verdict.failed() {
                reference.learned.has_failed_a_test.store(true, Relaxed);
                return Ok(None);
            }
            let _ = case.reference_output.set(second.run.output);
        }
        let theirs = case.reference_output.get().unwrap_or(answer).open()?;
        let ours = output.open()?;
        Ok(comparison.difference(theirs, ours)?.is_none().then(|| {
            format!(
                "the reference {} agrees with the solution, so the test's answer file may be out of date",
                reference.name
            )
        }))
    }

    fn exit_code_hint(
        &mut self,
        case: &PreparedCase,
        judged: &JudgedRun,
    ) -> Result<Option<String>, Error> {
        let is_quiet_exit = matches!(judged.run.finish, Finish::Process(End::Exited(_)))
            && judged.run.stderr.is_empty();
        let is_right = is_quiet_exit
            && self.check(case, &judged.run.output, Start::Cold)?.verdict == Verdict::Ac;
        let hint = "the output is right, but the exit code must be 0; \
                    in C, write `int main` and `return 0`, not `void main`";
        Ok(is_right.then(|| hint.to_owned()))
    }
}
