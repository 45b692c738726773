//! The one line that tells how a run went. The terminal and every report use the same text.

use std::collections::BTreeMap;

use super::scores::Scores;
use super::severity::Severity;
use crate::model::text::{count, grouped};
use crate::model::{Exit, Mode, Record, Section, Status, Time, Verdict};

/// The first word of the line, such as `PASSED`.
pub fn status(record: &Record) -> (&'static str, Severity) {
    let mut statuses = record.sections.iter().map(Section::status);
    let is_inconclusive = statuses.any(|status| status == Status::Inconclusive);
    match record.exit() {
        _ if record.ending.is_none() => ("UNFINISHED", Severity::Warning),
        // Some submissions are always wrong, and that is no failure of the run.
        Exit::Failed if record.is_class && Scores::are_final(record) => {
            ("GRADED", Severity::Neutral)
        }
        Exit::Passed if is_inconclusive => ("INCONCLUSIVE", Severity::Warning),
        Exit::Passed if !record.has_checked_an_output() && record.settings.mode != Mode::Verify => {
            ("UNCHECKED", Severity::Warning)
        }
        Exit::Passed if !record.warnings.is_empty() => ("PASSED", Severity::Warning),
        Exit::Passed => ("PASSED", Severity::Good),
        Exit::Failed => ("FAILED", Severity::Bad),
        Exit::Error => ("ERROR", Severity::Broken),
        Exit::Interrupted => ("INTERRUPTED", Severity::Warning),
    }
}

/// The text after that word, such as `100 cases in 2 s: 97 AC, 3 WA`. `show` formats a verdict.
pub fn results(record: &Record, show: fn(Verdict) -> String) -> String {
    let (totals, settings) = (&record.totals, &record.settings);
    let mut cases = match settings.mode {
        Mode::Verify if settings.tests.is_empty() => format!(
            "searched {}",
            count(settings.solutions.len() as u64, "solution")
        ),
        Mode::Judge | Mode::Verify => count(totals.cases, "test"),
        _ => count(totals.cases, "case"),
    };
    if !totals.wall.is_zero() {
        cases += &format!(" in {}", Time(totals.wall));
    }
    let counts = verdict_counts(&totals.verdicts, show);
    let mut line = match Vec::from_iter(totals.verdicts.keys())[..] {
        // Its checks tell the result, since many failures are expected.
        _ if settings.mode == Mode::Verify => cases,
        [] => "no case ran".to_owned(),
        [Verdict::Ce] => counts + ": nothing compiled, so no case ran",
        [Verdict::Ac] if record.only_empty_outputs => cases + ": only empty outputs were compared",
        [Verdict::Ac] => cases + ": no mismatch",
        [Verdict::Ran] => {
            let cause = match settings.reference {
                Some(_) => "every case was too much for the reference",
                None => "there is no answer or reference",
            };
            format!("{cases}: all RAN; nothing was compared, as {cause}")
        }
        _ => format!("{cases}: {counts}"),
    };
    if let invalid @ 1.. = record.invalid.len() as u64 {
        line += &format!("; {} left out", count(invalid, "invalid test"));
    }
    if let warnings @ 1.. = record.warnings.len() as u64 {
        line += &format!("; {}", count(warnings, "warning"));
    }
    line
}

/// For example `97 AC, 3 WA`. `show` formats a verdict.
pub fn verdict_counts(verdicts: &BTreeMap<Verdict, u64>, show: fn(Verdict) -> String) -> String {
    let one = |(&verdict, &rows)| format!("{} {}", grouped(rows), show(verdict));
    Vec::from_iter(verdicts.iter().map(one)).join(", ")
}
