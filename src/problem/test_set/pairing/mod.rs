//! Pairs inputs with answers by their paths alone.
//!
//! A word in the path, such as `in` or `ans`, gives a file's role. This word is called the marker.
//! Two files form a pair if their paths are equal without their markers. The marker is looked for
//! first in the extensions, then in the folders, then in the name.

mod across;
mod roles;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Range;

use roles::{Pair, Role, file_name, marker, role_of, words};
pub use roles::{holds_answers, test_name};

/// Returns the tests in natural order, and the files that belong to no test. Files are given as
/// indexes into `paths`.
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
            (answer, _) => pairs.push(Pair::new(paths, file, answer)),
        }
    }
    for answer in pairs.iter().filter_map(|pair| pair.answer) {
        is_used[answer] = true;
    }
    marked.sort_by_key(|&(role, file, _)| (role, file));
    let (inputs, answers) =
        marked.split_at(marked.partition_point(|(role, ..)| *role == Role::Input));
    let mut found = vec![None; inputs.len()];
    // Try the closest match first, so that `a.in` does not take `A.out` from `A.in`.
    for (spelling, every_word) in [(paths, false), (&lowered[..], false), (&lowered[..], true)] {
        let key = |(_, file, word): &(Role, usize, Range<usize>)| {
            key(&spelling[*file], word.clone(), every_word)
        };
        let free = answers.iter().rev().filter(|(_, file, _)| !is_used[*file]);
        let mut free: HashMap<String, usize> = free.map(|answer| (key(answer), answer.1)).collect();
        for (input, answer) in inputs.iter().zip(&mut found) {
            if answer.is_none() {
                *answer = free.remove(&key(input));
                answer.iter().for_each(|&answer| is_used[answer] = true);
            }
        }
    }
    for (&(_, input, _), answer) in inputs.iter().zip(found) {
        pairs.push(Pair::new(paths, input, answer));
    }
    pairs.iter().for_each(|pair| is_used[pair.input] = true);
    across::pair(paths, &lowered, &mut pairs, &mut is_used);
    pairs.sort_by(|left, right| natural_order(&left.name, &right.name));
    let unpaired = (0..paths.len()).filter(|&file| !is_used[file]);
    (pairs, unpaired.collect())
}

/// The path without its marker and without role words that end a folder name. With `every_word`,
/// all role words are removed.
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

/// Compares numbers in names by value, so both 2 and 02 come before 10.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (usize, Vec<u8>)> {
        let runs = name
            .as_bytes()
            .chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit());
        runs.map(|run| match run[0].is_ascii_digit() {
            true => {
                let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
                (run.len() - zeros, run[zeros..].to_vec())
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

    /// `name=input+answer` for each test, then `?file` for each unpaired file.
    fn paired(paths: &str) -> String {
        let paths: Vec<String> = paths.split(' ').map(str::to_owned).collect();
        let (pairs, unpaired) = pair(&paths);
        let tests = pairs.iter().map(|pair| {
            format!(
                "{}={}+{}",
                pair.name,
                paths[pair.input],
                pair.answer.map_or("", |file| &paths[file])
            )
        });
        tests
            .chain(unpaired.iter().map(|&file| format!("?{}", paths[file])))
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
    fn the_closest_answer_is_chosen_and_the_others_are_unpaired() {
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
