//! Tells whether a program is still the same, on any machine and with any compiler.

use std::fs;
use std::path::{Path, PathBuf};

use super::Spec;
use crate::exec::SYSTEM_FOLDERS;
use crate::model::fingerprint;

/// The words that begin a line which names another file.
const IMPORTS: [&str; 5] = ["include", "import", "from", "mod", "require"];
const MOST_FILES: usize = 200;
const MOST_WORDS: usize = 50;

impl Spec {
    /// Covers the user's files that it names, and those that they include or import: by a whole
    /// path, from beside them, or from a folder that the compiler's `flags` name.
    pub fn fingerprint(&self, flags: &[String]) -> String {
        let mut files: Vec<PathBuf> = match self {
            Self::Source {
                path, arguments, ..
            } => [path.clone()]
                .into_iter()
                .chain(arguments.iter().map(PathBuf::from))
                .collect(),
            Self::Command { command, language } => command
                .words
                .iter()
                .skip(usize::from(language.is_some()))
                .map(PathBuf::from)
                .collect(),
        };
        files.retain(|file| file.is_file() && is_own(file));
        let named = flags
            .iter()
            .map(|flag| Path::new(flag.strip_prefix("-I").unwrap_or(flag)));
        let named = named
            .filter(|folder| folder.is_dir() && is_own(folder))
            .map(Path::to_owned);
        let roots: Vec<PathBuf> = files
            .iter()
            .map(|file| file.with_file_name(""))
            .chain(named)
            .collect();
        let mut contents = Vec::new();
        while let Some(file) = files.get(contents.len()).cloned() {
            let content = fs::read(&file).unwrap_or_default();
            for import in imports(&file, &content, &roots) {
                if !files.contains(&import) && files.len() < MOST_FILES {
                    files.push(import);
                }
            }
            contents.push(content);
        }
        fingerprint(contents)
    }
}

/// `/dev/stdin`, which JavaScript names beside `require`, is whatever file we were given.
fn is_own(path: &Path) -> bool {
    let mut folders = SYSTEM_FOLDERS.iter().chain(&["/dev"]);
    !folders.any(|folder| path.starts_with(folder))
}

/// Guesses, since a compiler's own list would differ from machine to machine.
fn imports(file: &Path, content: &[u8], roots: &[PathBuf]) -> Vec<PathBuf> {
    if content.contains(&0) {
        return Vec::new();
    }
    let text = String::from_utf8_lossy(content);
    let is_apart = |character: char| !character.is_alphanumeric() && !"_./-".contains(character);
    let lines = text.lines().map(|line| {
        line.split(is_apart)
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
    });
    let mut names: Vec<String> = Vec::new();
    for words in lines.filter(|words| words.iter().any(|word| IMPORTS.contains(word))) {
        let module = |word: &str| word.trim_start_matches('.').replace('.', "/");
        for word in words.iter().take(MOST_WORDS) {
            names.extend([word.to_string(), module(word), module(word) + "/__init__"]);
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
    let folders = [&beside].into_iter().chain(roots);
    let guesses = folders.flat_map(|folder| names.iter().map(|name| folder.join(name)));
    let guesses = guesses.flat_map(|guess| [guess.with_added_extension(extension), guess]);
    guesses
        .filter(|guess| guess.is_file())
        .filter_map(|guess| guess.canonicalize().ok())
        .collect()
}
