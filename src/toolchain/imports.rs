//! Guesses which of the user's files a source includes or imports. A compiler's own list would
//! differ from machine to machine, and an interpreter has none.

use std::fs;
use std::path::{Path, PathBuf};

use crate::exec::SYSTEM_FOLDERS;
use crate::model::encoding;

const MAX_FILES: usize = 200;
const MAX_WORDS: usize = 50;

pub struct Guess {
    /// The words that mark a line which names another file.
    markers: &'static [&'static str],
    /// The files that stand for their folder.
    indexes: &'static [&'static str],
    text: fn(&[u8]) -> String,
}

/// Stored runs hold hashes of what this finds, so it must not change.
pub const FOR_FINGERPRINT: Guess = Guess {
    markers: &["include", "import", "from", "mod", "require"],
    indexes: &["__init__"],
    text: |bytes| String::from_utf8_lossy(bytes).into_owned(),
};

const FOR_COPY: Guess = Guess {
    markers: &[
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

/// What a copy of this source needs around it.
pub fn of(source: &Path) -> Vec<PathBuf> {
    let real = source.canonicalize().unwrap_or_else(|_| source.to_owned());
    let (beside, text) = (real.with_file_name(""), fs::read(&real).unwrap_or_default());
    // The folders that a Python program adds to its search path.
    let text = String::from_utf8_lossy(&text);
    let added = text.lines().filter(|line| line.contains("sys.path"));
    let added = added.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let added =
        added.flat_map(|name| [beside.join(name), beside.join(name.trim_start_matches('/'))]);
    let roots: Vec<PathBuf> = [beside.clone()].into_iter().chain(added).collect();
    // It tells Node which kind of module a file is.
    let manifest = real.ancestors().map(|folder| folder.join("package.json"));
    let manifest = manifest
        .filter(|_| real.extension() == Some("js".as_ref()))
        .find(|file| file.is_file());
    let files = FOR_COPY.follow(vec![real.clone()], &roots).into_iter();
    // A data file that is only named on such a line may be one that the program writes.
    let is_code = |file: &PathBuf| {
        let extension = file.extension().unwrap_or_default();
        Some(extension) == real.extension()
            || real.extension() == Some("rs".as_ref())
            || ["js", "cjs", "mjs", "json"]
                .iter()
                .any(|known| extension == *known)
    };
    let files = files.skip(1).map(|(file, _)| file).filter(is_code);
    files.chain(manifest).collect()
}

impl Guess {
    /// These files and all that they name, by a whole path, from beside them or from one of
    /// `roots`. Each comes with its content.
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
        let is_apart =
            |character: char| !character.is_alphanumeric() && !"_./-".contains(character);
        let lines = text.lines().map(|line| {
            line.split(is_apart)
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
        });
        let mut names: Vec<String> = Vec::new();
        for words in lines.filter(|words| words.iter().any(|word| self.markers.contains(word))) {
            let module = |word: &str| word.trim_start_matches('.').replace('.', "/");
            for word in words.iter().take(MAX_WORDS) {
                names.extend([word.to_string(), module(word)]);
                for index in self.indexes {
                    let is_path = word.contains("./") && *index == "index";
                    let folder = if is_path {
                        word.to_string()
                    } else {
                        module(word)
                    };
                    names.push(format!("{folder}/{index}"));
                }
                if let ["from", package, ..] = words[..] {
                    names.push(format!("{}/{word}", module(package)));
                }
            }
        }
        names.retain(|name| is_own(name.as_ref()));
        let (beside, extension) = (
            file.with_file_name(""),
            file.extension().unwrap_or_default(),
        );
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

/// `/dev/stdin`, which JavaScript names beside `require`, is whatever file we were given.
pub fn is_own(path: &Path) -> bool {
    let mut folders = SYSTEM_FOLDERS.iter().chain(&["/dev"]);
    !folders.any(|folder| path.starts_with(folder))
}

/// The deepest folder that holds all of these files.
pub fn shared_folder<'a>(files: impl Iterator<Item = &'a Path> + Clone) -> PathBuf {
    let mut folders = files.clone().take(1).flat_map(Path::ancestors).skip(1);
    let shared = folders.find(|folder| files.clone().all(|file| file.starts_with(folder)));
    shared.map(Path::to_owned).unwrap_or_default()
}
