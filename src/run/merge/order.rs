//! Puts the rows of all shards in the order of a single run.

use anyhow::{Result, ensure};

use crate::model::{CaseFiles, Mode, Outcome, Shard, text};
use crate::store::StoredRun;

/// Calls `take` with every row, and with the index of the shard that has it.
pub fn in_order(
    shards: &[StoredRun],
    mut take: impl FnMut(usize, Outcome) -> Result<()>,
) -> Result<()> {
    let mut streams = Vec::new();
    for (index, shard) in shards.iter().enumerate() {
        let mut rows = shard.rows()?.peekable();
        // Every shard starts with the same compile errors, so only those of the first are taken.
        while let Some(Ok((solution, row))) =
            rows.next_if(|row| row.as_ref().is_ok_and(|(_, row)| row.is_build_failure()))
        {
            if index == 0 {
                take(index, Outcome::new(solution, row, CaseFiles::default()))?;
            }
        }
        streams.push(rows);
    }
    let is_numbered = shards[0].record.settings.mode != Mode::Judge;
    for place in 0.. {
        let owner = Shard::owner(place, shards.len() as u32) as usize - 1;
        // A stored test has no number, so its name is taken from its first row.
        let mut name = is_numbered.then(|| (place + 1).to_string());
        let mut has_rows = false;
        while let Some(row) = streams[owner].next_if(|row| match row {
            Ok((_, row)) => *name.get_or_insert_with(|| row.case.clone()) == row.case,
            Err(_) => true,
        }) {
            let (solution, row) = row?;
            take(owner, Outcome::new(solution, row, CaseFiles::default()))?;
            has_rows = true;
        }
        if !has_rows {
            let is_all_taken = streams.iter_mut().all(|rows| rows.peek().is_none());
            let (shard, case) = (text::name(&shards[owner].path), place + 1);
            ensure!(is_all_taken, "{shard} lacks its rows for case {case}");
            break;
        }
    }
    Ok(())
}
