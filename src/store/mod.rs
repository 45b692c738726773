//! A run's folder: its rows, its record, its failures and its lock.

pub use crate::report::{
    AnswerOrigin, NO_PICTURE, ReservedFolder, RunFolder, SavedAnswers, StoredRun, case_files,
    failure_files, has_record, has_rows, picture,
};
