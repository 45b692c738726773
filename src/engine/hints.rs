//! The likely cause of a failure and its remedy, where a flag or a known habit explains it.

use std::sync::atomic::Ordering::Relaxed;

use super::contestant::{Contestant, Finish};
use super::judge::{Judge, Prepared};
use super::trial::{Terms, Trial};
use super::{Halt, content};
use crate::exec::{End, Start};
use crate::model::Verdict;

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

pub fn of_stderr(stderr: &[u8]) -> Option<&'static str> {
    let stderr = String::from_utf8_lossy(stderr);
    let is_said = |signs: &[&str]| signs.iter().any(|sign| stderr.contains(sign));
    let (_, hint) = ON_STDERR.iter().find(|(signs, _)| is_said(signs))?;
    Some(hint)
}

impl Judge<'_> {
    /// `trial` must be the last run on this worker.
    pub fn hint(
        &mut self,
        solution: &Contestant,
        case: &Prepared,
        trial: &Trial,
    ) -> Result<Option<String>, Halt> {
        let verdict = trial.ruling.verdict;
        let is_sound = verdict == Verdict::Ac && !content::is_blank(&trial.run.output)?;
        if is_sound || verdict == Verdict::Fail {
            return Ok(None);
        }
        let files = self.named_files_hint(solution, case, trial)?;
        if files.is_some() || !verdict.failed() {
            return Ok(files);
        }
        if let Some(hint) = of_stderr(&trial.run.stderr) {
            return Ok(Some(hint.to_owned()));
        }
        match verdict {
            _ if self.engine.jury.interactor.is_some() => Ok(None),
            Verdict::Wa => self.wrong_answer_hint(case, trial),
            Verdict::Re => self.exit_code_hint(case, trial),
            _ => Ok(None),
        }
    }

    fn wrong_answer_hint(
        &mut self,
        case: &Prepared,
        trial: &Trial,
    ) -> Result<Option<String>, Halt> {
        let (jury, output) = (&self.engine.jury, &trial.run.output);
        let (Some(answer), None) = (&case.answer, &jury.checker) else {
            return Ok(None);
        };
        let open = || Ok((content::open(answer)?, content::open(output)?));
        if let Some(flags) = jury.comparison.flags_that_accept(open)? {
            let is_said = trial.ruling.detail.contains(&flags);
            return Ok((!is_said).then(|| format!("{flags} accepts this output")));
        }
        // A built-in solver has confirmed the file already.
        let reference = (jury.reference.as_ref())
            .filter(|_| case.row.reference.is_empty() && jury.arbiter.is_none());
        // One that has failed may take its whole time limit on every test.
        let Some(reference) = reference.filter(|reference| !reference.is_slow.load(Relaxed)) else {
            return Ok(None);
        };
        if case.second_answer.get().is_none() {
            let second = self.trial(reference, case, Terms::new(reference.limits, Start::Cold))?;
            if second.ruling.verdict.failed() {
                reference.is_slow.store(true, Relaxed);
                return Ok(None);
            }
            let _ = case.second_answer.set(second.run.output);
        }
        let theirs = content::open(case.second_answer.get().unwrap_or(answer))?;
        let ours = content::open(output)?;
        Ok(jury.comparison.difference(theirs, ours)?.is_none().then(|| {
            format!(
                "the reference {} agrees with the solution, so the test's answer file may be out of date",
                reference.name
            )
        }))
    }

    fn exit_code_hint(&mut self, case: &Prepared, trial: &Trial) -> Result<Option<String>, Halt> {
        let is_quiet_exit = matches!(trial.run.finish, Finish::Process(End::Exited(_)))
            && trial.run.stderr.is_empty();
        let is_right = is_quiet_exit && self.check(case, &trial.run.output)?.verdict == Verdict::Ac;
        let hint = "the output is right, but the exit code must be 0; \
                    in C, write `int main` and `return 0`, not `void main`";
        Ok(is_right.then(|| hint.to_owned()))
    }
}
