//! An input whose format is not known, seen as lines of words. A user's validator decides which
//! edits are valid, and most are not.
//!
//! Lines, words and letters can be removed. A number before them that may be their count is then
//! lowered too.

use std::collections::BTreeMap;
use std::ops::Range;

use super::halvings::halvings;
use super::pass::{Edits, Effect, Pass};
use super::structure::{Column, Input, Kind, List, NewValue, Slot};

type Lines = Vec<Vec<String>>;

/// The index of a line, and of a word in it.
type Place = (usize, usize);

/// Each edit costs a run of the validator. So only this many lines lose words, and a list is cut
/// into about this many parts at most.
const MAX_PARTS: usize = 64;
/// A line with more words is taken to be data, and not a header with counts.
const MAX_HEADER_WORDS: usize = 4;
/// A count is looked for in the first two lines, and in the two lines above the removed items.
const MAX_COUNTS: usize = 4 * MAX_HEADER_WORDS;
/// A test of at most this many lines can be removed together with one from the count of tests.
const MAX_TEST_LINES: usize = 4;

pub struct Text {
    lines: Lines,
    /// The words of each column. In a column of symbols, each letter is one value.
    columns: Vec<(Kind, Vec<Place>)>,
}

#[derive(Clone, Copy)]
enum Items {
    Lines,
    /// The words of this line.
    Words(usize),
    /// The words of this line, and of every later line that has as many.
    WordColumns(usize),
    /// The letters of this line, which is one word, and of every later such line of its length.
    LetterColumns(usize),
}

/// What else changes when items are removed.
#[derive(Clone, Copy)]
enum Repair {
    Nothing,
    /// Lowers this one of the possible counts.
    Count(usize),
    /// Also lowers the later numbers that pointed past the new end.
    CountAndIndices(usize),
}

impl Text {
    pub fn new(text: &[u8]) -> Self {
        let lines: Lines = (String::from_utf8_lossy(text).lines())
            .map(|line| line.split_whitespace().map(str::to_owned).collect())
            .collect();
        let columns = find_columns(&lines);
        Self { lines, columns }
    }

    /// Each kind of items, with how many there are.
    fn items(&self) -> Vec<(Items, usize)> {
        let lines = &self.lines;
        let mut items = vec![(Items::Lines, lines.len())];
        for (line, words) in lines.iter().enumerate().take(MAX_PARTS) {
            if let [word] = &words[..] {
                let is_first_row = line == 0 || lines[line - 1].concat().len() != word.len();
                if is_first_row && word.is_ascii() {
                    items.push((Items::LetterColumns(line), word.len()));
                }
            } else if line > 0 || lines.len() == 1 {
                items.push((Items::Words(line), words.len()));
                if (lines[line + 1..].iter()).any(|other| other.len() == words.len()) {
                    items.push((Items::WordColumns(line), words.len()));
                }
            }
        }
        items
    }

    /// The numbers that could be the count of these items.
    fn possible_counts(&self, items: Items, range: &Range<usize>) -> Vec<Place> {
        let lines = &self.lines;
        let (first_line, counts) = match items {
            Items::Lines if range.len() <= MAX_TEST_LINES => (range.start, 1..=lines.len()),
            Items::Lines => (range.start, range.len()..=lines.len()),
            Items::Words(line) | Items::WordColumns(line) => (
                line,
                lines[line].len().saturating_sub(1)..=lines[line].len() + 1,
            ),
            Items::LetterColumns(line) => (line, lines[line][0].len()..=lines[line][0].len()),
        };
        let mut places = Vec::new();
        for line in (0..first_line.min(2)).chain(first_line.saturating_sub(2).max(2)..first_line) {
            for (index, word) in lines[line].iter().enumerate() {
                let fits = word.parse().is_ok_and(|count| counts.contains(&count));
                if fits && lines[line].len() <= MAX_HEADER_WORDS {
                    places.push((line, index));
                }
            }
        }
        places
    }

