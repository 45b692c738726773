//! The state of the pass that reads an input. It stops at the first rule that the input breaks.

use super::actions;
use super::expr::FieldId;
use super::limits::MAX_VALUES;
use super::scan::Scanner;
use super::schema::{Field, Schema};
use super::values::Values;
use crate::model::text::quote;

pub type ReadResult<T = ()> = Result<T, ReadError>;

/// A branch that does not fit also ends in an error, so the common messages are only worded later.
pub struct ReadError {
    /// The byte of the input.
    pub at: usize,
    pub kind: ReadErrorKind,
}

pub enum ReadErrorKind {
    /// The word here is not a value of the field. Holds the element's `i` and `j`, and its bounds.
    Value(FieldId, [usize; 2], (i64, i64)),
    /// The line continues after this field.
    LineEnd(FieldId),
    Message(String),
}

/// Where the reader is, in relation to the lines of the description.
#[derive(Clone, Copy, Default)]
pub struct LineState {
    /// Blank lines are skipped before a line's first word, so a line of empty rows takes no text.
    pub is_begun: bool,
    /// Whether this is within a `line` block, where lines do not end.
    pub is_held: bool,
    /// How many lines have ended since the last one that was begun.
    ended: usize,
}

pub struct Reader<'a, 't> {
    pub schema: &'a Schema,
    pub scanner: Scanner<'t>,
    pub values: Values<'a>,
    pub line: LineState,
    /// Whether reading may fail after Ctrl-C, although the input is valid.
    pub interruptible: bool,
    /// The values and rounds so far. Rounds are counted because they can be empty.
    size: usize,
}

impl<'a, 't> Reader<'a, 't> {
    pub fn new(schema: &'a Schema, text: &'t [u8]) -> Self {
        let mut values = Values::new(schema);
        values.is_blind = schema.has_hidden();
        Self {
            schema,
            scanner: Scanner::new(text),
            values,
            line: LineState::default(),
            interruptible: false,
            size: 0,
        }
    }

    pub fn fail_with<T>(&self, kind: ReadErrorKind) -> ReadResult<T> {
        let at = self.scanner.at;
        Err(ReadError { at, kind })
    }

    pub fn fail<T>(&self, message: String) -> ReadResult<T> {
        self.fail_with(ReadErrorKind::Message(message))
    }

    pub fn check_encoding(&self) -> ReadResult {
        match self.scanner.text {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                self.fail("the file is UTF-16; save it as UTF-8 or ASCII".into())
            }
            _ => Ok(()),
        }
    }

    pub fn end_input(&mut self) -> ReadResult {
        self.scanner.skip_space();
        if self.scanner.word().is_empty() {
            return Ok(());
        }
        let word = quote(self.scanner.word(), 24);
        self.fail(format!(
            "the input must end here, but goes on with `{word}`"
        ))
    }

    /// Runs the actions that follow the value that was just read.
    #[inline]
    pub fn run_actions(&mut self, field: &Field) -> ReadResult {
        actions::run_all(field, &mut self.values).or_else(|unmet| {
            let name = field.element_name(self.values.index);
            self.fail(format!("the input breaks {unmet} at {name}"))
        })
    }

    /// Counts values or rounds that are about to be read.
    #[inline]
    pub fn add_size(&mut self, more: usize) -> ReadResult {
        self.size += more;
        match self.size > MAX_VALUES {
            true => self.fail(format!("an input may hold at most {MAX_VALUES} values")),
            false => Ok(()),
        }
    }

    /// Moves to the next word. Only the first word of a line may be on a later line.
    #[inline]
    pub fn find_word(&mut self) {
        if std::mem::replace(&mut self.line.is_begun, true) {
            self.scanner.has_word();
        } else {
            self.line.ended = 0;
            self.scanner.skip_space();
        }
    }

    /// Moves to the next line even if it is blank, for a word or a row that may be empty.
    pub fn begin_line(&mut self) {
        if !std::mem::replace(&mut self.line.is_begun, true) {
            for _ in 0..std::mem::take(&mut self.line.ended) {
                self.scanner.skip_line_end();
            }
        }
    }

    #[inline]
    pub fn end_line(&mut self, last: FieldId) -> ReadResult {
        if self.line.is_held {
            return Ok(());
        }
        self.line.ended += 1;
        match std::mem::take(&mut self.line.is_begun) && self.scanner.has_word() {
            true => self.fail_with(ReadErrorKind::LineEnd(last)),
            false => Ok(()),
        }
    }
}
