//! The settings of a comparison, and the rules for when two tokens match.

use std::io::{self, BufRead};

use super::difference::Difference;
use super::exact;
use super::tokens::{Token, Tokens};

/// What must be the same: the tokens and their lines, only the tokens, the tokens and the number of
/// spaces before each, or all bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    #[default]
    Lines,
    Tokens,
    Spaces,
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    pub ignore_case: bool,
    /// The largest absolute or relative error of a number.
    pub tolerance: Option<f64>,
    /// The largest relative error, if `tolerance` is only for the absolute one.
    pub relative_tolerance: Option<f64>,
    /// Whether the tolerance also applies where the answer is written as an integer.
    pub loose_integers: bool,
}

impl Comparison {
    /// For an answer from a statement. That may break its lines elsewhere than the user's programs
    /// do, and may write `3` for `3.000000`.
    pub fn for_sample(self) -> Self {
        Self {
            layout: match self.layout {
                Layout::Lines | Layout::Tokens | Layout::Spaces => Layout::Tokens,
                Layout::Exact => Layout::Exact,
            },
            loose_integers: self.tolerance.is_some(),
            ..self
        }
    }

    /// Returns `None` if the output is accepted.
    pub fn difference(
        &self,
        answer: impl BufRead,
        output: impl BufRead,
    ) -> io::Result<Option<Difference>> {
        self.first_difference(answer, output, false)
    }

    /// With `exact_integers`, no tolerance applies between two integers. An integer that is off by
    /// one is a mistake, not a rounding error.
    pub(super) fn first_difference(
        &self,
        answer: impl BufRead,
        output: impl BufRead,
        exact_integers: bool,
    ) -> io::Result<Option<Difference>> {
        if self.layout == Layout::Exact {
            return exact::difference(answer, output, self.ignore_case);
        }
        let (mut answer, mut output) = (Tokens::new(answer)?, Tokens::new(output)?);
        // A wrong line is reported only if all the tokens are right.
        let mut misplaced = None;
        loop {
            let (expected, got) = (answer.advance()?, output.advance()?);
            let is_wrong_integer = exact_integers
                && [expected, got].iter().all(|token| is_integer(&token.text))
                && number(&expected.text) != number(&got.text);
            if is_wrong_integer || !self.matches(expected, got) {
                return Ok(Some(Difference::wrong_token(&answer, &output)));
            }
            if got.text.is_empty() {
                return Ok(misplaced);
            }
            if self.layout == Layout::Lines && expected.line != got.line && misplaced.is_none() {
                misplaced = Some(Difference::wrong_line(got, expected.line));
            }
            if self.layout == Layout::Spaces && expected.gap != got.gap && misplaced.is_none() {
                misplaced = Some(Difference::wrong_gap(got, expected.gap));
            }
        }
    }

    fn matches(&self, expected: &Token, got: &Token) -> bool {
        expected.is_continuation == got.is_continuation
            && (expected.text == got.text
                || (self.ignore_case && equal_ignoring_case(&expected.text, &got.text))
                || (!expected.is_continuation && self.is_close(&expected.text, &got.text)))
    }

    fn is_close(&self, expected: &[u8], got: &[u8]) -> bool {
        let Some(tolerance) = self.tolerance else {
            return false;
        };
        let is_integer = is_integer(expected);
        let (Some(expected), Some(got)) = (number(expected), number(got)) else {
            return false;
        };
        let relative = self.relative_tolerance.unwrap_or(tolerance);
        let allowed = tolerance.max(relative * expected.abs());
        // Parsing rounds a decimal. An error of exactly the tolerance must still be accepted.
        let rounding = 2.0 * f64::EPSILON * expected.abs().max(got.abs()).max(tolerance);
        match is_integer && !self.loose_integers {
            // From 2^53 on, different integers can parse to the same float.
            true => expected == got && expected.abs() < 2_f64.powi(53),
            false => (expected - got).abs() <= allowed + rounding,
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

fn equal_ignoring_case(expected: &[u8], got: &[u8]) -> bool {
    expected.eq_ignore_ascii_case(got)
        || matches!(
            (str::from_utf8(expected), str::from_utf8(got)),
            (Ok(expected), Ok(got)) if expected.to_lowercase() == got.to_lowercase()
        )
}
