//! The top of a report: how the run went.

use super::data::ReportData;
use super::safe_text::{one_line, short_name};
use crate::model::text::count;
use crate::model::{Ending, Record, Status};
use crate::report::headline;
use crate::report::notes::notes;
use crate::report::severity::Severity;

const MAX_NOTES: usize = 5;
const MAX_WARNINGS: usize = 10;

pub struct Overview {
    /// One word, such as `PASSED`.
    pub status: &'static str,
    pub severity: Severity,
    /// The problem's name.
    pub subject: String,
    /// The number of cases and their verdicts, as a sentence.
    pub results: String,
    /// What the reader must know before trusting the status.
    pub notes: Vec<String>,
    /// What was not checked.
    pub warnings: Vec<String>,
}

impl Overview {
    pub fn of(data: &ReportData) -> Self {
        let record = &data.record;
        let (status, severity) = headline::status(record);
        let early_end = early_end(record).map(|cause| cause + ". These are its rows so far.");
        let notes = notes(record, &data.stats).into_iter().take(MAX_NOTES);
        let notes = notes.map(|note| one_line(note, 400));
        let warnings = record.warnings.iter().take(MAX_WARNINGS);
        Self {
            status,
            severity,
            subject: match record.settings.problem.as_str() {
                "" if data.has_stored_tests() => "stored tests".to_owned(),
                "" => "generated cases".to_owned(),
                problem => short_name(problem, 80),
            },
            results: results(record),
            notes: early_end.into_iter().chain(notes).collect(),
            warnings: warnings.map(|warning| one_line(warning, 2000)).collect(),
        }
    }
}

/// Why the run ended early, if it did.
fn early_end(record: &Record) -> Option<String> {
    Some(match (record.ending, &record.error) {
        (None, _) => "The run was killed, or is still going".to_owned(),
        (Some(Ending::Interrupted), _) => "The run was interrupted".to_owned(),
        (Some(Ending::Error), None) => "An error ended the run".to_owned(),
        (Some(Ending::Error), Some(cause)) => {
            format!("An error ended the run: {}", one_line(cause, 600))
        }
        _ => return None,
    })
}

fn results(record: &Record) -> String {
    let mut sentence = headline::results(record, |verdict| verdict.to_string());
    sentence[..1].make_ascii_uppercase();
    for status in [Status::Failed, Status::Inconclusive] {
        let checks = record.sections.iter().flat_map(|section| &section.checks);
        if let checks @ 1.. = checks.filter(|check| check.status == status).count() as u64 {
            let word = status.word().to_lowercase();
            sentence += &format!("; {} {word}", count(checks, "check"));
        }
    }
    sentence + "."
}
