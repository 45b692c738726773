//! Turns a failed case into a counterexample: the smallest failing input, with its picture.

use std::path::Path;
use std::time::Duration;

use super::console;
use crate::exec;
use crate::judge::Judge;
use crate::model::{Finding, Outcome, Shrinking, TriedFirst, Verdict};
use crate::problem::Problem;
use crate::report::{Counterexample, as_found};
use crate::search::{Shrinker, Shrunk};

/// What the user is told before shrinking begins.
#[derive(Clone, Copy)]
pub enum Announce<'a> {
    Nothing,
    Verdict,
    /// Also the failure as it was found, which is saved at this path.
    Failure(&'a Path),
}

/// Shrinks for at most `time`. Also gives a warning if shrinking itself went wrong.
pub fn counterexample(
    judge: &Judge<'_>,
    problem: &Problem,
    failure: Outcome,
    time: Duration,
    announce: Announce<'_>,
) -> (Counterexample, Option<String>) {
    let row = failure.row.clone();
    let shrinker = Shrinker {
        judge,
        rules: problem.rules.as_deref(),
        generators: &problem.generators,
        largest: problem.sizes.as_ref().map(|sizes| *sizes.end()),
    };
    let shrunk = if shrinker.can_shrink(&row) && !time.is_zero() && !exec::interrupted() {
        // A smaller input is often not too slow, so "shrinking" would promise too much.
        let doing = match row.verdict {
            Verdict::Tle => "trying smaller inputs",
            _ => "shrinking",
        };
        let case = match row.tried_first() {
            Some(kind) => kind.title(&row.generator),
            None => format!("case {}", row.case),
        };
        if !matches!(announce, Announce::Nothing) {
            console::note(format!(
                "{}: {} on {case}; {doing}",
                row.solution, row.verdict
            ));
        }
        if let Announce::Failure(saved) = announce {
            console::note(as_found(&failure, saved).join("\n"));
        }
        shrinker.shrink(failure, time)
    } else {
        Shrunk {
            outcome: failure,
            shrinking: Shrinking::NotTried,
            error: None,
        }
    };
    // A sample is surely valid, and its answer must not be saved as one from the reference.
    let is_sample = row.tried_first().is_some_and(TriedFirst::is_given)
        && shrunk.outcome.row.input_hash == row.input_hash;
    let case_files = shrunk.outcome.case_files;
    let drawable = problem.solvers.as_ref().zip(case_files.input.as_ref());
    let picture = drawable.and_then(|(solvers, input)| solvers.picture(&input.bytes().ok()?));
    let finding = Finding {
        solution: row.solution,
        verdict: row.verdict,
        case: row.case,
        generator: row.generator,
        n: row.n,
        seed: row.seed,
        input_bytes: row.input_bytes,
        shrinking: match shrunk.shrinking.has_result() && is_sample {
            true => Shrinking::NotTried,
            false => shrunk.shrinking,
        },
        detail: shrunk.outcome.row.detail,
        files: String::new(),
        replay: None,
        unread: match case_files.input {
            Some(_) if !is_sample => problem.unread.clone(),
            _ => Vec::new(),
        },
    };
    let counterexample = Counterexample {
        finding,
        case_files,
        picture,
    };
    (counterexample, shrunk.error)
}
