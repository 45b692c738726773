//! Shortens long names for the cells of a table, so that they can still be told apart.

use std::path::is_separator;

use crate::model::ProgramInfo;

/// The width of a name in a table in the terminal.
pub const COLUMN_WIDTH: usize = 22;

/// Removes the longest folder path that the names of all the solutions start with.
pub fn without_shared_folder<'a>(name: &'a str, solutions: &[ProgramInfo]) -> &'a str {
    // In a command such as `python3 a/b.py`, the part `python3 a/` is not a folder.
    if solutions.len() <= 1 && name.contains(' ') {
        return name;
    }
    let is_shared = |folder| solutions.iter().all(|info| info.name.starts_with(folder));
    let mut ends = name.rmatch_indices(is_separator).map(|(at, _)| at + 1);
    &name[ends.find(|&end| is_shared(&name[..end])).unwrap_or(0)..]
}

/// A solution's name in at most `width` characters. It keeps the part that differs from the others.
pub fn label(name: &str, solutions: &[ProgramInfo], width: usize) -> String {
    let local = without_shared_folder(name, solutions);
    let folder = &name[..name.len() - local.len()];
    let others = solutions.iter().filter(|other| other.name != name);
    let others = others.filter_map(|other| other.name.strip_prefix(folder));
    shorten(local, &Vec::from_iter(others), width)
}

/// Cuts `name` to `width` characters, keeping the places where it starts to differ from `others`.
pub fn shorten(name: &str, others: &[&str], width: usize) -> String {
    let letters: Vec<char> = name.chars().collect();
    if letters.len() <= width {
        return name.to_owned();
    }
    let differs_at = |other: &&str| {
        let pairs = name.chars().zip(other.chars());
        pairs.take_while(|(left, right)| left == right).count()
    };
    // Without other names, the file name is the most useful part.
    let last_separator = letters.iter().rposition(|&letter| is_separator(letter));
    let file_name = last_separator.map_or(0, |at| at + 1);
    let first = others.iter().map(differs_at).min().unwrap_or(file_name);
    let last = others.iter().map(differs_at).max().unwrap_or(file_name);
    match window(&letters, first, width) {
        (text, end) if last < end || end == letters.len() => text,
        // One window cannot show both places, so each gets half of the width.
        _ => {
            let (head, _) = window(&letters, first, width / 2);
            let (tail, _) = window(&letters, last, width - width / 2);
            head + tail.trim_start_matches('…')
        }
    }
}

/// Returns `width` characters that start at the word containing `index`, with `…` where letters
/// are left out. Also returns the index after the last letter shown.
fn window(letters: &[char], index: usize, width: usize) -> (String, usize) {
    let word = letters[..index].iter().rev().take(width / 3);
    let word_start = index - word.take_while(|letter| letter.is_alphanumeric()).count();
    let start = match index < width / 2 {
        true => 0,
        false => word_start.min(letters.len() + 1 - width),
    };
    let before = if start > 0 { "…" } else { "" };
    let (end, after) = match start + width - usize::from(start > 0) {
        end if end < letters.len() => (end - 1, "…"),
        _ => (letters.len(), ""),
    };
    let text: String = letters[start..end].iter().collect();
    (format!("{before}{text}{after}"), end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels<const K: usize>(names: [&str; K]) -> [String; K] {
        names.map(|name| {
            let others: Vec<&str> = names.into_iter().filter(|other| *other != name).collect();
            shorten(name, &others, COLUMN_WIDTH)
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
