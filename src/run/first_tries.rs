//! Tries each solution on its last counterexample and on the samples, before the run's own cases.
//!
//! A pass gives only a note, so the rows of a run do not depend on what was tried here.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::console;
use super::kept::Kept;
use super::last_counterexample::LastCounterexample;
use super::samples::Samples;
use crate::judge::{Case, Judge, Origin};
use crate::model::{Check, Outcome, ProgramInfo, Row, Section, Status, TriedFirst, Verdict, text};

#[derive(Default)]
pub struct FirstTries {
    /// At most one for each solution.
    pub failures: Vec<Outcome>,
    pub notes: Vec<String>,
    pub time: Duration,
}

impl FirstTries {
    pub fn judge(
        judge: &Judge<'_>,
        solutions: &[ProgramInfo],
        samples: &Samples,
        last: &[LastCounterexample],
        kept: Option<&Kept>,
    ) -> Result<Self> {
        let (started, cases) = (Instant::now(), samples.cases());
        let not_built: Vec<usize> = judge.build_failures().map(|it| it.solution).collect();
        let (mut tries, mut passing) = (Self::default(), Vec::new());
        for (solution, ProgramInfo { name, .. }) in solutions.iter().enumerate() {
            if not_built.contains(&solution) {
                continue;
            }
            let mut failure = None;
            if let Some(last) = last.iter().find(|last| last.solution == solution) {
                let result;
                (result, failure) = try_again(judge, last, samples)?;
                let note = format!("{name}: the last counterexample {result}");
                // The summary comes only after the search, and the user is waiting for this.
                if failure.is_none() {
                    console::note(&note);
                }
                tries.notes.push(note);
                // A kept input is one of the run's own cases, and gets its row there.
                failure.take_if(|it| kept.is_some_and(|kept| kept.has(&it.row.input_hash)));
            }
            if !cases.is_empty() {
                match judge.first_failure(&cases, solution)? {
                    // The last counterexample is the better one to show, as it is shrunk already.
                    Some(other) if failure.is_some() => {
                        let note = format!("{name} also fails {}", title(&other.row));
                        tries.notes.push(note);
                    }
                    Some(first) => failure = Some(first),
                    None => passing.push(name.clone()),
                }
            }
            tries.failures.extend(failure);
        }
        if !passing.is_empty() {
            let verb = if passing.len() == 1 { "passes" } else { "pass" };
            let note = format!("{} {verb} {}", text::list(&passing), samples.title());
            tries.notes.push(note);
        }
        tries.time = started.elapsed();
        Ok(tries)
    }
}

/// Says what happened, and gives the outcome if the solution is still at fault.
fn try_again(
    judge: &Judge<'_>,
    last: &LastCounterexample,
    samples: &Samples,
) -> Result<(String, Option<Outcome>)> {
    let input = match &last.input {
        Ok(input) => input.clone(),
        Err(rule) => return Ok((format!("is no longer valid, and was dropped: {rule}"), None)),
    };
    let [name, source] = TriedFirst::LAST;
    let case = Case {
        name: name.to_owned(),
        origin: Origin::Stored {
            source,
            answer: samples.answer_to(&input),
            input,
            terms: None,
        },
    };
    let outcome = judge.judge_sample(&case, last.solution)?;
    Ok(match outcome.row.verdict {
        Verdict::Ac => ("now passes".to_owned(), None),
        Verdict::Ran => {
            let result = "is within the limits, but there was no answer to compare with";
            (result.to_owned(), None)
        }
        // If the reference or the checker is really broken, the search shows that too.
        Verdict::Fail => (format!("was skipped: {}", outcome.row.detail), None),
        _ => ("still fails".to_owned(), Some(outcome)),
    })
}

fn title(row: &Row) -> String {
    row.tried_first()
        .unwrap_or(TriedFirst::Sample)
        .title(&row.generator)
}

/// For a run in which the failures on samples have no rows.
pub fn failed_samples(failures: &[Outcome]) -> Section {
    let rows = || failures.iter().map(|failure| &failure.row);
    let phrases = rows().map(|row| format!("{} fails {}", row.solution, title(row)));
    let check = |row: &Row| Check {
        name: row.solution.clone(),
        status: Status::Failed,
        cells: vec![row.generator.clone(), row.verdict.to_string()],
    };
    Section {
        title: "Samples".to_owned(),
        headline: text::list(&Vec::from_iter(phrases)),
        columns: vec!["sample".to_owned(), "verdict".to_owned()],
        text_columns: 0,
        checks: rows().map(check).collect(),
    }
}
