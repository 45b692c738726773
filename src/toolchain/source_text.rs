//! Reads source files and converts them to UTF-8, as happens when they are pasted into an online
//! judge.

use std::fs;
use std::path::{Path, PathBuf};

use super::cache::Cache;
use super::{Error, paths};
use crate::model::{ByteSize, encoding, text};

const MAX_SIZE: ByteSize = ByteSize::mb(16);

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let name = text::name(path);
    if path.metadata().is_ok_and(|file| file.len() > MAX_SIZE.0) {
        return Err(Error::SetUp(format!(
            "{name} is larger than {MAX_SIZE}; is it a source file?"
        )));
    }
    fs::read(path).map_err(|error| Error::SetUp(format!("cannot read {name}: {error}")))
}

/// Whether a Python source declares an encoding other than UTF-8. Python would misread it if we
/// converted it.
pub fn declares_encoding(bytes: &[u8]) -> bool {
    bytes.split(|&byte| byte == b'\n').take(2).any(|line| {
        let line = String::from_utf8_lossy(line).to_ascii_lowercase();
        let declares = line.contains("coding:") || line.contains("coding=");
        line.starts_with('#') && declares && !line.contains("utf")
    })
}

/// Copies a source into the cache as `name`, together with the files that it imports, all in UTF-8.
/// Returns the path of the copy.
pub fn copy(
    cache: &Cache,
    path: &Path,
    name: &Path,
    imported: &[PathBuf],
) -> Result<PathBuf, Error> {
    let real = paths::resolved(path);
    // The deepest folder that holds the source and all its imports.
    let holds_all = |folder: &&Path| imported.iter().all(|file| file.starts_with(folder));
    let base = real.ancestors().skip(1).find(holds_all);
    let base = base.unwrap_or(Path::new(""));
    let relative = |path: &Path| Some(path.strip_prefix(base).ok()?.to_owned());
    let destination = relative(&real).unwrap_or_default().with_file_name(name);
    let mut files = vec![(destination.clone(), in_utf8(read(path)?))];
    for import in imported {
        let is_code = import.extension() == path.extension();
        let content = read(import).map(|bytes| if is_code { in_utf8(bytes) } else { bytes });
        files.extend(relative(import).zip(content.ok()));
    }
    Ok(cache.store_all(&files)?.join(destination))
}

fn in_utf8(bytes: Vec<u8>) -> Vec<u8> {
    match declares_encoding(&bytes) {
        true => bytes,
        false => encoding::decode(&bytes).as_bytes().to_vec(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declared_encoding_is_not_converted() {
        let bytes = encoding_rs::EUC_KR.encode("# -*- coding: cp949 -*-\n# 풀이\n");
        assert_eq!(in_utf8(bytes.0.to_vec()), *bytes.0);
    }
}
