//! Characters from a set, `s[n] in "a-z"`. A row of them is written as one word.

use rand::RngExt;

use crate::description::constructs::prelude::*;
use crate::model::text::{count, quote};

pub fn check_printable(text: &str, span: &Span) -> Checked<()> {
    match !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => Ok(()),
        false => fail_with(
            span,
            "quotes must hold printable ASCII characters, and no spaces",
            "write text with spaces as `s[1..100] in \"a-z\" spaces`",
        ),
    }
}

/// A dash makes a range only between two letters or digits, so `"+-*"` is three characters.
pub fn alphabet(text: &str, span: &Span) -> Checked<Vec<u8>> {
    check_printable(text, span)?;
    let is_range = |ends: [u8; 2]| ends.iter().all(u8::is_ascii_alphanumeric);
    let mut letters = Vec::new();
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        let (first, last, length) = match *rest {
            [first, b'-', last, ..] if is_range([first, last]) => (first, last, 3),
            [first, b'.', b'.', last, ..] if is_range([first, last]) => {
                let hint = format!("write `{}-{}`", first as char, last as char);
                return fail_with(span, "a range of characters is written with a dash", hint);
            }
            _ => (rest[0], rest[0], 1),
        };
        if first > last {
            let message = format!("the range `{}-{}` is empty", first as char, last as char);
            let hint = "write the lower character first, or put a literal `-` last";
            return fail_with(span, message, hint);
        }
        for letter in first..=last {
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        rest = &rest[length..];
    }
    Ok(letters)
}

/// The letters of a field that start here. The scanner does not move.
pub fn next_word<'t>(reader: &Reader<'_, 't>, field: &Field) -> &'t [u8] {
    match field.has_spaces() {
        true => reader.scanner.rest_of_line(),
        false => reader.scanner.word(),
    }
}

/// Reads a word, or one row of a grid.
pub fn read(
    reader: &mut Reader,
    id: FieldId,
    field: &Field,
    row: usize,
    width: usize,
) -> ReadResult {
    reader.find_word();
    let word = next_word(reader, field);
    if word.len() != width {
        let name = match field.is_grid() {
            true => format!("row {} of {}", row + 1, field.name),
            false => field.name.clone(),
        };
        let length = count(word.len() as u64, "character");
        return reader.fail(format!("{name} has {length}, but must have {width}"));
    }
    let mut allowed = [false; 256];
    let members = field.members.iter().map(|&member| member as u8);
    for letter in members.chain(field.modifiers.reserved.iter().copied()) {
        allowed[usize::from(letter)] = true;
    }
    for (column, &letter) in word.iter().enumerate() {
        reader.values.set_index(field, row, column);
        if !allowed[usize::from(letter)] {
            let (name, shown) = (field.element_name(reader.values.index), quote(&[letter], 4));
            let message = format!("{name} is `{shown}`, which is not one of its characters");
            return reader.fail(message);
        }
        reader.values.push(id, letter.into());
        reader.run_actions(field)?;
    }
    reader.scanner.at += width;
    Ok(())
}

/// Draws `count` indices from 0 to `high` into the set of characters.
pub fn sample(drawer: &mut Drawer, pattern: Pattern, high: i64, count: usize) -> Vec<i64> {
    let (rng, second) = (&mut *drawer.rng, high.min(1));
    match pattern {
        Pattern::Largest => vec![high; count],
        Pattern::Small | Pattern::Bounds if pattern == Pattern::Small || rng.random() => {
            let letter = |_| second * i64::from(rng.random_ratio(1, 4));
            (0..count).map(letter).collect()
        }
        // The Thue–Morse word collides with its complement under every polynomial hash modulo 2⁶⁴.
        Pattern::Magnitudes => {
            let letter = |place: usize| second * i64::from(place.count_ones() % 2);
            (0..count).map(letter).collect()
        }
        _ => {
            let mut word = drawer.sampler.draw_row(rng, pattern, (0, high), count);
            // With one different letter at the end, a naive matcher compares all the others first.
            if let (Pattern::Smallest, Some(last)) = (pattern, word.last_mut()) {
                *last = second;
            }
            word
        }
    }
}

/// Makes `word` occur, or nearly occur, in an earlier word. A random word would seldom do so.
pub fn relate_to_earlier_word(drawer: &mut Drawer, id: FieldId, word: &mut [i64]) {
    let (fields, rng) = (&drawer.schema.fields, &mut *drawer.rng);
    let is_free_word = |field: &Field| {
        field.is_word()
            && field.modifiers.count == 0
            && field.rules.is_empty()
            && field.totals.is_empty()
            && field.actions.is_empty()
            && field.pick.is_none()
            && !field.is_hidden
            && field.members == fields[id].members
    };
    let earlier = fields[..id].iter().rposition(is_free_word);
    let Some(earlier) = earlier.filter(|_| is_free_word(&fields[id]) && !word.is_empty()) else {
        return;
    };
    let length = drawer.values.latest(earlier).len();
    let column = &mut drawer.values.columns[earlier].values;
    let start = column.len() - length;
    let text = &mut column[start..];
    if length >= word.len() && rng.random_ratio(1, 3) {
        let from = rng.random_range(0..=length - word.len());
        return word.copy_from_slice(&text[from..][..word.len()]);
    }
    // A text made of partial matches makes a matcher such as KMP fall back often.
    let letters = &fields[id].members[..fields[id].members.len().min(2)];
    let mut matched = 0;
    for letter in text {
        (*letter, matched) = match rng.random_ratio(1, 4) {
            true => (letters[rng.random_range(0..letters.len())], 0),
            false => (word[matched], (matched + 1) % word.len()),
        };
    }
}
