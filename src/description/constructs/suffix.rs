//! Text that is written right after a value, and may join it to the next one, as in `12:30`.
//!
//! The value is read like any other, while the input is cut off where the value must end.

use super::notations::{self, letters};
use super::prelude::*;
use crate::description::syntax::declaration::Suffix;
use crate::description::syntax::token::{at_line_end, quoted, symbol};
use crate::model::text::quote;

pub fn parse(input: &mut Input) -> Checked<Option<Suffix>> {
    let Some((text, span)) = quoted(input) else {
        return Ok(None);
    };
    if !text.is_empty() {
        letters::check_printable(text, &span)?;
    }
    let joins = !at_line_end(input) && !symbol(&mut { *input }, ",");
    let text = text.to_owned();
    Ok(Some(Suffix { text, joins }))
}

/// How much of `word` belongs to the field.
fn length(values: &Values, field: &Field, suffix: &Suffix, word: &[u8]) -> usize {
    let run = |from: usize, test: &dyn Fn(u8) -> bool| {
        from + word[from..].iter().take_while(|&&byte| test(byte)).count()
    };
    let digits = |from| run(from, &|byte| byte.is_ascii_digit());
    let whole = digits(usize::from(word.starts_with(b"-")));
    let is_followed = |&end: &usize| {
        let rest = word[end..].strip_prefix(suffix.text.as_bytes());
        rest.is_some_and(|rest| rest.is_empty() != suffix.joins)
    };
    match &field.notation {
        Notation::Padded(width) if suffix.text.is_empty() && suffix.joins => whole.min(*width),
        Notation::Decimal(_) if word[whole..].starts_with(b".") => digits(whole + 1),
        Notation::Word(words) => {
            let starts = words
                .iter()
                .filter(|known| word.starts_with(known.as_bytes()));
            starts
                .map(String::len)
                .filter(is_followed)
                .max()
                .unwrap_or(word.len())
        }
        Notation::Letter => match field.lengths[0] {
            Expr::Name(id) if is_measured(values.schema, id, field) => {
                let most = values.bounds(&values.schema.fields[id]).1.max(0) as usize;
                let longest = run(0, &|byte| field.may_be(byte.into()));
                (0..=longest.min(most))
                    .rev()
                    .find(is_followed)
                    .unwrap_or(longest)
            }
            ref length => values.length(length).unwrap_or(0).min(word.len()),
        },
        _ => whole,
    }
}

/// Whether `length` is the length of `word` that is not in the input.
fn is_measured(schema: &Schema, length: FieldId, word: &Field) -> bool {
    schema.fields[length].notation == Notation::Unwritten
        && std::ptr::eq(&schema.fields[length + 1], word)
}

/// Calls `read` for the value of `field`, and then reads the suffix.
pub fn read(
    reader: &mut Reader,
    field: &Field,
    suffix: &Suffix,
    read: impl FnOnce(&mut Reader) -> ReadResult,
) -> ReadResult {
    reader.find_word();
    let (whole, word) = (reader.scanner.text, reader.scanner.word());
    let end = match length(&reader.values, field, suffix, word) {
        0 => word.len(),
        end => end,
    };
    reader.scanner.text = &whole[..reader.scanner.at + end];
    let mut result = read(reader);
    // A value is usually described later, from the whole word.
    if let Err(ReadError { kind, .. }) = &mut result
        && let ReadErrorKind::Value(id, _, bounds) = *kind
        && !word.is_empty()
    {
        let (name, reason) = (
            &reader.schema.fields[id].name,
            notations::why_invalid(reader, id, bounds),
        );
        *kind = ReadErrorKind::Message(format!("{name} is {reason}"));
    }
    reader.scanner.text = whole;
    result?;
    match word[end..].strip_prefix(suffix.text.as_bytes()) {
        Some(rest) if rest.is_empty() != suffix.joins => {
            reader.scanner.at += suffix.text.len();
            Ok(())
        }
        _ => {
            let (name, word) = (&field.name, quote(word, 24));
            let wanted = match (&suffix.text[..], suffix.joins) {
                ("", true) => "the next value".to_owned(),
                (text, true) => format!("`{text}` and the next value"),
                (text, false) => format!("only `{text}`"),
            };
            reader.fail(format!("{name} must be followed by {wanted} in `{word}`"))
        }
    }
}

/// Writes the suffix in place of the space after a value.
pub fn write(suffix: &Suffix, text: &mut Vec<u8>) {
    text.pop_if(|last| *last == b' ');
    text.extend_from_slice(suffix.text.as_bytes());
    text.extend((!suffix.joins).then_some(b' '));
}