    fn remove(&self, items: Items, range: Range<usize>, repair: Repair) -> Option<Vec<u8>> {
        let count = match repair {
            Repair::Nothing => None,
            Repair::Count(nth) | Repair::CountAndIndices(nth) => {
                Some(*self.possible_counts(items, &range).get(nth)?)
            }
        };
        let mut lines = self.lines.clone();
        if let Some((line, index)) = count {
            let before: i64 = lines[line][index].parse().ok()?;
            // A count that is below the number of lines counts tests of several lines each.
            let after = Some(before - range.len() as i64).filter(|&after| after > 0);
            let after = after.unwrap_or(before - 1);
            lines[line][index] = after.to_string();
            if let Repair::CountAndIndices(_) = repair {
                for word in lines[line + 1..].iter_mut().flatten() {
                    if number(word).is_some_and(|value| after < value && value <= before) {
                        *word = after.to_string();
                    }
                }
            }
        }
        match items {
            Items::Lines => drop(lines.drain(range)),
            Items::Words(line) => drop(lines[line].drain(range)),
            Items::WordColumns(line) => {
                let len = lines[line].len();
                for words in lines[line..].iter_mut().filter(|words| words.len() == len) {
                    words.drain(range.clone());
                }
            }
            Items::LetterColumns(line) => {
                let len = lines[line][0].len();
                for words in &mut lines[line..] {
                    if matches!(&words[..], [word] if word.len() == len && word.is_ascii()) {
                        words[0].drain(range.clone());
                    }
                }
            }
        }
        Some(render(&lines))
    }

    /// If the letters include `.`, they are probably a grid, and that is its empty cell.
    fn mark_removals(&self) -> Edits<'_> {
        let (symbols, dot) = (self.columns.len() - 1, i64::from(b'.'));
        let letters = &self.columns()[symbols].values;
        let ranges = halvings(letters.len(), 1).filter(|_| letters.contains(&dot));
        Edits::new(ranges.take(8 * MAX_PARTS).collect(), move |range| {
            self.with_values(
                &|slot| match slot.column == symbols && range.contains(&slot.index) {
                    true => dot,
                    false => slot.value,
                },
            )
        })
    }
}

impl Input for Text {
    fn lists(&self) -> Vec<List<'_>> {
        let mut lists = Vec::new();
        for (items, len) in self.items() {
            let counts = match items {
                // These depend on which lines are removed.
                Items::Lines => MAX_COUNTS,
                _ => self.possible_counts(items, &(0..len)).len(),
            };
            let repairs =
                (0..counts).flat_map(|nth| [Repair::Count(nth), Repair::CountAndIndices(nth)]);
            lists.extend(repairs.chain([Repair::Nothing]).map(|repair| List {
                len,
                min_len: usize::from(!matches!(items, Items::Words(_) | Items::WordColumns(_))),
                max_edits: 2 * MAX_PARTS,
                // A short line is usually a record, which cannot lose a part.
                rank: u8::from(len <= MAX_HEADER_WORDS),
                remove: Box::new(move |range| self.remove(items, range, repair)),
            }));
        }
        lists
    }

    fn columns(&self) -> Vec<Column<'_>> {
        let column = |(kind, places): &(Kind, Vec<Place>)| {
            let words = places.iter().map(|&(line, index)| &self.lines[line][index]);
            let values = match kind {
                Kind::Symbol => words.flat_map(|word| word.bytes()).map(i64::from).collect(),
                _ => words.filter_map(|word| number(word)).collect(),
            };
            Column {
                kind: *kind,
                values,
            }
        };
        self.columns.iter().map(column).collect()
    }

    fn with_values(&self, new_value: NewValue<'_>) -> Option<Vec<u8>> {
        let mut lines = self.lines.clone();
        for (column, (kind, places)) in self.columns.iter().enumerate() {
            let mut next_index = 0;
            let mut changed = |value: i64| {
                next_index += 1;
                new_value(Slot {
                    column,
                    index: next_index - 1,
                    value,
                    // The real range is not known, but many problems do not allow zero.
                    low: if value > 0 { 1 } else { i64::MIN },
                    high: i64::MAX,
                })
            };
            for &(line, index) in places {
                let word = &mut lines[line][index];
                if *kind == Kind::Symbol {
                    let letters = word.bytes().map(|letter| changed(letter.into()) as u8);
                    *word = letters.map(char::from).collect();
                } else {
                    let old = number(word)?;
                    let new = changed(old);
                    if new != old {
                        *word = new.to_string();
                    }
                }
            }
        }
        Some(render(&lines))
    }

    fn spell(&self, column: usize, word: &str) -> Option<Vec<i64>> {
        let is_text = self.columns[column].0 == Kind::Symbol;
        let is_word = word.bytes().all(|letter| letter.is_ascii_graphic());
        (is_text && is_word).then(|| word.bytes().map(i64::from).collect())
    }

    fn max_edits(&self) -> usize {
        MAX_PARTS
    }

    fn own_passes(&self) -> Vec<Pass<'_>> {
        let list = || self.mark_removals();
        vec![Pass::new("remove marks", Effect::Simplifies, list)]
    }
}

