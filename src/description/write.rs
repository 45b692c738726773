//! The state of the pass that writes an input as a judge would: with single spaces, and a newline
//! after each line.

use super::values::Cursor;

pub struct Writer<'a, 'c> {
    pub cursor: &'c mut Cursor<'a>,
    /// Without a text, the pass only moves the cursor. That is how repairing skips a round.
    pub text: Option<&'c mut Vec<u8>>,
    /// Whether this is within a `line` block, where lines do not end.
    pub holds_line: bool,
    pub shows_hidden: bool,
}

impl<'a, 'c> Writer<'a, 'c> {
    pub fn new(cursor: &'c mut Cursor<'a>, text: Option<&'c mut Vec<u8>>) -> Self {
        Self {
            cursor,
            text,
            holds_line: false,
            shows_hidden: false,
        }
    }

    pub fn end_line(&mut self) {
        if let Some(text) = &mut self.text {
            end_line(text, self.holds_line);
        }
    }
}

/// Every word is written with a space after it. The last space of a line is removed here.
#[inline]
pub fn end_line(text: &mut Vec<u8>, holds_line: bool) {
    if !holds_line {
        text.pop_if(|last| *last == b' ');
        text.push(b'\n');
    }
}
