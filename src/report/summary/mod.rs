//! What the terminal shows when a run ends.

mod closing;
mod scores;

use std::path::Path;

use closing::closing;
pub(super) use closing::notes;
use scores::{by_generator, by_solution};

use super::{Align, Counterexample, Table, Tally, names, paint, painted, style_of};
use crate::model::{Check, Ending, Mode, ProgramInfo, Record, Section, Status, Verdict, text};

/// More failures than this get a line each.
const MAX_COUNTEREXAMPLES: usize = 4;

pub fn summary(
    record: &Record,
    tally: &Tally,
    counterexamples: &[Counterexample],
    folder: &Path,
) -> String {
    let settings = &record.settings;
    let mut sections = vec![tally.matrix.lines(&settings.solutions)];
    match counterexamples.len() {
        ..=MAX_COUNTEREXAMPLES => sections.extend(
            counterexamples
                .iter()
                .map(|counterexample| counterexample.lines(Some(folder))),
        ),
        _ => sections.push(first_failures(counterexamples, &settings.solutions).lines()),
    }
    sections.push(invalid(record));
    sections.extend(record.sections.iter().map(checks));
    // After a search that found its counterexample, timings of a few tiny cases would only be in the way.
    let is_cut_short = settings.mode != Mode::Runs && record.ending == Some(Ending::Failure);
    if !is_cut_short
        && settings.mode != Mode::Gate
        && !tally.generators.is_empty()
        && settings.solutions.len() <= 4
    {
        sections.insert(0, by_generator(record, tally).lines());
    }
    if settings.solutions.len() > 1 {
        sections.push(by_solution(record, tally).lines());
    }
    sections.push(closing(record, tally, folder));
    sections.retain(|section| !section.is_empty());
    sections
        .iter()
        .map(|section| section.join("\n") + "\n")
        .collect::<Vec<_>>()
        .join("\n")
}

fn first_failures(counterexamples: &[Counterexample], solutions: &[ProgramInfo]) -> Table {
    let mut table = Table::new(&[Align::Left]);
    table.heading(["first failures", "", "case", ""]);
    for Counterexample { finding, .. } in counterexamples {
        let verdict = painted(finding.verdict);
        let (cause, hint) = text::split_hint(&finding.detail);
        table.row([
            names::label(&finding.solution, solutions, names::COLUMN),
            verdict,
            names::distinct(&finding.case, [].into_iter(), names::COLUMN),
            text::quote(
                cause.as_bytes(),
                if finding.verdict == Verdict::Fail {
                    400
                } else {
                    90
                },
            ),
        ]);
        hint.into_iter()
            .for_each(|hint| table.row(["", "", "", &format!("hint: {hint}")]));
    }
    table
}

fn checks(section: &Section) -> Vec<String> {
    const SHOWN: usize = 30;
    let word = |status: Status| match status {
        Status::Passed => String::new(),
        _ => paint(style_of(status), status.word()),
    };
    let mut table = Table::new(&[Align::Left, Align::Right]);
    table.heading([&section.title].into_iter().chain(&section.columns));
    let is_shown = |check: &&Check| section.checks.len() <= SHOWN || check.status != Status::Passed;
    for check in section.checks.iter().filter(is_shown).take(SHOWN) {
        table.row(
            [&check.name]
                .into_iter()
                .chain(&check.cells)
                .chain([&word(check.status)]),
        );
    }
    let headline = format!(
        "{} {}: {}",
        word(section.status()),
        section.title,
        section.headline
    );
    table
        .lines()
        .into_iter()
        .chain([headline.trim_start().to_owned()])
        .collect()
}

fn invalid(record: &Record) -> Vec<String> {
    const SHOWN: usize = 20;
    let label = paint(style_of(Verdict::Wa), "invalid");
    let mut lines: Vec<String> = record
        .invalid
        .iter()
        .take(SHOWN)
        .map(|rule| format!("{label} {rule}"))
        .collect();
    lines.extend((record.invalid.len() > SHOWN).then(|| "run.json lists the rest".to_owned()));
    lines
}
