//! Writes a run's folder.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::csv_file::{BATCH_ROWS, CsvFile};
use super::failures::{EXTENSIONS, failure_files, remove_failures};
use super::files::{self, MISMATCHES, RECORD, REPORTS, RESULTS, SHARDS, SLOWEST, cannot_write};
use super::lock::FolderLock;
use super::rows::{HEADER, append_row};
use crate::model::{CaseFiles, Content, Outcome, Record};

/// For each solution, files are saved for this many failures. One bug can fail every case.
const MAX_SAVED_FAILURES: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    New,
    /// Rows go to draft files until [`RunFolder::replace_earlier`] is called.
    Resume,
}

pub struct RunFolder {
    path: PathBuf,
    results: CsvFile,
    mismatches: CsvFile,
    /// For each solution: the prefix of its files in `failures/`, and its failures so far.
    solutions: Vec<(String, usize)>,
    /// `Some` while a resume copies the earlier rows. It lists the failures among those rows,
    /// whose files are already on disk and must be kept.
    restored: Option<HashSet<String>>,
    _lock: Option<FolderLock>,
}

impl RunFolder {
    pub(super) fn start(
        path: &Path,
        lock: Option<FolderLock>,
        record: &Record,
        start: Start,
    ) -> io::Result<Self> {
        let create = |name: &str| {
            let path = path.join(name);
            let mut file = match start {
                Start::New => CsvFile::create(&path, HEADER)?,
                Start::Resume => CsvFile::create(&files::draft_of(&path), HEADER)?,
            };
            file.path = path;
            io::Result::Ok(file)
        };
        let solutions = record.settings.solutions.iter();
        Ok(Self {
            path: path.to_owned(),
            results: create(RESULTS)?,
            mismatches: create(MISMATCHES)?,
            solutions: solutions.map(|info| (info.stem.clone(), 0)).collect(),
            restored: (start == Start::Resume).then(HashSet::new),
            _lock: lock,
        })
    }

    /// Replaces the earlier run's rows with the rows added so far. The files of earlier failures
    /// that were not added again are removed.
    pub fn replace_earlier(&mut self, record: &Record) -> io::Result<()> {
        remove_failures(&self.path, &self.restored.take().unwrap_or_default());
        files::remove_files(&self.path, &REPORTS);
        self.write_record(record)?;
        for path in [&self.mismatches.path, &self.results.path] {
            fs::rename(files::draft_of(path), path).map_err(|error| cannot_write(path, error))?;
        }
        Ok(())
    }

    /// Writes rows in batches from now on. This is faster, but a crash loses the last batch, so
    /// it is only for rows that are also stored somewhere else.
    pub fn begin_batch(&mut self) {
        self.results.max_waiting = BATCH_ROWS;
    }

    pub fn end_batch(&mut self) -> io::Result<()> {
        self.results.max_waiting = 0;
        self.results.flush()
    }

    pub fn start_shards(&self) -> io::Result<ShardsFile> {
        let mut file = CsvFile::create(&self.path.join(SHARDS), "case,shard,host")?;
        file.max_waiting = BATCH_ROWS;
        Ok(ShardsFile(file))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn add_row(&mut self, outcome: &Outcome) -> io::Result<()> {
        append_row(&mut self.results, &outcome.row)?;
        if outcome.row.verdict.failed() {
            append_row(&mut self.mismatches, &outcome.row)?;
        }
        Ok(())
    }

    /// Saves a failure's files. After [`MAX_SAVED_FAILURES`], it does so only if `always` is set.
    pub fn add_failure(&mut self, outcome: &Outcome, always: bool) -> io::Result<()> {
        let (_, failures) = &mut self.solutions[outcome.solution];
        *failures += 1;
        if *failures > MAX_SAVED_FAILURES && !always {
            return Ok(());
        }
        let files = self.files_of(outcome);
        if let Some(restored) = &mut self.restored {
            restored.insert(files.clone());
            if !outcome.row.is_made_at_start() {
                return Ok(());
            }
        }
        self.save(&files, &outcome.case_files, None)
    }

    /// The path of a failure's files inside the folder, without the extension.
    pub fn files_of(&self, outcome: &Outcome) -> String {
        let (prefix, _) = &self.solutions[outcome.solution];
        failure_files(prefix, &outcome.row.case)
    }

    /// Writes a failure's files. `files` is their path inside the folder, without the extension.
    pub fn save(
        &self,
        files: &str,
        case_files: &CaseFiles,
        picture: Option<&str>,
    ) -> io::Result<()> {
        let bytes = |bytes: &[u8]| (!bytes.is_empty()).then(|| Content::from(bytes.to_vec()));
        let contents = [
            case_files.input.clone(),
            case_files.answer.clone(),
            case_files.output.clone(),
            bytes(&case_files.stderr),
            bytes(picture.unwrap_or_default().as_bytes()),
            bytes(&case_files.transcript),
        ];
        for (content, extension) in contents.into_iter().zip(EXTENSIONS) {
            if let Some(content) = content {
                write(&self.path.join(format!("{files}.{extension}")), &content)?;
            }
        }
        Ok(())
    }

    pub fn save_slowest(&self, input: &Content) -> io::Result<()> {
        write(&self.path.join(SLOWEST), input)
    }

    pub fn write_record(&self, record: &Record) -> io::Result<()> {
        let (path, json) = (
            self.path.join(RECORD),
            serde_json::to_string_pretty(record)?,
        );
        files::replace_file(&path, &(json + "\n")).map_err(|error| cannot_write(&path, error))
    }
}

/// If the write fails, the incomplete file is removed.
fn write(path: &Path, content: &Content) -> io::Result<()> {
    let written = fs::create_dir_all(path.with_file_name("")).and_then(|()| match content {
        Content::Bytes(bytes) => fs::write(path, bytes),
        // Between two files, the system can copy without reading into our memory.
        Content::File(from) => {
            io::copy(&mut File::open(&**from)?, &mut File::create(path)?).map(drop)
        }
    });
    written.map_err(|error| {
        let _ = fs::remove_file(path);
        cannot_write(path, error)
    })
}

/// `shards.csv`: the shard and the host on which each case of a merged run ran.
pub struct ShardsFile(CsvFile);

impl ShardsFile {
    pub fn add(&mut self, case: &str, shard: usize, host: &str) -> io::Result<()> {
        self.0.append(&[case, &shard.to_string(), host])
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
