//! The tables of verdicts and times, by generator and by solution.

use super::style::coloured_verdict;
use super::table::{Align, Table};
use crate::model::text::{grouped, or_empty};
use crate::model::{ProgramInfo, Record, Time, Verdict};
use crate::report::headline::verdict_counts;
use crate::report::names;
use crate::report::stats::{GroupStats, RunStats, TimeStats};

pub fn by_generator(record: &Record, stats: &RunStats) -> Vec<String> {
    let (solutions, reference) = (&record.settings.solutions, &record.settings.reference);
    let verdicts = &record.totals.verdicts;
    let any_failed = verdicts.keys().any(|verdict| verdict.failed());
    // A speed-up is fair only if both programs ran every case, and were timed in the same way:
    // both as processes, or both built in.
    let has_speed_up = match (&solutions[..], reference) {
        ([solution], Some(reference)) if !verdicts.contains_key(&Verdict::Ran) => {
            solution.limits.is_some() == reference.limits.is_some()
        }
        _ => false,
    };
    // The heading has two rows. A program's name is above the first of its columns.
    let mut titles = vec!["generator", "cases", "answers"];
    let mut programs = Vec::new();
    for (index, program) in solutions.iter().chain(reference).enumerate() {
        programs.resize(titles.len(), String::new());
        programs.push(names::label(&program.name, solutions, names::COLUMN_WIDTH));
        titles.extend(["median", "worst"]);
        titles.extend((any_failed && index < solutions.len()).then_some("failed"));
    }
    titles.extend(has_speed_up.then_some("speed-up"));
    let mut table = Table::new(&[Align::Left, Align::Right, Align::Left, Align::Right]);
    table.heading(programs);
    table.heading(titles);
    let mut add_row = |name: &str, group: &GroupStats| {
        let mut cells = vec![name.to_owned(), grouped(group.cases), group.answer_mix()];
        for solution in &group.solutions {
            cells.extend(median_and_worst(&solution.times));
            cells
                .extend(any_failed.then(|| verdict_counts(&solution.failures(), coloured_verdict)));
        }
        if reference.is_some() {
            cells.extend(median_and_worst(&group.reference));
        }
        cells.extend(has_speed_up.then(|| speed_up(group)));
        table.row(cells);
    };
    for (name, group) in &stats.generators {
        add_row(name, group);
    }
    if stats.generators.len() > 1 {
        add_row("all", &stats.all);
    }
    table.lines()
}

fn median_and_worst(times: &TimeStats) -> [String; 2] {
    [times.percentile(50), times.worst].map(|time| or_empty(time.map(Time)))
}

/// The reference's total time divided by the solution's.
fn speed_up(group: &GroupStats) -> String {
    let (reference, solution) = (&group.reference, &group.solutions[0].times);
    match reference.total.div_duration_f64(solution.total) {
        ratio if !ratio.is_finite() || ratio == 0.0 => String::new(),
        ratio if ratio < 10.0 => format!("{ratio:.1}×"),
        ratio => format!("{ratio:.0}×"),
    }
}

pub fn by_solution(solutions: &[ProgramInfo], stats: &RunStats) -> Vec<String> {
    let mut table = Table::new(&[Align::Left, Align::Left, Align::Right]);
    table.heading([
        "solution",
        "verdicts",
        "worst time",
        "limit",
        "peak memory",
        "limit",
    ]);
    for (solution, stats) in solutions.iter().zip(&stats.all.solutions) {
        table.row([
            names::without_shared_folder(&solution.name, solutions).to_owned(),
            verdict_counts(&stats.verdicts, coloured_verdict),
            or_empty(stats.times.worst.map(Time)),
            or_empty(solution.limits.map(|limits| Time(limits.time))),
            or_empty(stats.peak_memory),
            or_empty(solution.limits.map(|limits| limits.memory)),
        ]);
    }
    table.lines()
}
