//! Helper functions for paths and folders.

use std::path::{self, Path, PathBuf};

use crate::exec::SYSTEM_FOLDERS;

const ARCHIVE_EXTENSIONS: [&str; 9] = ["zip", "tar", "gz", "tgz", "xz", "bz2", "7z", "rar", "zst"];

pub fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The path with links resolved, or unchanged if that fails.
pub fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The paths of the entries in a folder. Empty if the folder cannot be read.
pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// The last part of a path, with invalid UTF-8 replaced.
pub fn file_name(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// The extension in lower case. Empty if there is none.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

pub fn is_archive(path: &Path) -> bool {
    ARCHIVE_EXTENSIONS.contains(&extension(path).as_str())
}

/// Whether a path is outside the system's folders. `/dev` counts as one of those: JavaScript names
/// `/dev/stdin` on the same line as `require`, and that must not be taken for an import.
pub fn is_user_file(path: &Path) -> bool {
    let mut folders = SYSTEM_FOLDERS.iter().chain(&["/dev"]);
    !folders.any(|folder| path.starts_with(folder))
}
