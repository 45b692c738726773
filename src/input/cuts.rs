//! Ways to cut down an input of unknown form, for a validator to choose from.
//!
//! An input is taken as lines of words. A cut removes lines, words or letters, and lowers a number
//! before them that may be their count.

use std::ops::Range;

use super::halvings;

type Lines = Vec<Vec<String>>;

/// A word's line, and its place in that line.
type Place = (usize, usize);

/// A longer list of cuts would never be got through.
const MAX_PIECES: usize = 64;

#[derive(Clone)]
enum Piece {
    Lines(Range<usize>),
    /// From one line, or from every later line of its length too.
    Words {
        line: usize,
        range: Range<usize>,
        in_all: bool,
    },
    /// From a line that is one word, and from every later such line of its length.
    Letters {
        line: usize,
        range: Range<usize>,
    },
}

#[derive(Clone)]
enum Cut {
    /// With `clamp`, numbers that pointed into the removed end are lowered with the count.
    Remove {
        piece: Piece,
        count: Option<Place>,
        clamp: bool,
    },
    /// Every number of a line, or one of them.
    Lower {
        line: usize,
        word: Option<usize>,
        to: fn(i128) -> i128,
    },
}

const LOWERINGS: [fn(i128) -> i128; 5] = [
    |_| 0,
    i128::signum,
    |x| x / 1000,
    |x| x / 2,
    |x| x - x.signum(),
];

/// Shorter texts, boldest first, from cut number `first` on. Most of them will be invalid.
pub fn cuts(input: &[u8], first: usize) -> impl Iterator<Item = (usize, Vec<u8>)> + Send + use<> {
    let text = String::from_utf8_lossy(input).into_owned();
    let lines: Lines = text
        .lines()
        .map(|line| line.split_whitespace().map(str::to_owned).collect())
        .collect();
    let cuts = list(&lines).into_iter().enumerate().skip(first);
    cuts.filter_map(move |(number, cut)| {
        let cut: String = apply(lines.clone(), cut)?
            .iter()
            .map(|words| words.join(" ") + "\n")
            .collect();
        ((cut.len(), &cut) < (text.len(), &text)).then(|| (number, cut.into_bytes()))
    })
}

fn list(lines: &Lines) -> Vec<Cut> {
    let pieces = |count: usize| halvings(count, 1).take(2 * MAX_PIECES);
    let mut removals: Vec<(usize, Piece)> = pieces(lines.len())
        .map(|range| (range.start, Piece::Lines(range)))
        .collect();
    for (line, words) in lines.iter().enumerate().take(MAX_PIECES) {
        if let [word] = &words[..] {
            let is_first_row = line == 0 || lines[line - 1].concat().len() != word.len();
            let ranges = pieces(word.len())
                .filter(|range| is_first_row && word.is_ascii() && range.len() < word.len());
            removals.extend(ranges.map(|range| (line, Piece::Letters { line, range })));
        } else if line > 0 || lines.len() == 1 {
            let has_twin = lines[line + 1..]
                .iter()
                .any(|other| other.len() == words.len());
            let both = |range: Range<usize>| {
                [false, true].map(|in_all| Piece::Words {
                    line,
                    range: range.clone(),
                    in_all,
                })
            };
            removals.extend(
                pieces(words.len())
                    .flat_map(|range| both(range).into_iter().take(1 + usize::from(has_twin)))
                    .map(|piece| (line, piece)),
            );
        }
    }
    removals.sort_by_key(|(_, piece)| std::cmp::Reverse(piece.size()));
    let mut cuts = Vec::new();
    for (line, piece) in removals {
        for count in counts_before(lines, line, &piece) {
            cuts.extend([false, true].map(|clamp| Cut::Remove {
                piece: piece.clone(),
                count: Some(count),
                clamp,
            }));
        }
        cuts.push(Cut::Remove {
            piece,
            count: None,
            clamp: false,
        });
    }
    for (line, words) in lines.iter().enumerate().take(MAX_PIECES) {
        let places = [None]
            .into_iter()
            .chain((0..words.len()).take(MAX_PIECES).map(Some));
        cuts.extend(places.flat_map(|word| LOWERINGS.map(|to| Cut::Lower { line, word, to })));
    }
    cuts
}

impl Piece {
    fn size(&self) -> usize {
        match self {
            Self::Lines(range) | Self::Words { range, .. } | Self::Letters { range, .. } => {
                range.len()
            }
        }
    }
}

/// The numbers that could count a piece: in the first two lines, or in one of the two above it.
fn counts_before(lines: &Lines, line: usize, piece: &Piece) -> Vec<Place> {
    let fits = |count: usize| match piece {
        Piece::Lines(range) => {
            (1..=lines.len()).contains(&count) && (count >= range.len() || range.len() <= 4)
        }
        Piece::Words { .. } => count.abs_diff(lines[line].len()) <= 1,
        Piece::Letters { .. } => count == lines[line][0].len(),
    };
    let headers =
        (0..line).filter(|&above| (above < 2 || above + 2 >= line) && lines[above].len() <= 4);
    let places = headers.flat_map(|above| (0..lines[above].len()).map(move |word| (above, word)));
    places
        .filter(|&(line, word)| lines[line][word].parse().is_ok_and(fits))
        .collect()
}

