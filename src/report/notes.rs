//! The notes under the headline: what a reader must know before trusting the result.

use super::stats::RunStats;
use crate::model::text::{self, grouped};
use crate::model::{Ending, Mode, Record};

pub fn notes(record: &Record, stats: &RunStats) -> Vec<String> {
    let mut notes = Vec::from_iter(record.shard.map(|shard| {
        format!("this is only shard {shard} of a run; `stress merge` joins the shards")
    }));
    notes.extend_from_slice(&record.notes);
    let sizes = || record.sizes_not_reached.values().map(|&size| size as u64);
    if let Some((least, most)) = sizes().min().zip(sizes().max()) {
        let reached = match least == most {
            true => grouped(most),
            false => format!("{} to {}", grouped(least), grouped(most)),
        };
        let generators: Vec<String> = record.sizes_not_reached.keys().map(text::name).collect();
        notes.push(format!(
            "{} reached only n = {reached}, because few larger inputs meet the rules; for larger ones, add a generator of your own with -g",
            text::list(&generators),
        ));
    }
    let solutions = 0..record.settings.solutions.len();
    notes.extend(solutions.filter_map(|solution| full_size_missed(record, stats, solution)));
    notes
}

/// With growing sizes, a solution can pass only because the run ended before the largest `n`.
fn full_size_missed(record: &Record, stats: &RunStats, solution: usize) -> Option<String> {
    let settings = &record.settings;
    let (_, full_size) = settings.sizes.filter(|_| settings.growing)?;
    // A search that ends before its time has had every generator, or else every possible input.
    let is_done = settings.mode == Mode::Search && record.ending == Some(Ending::AllCases);
    if is_done || !stats.all.solutions[solution].failures().is_empty() {
        return None;
    }
    let mut missed = settings.generators.clone();
    missed.retain(|name| !record.sizes_not_reached.contains_key(name));
    for (generator, group) in &stats.generators {
        if (group.solutions[solution].largest_n).is_none_or(|n| n == full_size) {
            missed.retain(|name| name != generator);
        }
    }
    let flag = match settings.mode {
        Mode::Search => "--for",
        _ => "--runs",
    };
    let (name, generators) = (&settings.solutions[solution].name, missed.join(", "));
    let note = format!("{name} never ran at full size on {generators}; raise {flag}");
    (!missed.is_empty()).then_some(note)
}
