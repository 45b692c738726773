//! Compares an output with an answer, as streams, in constant memory.

mod exact;
mod locate;
mod looser;
#[cfg(test)]
mod tests;
mod tokens;

use std::fmt;
use std::io::{self, BufRead};

use crate::model::text::quote;
pub use locate::{Position, locate};
use tokens::{Token, Tokens};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// The same tokens on the same lines.
    #[default]
    Lines,
    /// The same tokens.
    Tokens,
    /// The same bytes.
    Exact,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub layout: Layout,
    pub ignore_case: bool,
    /// The largest absolute or relative error of a number.
    pub tolerance: Option<f64>,
    /// Whether the tolerance also holds where the answer is written as an integer.
    pub loose_integers: bool,
}

/// The first place where an output leaves the answer. Lines and columns are the output's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub line: u64,
    pub column: u64,
    pub what: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "line {}, column {}: {}",
            self.line, self.column, self.what
        )
    }
}

impl Comparison {
    pub fn difference(
        &self,
        answer: impl BufRead,
        output: impl BufRead,
    ) -> io::Result<Option<Difference>> {
        self.first_difference(answer, output, false)
    }

    /// With `exact_integers`, two integers differ however near they are: one that is off by one is
    /// a mistake, and no rounding error.
    fn first_difference(
        &self,
        answer: impl BufRead,
        output: impl BufRead,
        exact_integers: bool,
    ) -> io::Result<Option<Difference>> {
        if self.layout == Layout::Exact {
            return exact::difference(answer, output, self.ignore_case);
        }
        let (mut answer, mut output) = (Tokens::new(answer)?, Tokens::new(output)?);
        let mut misplaced = None;
        loop {
            let (expected, got) = (answer.advance()?, output.advance()?);
            let is_off = exact_integers
                && [expected, got].iter().all(|token| is_integer(&token.text))
                && number(&expected.text) != number(&got.text);
            if is_off || !self.same(expected, got) {
                return Ok(Some(unequal(&answer, &output)));
            }
            if got.text.is_empty() {
                return Ok(misplaced);
            }
            if self.layout == Layout::Lines && expected.line != got.line && misplaced.is_none() {
                misplaced = Some(Difference {
                    line: got.line,
                    column: got.column,
                    what: format!(
                        "only the layout differs: `{}` belongs on line {} \
                         (compared as lines; --compare tokens accepts it)",
                        quote(&got.text, 40),
                        expected.line
                    ),
                });
            }
        }
    }

    fn same(&self, expected: &Token, got: &Token) -> bool {
        expected.continues == got.continues
            && (expected.text == got.text
                || (self.ignore_case && same_letters(&expected.text, &got.text))
                || (!expected.continues && self.close(&expected.text, &got.text)))
    }

    fn close(&self, expected: &[u8], got: &[u8]) -> bool {
        let Some(tolerance) = self.tolerance else {
            return false;
        };
        let is_integer = is_integer(expected);
        let (Some(expected), Some(got)) = (number(expected), number(got)) else {
            return false;
        };
        let scale = expected.abs().max(1.0);
        // Reading decimals rounds them, which must not push an error of exactly the tolerance out.
        let rounding = 2.0 * f64::EPSILON * expected.abs().max(got.abs()).max(tolerance);
        match is_integer && !self.loose_integers {
            true => expected == got && expected.abs() < 2_f64.powi(53),
            false => (expected - got).abs() <= tolerance * scale + rounding,
        }
    }
}

fn is_integer(token: &[u8]) -> bool {
    !token.iter().any(|byte| b".eE".contains(byte))
}

fn number(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

fn same_letters(expected: &[u8], got: &[u8]) -> bool {
    expected.eq_ignore_ascii_case(got)
        || matches!(
            (str::from_utf8(expected), str::from_utf8(got)),
            (Ok(expected), Ok(got)) if expected.to_lowercase() == got.to_lowercase()
        )
}

fn unequal(answer: &Tokens<impl BufRead>, output: &Tokens<impl BufRead>) -> Difference {
    let (expected, got) = (answer.current(), output.current());
    // In a long token, show the part that differs.
    let pairs = expected.text.iter().zip(&got.text);
    let shared = pairs.take_while(|(left, right)| left == right).count();
    let skipped = if shared > 30 { shared - 10 } else { 0 };
    let show = |token: &Token| match (token.text.is_empty(), skipped) {
        (true, _) => "the end of the output".to_owned(),
        (false, 0) => format!("`{}`", quote(&token.text, 40)),
        (false, _) => format!("`…{}`", quote(&token.text[skipped..], 40)),
    };
    let mut what = format!("expected {}, got {}", show(expected), show(got));
    let before = output.before_on_line();
    if !before.is_empty() && skipped == 0 {
        what += &format!(" after `{}`", quote(&before, 80));
    }
    Difference {
        line: got.line,
        column: got.column + if skipped > 0 { shared as u64 } else { 0 },
        what,
    }
}
