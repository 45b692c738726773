//! Turns a first failure into a finding: shrunk, drawn, saved and kept.

use std::time::Duration;

use anyhow::Result;

use crate::cli::console;
use crate::cli::keep::Kept;
use crate::config::Setup;
use crate::exec;
use crate::judge::Judge;
use crate::model::{Finding, Outcome, Record, Shrinking, Verdict, text};
use crate::report::Counterexample;
use crate::search::{Shrinker, Shrunk};
use crate::store::{NO_PICTURE, RunFolder};

/// Shrinks a failure, and draws what is left.
pub fn counterexample(
    engine: &Judge<'_>,
    setup: &Setup,
    failure: Outcome,
    budget: Duration,
) -> Counterexample {
    let row = failure.row.clone();
    let largest = setup.sizes.as_ref().map(|sizes| *sizes.end());
    let shrinker = Shrinker {
        judge: engine,
        rules: setup.rules.as_deref(),
        generators: &setup.generators,
        largest,
    };
    let can_shrink = shrinker.can_shrink(&row) && !budget.is_zero() && !exec::interrupted();
    let (smallest, shrinking) = match can_shrink {
        true => {
            // A smaller case is often no longer too slow.
            let plan = if row.verdict == Verdict::Tle {
                "trying smaller inputs"
            } else {
                "shrinking"
            };
            console::note(format_args!(
                "{}: {} on case {}; {plan}",
                row.solution, row.verdict, row.case
            ));
            let Shrunk {
                outcome,
                shrinking,
                error,
            } = shrinker.shrink(failure, budget);
            error.into_iter().for_each(console::warning);
            (outcome, shrinking)
        }
        false => (failure, Shrinking::NotTried),
    };
    let input = smallest
        .case_files
        .input
        .as_ref()
        .filter(|_| setup.solvers.is_some());
    let input = input.and_then(|input| input.bytes().ok());
    let picture = setup
        .solvers
        .as_ref()
        .zip(input)
        .and_then(|(solvers, input)| solvers.picture(&input));
    let finding = Finding {
        solution: row.solution,
        verdict: row.verdict,
        case: row.case,
        generator: row.generator,
        n: row.n,
        seed: row.seed,
        input_bytes: row.input_bytes,
        shrinking,
        detail: smallest.row.detail,
        files: String::new(),
        replay: None,
    };
    Counterexample {
        finding,
        case_files: smallest.case_files,
        picture,
    }
}

pub fn save(
    counterexample: &mut Counterexample,
    record: &Record,
    folder: &RunFolder,
    kept: Option<&mut Kept>,
) -> Result<()> {
    let Counterexample {
        finding,
        case_files,
        picture,
    } = counterexample;
    if finding.shrinking.has_result() {
        finding.files += ".min";
        folder.save(
            &finding.files,
            case_files,
            picture.as_deref().or(Some(NO_PICTURE)),
        )?;
    }
    if case_files.input.is_none() {
        return Ok(());
    }
    finding.replay = Some(replay(finding, record, folder));
    kept.filter(|_| finding.verdict != Verdict::Fail)
        .map_or(Ok(()), |kept| kept.add(case_files))
}

/// The command that tries a finding again.
fn replay(finding: &Finding, record: &Record, folder: &RunFolder) -> String {
    let input = folder.path().join(format!("{}.in", finding.files));
    let start = [
        "stress",
        "judge",
        &input.to_string_lossy(),
        "-s",
        &finding.solution,
    ]
    .map(str::to_owned);
    text::command_line(start.iter().chain(&record.settings.judging))
}
