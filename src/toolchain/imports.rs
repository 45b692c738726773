//! Guesses which of the user's files a source includes or imports. A compiler's list would differ
//! between machines, and an interpreter cannot give one.

use std::fs;
use std::path::{Path, PathBuf};

use super::paths::{is_user_file, resolved};
use crate::model::encoding;

/// These limits keep the search short on a huge project or a generated source.
const MAX_FILES: usize = 200;
const MAX_WORDS_PER_LINE: usize = 50;

pub struct ImportFinder {
    /// A line that contains one of these words may name another file.
    keywords: &'static [&'static str],
    /// The names of files that are imported by the name of their folder, such as `__init__.py`.
    indexes: &'static [&'static str],
    text: fn(&[u8]) -> String,
}

/// Stored runs hold hashes of what this finds, so it must not change.
pub const FOR_FINGERPRINT: ImportFinder = ImportFinder {
    keywords: &["include", "import", "from", "mod", "require"],
    indexes: &["__init__"],
    text: |bytes| String::from_utf8_lossy(bytes).into_owned(),
};

const FOR_COPY: ImportFinder = ImportFinder {
    keywords: &[
        "include",
        "include_str",
        "include_bytes",
        "import",
        "from",
        "mod",
        "path",
        "require",
        "require_relative",
    ],
    indexes: &["__init__", "mod", "index"],
    text: |bytes| encoding::decode(bytes).into_owned(),
};

/// The files that a copy of this source needs in order to build and run.
pub fn of(source: &Path) -> Vec<PathBuf> {
    let real = resolved(source);
    let (beside, text) = (real.with_file_name(""), fs::read(&real).unwrap_or_default());
    // The folders that a Python program adds to its search path.
    let text = String::from_utf8_lossy(&text);
    let added = text.lines().filter(|line| line.contains("sys.path"));
    let added = added.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let added =
        added.flat_map(|name| [beside.join(name), beside.join(name.trim_start_matches('/'))]);
    let roots: Vec<PathBuf> = [beside.clone()].into_iter().chain(added).collect();
    // `package.json` tells Node which kind of module a file is.
    let manifest = real.ancestors().map(|folder| folder.join("package.json"));
    let manifest = manifest
        .filter(|_| real.extension() == Some("js".as_ref()))
        .find(|file| file.is_file());
    let files = FOR_COPY.follow(vec![real.clone()], &roots).into_iter();
    // Skip data files. One that is named on an import line may be a file that the program writes.
    let is_code = |file: &PathBuf| {
        let extension = file.extension().unwrap_or_default();
        Some(extension) == real.extension()
            || real.extension() == Some("rs".as_ref())
            || matches!(extension.to_str(), Some("js" | "cjs" | "mjs" | "json"))
    };
    let files = files.skip(1).map(|(file, _)| file).filter(is_code);
    files.chain(manifest).collect()
}

impl ImportFinder {
    /// Returns `files` and everything that they import, directly or indirectly, each with its
    /// content. An import is looked for by absolute path, beside the importing file, and in
    /// `roots`.
    pub fn follow(&self, mut files: Vec<PathBuf>, roots: &[PathBuf]) -> Vec<(PathBuf, Vec<u8>)> {
        let mut found = Vec::new();
        while let Some(file) = files.get(found.len()).cloned() {
            let content = fs::read(&file).unwrap_or_default();
            for import in self.named_in(&file, &(self.text)(&content), roots) {
                if !files.contains(&import) && files.len() < MAX_FILES {
                    files.push(import);
                }
            }
            found.push((file, content));
        }
        found
    }

    fn named_in(&self, file: &Path, text: &str, roots: &[PathBuf]) -> Vec<PathBuf> {
        if text.contains('\0') {
            return Vec::new();
        }
        let is_separator =
            |character: char| !character.is_alphanumeric() && !"_./-".contains(character);
        let mut names: Vec<String> = Vec::new();
        for line in text.lines() {
            let words = line.split(is_separator).filter(|word| !word.is_empty());
            let words: Vec<&str> = words.collect();
            if !words.iter().any(|word| self.keywords.contains(word)) {
                continue;
            }
            let module = |word: &str| word.trim_start_matches('.').replace('.', "/");
            for &word in words.iter().take(MAX_WORDS_PER_LINE) {
                names.extend([word.to_string(), module(word)]);
                for index in self.indexes {
                    let is_path = word.contains("./") && *index == "index";
                    let folder = if is_path { word } else { &*module(word) };
                    names.push(format!("{folder}/{index}"));
                }
                if let ["from", package, ..] = words[..] {
                    names.push(format!("{}/{word}", module(package)));
                }
            }
        }
        names.retain(|name| is_user_file(name.as_ref()));
        let beside = file.with_file_name("");
        let extension = file.extension().unwrap_or_default();
        // The modules of `a.rs` are in `a/`.
        let below = Some(file.with_extension("")).filter(|_| self.indexes.contains(&"mod"));
        let folders = [&beside].into_iter().chain(roots).chain(&below);
        let guesses = folders.flat_map(|folder| names.iter().map(|name| folder.join(name)));
        let guesses = guesses.flat_map(|guess| [guess.with_added_extension(extension), guess]);
        guesses
            .filter(|guess| guess.is_file())
            .filter_map(|guess| guess.canonicalize().ok())
            .collect()
    }
}
