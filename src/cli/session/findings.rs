//! Turns a first failure into a finding: shrunk, drawn, saved and kept.

use std::time::Duration;

use anyhow::Result;

use crate::cli::console;
use crate::cli::keep::Kept;
use crate::config::Setup;
use crate::engine::{self, Engine};
use crate::exec;
use crate::model::{Finding, Outcome, Record, Shrinking, Verdict, text};
use crate::report::{Exhibit, NO_PICTURE, RunFolder};

/// Shrinks a failure, and draws what is left.
pub fn exhibit(engine: &Engine<'_>, setup: &Setup, failure: Outcome, budget: Duration) -> Exhibit {
    let row = failure.row.clone();
    let largest = setup.sizes.as_ref().map(|sizes| *sizes.end());
    let can_shrink = engine.can_shrink(&row, largest)
        && (setup.rules.is_some() || !setup.generators.is_empty())
        && !budget.is_zero()
        && !exec::interrupted();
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
            engine.minimize(failure, &setup.generators, largest, budget)
        }
        false => (failure, Shrinking::NotTried),
    };
    let input = smallest
        .evidence
        .input
        .as_ref()
        .filter(|_| setup.solvers.is_some());
    let input = input.and_then(|input| engine::head(input, usize::MAX).ok());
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
    Exhibit {
        finding,
        evidence: smallest.evidence,
        picture,
    }
}

pub fn save(
    exhibit: &mut Exhibit,
    record: &Record,
    folder: &RunFolder,
    kept: Option<&mut Kept>,
) -> Result<()> {
    let Exhibit {
        finding,
        evidence,
        picture,
    } = exhibit;
    if finding.shrinking.has_result() {
        finding.files += ".min";
        folder.save(
            &finding.files,
            evidence,
            picture.as_deref().or(Some(NO_PICTURE)),
        )?;
    }
    if evidence.input.is_none() {
        return Ok(());
    }
    finding.replay = Some(replay(finding, record, folder));
    kept.filter(|_| finding.verdict != Verdict::Fail)
        .map_or(Ok(()), |kept| kept.add(evidence))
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
