//! Tells from the words in a path whether a file is an input or an answer, and names its test.

use std::ops::Range;

const INPUT_WORDS: [&str; 4] = ["in", "input", "inputs", "inp"];
/// In order of preference. If a test has both `.ans` and `.out`, the `.out` is some program's
/// output.
const ANSWER_WORDS: [&str; 7] = [
    "ans", "answer", "answers", "expected", "out", "output", "outputs",
];
/// These mean an answer only as an extension.
pub const ANSWER_EXTENSIONS: [&str; 3] = ["a", "ok", "sol"];

#[derive(Debug, PartialEq, Eq)]
pub struct Pair {
    pub name: String,
    pub input: usize,
    pub answer: Option<usize>,
}

impl Pair {
    pub fn new(paths: &[String], input: usize, answer: Option<usize>) -> Self {
        Self {
            name: test_name(&paths[input]),
            input,
            answer,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Input,
    /// Holds its index in the order of preference.
    Answer(usize),
}

pub fn role_of(word: &str) -> Option<Role> {
    let answer = ANSWER_WORDS
        .iter()
        .position(|&known| known == word)
        .map(Role::Answer);
    answer.or(INPUT_WORDS.contains(&word).then_some(Role::Input))
}

/// Whether a folder of this name may hold the answers to the inputs in the folder `beside`. An
/// `out` beside `tests` is more likely to hold a program's outputs.
pub fn holds_answers(folder: &str, beside: &str) -> bool {
    let folder = folder.to_ascii_lowercase();
    matches!(role_of(&folder), Some(Role::Answer(_)))
        && (!folder.starts_with("out")
            || role_of(&beside.to_ascii_lowercase()) == Some(Role::Input))
}

/// The role of a lower-case path, and the position of the word that gives it.
pub fn marker(path: &str) -> Option<(Role, Range<usize>)> {
    let name_start = path.len() - file_name(path).len();
    let words = words(path);
    let is_folder = |word: &&Range<usize>| {
        (word.start == 0 || path[..word.start].ends_with('/')) && path[word.end..].starts_with('/')
    };
    let with_role = |word: &Range<usize>| Some((role_of(&path[word.clone()])?, word.clone()));
    let in_name = || words.iter().filter(|word| word.start >= name_start);
    let last_extension = file_name(path)
        .rsplit_once('.')
        .map_or("", |(_, extension)| extension);
    if ANSWER_EXTENSIONS.contains(&last_extension) {
        let word = path.len() - last_extension.len()..path.len();
        return Some((Role::Answer(ANSWER_WORDS.len()), word));
    }
    // `input_validator.py` and `in/notes.md` are not tests.
    let is_data = ["", "txt", "dat"].contains(&last_extension)
        || last_extension.starts_with(|first: char| first.is_ascii_digit());
    if !is_data
        && role_of(last_extension.trim_end_matches(|last: char| last.is_ascii_digit())).is_none()
    {
        return None;
    }
    let mut extensions = in_name()
        .rev()
        .filter(|word| path[..word.start].ends_with('.'));
    let mut folders = words.iter().rev().filter(is_folder);
    let letter = in_name()
        .next()
        .filter(|word| word.start == name_start)
        .and_then(|word| match &path[word.clone()] {
            "i" => Some((Role::Input, word.clone())),
            "o" => Some((Role::Answer(0), word.clone())),
            _ => None,
        });
    extensions
        .find_map(with_role)
        .or_else(|| folders.find_map(with_role))
        .or_else(|| in_name().find_map(with_role))
        .or(letter)
}

/// The position of each sequence of ASCII letters.
pub fn words(path: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let runs = path
        .as_bytes()
        .chunk_by(|left, right| left.is_ascii_alphabetic() == right.is_ascii_alphabetic());
    let runs = runs.map(|run| {
        start += run.len();
        start - run.len()..start
    });
    runs.filter(|run| path.as_bytes()[run.start].is_ascii_alphabetic())
        .collect()
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The name of a test: its input's path without parts such as `in/`, `.in` and `.txt`.
pub fn test_name(path: &str) -> String {
    let is_input_word = |part: &str| role_of(&part.to_ascii_lowercase()) == Some(Role::Input);
    let mut parts: Vec<&str> = path.split('/').collect();
    let mut name = parts.pop().unwrap_or_default();
    while let Some((stem, extension)) = name.rsplit_once('.')
        && (is_input_word(extension) || extension.eq_ignore_ascii_case("txt"))
    {
        name = stem;
    }
    parts.retain(|folder| !is_input_word(folder));
    parts.push(name);
    parts.join("/")
}
