//! Reads a run's folder back.

mod numbers;
mod rows;
mod sheet;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::files::{RECORD, RESULTS};
use crate::model::text::{self, BYTE_ORDER_MARK};
use crate::model::{FORMAT, Record};
use rows::Rows;

#[derive(Clone)]
pub struct StoredRun {
    pub path: PathBuf,
    pub record: Record,
}

/// The fields that every format of `run.json` has.
#[derive(Deserialize)]
struct FormatVersion {
    format: u64,
    #[serde(default)]
    version: String,
}

impl StoredRun {
    pub fn open(path: &Path) -> io::Result<Self> {
        let (folder, file) = (text::name(path), text::name(path.join(RECORD)));
        let bytes = fs::read(path.join(RECORD)).map_err(|error| {
            io::Error::other(match error.kind() {
                _ if path.is_file() => format!("{folder} is a file; name the run's folder"),
                ErrorKind::NotFound if !path.exists() => format!("there is no folder {folder}"),
                ErrorKind::NotFound => format!("{folder} holds no run: it has no {RECORD}"),
                _ => format!("cannot read {file}: {error}"),
            })
        })?;
        let json = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
        let damaged = |error: serde_json::Error| {
            let cause = text::quote(error.to_string().as_bytes(), 300);
            io::Error::other(format!("{file} is not the record of a run: {cause}"))
        };
        // Check the version first, because a newer format may not parse as a `Record`.
        let written_in: FormatVersion = serde_json::from_slice(json).map_err(damaged)?;
        if written_in.format > u64::from(FORMAT) {
            return Err(io::Error::other(format!(
                "{folder} is in format {}, from stress {}, but this stress reads formats up to \
                 {FORMAT}; install a newer one",
                written_in.format,
                text::name(&written_in.version)
            )));
        }
        Ok(Self {
            path: path.to_owned(),
            record: serde_json::from_slice(json).map_err(damaged)?,
        })
    }

    /// The rows of `results.csv`, each with the index of its solution in the settings.
    pub fn rows(&self) -> io::Result<Rows<'_>> {
        Rows::open(&self.path.join(RESULTS), &self.record)
    }
}
