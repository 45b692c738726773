//! Joins the shards of a run into the folder that a single run would have left.

mod check;
mod order;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use order::in_order;

use super::output::without_flags;
use super::recorder::Recorder;
use super::start;
use crate::model::{CaseFiles, Ending, Exit, Finding, Outcome, Record, Row, text};
use crate::report::Counterexample;
use crate::store::{self, ReservedFolder, StoredRun};

pub fn merge(folders: &[PathBuf], out: &Path, force: bool) -> Result<Exit> {
    start::threads()?;
    let shards = folders.iter().map(|folder| StoredRun::open(folder));
    let mut shards = shards.collect::<Result<Vec<_>, _>>()?;
    shards.sort_by_key(|shard| shard.record.shard.map(|shard| shard.index));
    check::records(&shards)?;
    let is_out = |shard: &StoredRun| shard.path.canonicalize().ok() == out.canonicalize().ok();
    ensure!(
        !shards.iter().any(is_out),
        "{} is one of the shards; choose another --out",
        text::name(out)
    );
    let reserved = ReservedFolder::at(out, force)?;
    // Read everything once before writing, so that a damaged shard does not destroy an earlier run.
    shards.par_iter().try_for_each(check::rows)?;
    if store::has_record(out) {
        in_order(&shards, |_, _| Ok(()))?;
    }

    let mut record = merged_record(&shards);
    let folder = reserved.begin(&mut record)?;
    let mut origins = folder.start_shards()?;
    let mut recorder = Recorder::new(record, folder);
    recorder.folder.begin_batch();
    let mut last_case = String::new();
    in_order(&shards, |place, mut outcome| {
        let shard = &shards[place];
        if outcome.row.verdict.failed() {
            let stem = &shard.record.settings.solutions[outcome.solution].stem;
            outcome.case_files =
                store::case_files(&shard.path, &store::failure_files(stem, &outcome.row.case));
        }
        if outcome.row.case != last_case {
            last_case.clone_from(&outcome.row.case);
            let host = shard.record.machine.host.as_deref().unwrap_or_default();
            origins.add(&last_case, place + 1, host)?;
        }
        Ok(recorder.add(outcome)?)
    })?;
    origins.finish()?;
    recorder.folder.end_batch()?;
    // Every shard has tried the samples, so only the failures of the first are taken.
    failed_samples(&shards[0]).for_each(|failure| recorder.add_without_row(failure));
    let mut counterexamples = Vec::new();
    for first in recorder.take_first_failures() {
        counterexamples.push(counterexample(&shards, &first, &recorder)?);
    }
    recorder.close(&counterexamples, Ok(()))
}

/// Each has only the columns that name its finding.
fn failed_samples(shard: &StoredRun) -> impl Iterator<Item = Outcome> {
    let Record {
        findings, settings, ..
    } = &shard.record;
    let findings = findings.iter().filter(|it| it.tried_first().is_some());
    findings.filter_map(|finding| {
        let solution = (settings.solutions.iter()).position(|it| it.name == finding.solution)?;
        let row = Row {
            case: finding.case.clone(),
            solution: finding.solution.clone(),
            ..Row::blank(&settings.problem, finding.verdict)
        };
        Some(Outcome::new(solution, row, CaseFiles::default()))
    })
}

/// The record that a single run would have had before its first row.
fn merged_record(shards: &[StoredRun]) -> Record {
    let mut record = shards[0].record.clone();
    record.arguments = without_flags(record.arguments, &["--shard"]);
    if let Some(spec) = record.spec.as_mut().and_then(|spec| spec.as_object_mut()) {
        spec.remove("shard");
    }
    record.totals = Default::default();
    let records = || shards.iter().map(|shard| &shard.record);
    for shard in records() {
        record.started = record.started.min(shard.started.clone());
        record.totals.wall = record.totals.wall.max(shard.totals.wall);
        record.machines.push(shard.machine.clone());
        record.warnings.extend(shard.warnings.clone());
        if record.notes.is_empty() {
            record.notes.clone_from(&shard.notes);
        }
        for (generator, &n) in &shard.sizes_not_reached {
            let largest = record.sizes_not_reached.entry(generator.clone());
            largest
                .and_modify(|known| *known = n.max(*known))
                .or_insert(n);
        }
    }
    record.warnings.sort();
    record.warnings.dedup();
    record.only_empty_outputs = records().any(|shard| shard.only_empty_outputs)
        && !records().any(Record::has_checked_an_output);
    let hosts = records().map(|shard| (&shard.machine.host, &shard.machine.cpu));
    if let count @ 2.. = hosts.collect::<BTreeSet<_>>().len() {
        record.notes.push(format!("the shards ran on {count} machines, whose times are not comparable; shards.csv says where each case ran"));
    }
    if record.ending != Some(Ending::Failure) {
        record.ending = Some(Ending::AllCases);
    }
    (record.shard, record.finished, record.findings) = (None, false, Vec::new());
    record
}

/// The first failure of the merged run was also the first in its shard, so that shard has shrunk it.
fn counterexample(
    shards: &[StoredRun],
    first: &Outcome,
    recorder: &Recorder,
) -> Result<Counterexample> {
    let row = &first.row;
    let is_it = |finding: &&Finding| {
        (&finding.solution, finding.verdict, &finding.case)
            == (&row.solution, row.verdict, &row.case)
    };
    let found = shards
        .iter()
        .find_map(|shard| Some((shard, shard.record.findings.iter().find(is_it)?)));
    let (shard, finding) =
        found.with_context(|| format!("no run.json has the finding for case {}", row.case))?;
    let mut counterexample = Counterexample {
        finding: Finding {
            files: recorder.folder.files_of(first),
            ..finding.clone()
        },
        case_files: store::case_files(&shard.path, &finding.files),
        picture: store::picture(&shard.path, &finding.files)
            .filter(|_| finding.shrinking.has_result()),
    };
    recorder.save(&mut counterexample)?;
    Ok(counterexample)
}
