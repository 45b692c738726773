//! A source file as its tools need it: in UTF-8, as when it is pasted into a judge's page.

use std::fs;
use std::path::{Path, PathBuf};

use super::cache::Cache;
use super::{Error, imports};
use crate::model::{ByteSize, encoding, text};

const LARGEST: ByteSize = ByteSize::mb(16);

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let name = text::name(path);
    if path.metadata().is_ok_and(|file| file.len() > LARGEST.0) {
        return Err(Error::SetUp(format!(
            "{name} is larger than {LARGEST}; is it a source file?"
        )));
    }
    fs::read(path).map_err(|error| Error::SetUp(format!("cannot read {name}: {error}")))
}

/// Python decodes such a file itself, and would misread it in any other encoding.
pub fn declares_encoding(saved: &[u8]) -> bool {
    saved.split(|&byte| byte == b'\n').take(2).any(|line| {
        let line = String::from_utf8_lossy(line).to_ascii_lowercase();
        let declares = line.contains("coding:") || line.contains("coding=");
        line.starts_with('#') && declares && !line.contains("utf")
    })
}

/// Stores a source as `name`, amid the files that it imports, all in UTF-8. Gives its path.
pub fn copy(
    cache: &Cache,
    path: &Path,
    name: &Path,
    imported: &[PathBuf],
) -> Result<PathBuf, Error> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let base = imports::shared_folder(imported.iter().chain([&real]).map(PathBuf::as_path));
    let relative = |path: &Path| Some(path.strip_prefix(&base).ok()?.to_owned());
    let place = relative(&real).unwrap_or_default().with_file_name(name);
    let mut files = vec![(place.clone(), in_utf8(read(path)?))];
    for import in imported {
        let is_code = import.extension() == path.extension();
        let content = read(import).map(|saved| if is_code { in_utf8(saved) } else { saved });
        files.extend(relative(import).zip(content.ok()));
    }
    Ok(cache.store_all(&files)?.join(place))
}

fn in_utf8(saved: Vec<u8>) -> Vec<u8> {
    match declares_encoding(&saved) {
        true => saved,
        false => encoding::decode(&saved).as_bytes().to_vec(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declared_encoding_is_left_alone() {
        let saved = encoding_rs::EUC_KR.encode("# -*- coding: cp949 -*-\n# 풀이\n");
        assert_eq!(in_utf8(saved.0.to_vec()), *saved.0);
    }
}
