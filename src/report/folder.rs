//! Writes a run's folder.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

use super::failures::{EXTENSIONS, failure_files, remove_failures};
use super::lock::FolderLock;
use super::pages;
use super::rows::{self, RowFile};
use crate::model::{CaseFiles, Content, Outcome, Record, text};

pub(super) const RESULTS: &str = "results.csv";
pub(super) const MISMATCHES: &str = "mismatches.csv";
pub(super) const RECORD: &str = "run.json";
pub(super) const SHARDS: &str = "shards.csv";
pub(super) const SLOWEST: &str = "slowest.in";
/// How many failures of each solution keep their files.
const SAVED_FAILURES: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    Fresh,
    /// The rows go to drafts until the folder is settled.
    BesideEarlier,
}

pub struct RunFolder {
    path: PathBuf,
    results: RowFile,
    mismatches: RowFile,
    /// Each solution's stem, and how many of its cases have failed.
    stems: Vec<(String, usize)>,
    /// While earlier rows are recorded again: the failures among them, whose files are there.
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
        let rows = |name: &str| {
            let file = match start {
                Start::Fresh => path.join(name),
                Start::BesideEarlier => draft(path, name),
            };
            RowFile::start(&file).map_err(|error| cannot_write(&file, &error))
        };
        Ok(Self {
            path: path.to_owned(),
            results: rows(RESULTS)?,
            mismatches: rows(MISMATCHES)?,
            stems: record
                .settings
                .solutions
                .iter()
                .map(|solution| (solution.stem.clone(), 0))
                .collect(),
            restored: (start == Start::BesideEarlier).then(HashSet::new),
            _lock: lock,
        })
    }

    /// Puts the rows so far in the place of the earlier run's, and drops the files of the rest.
    pub fn replace_earlier(&mut self, record: &Record) -> io::Result<()> {
        remove_failures(&self.path, &self.restored.take().unwrap_or_default());
        pages::file_names().for_each(|file| drop(fs::remove_file(self.path.join(file))));
        self.write_record(record)?;
        [MISMATCHES, RESULTS].into_iter().try_for_each(|name| {
            let path = self.path.join(name);
            fs::rename(draft(&self.path, name), &path).map_err(|error| cannot_write(&path, &error))
        })
    }

    /// Lets rows wait to be written together, where nothing is lost with them.
    pub fn begin_batch(&mut self) {
        self.results.batch = 64 << 10;
    }

    pub fn end_batch(&mut self) -> io::Result<()> {
        self.results.batch = 0;
        self.results
            .flush()
            .map_err(|error| cannot_write(&self.path.join(RESULTS), &error))
    }

    pub fn start_shards(&self) -> io::Result<Origins> {
        let path = self.path.join(SHARDS);
        let file = File::create(&path).map_err(|error| cannot_write(&path, &error))?;
        let mut origins = Origins {
            writer: csv::Writer::from_writer(BufWriter::new(file)),
            path,
        };
        origins.write(["case", "shard", "host"])?;
        Ok(origins)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn add_row(&mut self, outcome: &Outcome) -> io::Result<()> {
        let line = rows::line(&outcome.row)?;
        self.results
            .append(&line)
            .map_err(|error| cannot_write(&self.path.join(RESULTS), &error))?;
        if outcome.row.verdict.failed() {
            self.mismatches
                .append(&line)
                .map_err(|error| cannot_write(&self.path.join(MISMATCHES), &error))?;
        }
        Ok(())
    }

    /// Saves a failure's files, unless the solution has had its share and `always` is not set.
    pub fn add_failure(&mut self, outcome: &Outcome, always: bool) -> io::Result<()> {
        let failures = &mut self.stems[outcome.solution].1;
        *failures += 1;
        if *failures <= SAVED_FAILURES || always {
            let files = self.files_of(outcome);
            self.restored
                .iter_mut()
                .for_each(|restored| restored.extend([files.clone()]));
            // A compile error is never restored, but found anew.
            if self.restored.is_none() || outcome.row.case.is_empty() {
                self.save(&files, &outcome.case_files, None)?;
            }
        }
        Ok(())
    }

    /// Where a failure's files are in the folder, without the extension.
    pub fn files_of(&self, outcome: &Outcome) -> String {
        failure_files(&self.stems[outcome.solution].0, &outcome.row.case)
    }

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
            picture.and_then(|picture| bytes(picture.as_bytes())),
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
        let json = serde_json::to_string_pretty(record)? + "\n";
        replace(&self.path, RECORD, &json)
            .map_err(|error| cannot_write(&self.path.join(RECORD), &error))
    }
}

/// A reader finds the old file or the new one, never a part.
pub(super) fn replace(folder: &Path, name: &str, content: &str) -> io::Result<()> {
    let draft = draft(folder, name);
    let written = fs::write(&draft, content).and_then(|()| fs::rename(&draft, folder.join(name)));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Leaves the whole file or none.
fn write(path: &Path, content: &Content) -> io::Result<()> {
    let written = fs::create_dir_all(path.with_file_name("")).and_then(|()| match content {
        Content::Bytes(bytes) => fs::write(path, bytes),
        Content::File(from) => {
            io::copy(&mut File::open(&**from)?, &mut File::create(path)?).map(drop)
        }
    });
    written.map_err(|error| {
        let _ = fs::remove_file(path);
        cannot_write(path, &error)
    })
}

/// `shards.csv`: where each case of a merged run ran.
pub struct Origins {
    writer: csv::Writer<BufWriter<File>>,
    path: PathBuf,
}

impl Origins {
    pub fn add(&mut self, case: &str, shard: usize, host: &str) -> io::Result<()> {
        self.write([
            &rows::as_text(case),
            &shard.to_string(),
            &rows::as_text(host),
        ])
    }

    fn write(&mut self, cells: [&str; 3]) -> io::Result<()> {
        self.writer
            .write_record(cells)
            .map_err(|error| cannot_write(&self.path, &error.into()))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer
            .flush()
            .map_err(|error| cannot_write(&self.path, &error))
    }
}

/// Where a file is written before it takes the place of the one with this name.
fn draft(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!(".{name}.new"))
}

pub(super) fn cannot_write(path: &Path, cause: &io::Error) -> io::Error {
    let remedy = match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space, or choose"
        }
        _ => "choose",
    };
    io::Error::other(format!(
        "cannot write {}: {cause}; {remedy} another folder with --out",
        text::name(path)
    ))
}
