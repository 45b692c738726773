//! A length that is not in the input, `s[1..100] in "a-z"`. It becomes a field named `len(s)` just
//! before its row, so the other passes can treat it like any other count.

use crate::description::constructs::prelude::*;

pub fn declare(
    schema: &mut Schema,
    block: BlockId,
    row: &str,
    span: &Span,
    bounds: [Expr; 2],
) -> Checked<FieldId> {
    let mut length = schema.new_field(block, &format!("len({row})"), span, bounds);
    schema.check_range(&length, span)?;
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
