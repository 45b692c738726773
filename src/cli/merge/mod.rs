//! `stress merge`

mod check;
mod order;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use order::in_order;

use super::session::{self, Ledger};
use crate::model::{Ending, Exit, Finding, Outcome, Record, text};
use crate::report::{Counterexample, ReservedFolder, StoredRun};

#[derive(clap::Args)]
pub struct Flags {
    /// The folder of every shard
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,

    /// The folder of the whole run
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,

    /// Replace the run that the folder holds; other files stay
    #[arg(long)]
    force: bool,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    session::start_threads()?;
    let mut shards = flags
        .folders
        .iter()
        .map(|folder| Ok(StoredRun::open(folder)?))
        .collect::<Result<Vec<_>>>()?;
    shards.sort_by_key(|shard| shard.record.shard.map(|shard| shard.index));
    check::records(&shards)?;
    let is_out =
        |shard: &StoredRun| shard.path.canonicalize().ok() == flags.out.canonicalize().ok();
    ensure!(
        !shards.iter().any(is_out),
        "{} is one of the shards; choose another --out",
        text::name(&flags.out)
    );
    let claim = ReservedFolder::at(&flags.out, flags.force)?;
    // A dry run first, so that a damaged shard leaves nothing half made, and replaces nothing.
    shards.par_iter().try_for_each(check::rows)?;
    if crate::store::has_record(&flags.out) {
        in_order(&shards, |_, _| Ok(()))?;
    }

    let mut record = whole(&shards);
    let folder = claim.begin(&mut record)?;
    let mut origins = folder.start_shards()?;
    let mut ledger = Ledger::new(record, folder);
    ledger.folder.begin_batch();
    let mut last_case = String::new();
    in_order(&shards, |place, mut outcome| {
        let shard = &shards[place];
        if outcome.row.verdict.failed() {
            let stem = &shard.record.settings.solutions[outcome.solution].stem;
            outcome.case_files = crate::store::case_files(
                &shard.path,
                &crate::store::failure_files(stem, &outcome.row.case),
            );
        }
        if outcome.row.case != last_case {
            last_case.clone_from(&outcome.row.case);
            origins.add(
                &last_case,
                place + 1,
                shard.record.machine.host.as_deref().unwrap_or_default(),
            )?;
        }
        Ok(ledger.add(outcome)?)
    })?;
    origins.finish()?;
    ledger.folder.end_batch()?;
    let mut counterexamples = Vec::new();
    for first in ledger.take_firsts() {
        counterexamples.push(counterexample(&shards, &first, &ledger)?);
    }
    ledger.close(&counterexamples, Ok(()))
}

/// The record of the single run that the shards stand for, before any row.
fn whole(shards: &[StoredRun]) -> Record {
    let mut record = shards[0].record.clone();
    let records = || shards.iter().map(|shard| &shard.record);
    record.arguments = session::without(record.arguments, &["--shard"]);
    record.started = records()
        .map(|shard| shard.started.clone())
        .min()
        .unwrap_or_default();
    record.notes = records()
        .find(|shard| !shard.notes.is_empty())
        .map(|shard| shard.notes.clone())
        .unwrap_or_default();
    let warnings: BTreeSet<&String> = records().flat_map(|shard| &shard.warnings).collect();
    record.warnings = warnings.into_iter().cloned().collect();
    record.only_empty_outputs = records().any(|shard| shard.only_empty_outputs)
        && !records().any(Record::has_checked_an_output);
    record.totals = Default::default();
    record.totals.wall = records()
        .map(|shard| shard.totals.wall)
        .max()
        .unwrap_or_default();
    record.machines = records().map(|shard| shard.machine.clone()).collect();
    let hosts: BTreeSet<_> = record
        .machines
        .iter()
        .map(|machine| (&machine.host, &machine.cpu))
        .collect();
    record.notes.extend((hosts.len() > 1).then(|| {
        format!("the shards ran on {} machines, whose times are not comparable; shards.csv says where each case ran", hosts.len())
    }));
    record.ending = record
        .ending
        .filter(|&ending| ending == Ending::Failure)
        .or(Some(Ending::AllCases));
    (record.shard, record.finished, record.findings) = (None, false, Vec::new());
    record
}

/// The whole run's first failure of a kind is also the first of its own shard, which shrank it.
fn counterexample(
    shards: &[StoredRun],
    first: &Outcome,
    ledger: &Ledger,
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
            files: ledger.folder.files_of(first),
            ..finding.clone()
        },
        case_files: crate::store::case_files(&shard.path, &finding.files),
        picture: crate::store::picture(&shard.path, &finding.files)
            .filter(|_| finding.shrinking.has_result()),
    };
    session::save(&mut counterexample, &ledger.record, &ledger.folder, None)?;
    Ok(counterexample)
}
