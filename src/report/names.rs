//! Names where room is short.

use std::path::is_separator;

use crate::model::ProgramInfo;

/// For a column of a table in the terminal.
pub const COLUMN: usize = 22;

/// A name without the folder that all solutions are in.
pub fn local<'a>(name: &'a str, solutions: &[ProgramInfo]) -> &'a str {
    let folders = name
        .rmatch_indices(is_separator)
        .map(|(at, _)| &name[..=at]);
    // `python3 a/` is the start of a command line, and no folder.
    let mut folders = folders.filter(|_| solutions.len() > 1 || !name.contains(' '));
    let is_shared =
        |folder: &&str| (solutions.iter()).all(|solution| solution.name.starts_with(folder));
    &name[folders.find(is_shared).map_or(0, str::len)..]
}

/// A solution's name in at most `width` characters, which keeps what tells it from the others.
pub fn label(name: &str, solutions: &[ProgramInfo], width: usize) -> String {
    let own = local(name, solutions);
    let folder = &name[..name.len() - own.len()];
    let others = solutions
        .iter()
        .filter_map(|other| other.name.strip_prefix(folder));
    distinct(own, others.filter(|other| *other != own), width)
}

pub fn distinct<'a>(name: &str, others: impl Iterator<Item = &'a str>, width: usize) -> String {
    let letters: Vec<char> = name.chars().collect();
    let length = letters.len();
    if length <= width {
        return name.to_owned();
    }
    let shared = |other: &str| {
        name.chars()
            .zip(other.chars())
            .take_while(|(a, b)| a == b)
            .count()
    };
    let shared: Vec<usize> = others.map(shared).collect();
    // With nothing to tell it from, the file's own name says most.
    let file = letters
        .iter()
        .rposition(|&letter| is_separator(letter))
        .map_or(0, |at| at + 1);
    let first = shared.iter().copied().min().unwrap_or(file);
    let last = shared.iter().copied().max().unwrap_or(file);
    // From the start of the word that holds `place`, with a mark where it is cut.
    let window = |place: usize, width: usize| {
        let word = letters[..place].iter().rev().take(width / 3);
        let start = place - word.take_while(|letter| letter.is_alphanumeric()).count();
        let start = if place < width / 2 {
            0
        } else {
            start.min(length + 1 - width)
        };
        let lead = usize::from(start > 0);
        let is_cut = length - start + lead > width;
        let end = if is_cut {
            start + width - lead - 1
        } else {
            length
        };
        let text: String = letters[start..end].iter().collect();
        (
            "…".repeat(lead) + &text + if is_cut { "…" } else { "" },
            end,
        )
    };
    match window(first, width) {
        (text, end) if last < end || end == length => text,
        _ => {
            let (head, tail) = (
                window(first, width / 2).0,
                window(last, width - width / 2).0,
            );
            head + tail.trim_start_matches('…')
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels<const K: usize>(names: [&str; K]) -> [String; K] {
        names.map(|name| {
            distinct(
                name,
                names.into_iter().filter(|other| *other != name),
                COLUMN,
            )
        })
    }

    #[test]
    fn the_part_that_differs_is_kept_wherever_it_is() {
        assert_eq!(
            labels([
                "Ann Lee_11_assignsubmission_file_/main.cpp",
                "Bob_12_assignsubmission_file_/main.cpp"
            ]),
            ["Ann Lee_11_assignsubm…", "Bob_12_assignsubmissi…"]
        );
        assert_eq!(
            labels([
                "algorithms-homework-3-ann/src/solution/main.cpp",
                "algorithms-homework-3-bob/src/solution/main.cpp"
            ]),
            ["…ann/src/solution/mai…", "…bob/src/solution/mai…"]
        );
        assert_eq!(
            labels([
                "ann_assignsubmission_file_/a.cpp",
                "ann_assignsubmission_file_/b.cpp",
                "bob_assignsubmission_file_/a.cpp",
                "bob_assignsubmission_file_/b.cpp"
            ]),
            [
                "ann_assign…ile_/a.cpp",
                "ann_assign…ile_/b.cpp",
                "bob_assign…ile_/a.cpp",
                "bob_assign…ile_/b.cpp"
            ]
        );
        assert_eq!(
            labels(["some/very/deep/folder/of/a.cpp"]),
            ["…/deep/folder/of/a.cpp"]
        );
    }
}