fn apply(mut lines: Lines, cut: Cut) -> Option<Lines> {
    match cut {
        Cut::Lower { line, word, to } => {
            let words = lines[line]
                .iter_mut()
                .enumerate()
                .filter(|(place, _)| word.is_none_or(|word| word == *place));
            words.for_each(|(_, word)| change(word, to));
        }
        Cut::Remove {
            piece,
            count,
            clamp,
        } => {
            if let Some((line, word)) = count {
                let before: i128 = lines[line][word].parse().ok()?;
                // A count below the number of lines counts tests of several lines.
                let after = Some(before - piece.size() as i128)
                    .filter(|&after| after > 0)
                    .unwrap_or(before - 1);
                lines[line][word] = after.to_string();
                let later = lines[line + 1..].iter_mut().flatten().filter(|_| clamp);
                later.for_each(|word| {
                    change(word, |number| {
                        if number <= before {
                            number.min(after)
                        } else {
                            number
                        }
                    })
                });
            }
            remove(&mut lines, piece);
        }
    }
    Some(lines)
}

fn change(word: &mut String, to: impl Fn(i128) -> i128) {
    // A word such as 0010 is no number.
    if let Some(number) = word
        .parse()
        .ok()
        .filter(|number: &i128| number.to_string() == *word)
    {
        *word = to(number).to_string();
    }
}

fn remove(lines: &mut Lines, piece: Piece) {
    match piece {
        Piece::Lines(range) => drop(lines.drain(range)),
        Piece::Words {
            line,
            range,
            in_all,
        } => {
            let length = lines[line].len();
            let alike = lines[line..]
                .iter_mut()
                .filter(|words| words.len() == length);
            alike
                .take(if in_all { usize::MAX } else { 1 })
                .for_each(|words| drop(words.drain(range.clone())));
        }
        Piece::Letters { line, range } => {
            let length = lines[line][0].len();
            let rows = lines[line..].iter_mut().filter(
                |words| matches!(&words[..], [word] if word.len() == length && word.is_ascii()),
            );
            rows.for_each(|words| drop(words[0].drain(range.clone())));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offers(input: &str, cut: &str) -> bool {
        cuts(input.as_bytes(), 0).any(|(_, offered)| offered == cut.as_bytes())
    }

    #[test]
    fn a_count_goes_down_with_what_it_counts() {
        assert!(offers("4\n5 6 7 8\n", "2\n7 8\n"));
        assert!(offers("3\n5 6 7\n1 2 3\n", "2\n5 7\n1 3\n"));
        assert!(offers("9 2\n1 9\n3 4\n", "9 1\n3 4\n"));
        assert!(offers("2 3\nabc\ndef\n", "2 2\nac\ndf\n"));
        assert!(offers("2\n1\n7\n1\n8\n", "1\n1\n8\n"));
        assert!(offers("3 1\n7 8 9\n1 3\n", "2 1\n7 8\n1 2\n"));
    }

    #[test]
    fn numbers_move_toward_zero_and_every_cut_is_smaller() {
        assert!(offers("-90 5\n", "-45 5\n"));
        for input in [
            "",
            "\n",
            "2\n\n가나 x\n-170141183460469231731687303715884105728\n",
        ] {
            assert!(
                cuts(input.as_bytes(), 0)
                    .all(|(_, cut)| cut.len() <= input.len() && cut != input.as_bytes())
            );
        }
    }

    #[test]
    fn a_number_is_lowered_alone_or_with_its_whole_line() {
        assert!(offers("123456 5\n", "123 5\n"));
        assert!(offers("8 8 8\n", "8 4 8\n") && offers("8 8 8\n", "4 4 4\n"));
        assert!(!offers("8 8 8\n", "4 8 4\n"));
    }

    #[test]
    fn a_number_beside_a_lowered_count_stays() {
        assert!(offers("3 3\n7 8 9\n1 3\n", "2 3\n7 8\n1 2\n"));
    }

    #[test]
    fn a_grid_loses_whole_columns_but_never_its_last() {
        assert!(offers("ab\ncd\n", "a\nc\n"));
        assert!(!offers("ab\ncd\n", "ab\nc\n"));
        assert!(!offers("a\nc\n", "\n\n"));
    }

    #[test]
    fn the_first_line_keeps_its_words_unless_it_is_the_only_one() {
        assert!(!offers("a b\nc\n", "a\nc\n"));
        let times = cuts(b"a b\n", 0).filter(|(_, cut)| cut == b"a\n").count();
        assert_eq!(times, 1);
    }

    #[test]
    fn a_long_input_is_cut_only_into_so_many_pieces() {
        let lines = vec![Vec::new(); 1000];
        let is_removal = |cut: &&Cut| matches!(cut, Cut::Remove { .. });
        assert_eq!(
            list(&lines).iter().filter(is_removal).count(),
            2 * MAX_PIECES
        );
    }

    #[test]
    fn a_count_is_on_a_short_line_at_the_top_or_just_above_its_piece() {
        let mut lines = vec![vec!["1".to_owned()]; 8];
        let counts = |lines: &Lines| counts_before(lines, 7, &Piece::Lines(7..8));
        assert_eq!(counts(&lines), [(0, 0), (1, 0), (5, 0), (6, 0)]);
        lines[0].resize(4, "x".to_owned());
        lines[1].resize(5, "x".to_owned());
        assert_eq!(counts(&lines), [(0, 0), (5, 0), (6, 0)]);
    }

    #[test]
    fn a_count_of_lines_fits_the_input_and_covers_the_piece_unless_that_is_one_short_test() {
        let could_count = |count: usize, piece: usize| {
            let lines = vec![vec![count.to_string()]; 9];
            !counts_before(&lines, 1, &Piece::Lines(1..1 + piece)).is_empty()
        };
        assert!(could_count(9, 5) && could_count(5, 5) && could_count(1, 4));
        assert!(!could_count(10, 5) && !could_count(4, 5) && !could_count(0, 4));
    }
}
