//! Pairs inputs with answers by their paths alone.
//!
//! A word in the path gives a file's role, and two files pair if their paths are the same without
//! those words. The word is looked for in the extensions, then the folders, then the name.

mod across;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Range;

const INPUT_WORDS: [&str; 4] = ["in", "input", "inputs", "inp"];
/// Where a test has several, the first counts: an `.out` beside an `.ans` is someone's output.
const ANSWER_WORDS: [&str; 7] = [
    "ans", "answer", "answers", "expected", "out", "output", "outputs",
];
/// These mean an answer only as an extension.
const ANSWER_EXTENSIONS: [&str; 3] = ["a", "ok", "sol"];

#[derive(Debug, PartialEq, Eq)]
pub struct Pair {
    pub name: String,
    pub input: usize,
    pub answer: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    /// With its place in the order of preference.
    Answer(usize),
}

fn role_of(word: &str) -> Option<Role> {
    let answer = ANSWER_WORDS
        .iter()
        .position(|&known| known == word)
        .map(Role::Answer);
    answer.or(INPUT_WORDS.contains(&word).then_some(Role::Input))
}

/// The tests in natural order, and the files that belong to none. Both refer to `paths`.
pub fn pair(paths: &[String]) -> (Vec<Pair>, Vec<usize>) {
    let lowered: Vec<String> = paths.iter().map(|path| path.to_ascii_lowercase()).collect();
    let polygon: HashMap<&str, usize> = lowered
        .iter()
        .enumerate()
        .filter_map(|(file, path)| Some((path.strip_suffix(".a")?, file)))
        .collect();
    let mut is_used = vec![false; paths.len()];
    let mut pairs = Vec::new();
    let mut marked = Vec::new();
    for (file, path) in lowered.iter().enumerate() {
        let is_number = file_name(path).bytes().all(|byte| byte.is_ascii_digit());
        match (polygon.get(path.as_str()).copied(), marker(path)) {
            (None, Some((role, word))) => marked.push((role, file, word)),
            (None, None) if !is_number => {}
            (answer, _) => pairs.push(Pair {
                name: test_name(&paths[file]),
                input: file,
                answer,
            }),
        }
    }
    pairs
        .iter()
        .filter_map(|pair| pair.answer)
        .for_each(|answer| is_used[answer] = true);
    marked.sort_by_key(|&(role, file, _)| (role, file));
    let (inputs, answers) =
        marked.split_at(marked.partition_point(|(role, ..)| *role == Role::Input));
    let mut found = vec![None; inputs.len()];
    // The closest match first: `a.in` must not take `A.out` from `A.in`.
    for (spelling, every_word) in [(paths, false), (&lowered[..], false), (&lowered[..], true)] {
        let key = |(_, file, word): &(Role, usize, Range<usize>)| {
            key(&spelling[*file], word.clone(), every_word)
        };
        let free = answers.iter().rev().filter(|(_, file, _)| !is_used[*file]);
        let mut free: HashMap<String, usize> = free.map(|answer| (key(answer), answer.1)).collect();
        for (input, answer) in inputs
            .iter()
            .zip(&mut found)
            .filter(|(_, answer)| answer.is_none())
        {
            *answer = free.remove(&key(input));
            answer.iter().for_each(|&answer| is_used[answer] = true);
        }
    }
    let named = inputs
        .iter()
        .zip(found)
        .map(|(&(_, input, _), answer)| Pair {
            name: test_name(&paths[input]),
            input,
            answer,
        });
    pairs.extend(named);
    pairs.iter().for_each(|pair| is_used[pair.input] = true);
    across::pair(paths, &lowered, &mut pairs, &mut is_used);
    pairs.sort_by(|left, right| natural_order(&left.name, &right.name));
    (
        pairs,
        (0..paths.len()).filter(|&file| !is_used[file]).collect(),
    )
}

/// Whether a folder of this name may hold the answers to the inputs in the folder `beside`. An
/// `out` beside `tests` is more likely to hold a program's outputs.
pub fn holds_answers(folder: &str, beside: &str) -> bool {
    let folder = folder.to_ascii_lowercase();
    matches!(role_of(&folder), Some(Role::Answer(_)))
        && (!folder.starts_with("out")
            || role_of(&beside.to_ascii_lowercase()) == Some(Role::Input))
}

