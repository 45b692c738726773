//! A length that is not in the input, `s[1..100] in "a-z"`. It becomes a field named `len(s)` just
//! before its row, so the other passes can treat it like any other count.

use crate::description::constructs::prelude::*;

pub fn declare(
    schema: &mut Schema,
    block: BlockId,
    row: &str,
    [low, high]: [&Term; 2],
) -> Checked<FieldId> {
    let span = low.span.start..high.span.end;
    let bounds = [schema.length(block, low)?, schema.length(block, high)?];
    let mut length = schema.new_field(block, &format!("len({row})"), &span, bounds);
    schema.check_range(&length, &span)?;
    if length.interval.low < 1 {
        let message = "a length that is not in the input must be at least 1";
        let hint = "an empty line cannot be told from a missing one";
        return fail_with(&low.span, message, hint);
    }
    length.notation = Notation::Unwritten;
    schema.add_field(length)
}

/// The length of the word that starts here, or of the row that takes the rest of the line.
pub fn measure(reader: &Reader, id: FieldId) -> usize {
    match reader.schema.fields[id + 1].notation {
        Notation::Letter => reader.scanner.word().len(),
        _ => reader.scanner.words_left(),
    }
}
