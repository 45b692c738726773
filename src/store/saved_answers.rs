//! Finds out who wrote a `.ans` or `.out` file in a run's `failures/`.
//!
//! When a saved failure is judged as a test, the file beside its input looks like the answer.
//! But it may be the wrong output of the solution that failed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::failures::failed_rows;
use super::files::{FAILURES, raw_record};

#[derive(Clone, Copy)]
pub enum AnswerOrigin {
    /// The reference of that run.
    Reference,
    /// The solution that failed.
    Solution,
    /// A test set or a baseline, or the file is not in a run's folder.
    Elsewhere,
}

/// A cache, so that each run's folder is read once. The keys are the folder, then the file in it.
#[derive(Default)]
pub struct SavedAnswers(HashMap<PathBuf, HashMap<String, AnswerOrigin>>);

impl SavedAnswers {
    pub fn origin_of(&mut self, file: &Path) -> AnswerOrigin {
        let file = std::path::absolute(file).unwrap_or_default();
        let failures = file.parent().filter(|folder| folder.ends_with(FAILURES));
        let origin = failures.and_then(Path::parent).and_then(|run| {
            let origins = self.0.entry(run.to_owned()).or_insert_with(|| origins(run));
            origins.get(&format!("{FAILURES}/{}", file.file_name()?.display()))
        });
        origin.copied().unwrap_or(AnswerOrigin::Elsewhere)
    }
}

fn origins(run: &Path) -> HashMap<String, AnswerOrigin> {
    let record = raw_record(run);
    let reference = record["settings"]["reference"]["name"].as_str();
    let mut origins = HashMap::new();
    for (files, answered_by) in failed_rows(run) {
        origins.insert(format!("{files}.out"), AnswerOrigin::Solution);
        origins.insert(format!("{files}.min.out"), AnswerOrigin::Solution);
        let is_by_reference = reference == Some(&answered_by);
        if is_by_reference {
            origins.insert(format!("{files}.ans"), AnswerOrigin::Reference);
        }
        // Even if a test set had the original answer, the reference answered the shrunk input.
        if is_by_reference || answered_by.is_empty() {
            origins.insert(format!("{files}.min.ans"), AnswerOrigin::Reference);
        }
    }
    origins
}
