//! Continues a run from its folder.

use anyhow::{Result, ensure};

use super::console;
use super::differences::differences;
use super::recorder::write_reports;
use super::running::{CaseStream, Running};
use crate::judge::{Case, Origin};
use crate::model::{CaseFiles, Content, Exit, Outcome, Record, Row, text};
use crate::problem::Problem;
use crate::search::{EXHAUSTIVE, MUTATED};
use crate::store::{self, StoredRun};

/// The record to go on with. Fails if this command would give other rows than the earlier run.
pub fn continued(mut record: Record, earlier: &StoredRun) -> Result<Record> {
    let differences = differences(&earlier.record, &record);
    ensure!(
        differences.is_empty(),
        "cannot resume {}: {}. Undo that, or start again with --force. `--resume --out DIR` needs no other flag",
        text::name(&earlier.path),
        differences.join("; ")
    );
    let earlier = earlier.record.clone();
    record.settings.solutions = earlier.settings.solutions;
    record.totals.wall = earlier.totals.wall;
    Ok(Record {
        started: earlier.started,
        arguments: earlier.arguments,
        spec: earlier.spec,
        ..record
    })
}

pub fn show_finished(earlier: &StoredRun) -> Result<Exit> {
    // Damaged rows are an error, while `write_reports` only warns.
    earlier.rows()?.try_for_each(|row| row.map(drop))?;
    write_reports(&earlier.path);
    console::show(&format!(
        "the run in {} is finished; nothing is left to do\n",
        text::name(&earlier.path)
    ))?;
    Ok(earlier.record.exit())
}

/// Records the earlier rows again, for as long as each case has a row for every solution.
///
/// Returns the cases that it took from `cases` but that must still run. The last complete case is
/// one of them, since the run may have been killed while it saved that case's files.
pub fn restore_rows<'c>(
    run: &mut Running<'_>,
    earlier: &StoredRun,
    cases: CaseStream<'_, 'c>,
) -> Result<Vec<Case<'c>>> {
    let mut rows = sound_rows(earlier).peekable();
    let mut active = run.active_solutions();
    let mut last_complete: Option<(Case<'c>, Vec<(usize, Row)>)> = None;
    let mut incomplete = None;
    for case in cases {
        let group: Vec<(usize, Row)> =
            std::iter::from_fn(|| rows.next_if(|(_, row)| row.case == case.name)).collect();
        if group.is_empty() || !group.iter().map(|(solution, _)| solution).eq(&active) {
            incomplete = Some(case);
            break;
        }
        for (solution, row) in &group {
            if let (&Origin::Generated { n, .. }, Some(built)) = (&case.origin, row.n) {
                run.judge.record_size(&row.generator, n, built);
            }
            active.retain(|other| !run.at_failure().stops(*solution, row, *other));
        }
        let previous = last_complete.replace((case, group));
        for row in previous.into_iter().flat_map(|(_, group)| group) {
            run.recorder.add(stored_outcome(run, earlier, row))?;
        }
    }
    // Some file systems cannot replace a file that is open.
    drop(rows);
    run.recorder.folder.replace_earlier(&run.recorder.record)?;
    let again = last_complete.map(|(case, _)| case);
    Ok(again.into_iter().chain(incomplete).collect())
}

/// Records the earlier rows of a guided search again, except those of its last case.
///
/// No plan would give that case again. So if it failed, it is returned, and must run first.
pub fn restore_search<'a>(run: &mut Running<'a>, earlier: &StoredRun) -> Result<Option<Case<'a>>> {
    let mut last: Vec<Outcome> = Vec::new();
    for row in sound_rows(earlier) {
        if last.first().is_some_and(|it| it.row.case != row.1.case) {
            last.drain(..).try_for_each(|it| run.recorder.add(it))?;
        }
        last.push(stored_outcome(run, earlier, row));
    }
    let failure = last.into_iter().find(|it| it.row.verdict.failed());
    let again = failure.and_then(|failure| {
        let origin = origin_of(run.problem, &failure)?;
        let name = failure.row.case;
        Some(Case { name, origin })
    });
    run.recorder.folder.replace_earlier(&run.recorder.record)?;
    Ok(again)
}

/// `None` if its input was not saved whole, and has no seed.
fn origin_of<'a>(problem: &'a Problem, failure: &Outcome) -> Option<Origin<'a>> {
    let (row, mut generators) = (&failure.row, problem.generators.iter());
    let generator = generators.find(|it| it.name == row.generator);
    if let (Some(generator), Some(seed)) = (generator.filter(|it| it.is_repeatable()), row.seed) {
        let n = row.n.unwrap_or(0);
        return Some(Origin::Generated { generator, n, seed });
    }
    let input = Content::from(failure.case_files.input.as_ref()?.bytes().ok()?.to_vec());
    let derived = [MUTATED, EXHAUSTIVE]
        .into_iter()
        .find(|&it| it == row.generator);
    let source = generator.map(|it| it.name.as_str()).or(derived)?;
    let answer = None;
    (input.hash().ok()? == row.input_hash).then_some(Origin::Stored {
        source,
        input,
        answer,
        terms: None,
    })
}

/// A row that cannot be read, or that a spreadsheet has damaged, is made again with all after it.
fn sound_rows(earlier: &StoredRun) -> impl Iterator<Item = (usize, Row)> {
    let rows = earlier.rows().into_iter().flatten().map_while(Result::ok);
    let rows = rows.take_while(|(_, row)| !row.has_lost_its_hash());
    rows.filter(|(_, row)| !row.is_made_at_start())
}

fn stored_outcome(
    run: &Running<'_>,
    earlier: &StoredRun,
    (solution, row): (usize, Row),
) -> Outcome {
    let mut outcome = Outcome::new(solution, row, CaseFiles::default());
    if outcome.row.verdict.failed() {
        let files = run.recorder.folder.files_of(&outcome);
        outcome.case_files = store::case_files(&earlier.path, &files);
    }
    outcome
}
