//! Reserves a folder for a run. Files that `stress` did not write are never changed.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::failures::{assign_prefixes, remove_failures};
use super::files::{
    self, FAILURES, FEEDBACK, MISMATCHES, RECORD, REPORTS, RESULTS, SCORES, SHARDS, SLOWEST,
};
use super::lock::FolderLock;
use super::rows::HEADER;
use super::run_folder::{RunFolder, Start};
use crate::model::{Content, Mode, Record, text};

/// Where a run's folder is made if the user names none.
const PARENT: &str = "reports";
/// How many names are tried for a folder that is used again. The first is nearly always free.
const MAX_REUSED: usize = 10;

/// A folder that is locked and known to be writable. None of its files has been changed yet.
pub struct ReservedFolder {
    path: PathBuf,
    /// Moves to the [`RunFolder`] when the run begins.
    lock: Option<FolderLock>,
    /// The folders that were created, innermost first. They are removed if the run never begins.
    created: Vec<PathBuf>,
}

impl ReservedFolder {
    /// Reserves a new folder under `reports/`.
    pub fn fresh(problem: &str, started: &str) -> io::Result<Self> {
        let (problem, started) = (files::file_safe(problem), started.replace([':', '-'], ""));
        let parent = Path::new(PARENT);
        let created_parent = fs::create_dir(parent).ok().map(|()| parent.to_owned());
        for name in text::variants(&format!("{problem}-{started}"), '-') {
            let path = parent.join(name);
            match fs::create_dir(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                created => created.map_err(|error| files::cannot_write(&path, error))?,
            }
            let mut reserved = Self::at(&path, false)?;
            reserved.created.push(path);
            reserved.created.extend(created_parent);
            return Ok(reserved);
        }
        Err(ErrorKind::AlreadyExists.into())
    }

    /// Reserves a folder under `reports/` that runs with this name take turns to use.
    ///
    /// A folder is skipped if its run is not marked as replaceable, if it is in use, or if it
    /// holds one of the `inputs` of the new run.
    pub fn reused(name: &str, inputs: &[&Path]) -> Option<Self> {
        let name = files::file_safe(name);
        text::variants(&name, '-')
            .take(MAX_REUSED)
            .find_map(|name| {
                let path = Path::new(PARENT).join(name);
                let is_replaceable = files::raw_record(&path)["replaceable"] == true;
                let reserved = Self::at(&path, is_replaceable).ok()?;
                let keeps = |input: &&Path| reserved.check_not_deleted(input).is_ok();
                inputs.iter().all(keeps).then_some(reserved)
            })
    }

    /// Reserves the folder that the user named. With `force`, it may hold an earlier run.
    pub fn at(path: &Path, force: bool) -> io::Result<Self> {
        let name = text::name(path);
        let refuse = |cause: String| Err(io::Error::other(cause));
        if path.exists() && !path.is_dir() {
            return refuse(format!("{name} is a file; --out takes a folder"));
        }
        let exists = |file: &&str| path.join(file).symlink_metadata().is_ok();
        let run_files = [RESULTS, MISMATCHES, RECORD];
        for file in run_files.into_iter().chain(REPORTS).filter(exists) {
            if !is_written_by_stress(path, file) {
                return Err(files::foreign_file(path, file, "--out"));
            }
        }
        let is_missing = |part: &&Path| !part.as_os_str().is_empty() && !part.exists();
        let missing = path.ancestors().take_while(is_missing);
        let created = missing.map(Path::to_owned).collect();
        // The temporary file proves that the folder is writable.
        let lock = fs::create_dir_all(path)
            .and_then(|()| tempfile::tempfile_in(path))
            .and_then(|_| FolderLock::take(path))
            .map_err(|error| files::cannot_write(path, error))?;
        if lock.is_none() {
            return refuse(format!(
                "another run is writing to {name}; wait for it, or choose another --out"
            ));
        }
        if run_files.iter().any(exists) && !force {
            let record = files::raw_record(path);
            let can_resume = record["finished"] == false
                && !matches!(
                    record["settings"]["mode"].as_str(),
                    Some("gate" | "hunt" | "verify")
                );
            let advice = match can_resume {
                true => ", which is unfinished; add --resume to go on with it or --force",
                false => "; add --force",
            };
            return refuse(format!(
                "{name} holds another run{advice} to replace it, or choose another --out"
            ));
        }
        Ok(Self {
            path: path.to_owned(),
            lock,
            created,
        })
    }

