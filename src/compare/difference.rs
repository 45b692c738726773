//! Describes the first place where an output differs from the answer.

use std::fmt;
use std::io::BufRead;

use super::tokens::{Token, Tokens};
use crate::model::text::quote;

/// At most this many characters of a token or a line are quoted.
pub const QUOTE_WIDTH: usize = 40;
/// If more bytes than this are right, the difference would be near the end of the quote or past
/// it. The quote then starts [`BYTES_BEFORE`] bytes before the difference.
const MAX_QUOTED_PREFIX: usize = 30;
const BYTES_BEFORE: usize = 10;

/// The line and the column are those in the output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub line: u64,
    pub column: u64,
    pub message: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = (self.line, self.column);
        write!(f, "line {line}, column {column}: {}", self.message)
    }
}

impl Difference {
    /// The current token of `output` is not the current token of `answer`.
    pub fn wrong_token(answer: &Tokens<impl BufRead>, output: &Tokens<impl BufRead>) -> Self {
        let (expected, got) = (answer.current(), output.current());
        let (skipped, offset) = match common_prefix(&expected.text, &got.text) {
            ..=MAX_QUOTED_PREFIX => (0, 0),
            common => (common - BYTES_BEFORE, common as u64),
        };
        let show = |token: &Token| match (token.text.is_empty(), skipped) {
            (true, _) => "the end of the output".to_owned(),
            (false, 0) => format!("`{}`", quote(&token.text, QUOTE_WIDTH)),
            (false, _) => format!("`…{}`", quote(&token.text[skipped..], QUOTE_WIDTH)),
        };
        let mut message = format!("expected {}, got {}", show(expected), show(got));
        let before = output.before_on_line();
        if !before.is_empty() && skipped == 0 {
            message += &format!(" after `{}`", quote(&before, 2 * QUOTE_WIDTH));
        }
        Self {
            line: got.line,
            column: got.column + offset,
            message,
        }
    }

    /// The token is right, but it has other spaces before it than in the answer.
    pub fn wrong_gap(got: &Token, expected_gap: u64) -> Self {
        Self {
            line: got.line,
            column: got.column,
            message: format!(
                "only the layout differs: `{}` must have {expected_gap} spaces or line breaks \
                 before it, not {} (--compare tokens accepts it)",
                quote(&got.text, QUOTE_WIDTH),
                got.gap
            ),
        }
    }

    /// The token is right, but it is on another line than in the answer.
    pub fn wrong_line(got: &Token, expected_line: u64) -> Self {
        Self {
            line: got.line,
            column: got.column,
            message: format!(
                "only the layout differs: `{}` belongs on line {expected_line} \
                 (compared as lines; --compare tokens accepts it)",
                quote(&got.text, QUOTE_WIDTH)
            ),
        }
    }
}

/// How many bytes at the start of both are equal.
pub fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    let pairs = left.iter().zip(right);
    pairs.take_while(|(left, right)| left == right).count()
}
