//! The tables of verdicts and times, by generator and by solution.

use std::time::Duration;

use crate::model::text::grouped;
use crate::model::{Record, Time, Verdict};
use crate::report::tally::{Score, Subtotal, Tally, Times};
use crate::report::{Align, Table, headline, names, painted};

fn time(time: Option<Duration>) -> String {
    time.map(|time| Time(time).to_string()).unwrap_or_default()
}

pub fn by_generator(record: &Record, tally: &Tally) -> Table {
    let settings = &record.settings;
    let any_failed = record
        .totals
        .verdicts
        .keys()
        .any(|verdict| verdict.failed());
    // A speed-up is of interest between solvers that are measured alike.
    let is_race = matches!(
        (&settings.solutions[..], &settings.reference),
        ([solution], Some(reference)) if solution.limits.is_some() == reference.limits.is_some() && !record.totals.verdicts.contains_key(&Verdict::Ran)
    );
    let mut programs = vec![String::new(); 3];
    let mut titles = vec!["generator", "cases", "answers"];
    for (place, entrant) in settings
        .solutions
        .iter()
        .chain(&settings.reference)
        .enumerate()
    {
        programs.extend([
            names::label(&entrant.name, &settings.solutions, names::COLUMN),
            String::new(),
        ]);
        titles.extend(["median", "worst"]);
        if any_failed && place < settings.solutions.len() {
            programs.push(String::new());
            titles.push("failed");
        }
    }
    titles.extend(is_race.then_some("speed-up"));
    let mut table = Table::new(&[Align::Left, Align::Right, Align::Left, Align::Right]);
    table.heading(programs);
    table.heading(titles);
    let groups = tally
        .generators
        .iter()
        .map(|(name, group)| (name.as_str(), group));
    for (name, group) in groups.chain((tally.generators.len() > 1).then_some(("all", &tally.all))) {
        let times = |times: &Times| [time(times.median()), time(times.worst)];
        let mut cells = vec![name.to_owned(), grouped(group.cases), group.answer_mix()];
        for score in &group.scores {
            cells.extend(times(&score.times));
            cells.extend(any_failed.then(|| verdicts(score, Verdict::failed)));
        }
        cells.extend(
            settings
                .reference
                .iter()
                .flat_map(|_| times(&group.reference)),
        );
        cells.extend(is_race.then(|| speed_up(group)));
        table.row(cells);
    }
    table
}

/// The reference's total time over the solution's.
fn speed_up(group: &Subtotal) -> String {
    match group
        .reference
        .total
        .div_duration_f64(group.scores[0].times.total)
    {
        ratio if !ratio.is_finite() || ratio == 0.0 => String::new(),
        ratio if ratio < 10.0 => format!("{ratio:.1}×"),
        ratio => format!("{ratio:.0}×"),
    }
}

/// `3 WA, 1 TLE`
fn verdicts(score: &Score, shown: impl Fn(Verdict) -> bool) -> String {
    let counts = score
        .verdicts
        .iter()
        .filter(|(verdict, _)| shown(**verdict));
    headline::counts(counts, &painted)
}

pub fn by_solution(record: &Record, tally: &Tally) -> Table {
    let mut table = Table::new(&[Align::Left, Align::Left, Align::Right]);
    table.heading([
        "solution",
        "verdicts",
        "worst time",
        "limit",
        "peak memory",
        "limit",
    ]);
    for (solution, score) in record.settings.solutions.iter().zip(&tally.all.scores) {
        table.row([
            names::local(&solution.name, &record.settings.solutions).to_owned(),
            verdicts(score, |_| true),
            time(score.times.worst),
            time(solution.limits.map(|limits| limits.time)),
            score
                .memory
                .map(|memory| memory.to_string())
                .unwrap_or_default(),
            solution
                .limits
                .map(|limits| limits.memory.to_string())
                .unwrap_or_default(),
        ]);
    }
    table
}
