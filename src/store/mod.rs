//! Writes and reads a run's folder: its rows, its record and the files of its failures.
//!
//! A run first takes a [`ReservedFolder`], which changes nothing on disk. When the run is ready to
//! start, that becomes a [`RunFolder`], which is written to. [`StoredRun`] reads a folder back.

mod csv_file;
mod failures;
mod files;
mod lock;
mod read;
mod reserved_folder;
mod rows;
mod run_folder;
mod saved_answers;

pub use csv_file::escape_formula;
pub use failures::{NO_PICTURE, case_files, failure_files, is_saved_failure, picture};
pub use files::{
    FEEDBACK, FEEDBACK_TEXT, HTML_REPORT, JUNIT_REPORT, MARKDOWN_REPORT, MISMATCHES, RECORD,
    RESULTS, SCORES, file_safe, foreign_file, replace_file,
};
pub use read::StoredRun;
pub use reserved_folder::{ReservedFolder, has_record, has_rows};
pub use run_folder::RunFolder;
pub use saved_answers::{AnswerOrigin, SavedAnswers};
