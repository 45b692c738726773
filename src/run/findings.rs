//! Turns a failed case into a counterexample: the smallest failing input, with its picture.

use std::time::Duration;

use super::console;
use crate::exec;
use crate::judge::Judge;
use crate::model::{Finding, Outcome, Shrinking, Verdict};
use crate::problem::Problem;
use crate::report::Counterexample;
use crate::search::{Shrinker, Shrunk};

/// Shrinks for at most `time`. Also gives a warning if shrinking itself went wrong.
pub fn counterexample(
    judge: &Judge<'_>,
    problem: &Problem,
    failure: Outcome,
    time: Duration,
) -> (Counterexample, Option<String>) {
    let row = failure.row.clone();
    let shrinker = Shrinker {
        judge,
        rules: problem.rules.as_deref(),
        generators: &problem.generators,
        largest: problem.sizes.as_ref().map(|sizes| *sizes.end()),
    };
    let Shrunk {
        outcome,
        shrinking,
        error,
    } = if shrinker.can_shrink(&row) && !time.is_zero() && !exec::interrupted() {
        // A smaller input is often not too slow, so "shrinking" would promise too much.
        let doing = if row.verdict == Verdict::Tle {
            "trying smaller inputs"
        } else {
            "shrinking"
        };
        console::note(format_args!(
            "{}: {} on case {}; {doing}",
            row.solution, row.verdict, row.case
        ));
        shrinker.shrink(failure, time)
    } else {
        Shrunk {
            outcome: failure,
            shrinking: Shrinking::NotTried,
            error: None,
        }
    };
    let drawable = problem
        .solvers
        .as_ref()
        .zip(outcome.case_files.input.as_ref());
    let picture = drawable.and_then(|(solvers, input)| solvers.picture(&input.bytes().ok()?));
    let finding = Finding {
        solution: row.solution,
        verdict: row.verdict,
        case: row.case,
        generator: row.generator,
        n: row.n,
        seed: row.seed,
        input_bytes: row.input_bytes,
        shrinking,
        detail: outcome.row.detail,
        files: String::new(),
        replay: None,
    };
    (
        Counterexample {
            finding,
            case_files: outcome.case_files,
            picture,
        },
        error,
    )
}
