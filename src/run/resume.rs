//! Continues a run from its folder.

use anyhow::{Result, ensure};

use super::console;
use super::differences::differences;
use super::recorder::write_reports;
use super::running::{CaseStream, Running};
use crate::judge::{Case, Origin};
use crate::model::{CaseFiles, Exit, Outcome, Record, Row, text};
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
    // A row that cannot be read, or that a spreadsheet has damaged, is made again with all after it.
    let rows = earlier.rows().into_iter().flatten().map_while(Result::ok);
    let rows = rows.take_while(|(_, row)| !row.has_lost_its_hash());
    let mut rows = rows.filter(|(_, row)| !row.is_made_at_start()).peekable();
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
        for (solution, row) in previous.into_iter().flat_map(|(_, group)| group) {
            let mut outcome = Outcome::new(solution, row, CaseFiles::default());
            if outcome.row.verdict.failed() {
                outcome.case_files =
                    store::case_files(&earlier.path, &run.recorder.folder.files_of(&outcome));
            }
            run.recorder.add(outcome)?;
        }
    }
    // Some file systems cannot replace a file that is open.
    drop(rows);
    run.recorder.folder.replace_earlier(&run.recorder.record)?;
    let again = last_complete.map(|(case, _)| case);
    Ok(again.into_iter().chain(incomplete).collect())
}
