//! Reads tests from a zip, within stated limits.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::{Store, cannot_read, is_hidden};
use crate::exec::{self, TEMP_VARIABLE};
use crate::model::{ByteSize, encoding, text};

const LARGEST: ByteSize = ByteSize::mb(2048);
const MAX_FILES: usize = 200_000;

pub fn is_archive(path: &Path) -> io::Result<bool> {
    let mut magic = Vec::new();
    File::open(path)
        .and_then(|file| file.take(4).read_to_end(&mut magic))
        .map_err(|error| cannot_read(path, &error))?;
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    if ["tar", "gz", "tgz", "xz", "bz2", "7z", "rar", "zst"].contains(&extension.as_str()) {
        return Err(io::Error::other(format!(
            "{} is an archive other than a zip; unpack it first",
            text::name(path)
        )));
    }
    Ok(extension == "zip" || magic == b"PK\x03\x04")
}

pub struct Archive {
    path: PathBuf,
    zip: ZipArchive<BufReader<File>>,
    /// Each file's place in the zip, and its name.
    files: Vec<(usize, String)>,
}

impl Archive {
    /// Looks at every entry before any is unpacked.
    pub fn open(path: &Path) -> io::Result<Self> {
        let refuse =
            |cause: String| io::Error::other(format!("{} is refused: {cause}", text::name(path)));
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))
            .map_err(|error| damaged(path, error))?;
        if zip.len() > MAX_FILES {
            return Err(refuse(format!(
                "it holds more than {}; unpack it first",
                text::count(MAX_FILES as u64, "file")
            )));
        }
        // One name is too short to tell its encoding by.
        let mut legacy_names = Vec::new();
        for index in 0..zip.len() {
            let entry = zip
                .by_index_raw(index)
                .map_err(|error| damaged(path, error))?;
            if str::from_utf8(entry.name_raw()).is_err() {
                legacy_names.extend([entry.name_raw(), b"\n"].concat());
            }
        }
        let legacy = encoding::guess(&legacy_names);
        let (mut files, mut total) = (Vec::new(), 0_u64);
        for index in 0..zip.len() {
            let entry = zip
                .by_index_raw(index)
                .map_err(|error| damaged(path, error))?;
            let name = str::from_utf8(entry.name_raw())
                .map_or_else(|_| legacy.decode(entry.name_raw()).0, Into::into)
                .replace('\\', "/");
            let is_absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
            if is_absolute || name.split('/').any(|part| part == "..") {
                return Err(refuse(format!(
                    "the path {} leaves the archive",
                    text::name(name)
                )));
            }
            total = total.saturating_add(entry.size());
            if total > LARGEST.0 {
                return Err(refuse(format!(
                    "it unpacks to more than {LARGEST}; if you trust it, unpack it first"
                )));
            }
            let parts: Vec<&str> = name.split('/').filter(|&part| part != ".").collect();
            if entry.is_file() && !name.ends_with('/') && !parts.iter().any(|part| is_hidden(part))
            {
                files.push((index, parts.join("/")));
            }
        }
        Ok(Self {
            path: path.to_owned(),
            zip,
            files,
        })
    }

    pub fn names(&self) -> Vec<String> {
        self.files.iter().map(|(_, name)| name.clone()).collect()
    }

    pub fn extract(&mut self, file: usize, store: &mut Store) -> io::Result<PathBuf> {
        if exec::interrupted() {
            return Err(ErrorKind::Interrupted.into());
        }
        let (index, name) = &self.files[file];
        let damaged = |cause: &dyn std::fmt::Display| {
            damaged(&self.path, format!("{}: {cause}", text::name(name)))
        };
        let entry = self.zip.by_index(*index).map_err(|error| damaged(&error))?;
        let stated = entry.size();
        let mut entry = entry.take(stated + 1);
        let path = store.add(&mut entry).map_err(|error| match error.kind() {
            ErrorKind::StorageFull
            | ErrorKind::QuotaExceeded
            | ErrorKind::NotFound
            | ErrorKind::PermissionDenied => io::Error::other(format!(
                "cannot unpack {}: {error}; free some space, or set {TEMP_VARIABLE}",
                text::name(&self.path)
            )),
            _ => damaged(&error),
        })?;
        match entry.limit() {
            1 => Ok(path),
            _ => Err(damaged(&"its size is not the stated one")),
        }
    }
}

fn damaged(path: &Path, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!(
        "cannot read {} as a zip ({cause}); download it again, or unpack it first",
        text::name(path)
    ))
}
