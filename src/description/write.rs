//! The state of the pass that writes an input as a judge would: with single spaces, and a newline
//! after each line.

use super::values::Cursor;

pub struct Writer<'a, 'c> {
    pub cursor: &'c mut Cursor<'a>,
    /// Without a text, the pass only moves the cursor. That is how repairing skips a round.
    pub text: Option<&'c mut Vec<u8>>,
}

/// Every word is written with a space after it. The last space of a line is removed here.
pub fn end_line(text: &mut Vec<u8>) {
    text.pop_if(|last| *last == b' ');
    text.push(b'\n');
}