/// The role of a lower-case path, and where the word that gives it stands.
fn marker(path: &str) -> Option<(Role, Range<usize>)> {
    let name_start = path.len() - file_name(path).len();
    let words = words(path);
    let is_between = |word: &Range<usize>, before: &str, after: char| {
        path[..word.start].ends_with(before)
            && path[word.end..]
                .chars()
                .next()
                .is_none_or(|next| next == after)
    };
    let with_role = |word: &Range<usize>| Some((role_of(&path[word.clone()])?, word.clone()));
    let in_name = || words.iter().filter(|word| word.start >= name_start);
    let last_extension = file_name(path)
        .rsplit_once('.')
        .map_or("", |(_, extension)| extension);
    if ANSWER_EXTENSIONS.contains(&last_extension) {
        return Some((
            Role::Answer(ANSWER_WORDS.len()),
            path.len() - last_extension.len()..path.len(),
        ));
    }
    // `input_validator.py` and `in/notes.md` are no tests.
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
    let mut folders = words.iter().rev().filter(|word| {
        word.end < name_start && is_between(word, if word.start == 0 { "" } else { "/" }, '/')
    });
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

/// The path without its marker and its role folders, or without any role word.
fn key(path: &str, marker: Range<usize>, every_word: bool) -> String {
    let mut key = path.to_owned();
    for word in words(path).into_iter().rev() {
        let is_folder = path[word.end..].starts_with('/');
        if word == marker
            || ((every_word || is_folder)
                && role_of(&path[word.clone()].to_ascii_lowercase()).is_some())
        {
            key.replace_range(word, "\0");
        }
    }
    key
}

/// The runs of letters.
fn words(path: &str) -> Vec<Range<usize>> {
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

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// An input's path without the parts that only say that it is one.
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

/// Numbers compare by value, so 2 comes before 10, and so does 02.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (usize, Vec<u8>)> {
        let runs = name
            .as_bytes()
            .chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit());
        runs.map(|run| match run[0].is_ascii_digit() {
            true => {
                let digits: Vec<u8> = run
                    .iter()
                    .copied()
                    .skip_while(|&digit| digit == b'0')
                    .collect();
                (digits.len(), digits)
            }
            false => (usize::MAX, run.to_ascii_lowercase()),
        })
    }
    pieces(left)
        .cmp(pieces(right))
        .then_with(|| left.cmp(right))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `name=input+answer` for each test, then `?file` for each stray.
    fn paired(paths: &str) -> String {
        let paths: Vec<String> = paths.split(' ').map(str::to_owned).collect();
        let (pairs, strays) = pair(&paths);
        let tests = pairs.iter().map(|pair| {
            format!(
                "{}={}+{}",
                pair.name,
                paths[pair.input],
                pair.answer.map_or("", |file| &paths[file])
            )
        });
        tests
            .chain(strays.iter().map(|&file| format!("?{}", paths[file])))
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn every_known_layout_pairs() {
        for (input, answer, name) in [
            ("1.in", "1.out", "1"),
            (
                "data/secret/a-1.in",
                "data/secret/a-1.ans",
                "data/secret/a-1",
            ),
            ("tests/01", "tests/01.a", "tests/01"),
            ("in/max_00.txt", "out/max_00.txt", "max_00"),
            ("A/in/no_answer.txt", "A/out/no_answer.txt", "A/no_answer"),
            ("in/example_00.in", "out/example_00.out", "example_00"),
            ("tests/1.in", "answers/1.out", "tests/1"),
            ("a/data/big/1.in", "a/expected/big/1.ans", "a/data/big/1"),
            ("tests/1.txt", "out/1.txt", "tests/1"),
            ("1.in", "answers/1.txt", "1"),
            ("cases/input1.txt", "outputs/output1.txt", "cases/input1"),
            ("input1.txt", "output1.txt", "input1"),
            ("input/input00.txt", "output/output00.txt", "input00"),
            ("sum.in.1a", "sum.out.1a", "sum.in.1a"),
            ("sum.dummy.in.1", "sum.dummy.out.1", "sum.dummy.in.1"),
            ("I.1", "O.1", "I.1"),
            ("Test1.IN", "TEST1.Out", "Test1"),
            ("out_of_range.in", "out_of_range.out", "out_of_range"),
            ("1.in.txt", "1.out.txt", "1"),
            ("예제.in", "예제.sol", "예제"),
        ] {
            assert_eq!(
                paired(&format!("{answer} {input}")),
                format!("{name}={input}+{answer}")
            );
        }
    }

    #[test]
    fn tests_come_in_natural_order() {
        assert_eq!(
            paired("10.in 2.in 009.in b1.in A2.in"),
            "2=2.in+ 009=009.in+ 10=10.in+ A2=A2.in+ b1=b1.in+"
        );
    }

    #[test]
    fn the_closest_answer_wins_and_the_rest_are_strays() {
        assert_eq!(
            paired("x/1.in y/1.in out/1.out"),
            "x/1=x/1.in+ y/1=y/1.in+ ?out/1.out"
        );
        assert_eq!(paired("1.out 1.ans 1.in"), "1=1.in+1.ans ?1.out");
        assert_eq!(paired("a.in A.in A.out"), "A=A.in+A.out a=a.in+");
        assert_eq!(
            paired("x/1.in y/1.out input_validator.py notes.txt"),
            "x/1=x/1.in+ ?y/1.out ?input_validator.py ?notes.txt"
        );
    }
}
