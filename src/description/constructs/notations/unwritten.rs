//! A length that is not in the input, `s[1..100] in "a-z"`. It becomes a field named `len(s)` just
//! before its row, so the other passes can treat it like any other count.

use super::letters;
use crate::description::constructs::prelude::*;

pub fn declare(
    schema: &mut Schema,
    block: BlockId,
    name: &str,
    span: &Span,
    bounds: [Expr; 2],
) -> Checked<FieldId> {
    let mut length = schema.new_field(block, name, span, bounds);
    schema.check_range(&length, span)?;
    length.notation = Notation::Unwritten;
    schema.add_field(length)
}

/// A count from a range, such as the rounds of `repeat 1..100`. `what` names it in messages.
pub fn declare_count(
    schema: &mut Schema,
    block: BlockId,
    what: &str,
    [low, high]: [&Term; 2],
) -> Checked<FieldId> {
    let bounds = [schema.length(block, low)?, schema.length(block, high)?];
    declare(
        schema,
        block,
        what,
        &(low.span.start..high.span.end),
        bounds,
    )
}

/// Stores a count that was found by reading what it counts.
pub fn push_count(reader: &mut Reader, id: FieldId, count: usize) -> ReadResult {
    let field = &reader.schema.fields[id];
    let (low, high) = reader.values.bounds(field);
    if !(low..=high).contains(&(count as i64)) {
        return reader.fail(format!(
            "{} is {count}, but must be from {low} to {high}",
            field.name
        ));
    }
    reader.values.push(id, count as i64);
    Ok(())
}

/// The length of the word that starts here, or of the row that takes the rest of the line.
pub fn measure(reader: &Reader, id: FieldId) -> usize {
    let row = &reader.schema.fields[id + 1];
    match row.notation {
        Notation::Letter => letters::next_word(reader, row).len(),
        _ => reader.scanner.words_left().count(),
    }
}
