//! Turns a reading error into a message with a line number.

use super::constructs::notations;
use super::read::{ReadError, ReadErrorKind, Reader};
use super::schema::Notation;
use crate::input::{InputError, InputErrorKind};
use crate::model::text::quote;

#[cold]
pub fn explain(ReadError { at, kind }: ReadError, mut reader: Reader) -> InputError {
    reader.scanner.at = at;
    let (fields, word) = (&reader.schema.fields, reader.scanner.word());
    let expects_value = reader.line.is_begun || matches!(kind, ReadErrorKind::Value(..));
    let is_truncated = at == reader.scanner.text.len() && expects_value;
    let rule = match kind {
        ReadErrorKind::Message(message) => message,
        ReadErrorKind::LineEnd(id) => {
            let (name, word) = (&fields[id].name, quote(word, 24));
            format!("the line must end after {name}, but goes on with `{word}`")
        }
        ReadErrorKind::Value(id, index, _) if word.is_empty() => {
            let ended = if is_truncated { "input" } else { "line" };
            let id = id + usize::from(fields[id].notation == Notation::Unwritten);
            let name = fields[id].element_name(index);
            format!("the {ended} ends where {name} should be")
        }
        ReadErrorKind::Value(id, index, bounds) => {
            let reason = notations::why_invalid(&reader, id, bounds);
            format!("{} is {reason}", fields[id].element_name(index))
        }
    };
    let kind = match is_truncated {
        true => InputErrorKind::Truncated,
        false => InputErrorKind::Content,
    };
    let line = Some(reader.scanner.line_of(at));
    InputError { line, rule, kind }
}
