//! Lists the user's files, and stores temporary copies.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::pairing;
use crate::exec::Scratch;
use crate::model::text;

/// All files in a folder and its subfolders, in natural order. Hidden files and the output folders
/// of `stress` are ignored.
pub fn files_below(root: &Path) -> io::Result<Vec<PathBuf>> {
    let is_run =
        |folder: &Path| folder.join("run.json").is_file() && folder.join("results.csv").is_file();
    let is_skipped = |entry: &DirEntry| {
        is_hidden(&entry.file_name().to_string_lossy())
            || (entry.file_type().is_dir() && is_run(entry.path()))
    };
    let walk = WalkDir::new(root).follow_links(true).min_depth(1);
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_skipped(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_none() => {
                let path = error.path().unwrap_or(root).to_owned();
                let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                return Err(cannot_read(&path, &cause));
            }
            _ => {}
        }
    }
    files.sort_by(|left, right| {
        pairing::natural_order(&left.to_string_lossy(), &right.to_string_lossy())
    });
    Ok(files)
}

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

pub fn cannot_read(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::other(format!("cannot read {}: {cause}", text::name(path)))
}

/// A temporary folder. Its files are numbered, so that a name from an archive is never used as a
/// path.
#[derive(Default)]
pub struct TempFiles {
    folder: Option<Scratch>,
    count: u64,
}

impl TempFiles {
    pub fn contains(&self, file: &Path) -> bool {
        matches!(&self.folder, Some(folder) if file.starts_with(folder.path()))
    }

    pub fn add(&mut self, content: &mut dyn io::Read) -> io::Result<PathBuf> {
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(Scratch::new()?),
        };
        self.count += 1;
        let path = folder.path().join(self.count.to_string());
        io::copy(content, &mut std::fs::File::create(&path)?)?;
        Ok(path)
    }
}
