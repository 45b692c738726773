//! The passes that put into an input what was learned from the programs.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::choose::{is_number, random_place};
use crate::input::dictionary::Dictionary;
use crate::input::pass::Edits;
use crate::input::structure::{Input, Kind};

/// Replaces a number with one from the sources, or with its neighbour.
pub fn use_number<'a>(input: &'a dyn Input, dictionary: &'a Dictionary) -> Edits<'a> {
    let columns = input.columns();
    Edits::random(move |rng| {
        let place = random_place(&columns, rng, is_number)?;
        let sign = if rng.random_ratio(1, 8) { -1 } else { 1 };
        let number = dictionary.numbers.choose(rng)?.saturating_mul(sign);
        let number = number.saturating_add(*[0, 0, -1, 1].choose(rng)?);
        input.with_values(&|slot| match (slot.column, slot.index) == place {
            true if (slot.low..=slot.high).contains(&number) => number,
            _ => slot.value,
        })
    })
}

/// Writes a word from the sources into a text, or fills the text with two or three such words.
pub fn use_word<'a>(input: &'a dyn Input, dictionary: &'a Dictionary) -> Edits<'a> {
    let columns = input.columns();
    Edits::random(move |rng| {
        let (column, index) = random_place(&columns, rng, |kind| !is_number(kind))?;
        let words = dictionary.words.iter();
        let words: Vec<Vec<i64>> = words.filter_map(|word| input.spell(column, word)).collect();
        let mut word = words.choose_weighted(rng, Vec::len).ok()?.clone();
        let len = columns[column].values.len();
        let rows = input.rows(column);
        let row = rows.into_iter().find(|row| row.contains(&index));
        let row = row.unwrap_or(0..len);
        let (start, changes_all) = match rng.random_range(0..6) {
            0 => (row.start, false),
            1 => (row.end.saturating_sub(word.len()), false),
            2 | 3 => (index, false),
            4 => (index, word.len() == 1),
            _ => {
                let few = [&word.clone(), words.choose(rng)?, words.choose(rng)?];
                while word.len() < row.len() {
                    word.extend(*few.choose(rng)?);
                }
                (row.start, false)
            }
        };
        let old = columns[column].values[index];
        input.with_values(&|slot| {
            let is_same = changes_all && slot.value == old;
            let place = slot.index.checked_sub(start);
            match place.and_then(|place| word.get(place)) {
                _ if is_same && input.spell(slot.column, "").is_some() => word[0],
                Some(&letter) if slot.column == column => letter,
                _ => slot.value,
            }
        })
    })
}

/// Tries to make two numbers equal that a program has compared. One of them may be a value of the
/// input. If it is not, it may still rise or fall with some value.
pub fn use_comparison<'a>(input: &'a dyn Input, compared: &'a [[i64; 2]]) -> Edits<'a> {
    let columns = input.columns();
    Edits::random(move |rng| {
        let mut pair = *compared.choose(rng)?;
        pair.rotate_left(rng.random_range(0..2));
        let [from, to] = pair;
        let to = to.saturating_add(*[0, 0, 0, 0, -1, 1].choose(rng)?);
        let numbers = columns.iter().enumerate();
        let numbers = numbers.filter(|(_, column)| column.kind != Kind::Symbol);
        let places = numbers.flat_map(|(number, column)| {
            let equal = (0..column.values.len()).filter(|&index| column.values[index] == from);
            equal.map(move |index| (number, index))
        });
        let gap = to.saturating_sub(from);
        let (place, step) = match Vec::from_iter(places).choose(rng) {
            Some(&place) if rng.random_ratio(3, 4) => (place, gap),
            _ => {
                let place = random_place(&columns, rng, is_number)?;
                // The value may have been multiplied, by a small number or by another value.
                let (column, index) = random_place(&columns, rng, is_number)?;
                let factors = [
                    1,
                    1,
                    rng.random_range(2..=10),
                    columns[column].values[index],
                ];
                (place, gap.checked_div(*factors.choose(rng)?)?)
            }
        };
        input.with_values(&|slot| match (slot.column, slot.index) == place {
            true => slot.value.saturating_add(step),
            false => slot.value,
        })
    })
}
