//! How a run went, in the words that the terminal and every report share.

use crate::model::text::{count, grouped};
use crate::model::{Exit, Mode, Record, Status, Time, Verdict};

/// The colour of a word. A later one outranks an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Good,
    Neutral,
    Warning,
    Bad,
    /// The fault is on the judge's side.
    Broken,
}

impl From<Verdict> for Tone {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Ac => Self::Good,
            Verdict::Ran => Self::Neutral,
            Verdict::Tle | Verdict::Mle | Verdict::Ole => Self::Warning,
            Verdict::Wa | Verdict::Re | Verdict::Ce => Self::Bad,
            Verdict::Fail => Self::Broken,
        }
    }
}

impl From<Status> for Tone {
    fn from(status: Status) -> Self {
        match status {
            Status::Passed => Self::Good,
            Status::Inconclusive => Self::Warning,
            Status::Failed => Self::Bad,
        }
    }
}

pub fn word(record: &Record) -> (&'static str, Tone) {
    let is_unclear = record
        .sections
        .iter()
        .any(|section| section.status() == Status::Inconclusive);
    match record.exit() {
        _ if record.ending.is_none() => ("UNFINISHED", Tone::Warning),
        Exit::Passed if is_unclear => ("INCONCLUSIVE", Tone::Warning),
        Exit::Passed if !record.has_checked_an_output() => ("UNCHECKED", Tone::Warning),
        Exit::Passed if !record.warnings.is_empty() => ("PASSED", Tone::Warning),
        Exit::Passed => ("PASSED", Tone::Good),
        Exit::Failed => ("FAILED", Tone::Bad),
        Exit::Error => ("ERROR", Tone::Broken),
        Exit::Interrupted => ("INTERRUPTED", Tone::Warning),
    }
}

/// `100 cases in 2 s: 97 AC, 3 WA`, with each verdict as `show` gives it.
pub fn findings(record: &Record, show: &dyn Fn(Verdict) -> String) -> String {
    let Record {
        totals, settings, ..
    } = record;
    let noun = if settings.mode == Mode::Judge {
        "test"
    } else {
        "case"
    };
    let mut cases = count(totals.cases, noun);
    if !totals.wall.is_zero() {
        cases += &format!(" in {}", Time(totals.wall));
    }
    let findings = match totals.verdicts.keys().collect::<Vec<_>>()[..] {
        [] => "no case ran".to_owned(),
        [Verdict::Ce] => format!(
            "{}: nothing compiled, so no case ran",
            counts(&totals.verdicts, show)
        ),
        [Verdict::Ac] if record.only_empty_outputs => cases + ": only empty outputs were compared",
        [Verdict::Ac] => cases + ": no mismatch",
        [Verdict::Ran] => {
            let cause = match settings.reference {
                Some(_) => "every case was too much for the reference",
                None => "there is no answer or reference",
            };
            format!("{cases}: all RAN; nothing was compared, as {cause}")
        }
        _ => format!("{cases}: {}", counts(&totals.verdicts, show)),
    };
    let (invalid, warnings) = (record.invalid.len() as u64, record.warnings.len() as u64);
    let invalid = (invalid > 0).then(|| format!("{} left out", count(invalid, "invalid test")));
    let warnings = (warnings > 0).then(|| count(warnings, "warning"));
    let parts: Vec<String> = [findings]
        .into_iter()
        .chain(invalid)
        .chain(warnings)
        .collect();
    parts.join("; ")
}

/// `97 AC, 3 WA`
pub fn counts<'a>(
    verdicts: impl IntoIterator<Item = (&'a Verdict, &'a u64)>,
    show: &dyn Fn(Verdict) -> String,
) -> String {
    let words = verdicts
        .into_iter()
        .map(|(&verdict, &rows)| format!("{} {}", grouped(rows), show(verdict)));
    words.collect::<Vec<_>>().join(", ")
}
