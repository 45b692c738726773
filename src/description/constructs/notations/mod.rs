//! The ways to write a value. These functions run for every value of an input, so they choose the
//! notation with a `match`, and not through a trait.

mod decimal;
pub mod integer;
pub mod letters;
pub mod unwritten;
mod words;

use super::prelude::*;
use crate::description::check::Scope;
use crate::description::scan;
use crate::model::text::{count, quote};

/// Makes a field from what follows `in`. It has no lengths or modifiers yet.
pub fn declare(schema: &mut Schema, block: BlockId, declaration: &Declaration) -> Checked<Field> {
    let mut scope = Scope::of(block);
    scope.axes = declaration.lengths.len();
    let ((first, high), is_list) = (&declaration.choices[0], declaration.choices.len() > 1);
    let (notation, members) = match first.form {
        Form::Text(text) if scope.axes > 0 && !is_list && high.is_none() => {
            let letters = letters::alphabet(text, &first.span)?.into_iter();
            (Notation::Letter, letters.map(i64::from).collect())
        }
        Form::Text(_) => {
            let words = words::list(declaration)?;
            let indices = (0..words.len() as i64).collect();
            (Notation::Word(words), indices)
        }
        _ if is_list => (
            Notation::Integer,
            integer::list(schema, scope, declaration)?,
        ),
        _ => {
            let terms = [first, high.as_ref().unwrap_or(first)];
            let (notation, bounds) = match decimal::places(schema, block, terms) {
                0 => (Notation::Integer, integer::bounds(schema, scope, terms)?),
                places => (
                    Notation::Decimal(places),
                    decimal::bounds(schema, scope, terms, places)?,
                ),
            };
            let field = schema.new_field(block, declaration.name, &declaration.span, bounds);
            schema.check_range(&field, &(terms[0].span.start..terms[1].span.end))?;
            return Ok(Field { notation, ..field });
        }
    };
    let field = schema.new_field_of(block, declaration, members);
    Ok(Field { notation, ..field })
}

/// Reads and stores one value. Letters are read a whole word at a time, by [`letters::read`].
#[inline]
pub fn read(
    reader: &mut Reader,
    id: FieldId,
    field: &Field,
    (low, high): (i64, i64),
) -> ReadResult {
    let is_integer = matches!(field.notation, Notation::Integer);
    if !is_integer && low < 1 && field.notation == Notation::Unwritten {
        reader.begin_line();
    }
    reader.find_word();
    let short = is_integer.then(|| reader.scanner.short_integer()).flatten();
    match short.or_else(|| peek(reader, id, field)) {
        Some((value, length))
            if (low..=high).contains(&value)
                && (field.members.is_empty() || field.members.binary_search(&value).is_ok()) =>
        {
            reader.scanner.at += length;
            reader.values.push(id, value);
            reader.run_actions(field)
        }
        _ => reader.fail_with(ReadErrorKind::Value(id, reader.values.index, (low, high))),
    }
}

/// The value that starts here, and how many bytes it takes.
fn peek(reader: &Reader, id: FieldId, field: &Field) -> Option<(i64, usize)> {
    let word = reader.scanner.word();
    let value = match &field.notation {
        Notation::Integer | Notation::Letter => scan::number(word, 0)?.try_into().ok()?,
        Notation::Padded(width) if !integer::is_padded(word, *width) => return None,
        Notation::Padded(_) => scan::number(word, 0)?.try_into().ok()?,
        Notation::Decimal(places) => scan::number(word, *places)?.try_into().ok()?,
        Notation::Word(known) => words::index(known, word)?,
        Notation::Unwritten => return Some((unwritten::measure(reader, id) as i64, 0)),
    };
    Some((value, word.len()))
}

/// Why [`read`] failed here, as a phrase that fits after "x is".
pub fn why_invalid(reader: &Reader, id: FieldId, (low, high): (i64, i64)) -> String {
    let (field, word) = (&reader.schema.fields[id], reader.scanner.word());
    let (value, shown) = match field.notation {
        Notation::Unwritten => {
            let length = unwritten::measure(reader, id);
            (Some(length as i128), length.to_string())
        }
        Notation::Decimal(places) => (scan::number(word, places), quote(word, 24)),
        _ => (scan::number(word, 0), quote(word, 24)),
    };
    let show = |&value: &i64| show(field, value);
    match (value, &field.notation) {
        _ if !field.members.is_empty() => {
            let members: Vec<String> = field.members.iter().map(show).collect();
            format!("`{shown}`, but must be `{}`", members.join("` or `"))
        }
        (_, &Notation::Padded(width)) if !integer::is_padded(word, width) => {
            format!("`{shown}`, but must have {}", count(width as u64, "digit"))
        }
        (Some(value), _) if value > high.into() => {
            format!("{shown}, but must be at most {}", show(&high))
        }
        (Some(_), _) => format!("{shown}, but must be at least {}", show(&low)),
        (None, Notation::Decimal(places)) => {
            let places = count((*places).into(), "decimal place");
            format!("`{shown}`, but must be a number of at most {places}")
        }
        (None, _) => format!("`{shown}`, but must be a whole number"),
    }
}

/// Writes a space after each word.
#[inline]
pub fn write_row(notation: &Notation, values: &[i64], text: &mut Vec<u8>) {
    match notation {
        Notation::Unwritten => {}
        Notation::Letter if !values.is_empty() => {
            text.extend(values.iter().map(|&letter| letter as u8));
            text.push(b' ');
        }
        _ => {
            for &value in values {
                write(notation, value, text);
                text.push(b' ');
            }
        }
    }
}

#[inline]
fn write(notation: &Notation, value: i64, text: &mut Vec<u8>) {
    match notation {
        Notation::Integer | Notation::Unwritten => integer::write(value, text),
        Notation::Padded(width) => text.extend(format!("{value:0width$}").bytes()),
        Notation::Decimal(places) => decimal::write(value, *places, text),
        Notation::Word(words) => text.extend_from_slice(words[value as usize].as_bytes()),
        Notation::Letter => text.push(value as u8),
    }
}

/// One value, for a message.
pub fn show(field: &Field, value: i64) -> String {
    let mut text = Vec::new();
    write(&field.notation, value, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}
