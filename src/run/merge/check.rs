//! Checks that the shards belong to one run, that none is missing, and that none is damaged.

use anyhow::{Context, Result, ensure};

use crate::model::{Record, Shard, text};
use crate::run::differences::differences;
use crate::store::StoredRun;

pub fn records(shards: &[StoredRun]) -> Result<()> {
    let name = |shard: &StoredRun| text::name(&shard.path);
    let first = shards.first().context("name the shards' folders")?;
    let mut errors = Vec::new();
    let mut places = Vec::new();
    for shard in shards {
        let place = shard
            .record
            .shard
            .with_context(|| format!("{} is no shard: it ran without --shard", name(shard)))?;
        let mut as_first = Record {
            shard: first.record.shard,
            ..shard.record.clone()
        };
        as_first
            .shard
            .iter_mut()
            .for_each(|shard| shard.count = place.count);
        let differences = differences(&first.record, &as_first);
        if !differences.is_empty() {
            errors.push(format!(
                "{} is not the same run as {}: {}",
                name(shard),
                name(first),
                differences.join("; ")
            ));
        } else if let Some((_, twin)) = places.iter().find(|(known, _)| *known == place) {
            errors.push(format!(
                "shard {place} is given twice, as {twin} and as {}",
                name(shard)
            ));
        } else if !shard.record.finished {
            errors.push(format!(
                "shard {place} in {0} is unfinished; finish it with `stress --resume --out {0}`",
                name(shard)
            ));
        } else if uncompiled(shard) != uncompiled(first) {
            errors.push(format!(
                "the solutions that compile differ between {} and {}",
                name(first),
                name(shard)
            ));
        }
        places.push((place, name(shard)));
    }
    let count = places[0].0.count;
    let missing = (1..=count)
        .map(|index| Shard { index, count })
        .filter(|shard| places.iter().all(|(known, _)| known != shard));
    errors.extend(missing.map(|shard| format!("shard {shard} is missing")));
    ensure!(
        errors.is_empty(),
        "cannot merge:\n  {}",
        errors.join("\n  ")
    );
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
    let findings = shard
        .record
        .findings
        .iter()
        .filter(|finding| finding.case.is_empty());
    findings.map(|finding| finding.solution.as_str()).collect()
}
