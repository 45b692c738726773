//! A name with its lengths and its values, as in `a[n] in 1..9`.

use super::term::{Term, sum};
use super::token::{Input, expect_symbol, expected, name, symbol};
use crate::description::error::{Checked, Span, SpecError};

/// `low..high`, or one term.
pub type Choice<'a> = (Term<'a>, Option<Term<'a>>);

/// Text in quotes after a field, as the colon in `h in 0..23 ":" m in 0..59`.
#[derive(Clone)]
pub struct Suffix {
    pub text: String,
    /// Whether the next field follows without a space.
    pub joins: bool,
}

pub struct Declaration<'a> {
    pub name: &'a str,
    pub span: Span,
    pub lengths: Vec<Choice<'a>>,
    /// What follows `in`, split at each `|`. Never empty once the line is parsed.
    pub choices: Vec<Choice<'a>>,
    /// What follows `padded`.
    pub width: Option<Term<'a>>,
    pub suffix: Option<Suffix>,
    /// What follows `=`, if the value is computed.
    pub formula: Option<Term<'a>>,
}

pub fn choice<'a>(input: &mut Input<'a>) -> Checked<Choice<'a>> {
    let example = |error: SpecError| error.or_suggest("write a range as `1..100`");
    let low = sum(input).map_err(example)?;
    let high = symbol(input, "..").then(|| sum(input).map_err(example));
    Ok((low, high.transpose()?))
}

/// Parses the part before `in`.
pub fn name_and_lengths<'a>(input: &mut Input<'a>) -> Checked<Declaration<'a>> {
    let (name, span) = name(input).ok_or_else(|| expected(input, "a name"))?;
    let mut lengths = Vec::new();
    while symbol(input, "[") {
        lengths.push(choice(input)?);
        expect_symbol(input, "]")
            .map_err(|error| error.or_suggest("write a row as `a[n]`, and a grid as `g[n][m]`"))?;
    }
    Ok(Declaration {
        name,
        span,
        lengths,
        choices: Vec::new(),
        width: None,
        suffix: None,
        formula: None,
    })
}
