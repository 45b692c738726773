//! Interleaves the shards' rows.

use anyhow::{Result, ensure};

use crate::model::{Mode, Outcome, Shard, text};
use crate::store::StoredRun;

/// Gives every row, with the index of its shard, in the order of a single run.
pub fn in_order(
    shards: &[StoredRun],
    mut take: impl FnMut(usize, Outcome) -> Result<()>,
) -> Result<()> {
    let mut streams = shards
        .iter()
        .map(|shard| Ok(shard.rows()?.peekable()))
        .collect::<Result<Vec<_>>>()?;
    let mut take_case = |place: usize, case: Option<&str>, is_wanted: bool| {
        let mut name = case.map(str::to_owned);
        let mut taken = 0;
        while let Some(row) = streams[place].next_if(|row| {
            row.as_ref().map_or(true, |(_, row)| {
                *name.get_or_insert_with(|| row.case.clone()) == row.case
            })
        }) {
            let (solution, row) = row?;
            taken += 1;
            if is_wanted {
                take(
                    place,
                    Outcome {
                        solution,
                        row,
                        case_files: Default::default(),
                    },
                )?;
            }
        }
        Ok((taken > 0, streams[place].peek().is_some()))
    };
    // Every shard has the compile errors, which belong to no case.
    (0..shards.len()).try_for_each(|place| take_case(place, Some(""), place == 0).map(drop))?;
    let is_numbered = shards[0].record.settings.mode != Mode::Judge;
    for place in 0.. {
        let owner = Shard::owner(place, shards.len() as u32) as usize - 1;
        if !take_case(
            owner,
            is_numbered.then(|| (place + 1).to_string()).as_deref(),
            true,
        )?
        .0
        {
            let rest = (0..shards.len())
                .map(|other| take_case(other, Some(""), false))
                .collect::<Result<Vec<_>>>()?;
            ensure!(
                rest.iter().all(|(_, has_more)| !has_more),
                "{} lacks its rows for case {}",
                text::name(&shards[owner].path),
                place + 1
            );
            break;
        }
    }
    Ok(())
}