    /// Fails if the run is to read `path`, but [`Self::begin`] would delete it or files in it.
    pub fn check_not_deleted(&self, path: &Path) -> io::Result<()> {
        let real = |path: &Path| path.canonicalize().ok();
        let (folder, path) = (&self.path, real(path).unwrap_or_default());
        let would_be_deleted = real(&folder.join(FAILURES))
            .is_some_and(|failures| path.starts_with(failures))
            || [real(folder), real(&folder.join(SLOWEST))].contains(&Some(path));
        if would_be_deleted && has_record(folder) {
            return Err(io::Error::other(format!(
                "replacing the run in {} would delete the inputs to read; choose another --out",
                text::name(folder)
            )));
        }
        Ok(())
    }

    /// Removes the earlier run, and starts a new one. Gives each solution in `record` a unique
    /// prefix for its files.
    pub fn begin(mut self, record: &mut Record) -> io::Result<RunFolder> {
        let earlier = files::raw_record(&self.path);
        let was_hunt = earlier["settings"]["mode"] == "hunt";
        let was_merge = earlier["machines"].get(0).is_some();
        let mut earlier_files = REPORTS.to_vec();
        for (file, was_written, will_be_written) in [
            (SLOWEST, was_hunt, record.settings.mode == Mode::Hunt),
            (SHARDS, was_merge, !record.machines.is_empty()),
            (
                SCORES,
                earlier["scoring"].is_object(),
                record.scoring.is_some(),
            ),
            (FEEDBACK, earlier["is_class"] == true, record.is_class),
        ] {
            if was_written {
                earlier_files.push(file);
            } else if will_be_written && self.path.join(file).exists() {
                return Err(files::foreign_file(&self.path, file, "--out"));
            }
        }
        earlier_files.push(RECORD);
        // Remove these now. If this run is killed, an old report must not look like its result.
        remove_failures(&self.path, &HashSet::new());
        files::remove_files(&self.path, &earlier_files);
        if earlier_files.contains(&FEEDBACK) {
            files::remove_feedback(&self.path);
        }
        assign_prefixes(&mut record.settings.solutions, &self.path);
        let folder = RunFolder::start(&self.path, self.lock.take(), record, Start::New)?;
        self.created.clear();
        folder.write_record(record)?;
        Ok(folder)
    }

    /// Opens the folder to resume its run, which stays unchanged until
    /// [`RunFolder::replace_earlier`] is called.
    pub fn reopen(mut self, record: &Record) -> io::Result<RunFolder> {
        RunFolder::start(&self.path, self.lock.take(), record, Start::Resume)
    }
}

impl Drop for ReservedFolder {
    fn drop(&mut self) {
        // The lock is a file in the folder, and only an empty folder can be removed.
        self.lock = None;
        for path in &self.created {
            let _ = fs::remove_dir(path);
        }
    }
}

/// Whether a run has begun in this folder.
pub fn has_record(folder: &Path) -> bool {
    folder.join(RECORD).exists()
}

/// Whether the folder's `results.csv` has more than its header.
pub fn has_rows(folder: &Path) -> bool {
    fs::metadata(folder.join(RESULTS)).is_ok_and(|file| file.len() > HEADER.len() as u64)
}

fn is_written_by_stress(folder: &Path, file: &str) -> bool {
    let path = folder.join(file);
    match file {
        RESULTS | MISMATCHES => {
            path.is_file() && (Content::file(path).head(40)).is_ok_and(|head| is_header(&head))
        }
        // A report has no signature, so it counts as ours if the record beside it does.
        _ => {
            let record = files::raw_record(folder);
            record["format"].is_u64() && record["settings"].is_object()
        }
    }
}

/// Whether a file starts with our CSV header, or was cut off inside it. Only letters and digits
/// are compared, because a spreadsheet may have added a BOM, quotes or other separators.
fn is_header(head: &[u8]) -> bool {
    let letters = head.iter().copied().filter(u8::is_ascii_alphanumeric);
    HEADER.as_bytes().starts_with(head)
        || Vec::from_iter(letters).starts_with(b"caseproblemgenerator")
}
