//! The last lines: the outcome, and what is needed to trust and repeat it.

use std::path::Path;

use crate::model::text::{self, grouped};
use crate::model::{Mode, ProgramInfo, Record, Status, Time};
use crate::report::headline::Tone;
use crate::report::{Align, DIM, Table, Tally, headline, paint, painted, style_of};

pub fn closing(record: &Record, tally: &Tally, folder: &Path) -> Vec<String> {
    let settings = &record.settings;
    let mut facts = Table::new(&[Align::Left]);
    for warning in &record.warnings {
        facts.row([
            &paint(style_of(Tone::Warning), "warning"),
            &text::name(warning),
        ]);
    }
    let mut fact = |name: &str, value: String| facts.row([paint(DIM, name), value]);
    notes(record, tally)
        .into_iter()
        .for_each(|note| fact("note", note));
    if let (
        [
            ProgramInfo {
                limits: Some(limits),
                limits_from,
                ..
            },
        ],
        [score],
    ) = (&settings.solutions[..], &tally.all.scores[..])
        && let (Some(worst), Some(memory)) = (score.times.worst, score.memory)
    {
        fact(
            "limits",
            format!(
                "{limits} ({limits_from}); used at most {}, {memory}",
                Time(worst)
            ),
        );
    } else {
        let mut origins: Vec<&str> = settings
            .solutions
            .iter()
            .filter(|solution| solution.limits.is_some())
            .map(|solution| solution.limits_from.as_str())
            .collect();
        origins.sort_unstable();
        origins.dedup();
        if settings.solutions.len() > 1 && !origins.is_empty() {
            fact("limits", origins.join("; "));
        }
    }
    if record.totals.cases > 0
        && settings
            .solutions
            .iter()
            .any(|solution| solution.limits.is_some())
    {
        fact("method", record.machine.enforcement.clone());
    }
    if record
        .settings
        .generators
        .iter()
        .any(|name| name.contains(['.', '/', ' ']))
        || settings.problem.is_empty() && settings.tests.is_empty()
    {
        let (distinct, among) = tally.distinct_inputs();
        fact(
            "inputs",
            format!(
                "{} distinct among {}",
                grouped(distinct as u64),
                grouped(among as u64)
            ),
        );
    }
    record
        .seed
        .into_iter()
        .for_each(|seed| fact("seed", seed.to_string()));
    fact("files", text::name(folder));
    [headline(record)]
        .into_iter()
        .chain(facts.lines())
        .collect()
}

fn headline(record: &Record) -> String {
    let (word, tone) = headline::word(record);
    let start = format!(
        "{} {}",
        paint(style_of(tone), word),
        headline::findings(record, &painted)
    );
    let failed = record
        .sections
        .iter()
        .filter(|section| section.status() == Status::Failed);
    failed.fold(start, |line, section| {
        format!("{line}; {}", section.headline)
    })
}

pub fn notes(record: &Record, tally: &Tally) -> Vec<String> {
    let shard = record.shard.map(|shard| {
        format!("this is only shard {shard} of a run; `stress merge` joins the shards")
    });
    shard
        .into_iter()
        .chain(record.notes.iter().cloned())
        .chain(sizes_not_reached(record))
        .chain(sizes_missed(record, tally))
        .collect()
}

fn sizes_not_reached(record: &Record) -> Option<String> {
    let largest = *record.sizes_not_reached.values().max()?;
    let generators: Vec<String> = record.sizes_not_reached.keys().map(text::name).collect();
    Some(format!(
        "{} reached only n = {}, because few larger inputs meet the rules; for larger ones, add a generator of your own with -g",
        text::list(&generators),
        grouped(largest as u64)
    ))
}

/// A search that passes says what it did not get to.
fn sizes_missed(record: &Record, tally: &Tally) -> Vec<String> {
    let settings = &record.settings;
    let (Some((_, largest)), true) = (settings.sizes, settings.growing) else {
        return Vec::new();
    };
    let note = |(place, solution): (usize, &ProgramInfo)| {
        if tally.all.scores[place]
            .verdicts
            .keys()
            .any(|verdict| verdict.failed())
        {
            return None;
        }
        let is_full = |name: &str| {
            let mut groups = tally.generators.iter();
            groups.any(|(known, group)| {
                known == name && group.scores[place].largest_n.is_none_or(|n| n == largest)
            })
        };
        let missed: Vec<&str> = settings
            .generators
            .iter()
            .map(String::as_str)
            .filter(|name| !is_full(name) && !record.sizes_not_reached.contains_key(*name))
            .collect();
        let remedy = if settings.mode == Mode::Search {
            "--for"
        } else {
            "--runs"
        };
        (!missed.is_empty()).then(|| {
            format!(
                "{} never ran at full size on {}; raise {remedy}",
                solution.name,
                missed.join(", ")
            )
        })
    };
    settings
        .solutions
        .iter()
        .enumerate()
        .filter_map(note)
        .collect()
}
