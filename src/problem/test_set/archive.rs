//! Reads a zip file, with limits on its size and its number of files.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::files::{TempFiles, cannot_read, is_hidden};
use crate::exec::{self, TEMP_VARIABLE};
use crate::model::{ByteSize, encoding, text};
use crate::toolchain::paths;

const MAX_UNPACKED_SIZE: ByteSize = ByteSize::mb(2048);
const MAX_FILES: usize = 200_000;
/// The only hidden file that a package may need.
const TIME_LIMIT_FILE: &str = ".timelimit";

/// Fails for any other kind of archive.
pub fn is_zip(path: &Path) -> io::Result<bool> {
    let mut magic = Vec::new();
    File::open(path)
        .and_then(|file| file.take(4).read_to_end(&mut magic))
        .map_err(|error| cannot_read(path, &error))?;
    let has_zip_extension = paths::extension(path) == "zip";
    if paths::is_archive(path) && !has_zip_extension {
        return Err(io::Error::other(format!(
            "{} is an archive other than a zip; unpack it first",
            text::name(path)
        )));
    }
    Ok(has_zip_extension || magic == b"PK\x03\x04")
}

pub struct Archive {
    path: PathBuf,
    zip: ZipArchive<BufReader<File>>,
    /// Each file's index in the zip, and its name.
    files: Vec<(usize, String)>,
    links: Vec<(usize, String)>,
    /// The hidden files that are unpacked all the same.
    hidden: Vec<(usize, String)>,
    folders: Vec<String>,
    /// Of all its files together, when they are unpacked.
    pub size: u64,
}

impl Archive {
    /// Checks every entry before any is unpacked.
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
        // The encoding is guessed from all names together, because one name is too short.
        let (mut entries, mut legacy_names) = (Vec::new(), Vec::new());
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index);
            let entry = entry.map_err(|error| damaged(path, error))?;
            if str::from_utf8(entry.name_raw()).is_err() {
                legacy_names.extend([entry.name_raw(), b"\n"].concat());
            }
            entries.push((entry.name_raw().to_vec(), entry.size(), entry.is_symlink()));
        }
        let legacy = encoding::guess(&legacy_names);
        let (mut files, mut total) = (Vec::new(), 0_u64);
        let (mut links, mut folders, mut hidden) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (name, size, is_link)) in entries.into_iter().enumerate() {
            let name = str::from_utf8(&name).map_or_else(|_| legacy.decode(&name).0, Into::into);
            let name = name.replace('\\', "/");
            let is_absolute = name.starts_with('/')
                || name.get(1..3) == Some(":/")
                || cfg!(windows) && name.contains(':');
            if is_absolute || name.split('/').any(|part| part == "..") {
                return Err(refuse(format!(
                    "the path {} leaves the archive",
                    text::name(name)
                )));
            }
            total = total.saturating_add(size);
            if total > MAX_UNPACKED_SIZE.0 {
                return Err(refuse(format!(
                    "it unpacks to more than {MAX_UNPACKED_SIZE}; if you trust it, unpack it first"
                )));
            }
            let parts: Vec<&str> = name
                .split('/')
                .filter(|part| !["", "."].contains(part))
                .collect();
            match parts.join("/") {
                _ if parts.iter().any(|part| is_hidden(part)) => {
                    // A folder with only hidden files is still there.
                    folders.extend(
                        parts
                            .first()
                            .filter(|it| !is_hidden(it))
                            .map(|it| (*it).to_owned())
                            .filter(|_| parts.len() > 1),
                    );
                    hidden.extend(
                        (parts.last() == Some(&TIME_LIMIT_FILE) && !is_link)
                            .then(|| (index, parts.join("/"))),
                    );
                }
                path if name.ends_with('/') => folders.push(path),
                path if is_link => links.push((index, path)),
                path => files.push((index, path)),
            }
        }
        Ok(Self {
            path: path.to_owned(),
            zip,
            files,
            links,
            hidden,
            folders,
            size: total,
        })
    }

    pub fn names(&self) -> Vec<String> {
        self.files.iter().map(|(_, name)| name.clone()).collect()
    }

    pub(super) fn extract(
        &mut self,
        file: usize,
        temp_files: &mut TempFiles,
    ) -> io::Result<PathBuf> {
        self.read(&self.files[file].clone(), |content| temp_files.add(content))
    }

    /// Writes its files and folders under their own names. Links are left out.
    pub fn unpack(&mut self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        for name in &self.folders {
            fs::create_dir_all(folder.join(name)).map_err(|error| damaged(&self.path, error))?;
        }
        for file in [&self.files[..], &self.hidden].concat() {
            let path = folder.join(&file.1);
            self.read(&file, |content| {
                fs::create_dir_all(path.with_file_name(""))?;
                io::copy(content, &mut File::create(&path)?)
            })?;
        }
        Ok(())
    }

    /// The name and the target of each link.
    pub fn links(&mut self) -> io::Result<Vec<(String, String)>> {
        let links = self.links.clone().into_iter();
        let read = |link: (usize, String)| {
            Ok((
                link.1.clone(),
                self.read(&link, |it| io::read_to_string(it.take(4096)))?,
            ))
        };
        links.map(read).collect()
    }

    fn read<T>(
        &mut self,
        (index, name): &(usize, String),
        take: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> io::Result<T> {
        if exec::interrupted() {
            return Err(ErrorKind::Interrupted.into());
        }
        let damaged = |cause: &dyn std::fmt::Display| {
            damaged(&self.path, format!("{}: {cause}", text::name(name)))
        };
        let entry = self.zip.by_index(*index).map_err(|error| damaged(&error))?;
        let stated = entry.size();
        let mut entry = entry.take(stated + 1);
        let taken = take(&mut entry).map_err(|error| match error.kind() {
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
            1 => Ok(taken),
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
