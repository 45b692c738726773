//! Whether some shards are all of one run, and undamaged.

use anyhow::{Context, Result, ensure};

use crate::model::{Record, Shard, text};
use crate::report::StoredRun;

pub fn records(shards: &[StoredRun]) -> Result<()> {
    let name = |shard: &StoredRun| text::name(&shard.path);
    let first = shards.first().context("name the shards' folders")?;
    let mut faults = Vec::new();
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
        let differences = first.record.differences(&as_first);
        if !differences.is_empty() {
            faults.push(format!(
                "{} is not the same run as {}: {}",
                name(shard),
                name(first),
                differences.join("; ")
            ));
        } else if let Some((_, twin)) = places.iter().find(|(known, _)| *known == place) {
            faults.push(format!(
                "shard {place} is given twice, as {twin} and as {}",
                name(shard)
            ));
        } else if !shard.record.finished {
            faults.push(format!(
                "shard {place} in {0} is unfinished; finish it with `stress --resume --out {0}`",
                name(shard)
            ));
        } else if uncompiled(shard) != uncompiled(first) {
            faults.push(format!(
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
    faults.extend(missing.map(|shard| format!("shard {shard} is missing")));
    ensure!(
        faults.is_empty(),
        "cannot merge:\n  {}",
        faults.join("\n  ")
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
