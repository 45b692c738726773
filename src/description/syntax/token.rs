//! Parses the smallest pieces of a line: names, symbols and quoted text.

use winnow::combinator::{alt, delimited, not, opt, preceded, repeat, terminated};
use winnow::error::ParserError;
use winnow::stream::Location;
use winnow::token::{literal, one_of, take_till, take_while};
use winnow::{LocatingSlice, Parser};

use crate::description::error::{Checked, Span, SpecError};
use crate::model::text::quote;

pub type Input<'a> = LocatingSlice<&'a str>;

/// Only `opt` and `alt` see this error: errors for the user are made by [`expected`].
impl ParserError<Input<'_>> for SpecError {
    type Inner = Self;

    fn from_input(input: &Input<'_>) -> Self {
        Self::new(&(here(input)..here(input)), "")
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

pub fn here(input: &Input) -> usize {
    input.current_token_start()
}

pub fn in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub fn indentation<'a>(input: &mut Input<'a>) -> Checked<&'a str> {
    take_while(0.., [' ', '\t', '\u{a0}']).parse_next(input)
}

/// What a pasted formula has between its parts counts as blank too.
fn blanks(input: &mut Input) -> Checked<()> {
    let blank = one_of([' ', '\t', '\u{a0}', '\u{2009}', '\u{200b}', '\u{202f}', '$']).take();
    repeat(0.., alt((blank, "\\,", "\\;", "\\ "))).parse_next(input)
}

pub fn after_blanks(input: &Input) -> usize {
    let mut rest = *input;
    let _ = blanks(&mut rest);
    here(&rest)
}

/// Takes what `parser` matches after any blanks, or else takes nothing.
pub fn token<'a, T>(
    input: &mut Input<'a>,
    parser: impl Parser<Input<'a>, T, SpecError>,
) -> Option<(T, Span)> {
    opt(preceded(blanks, parser.with_span()))
        .parse_next(input)
        .ok()?
}

pub fn symbol(input: &mut Input, symbol: &'static str) -> bool {
    token(input, literal(symbol)).is_some()
}

pub fn keyword(input: &mut Input, word: &'static str) -> bool {
    token(input, terminated(literal(word), not(one_of(in_name)))).is_some()
}

pub fn name<'a>(input: &mut Input<'a>) -> Option<(&'a str, Span)> {
    let first = one_of(|first: char| in_name(first) && !first.is_ascii_digit());
    token(input, (first, take_while(0.., in_name)).take())
}

pub fn quoted<'a>(input: &mut Input<'a>) -> Option<(&'a str, Span)> {
    let within = |mark: char| delimited(mark, take_till(0.., [mark, '\r', '\n']), mark);
    token(input, alt((within('"'), within('\''))))
}

/// Whether the text starts with a group of three digits, like the end of `200,000`.
fn is_thousands(text: &str) -> bool {
    text.bytes().take_while(u8::is_ascii_digit).count() == 3
}

/// The error for a place where `what` should be, with a suggestion for common mistakes.
pub fn expected(input: &Input, what: &str) -> SpecError {
    let mut rest = *input;
    let _ = blanks(&mut rest);
    let length = match rest.chars().next() {
        None | Some('\r' | '\n' | '#') => 0,
        Some(first) if in_name(first) => rest.find(|next| !in_name(next)).unwrap_or(rest.len()),
        Some(first) => first.len_utf8(),
    };
    let found = match length {
        0 => "the line ends".to_owned(),
        _ => format!("found `{}`", quote(rest[..length].as_bytes(), 24)),
    };
    let span = here(&rest)..here(&rest) + length;
    let error = SpecError::new(&span, format!("expected {what}, but {found}"));
    match &rest[..length] {
        "\"" | "'" if quoted(&mut { rest }).is_none() => error.suggest("close the quote"),
        "≤" | "≥" | "≠" => error.suggest("write a range as `n in 1..100` or `1 ≤ n ≤ 100`"),
        "=" => error.suggest("write `==` in a rule, and a range as `n in 1..100`"),
        "<" if rest.starts_with("<<") => error.suggest("write a power of two as `2^20`"),
        _ if is_thousands(rest.strip_prefix(',').unwrap_or(&rest)) => error
            .suggest("write a number without commas or spaces, as `200000`, `200_000` or `2e5`"),
        _ => error,
    }
}

pub fn expect_symbol(input: &mut Input, wanted: &'static str) -> Checked<()> {
    match symbol(input, wanted) {
        true => Ok(()),
        false => Err(expected(input, &format!("`{wanted}`"))),
    }
}

pub fn at_line_end(input: &Input) -> bool {
    let mut rest = *input;
    blanks(&mut rest).is_ok() && (rest.is_empty() || rest.starts_with(['\r', '\n', '#']))
}

/// Parses the end of a line that has an indented block. A colon is allowed, as in Python.
pub fn block_start(input: &mut Input) -> Checked<()> {
    symbol(input, ":");
    if at_line_end(input) {
        return Ok(());
    }
    let error = expected(input, "the end of the line");
    Err(error.or_suggest("the block goes on the next lines, indented"))
}
