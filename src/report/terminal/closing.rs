//! The last lines of the summary: the result, and the facts needed to trust and repeat the run.

use std::collections::BTreeSet;
use std::path::Path;

use super::style::{coloured, coloured_verdict, dim};
use super::table::Table;
use crate::model::text::{self, grouped};
use crate::model::{ProgramInfo, Record, Status, Time};
use crate::report::headline;
use crate::report::notes::notes;
use crate::report::scores::Scores;
use crate::report::severity::Severity;
use crate::report::stats::RunStats;
use crate::store::{FEEDBACK, SCORES};

pub fn closing(record: &Record, stats: &RunStats, folder: &Path) -> Vec<String> {
    let settings = &record.settings;
    let mut facts = Table::default();
    for warning in &record.warnings {
        facts.row([coloured(Severity::Warning, "warning"), text::name(warning)]);
    }
    for note in notes(record, stats) {
        facts.row([dim("note"), note]);
    }
    if let Some(limits) = limits(&settings.solutions, stats) {
        facts.row([dim("limits"), limits]);
    }
    let has_limits = settings.solutions.iter().any(|info| info.limits.is_some());
    if has_limits && record.totals.cases > 0 {
        facts.row([dim("method"), record.machine.enforcement.clone()]);
    }
    // A user's generator may ignore its seed, and print the same input every time.
    let is_program = |name: &String| name.contains(['.', '/', ' ']);
    let has_no_problem = settings.problem.is_empty() && settings.tests.is_empty();
    if settings.generators.iter().any(is_program) || has_no_problem {
        let [distinct, among] = stats.distinct_inputs().map(grouped);
        facts.row([dim("inputs"), format!("{distinct} distinct among {among}")]);
    }
    if let Some(seed) = record.seed {
        facts.row([dim("seed"), seed.to_string()]);
    }
    facts.row([dim("files"), text::name(folder)]);
    if record.scoring.is_some() && Scores::are_final(record) {
        facts.row([dim("scores"), text::name(folder.join(SCORES))]);
        if record.is_class {
            facts.row([dim("feedback"), text::name(folder.join(FEEDBACK))]);
        }
    }
    [vec![result_line(record)], facts.lines()].concat()
}

fn result_line(record: &Record) -> String {
    let (word, severity) = headline::status(record);
    let mut line = coloured(severity, word) + " " + &headline::results(record, coloured_verdict);
    for section in &record.sections {
        if section.status() == Status::Failed {
            line += &format!("; {}", section.headline);
        }
    }
    line
}

/// For one solution: its limits, and how much it used. For several, their table has those figures,
/// so this only tells where the limits come from.
fn limits(solutions: &[ProgramInfo], stats: &RunStats) -> Option<String> {
    if let ([solution], [stats]) = (solutions, &stats.all.solutions[..]) {
        let (limits, source) = (solution.limits?, &solution.limits_from);
        let (time, memory) = (Time(stats.times.worst?), stats.peak_memory?);
        return Some(format!(
            "{limits} ({source}); used at most {time}, {memory}"
        ));
    }
    let limited = solutions.iter().filter(|info| info.limits.is_some());
    let sources: BTreeSet<&str> = limited.map(|info| info.limits_from.as_str()).collect();
    (!sources.is_empty()).then(|| Vec::from_iter(sources).join("; "))
}
