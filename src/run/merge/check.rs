//! Checks that the shards belong to one run, that none is missing, and that none is damaged.

use anyhow::{Context, Result, bail, ensure};

use crate::model::{Shard, text};
use crate::run::differences::differences;
use crate::store::StoredRun;

pub fn records(shards: &[StoredRun]) -> Result<()> {
    let first = shards.first().context("name the shards' folders")?;
    let first_name = text::name(&first.path);
    let (mut errors, mut places) = (Vec::new(), Vec::new());
    for shard in shards {
        let (name, mut record) = (text::name(&shard.path), shard.record.clone());
        let Some(place) = record.shard else {
            bail!("{name} is no shard: it ran without --shard");
        };
        // The index is the one setting that may differ.
        record.shard = first
            .record
            .shard
            .map(|Shard { index, .. }| Shard { index, ..place });
        let changes = differences(&first.record, &record).join("; ");
        if !changes.is_empty() {
            errors.push(format!(
                "{name} is not the same run as {first_name}: {changes}"
            ));
        } else if let Some((_, twin)) = places.iter().find(|(known, _)| *known == place) {
            errors.push(format!(
                "shard {place} is given twice, as {twin} and as {name}"
            ));
        } else if !record.finished {
            errors.push(format!("shard {place} in {name} is unfinished; finish it with `stress --resume --out {name}`"));
        } else if uncompiled(shard) != uncompiled(first) {
            errors.push(format!(
                "the solutions that compile differ between {first_name} and {name}"
            ));
        }
        places.push((place, name));
    }
    let count = places[0].0.count;
    let missing = (1..=count)
        .map(|index| Shard { index, count })
        .filter(|shard| places.iter().all(|(known, _)| known != shard));
    errors.extend(missing.map(|shard| format!("shard {shard} is missing")));
    let errors = errors.join("\n  ");
    ensure!(errors.is_empty(), "cannot merge:\n  {errors}");
    Ok(())
}

pub fn rows(shard: &StoredRun) -> Result<()> {
    for row in shard.rows()? {
        let (_, row) = row?;
        ensure!(
            !row.has_lost_its_hash(),
            "a spreadsheet has damaged input_hash of case {} in {}; use the file as stress wrote it",
            row.case,
            text::name(&shard.path)
        );
    }
    Ok(())
}

fn uncompiled(shard: &StoredRun) -> Vec<&str> {
    let findings = shard.record.findings.iter();
    let failed = findings.filter(|finding| finding.case.is_empty());
    failed.map(|finding| finding.solution.as_str()).collect()
}
