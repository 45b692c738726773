//! Takes a folder for a run. Files that are not a run's own are never changed.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::failures::{FAILURES, file_safe, name_stems, read_json, remove_failures};
use super::folder::{MISMATCHES, RECORD, RESULTS, RunFolder, SHARDS, SLOWEST, Start, cannot_write};
use super::lock::FolderLock;
use super::{pages, rows};
use crate::model::Record;
use crate::model::text;

/// A folder that is known to be free and writable, and is not yet changed.
pub struct ReservedFolder {
    path: PathBuf,
    /// Locked for as long as the run lasts.
    lock: Option<FolderLock>,
    /// What to take back if the run never begins, innermost first.
    created: Vec<PathBuf>,
}

impl ReservedFolder {
    /// A new folder under `reports/`.
    pub fn fresh(problem: &str, started: &str) -> io::Result<Self> {
        let name = format!("{}-{}", file_safe(problem), started.replace([':', '-'], ""));
        let parent = Path::new("reports");
        let made_parent = fs::create_dir(parent).is_ok();
        let mut tries = text::variants(&name, '-')
            .map(|name| parent.join(name))
            .map(|path| (fs::create_dir(&path), path));
        let is_taken = |made: &io::Result<()>| {
            made.as_ref()
                .is_err_and(|error| error.kind() == ErrorKind::AlreadyExists)
        };
        let (made, path) = tries
            .find(|(made, _)| !is_taken(made))
            .ok_or(ErrorKind::AlreadyExists)?;
        made.map_err(|error| cannot_write(&path, &error))?;
        let mut claim = Self::at(&path, false)?;
        claim.created.extend(
            [path]
                .into_iter()
                .chain(made_parent.then(|| parent.to_owned())),
        );
        Ok(claim)
    }

    pub fn at(path: &Path, force: bool) -> io::Result<Self> {
        let name = text::name(path);
        let refuse = |cause: String| Err(io::Error::other(cause));
        if path.exists() && !path.is_dir() {
            return refuse(format!("{name} is a file; --out takes a folder"));
        }
        let present: Vec<&str> = [RESULTS, MISMATCHES, RECORD]
            .into_iter()
            .filter(|file| path.join(file).symlink_metadata().is_ok())
            .collect();
        let mut unknown = present
            .iter()
            .copied()
            .filter(|file| !is_ours(&path.join(file)));
        // Reports are known to be ours only by the run beside them.
        let report = pages::file_names().find(|file| path.join(file).symlink_metadata().is_ok());
        if let Some(foreign) = unknown
            .next()
            .or(report.filter(|_| !present.contains(&RECORD)))
        {
            return refuse(format!(
                "{name} holds a {foreign} that stress did not write; move it, or choose another --out"
            ));
        }
        let missing = path
            .ancestors()
            .take_while(|part| !part.as_os_str().is_empty() && !part.exists());
        let created = missing.map(Path::to_owned).collect();
        let probe = fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path));
        let lock = probe
            .and_then(|_| FolderLock::take(path))
            .map_err(|error| cannot_write(path, &error))?;
        if lock.is_none() {
            return refuse(format!(
                "another run is writing to {name}; wait for it, or choose another --out"
            ));
        }
        if !present.is_empty() && !force {
            let record = read_json(&path.join(RECORD)).unwrap_or_default();
            let mode = record["settings"]["mode"].as_str();
            return refuse(
                match record["finished"] == false && !matches!(mode, Some("gate" | "hunt")) {
                    true => format!(
                        "{name} holds another run, which is unfinished; add --resume to go on with it or --force to replace it, or choose another --out"
                    ),
                    false => format!(
                        "{name} holds another run; add --force to replace it, or choose another --out"
                    ),
                },
            );
        }
        Ok(Self {
            path: path.to_owned(),
            lock,
            created,
        })
    }

    /// Refuses a path to read from, if beginning the run would delete what is there.
    pub fn check_not_deleted(&self, path: &Path) -> io::Result<()> {
        let real = |path: &Path| path.canonicalize().ok();
        let (folder, path) = (&self.path, real(path).unwrap_or_default());
        let is_doomed = real(&folder.join(FAILURES))
            .is_some_and(|failures| path.starts_with(failures))
            || [real(folder), real(&folder.join(SLOWEST))].contains(&Some(path));
        if is_doomed && has_record(folder) {
            return Err(io::Error::other(format!(
                "replacing the run in {} would delete the inputs to read; choose another --out",
                text::name(folder)
            )));
        }
        Ok(())
    }

    /// Replaces the run that was here, and gives each solution in `record` a stem of its own.
    pub fn begin(mut self, record: &mut Record) -> io::Result<RunFolder> {
        let earlier = read_json(&self.path.join(RECORD)).unwrap_or_default();
        // Only a hunt and a merge write these.
        let extras = [
            (
                SLOWEST,
                earlier["settings"]["mode"] == "hunt",
                record.settings.mode == crate::model::Mode::Hunt,
            ),
            (
                SHARDS,
                earlier["machines"].get(0).is_some(),
                !record.machines.is_empty(),
            ),
        ];
        if let Some((file, ..)) = extras.iter().find(|(file, is_ours, is_needed)| {
            *is_needed && !is_ours && self.path.join(file).exists()
        }) {
            let folder = text::name(&self.path);
            return Err(io::Error::other(format!(
                "{folder} holds a {file} that stress did not write; move it, or choose another --out"
            )));
        }
        remove_failures(&self.path, &HashSet::new());
        // If this run is killed, nothing of the last one must speak for it.
        let extras = extras
            .into_iter()
            .filter(|(_, is_ours, _)| *is_ours)
            .map(|(file, ..)| file);
        pages::file_names()
            .chain(extras)
            .chain([RECORD])
            .for_each(|file| drop(fs::remove_file(self.path.join(file))));
        name_stems(&mut record.settings.solutions, &self.path.join(FAILURES));
        let folder = RunFolder::start(&self.path, self.lock.take(), record, Start::Fresh)?;
        self.created.clear();
        folder.write_record(record)?;
        Ok(folder)
    }

    /// Leaves the run that is here as it is, until the folder is settled.
    pub fn reopen(mut self, record: &Record) -> io::Result<RunFolder> {
        RunFolder::start(&self.path, self.lock.take(), record, Start::BesideEarlier)
    }
}

impl Drop for ReservedFolder {
    fn drop(&mut self) {
        // The lock is a file in the folder.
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

/// Whether a run's rows are in this folder.
pub fn has_rows(folder: &Path) -> bool {
    folder
        .join(RESULTS)
        .metadata()
        .is_ok_and(|file| file.len() > rows::HEADER.len() as u64)
}

fn is_ours(path: &Path) -> bool {
    if path.ends_with(RECORD) {
        return read_json(path)
            .is_some_and(|json| json["format"].is_u64() && json["settings"].is_object());
    }
    let mut head = Vec::new();
    let is_read = path.is_file()
        && File::open(path)
            .and_then(|file| file.take(40).read_to_end(&mut head))
            .is_ok();
    // A spreadsheet may have saved it again, with a BOM, quotes or other separators.
    let letters = |text: &[u8]| -> Vec<u8> {
        text.iter()
            .copied()
            .filter(u8::is_ascii_alphanumeric)
            .collect()
    };
    let is_cut = rows::HEADER.as_bytes().starts_with(&head);
    is_read && (is_cut || letters(&head).starts_with(&letters(&rows::HEADER.as_bytes()[..22])))
}
