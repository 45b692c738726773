//! Who wrote a file that lies beside a saved failure, and looks like its answer.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::failures::{FAILURES, failed_rows, read_json};
use super::folder::RECORD;

#[derive(Clone, Copy)]
pub enum AnswerOrigin {
    /// The reference of that run.
    Reference,
    /// It is the output that failed.
    Solution,
    /// A test set or a baseline, or it is in no run's folder.
    Elsewhere,
}

/// By a run's folder and then by a file's name in it. Each folder is read once.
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
    let record = read_json(&run.join(RECORD)).unwrap_or_default();
    let reference = record["settings"]["reference"]["name"].as_str();
    let mut origins = HashMap::new();
    for (files, answered_by) in failed_rows(run) {
        let is_references = reference == Some(&answered_by);
        // No test's file has the answer to a shrunk input.
        for (form, is_references) in [
            ("", is_references),
            (".min", is_references || answered_by.is_empty()),
        ] {
            origins.insert(format!("{files}{form}.out"), AnswerOrigin::Solution);
            origins.extend(
                is_references.then(|| (format!("{files}{form}.ans"), AnswerOrigin::Reference)),
            );
        }
    }
    origins
}