/// Lines with the same number of words are taken to be one table, apart from the first line. A tall
/// table has a column for each word of a line. In a wide table, each line is a column.
fn find_columns(lines: &Lines) -> Vec<(Kind, Vec<Place>)> {
    let mut heights = BTreeMap::new();
    for words in lines.iter().skip(1) {
        *heights.entry(words.len()).or_insert(0) += 1;
    }
    let mut numbers: BTreeMap<_, Vec<Place>> = BTreeMap::new();
    let mut letters = Vec::new();
    for (line, words) in lines.iter().enumerate() {
        let is_tall = line > 0 && heights[&words.len()] > words.len();
        for (index, word) in words.iter().enumerate() {
            if number(word).is_some() {
                let key = if is_tall {
                    (words.len(), index)
                } else {
                    (0, line)
                };
                numbers.entry(key).or_default().push((line, index));
            } else if word.is_ascii() {
                letters.push((line, index));
            }
        }
    }
    let column = |places: Vec<Place>| match places[0] {
        // The first line usually has the counts, which must not change with the other numbers.
        (0, _) if lines.len() > 1 => (Kind::Position, places),
        _ => (Kind::Quantity, places),
    };
    let columns = numbers.into_values().map(column);
    columns.chain([(Kind::Symbol, letters)]).collect()
}

/// A word such as `0010` is not a number. One that does not fit 64 bits gives the nearest that does.
fn number(word: &str) -> Option<i64> {
    let value: i128 = word.parse().ok()?;
    (value.to_string() == word).then(|| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
}

fn render(lines: &Lines) -> Vec<u8> {
    let text: String = lines.iter().map(|words| words.join(" ") + "\n").collect();
    text.into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::passes::passes;

    /// The texts of the first edits of every pass.
    fn edited(text: &str) -> Vec<Vec<u8>> {
        let input = Text::new(text.as_bytes());
        let mut texts = Vec::new();
        for pass in passes(&input) {
            let edits = pass.edits();
            texts.extend((0..edits.count.min(400)).filter_map(edits.apply));
        }
        texts
    }

    fn offers(text: &str, result: &str) -> bool {
        edited(text).contains(&result.into())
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
    fn no_edit_of_an_unusual_text_panics_or_makes_it_much_longer() {
        let extremes = "2\n\n가나 x\n-170141183460469231731687303715884105728\n";
        for text in ["", "\n", "9223372036854775807", extremes] {
            assert!(edited(text).iter().all(|new| new.len() <= text.len() + 40));
        }
    }

    #[test]
    fn numbers_move_toward_zero_alone_or_together() {
        assert!(offers("-90 5\n", "-45 5\n"));
        assert!(offers("123456 5\n", "123 5\n"));
        assert!(offers("8 8 8\n", "8 4 8\n") && offers("8 8 8\n", "4 4 4\n"));
        assert!(offers("18446744073709551615 5\n", "1 5\n"));
        assert!(offers(
            "18446744073709551615 5\n",
            "18446744073709551615 0\n"
        ));
    }

    #[test]
    fn rows_and_letters_are_reordered_and_numbers_are_raised() {
        assert!(offers("3 3\n5 1\n4 2\n3 9\n", "3 3\n3 9\n4 2\n5 1\n"));
        assert!(offers("4\nabcd\n", "4\ndcba\n"));
        assert!(offers("3\n5 6 7\n", "3\n10 12 14\n"));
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
        assert!(offers("a b\n", "a\n"));
    }

    #[test]
    fn a_long_input_is_cut_into_a_limited_number_of_parts() {
        let input = Text::new(&[b'\n'; 1000]);
        let removals = passes(&input)[0].edits();
        let texts = (0..removals.count).filter_map(removals.apply);
        assert_eq!(texts.count(), 2 * MAX_PARTS + 1);
    }

    #[test]
    fn a_count_is_on_a_short_line_at_the_top_or_just_above_its_items() {
        let counts = |top: &str| {
            let text = top.to_owned() + &"1\n".repeat(6);
            Text::new(text.as_bytes()).possible_counts(Items::Lines, &(7..8))
        };
        assert_eq!(counts("1\n1\n"), [(0, 0), (1, 0), (5, 0), (6, 0)]);
        assert_eq!(counts("1 x x x\n1 x x x x\n"), [(0, 0), (5, 0), (6, 0)]);
    }

    #[test]
    fn a_count_of_lines_fits_the_input_and_covers_the_range_unless_that_is_one_short_test() {
        let could_count = |count: usize, removed: usize| {
            let input = Text::new(format!("{count}\n").repeat(9).as_bytes());
            !(input.possible_counts(Items::Lines, &(1..1 + removed))).is_empty()
        };
        assert!(could_count(9, 5) && could_count(5, 5) && could_count(1, 4));
        assert!(!could_count(10, 5) && !could_count(4, 5) && !could_count(0, 4));
    }
}
