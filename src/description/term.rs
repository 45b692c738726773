//! Parses words, numbers and expressions, with names still as they are written.

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, not, opt, preceded, terminated};
use winnow::error::ParserError;
use winnow::stream::Location;
use winnow::token::{literal, one_of, take_till, take_while};
use winnow::{LocatingSlice, Parser};

use super::error::{Checked, Span, SpecError};
use super::{MAX_DEPTH, Operator};
use crate::model::text::quote;

pub type Input<'a> = LocatingSlice<&'a str>;

const OPERAND: &str = "a number or a name";

#[derive(Clone, Debug)]
pub struct Term<'a> {
    pub span: Span,
    pub form: Form<'a>,
}

#[derive(Clone, Debug)]
pub enum Form<'a> {
    /// The digits without the point, and how many of them came after it.
    Number(i128, u32),
    Text(&'a str),
    Name(&'a str, Vec<Term<'a>>),
    Call(&'a str, Vec<Term<'a>>),
    Binary(Operator, Vec<Term<'a>>),
}

impl Term<'_> {
    /// This term and every one within it, but for the arguments of calls that `enter` refuses.
    pub fn parts(&self, enter: impl Fn(&str, usize) -> bool) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match &part.form {
                Form::Call(name, inner) if enter(name, inner.len()) => parts.extend(inner),
                Form::Name(_, inner) | Form::Binary(_, inner) => parts.extend(inner),
                _ => {}
            }
            next += 1;
        }
        parts
    }
}

/// Only `opt` and `alt` see this error: whatever is required goes through [`expected`].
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

fn in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub fn blanks<'a>(input: &mut Input<'a>) -> Checked<&'a str> {
    take_while(0.., [' ', '\t', '\u{a0}']).parse_next(input)
}

/// Takes what `parser` matches after any blanks, or else takes nothing.
fn token<'a, T>(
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

/// Whether the text starts with a group of three digits, as the rest of `200,000` does.
fn is_thousands(text: &str) -> bool {
    text.bytes().take_while(u8::is_ascii_digit).count() == 3
}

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
        "≤" | "≥" | "≠" => {
            error.suggest("write `<=`, `>=` or `!=` in a rule, and a range as `n in 1..100`")
        }
        "×" | "·" | "⋅" => error.suggest("write `*`"),
        "−" | "–" => error.suggest("write `-`"),
        "=" => error.suggest("write `==` in a rule, and a range as `n in 1..100`"),
        "|" if what == OPERAND => error.suggest("write an absolute value as `abs(x)`"),
        "<" if rest.starts_with("<<") => error.suggest("write a power of two as `2^20`"),
        _ if is_thousands(rest.strip_prefix(',').unwrap_or(&rest)) => error
            .suggest("write a number without commas or spaces, as `200000`, `200_000` or `2e5`"),
        _ => error,
    }
}

pub fn require(input: &mut Input, wanted: &'static str) -> Checked<()> {
    match symbol(input, wanted) {
        true => Ok(()),
        false => Err(expected(input, &format!("`{wanted}`"))),
    }
}

fn join<'a>(operator: Operator, left: Term<'a>, right: Term<'a>) -> Term<'a> {
    Term {
        span: left.span.start.min(right.span.start)..left.span.end.max(right.span.end),
        form: Form::Binary(operator, vec![left, right]),
    }
}

type Level = for<'a> fn(&mut Input<'a>, usize) -> Checked<Term<'a>>;

/// Operands of the next level, joined from the left.
fn chain<'a>(
    input: &mut Input<'a>,
    depth: usize,
    operand: Level,
    operators: &[(&'static str, Operator)],
) -> Checked<Term<'a>> {
    let mut left = operand(input, depth)?;
    while let Some(&(_, operator)) =
        operators
            .iter()
            .find(|(sign, _)| match sign.starts_with(in_name) {
                true => keyword(input, sign),
                false => symbol(input, sign),
            })
    {
        left = join(operator, left, operand(input, depth)?);
    }
    Ok(left)
}

pub fn condition<'a>(input: &mut Input<'a>, depth: usize) -> Checked<Term<'a>> {
    chain(
        input,
        depth,
        conjunction,
        &[("or", Operator::Or), ("||", Operator::Or)],
    )
}

fn conjunction<'a>(input: &mut Input<'a>, depth: usize) -> Checked<Term<'a>> {
    chain(
        input,
        depth,
        comparison,
        &[("and", Operator::And), ("&&", Operator::And)],
    )
}

/// `a < b <= c` means `a < b and b <= c`, as it does in a statement.
fn comparison<'a>(input: &mut Input<'a>, depth: usize) -> Checked<Term<'a>> {
    const SIGNS: [(&str, Operator); 6] = [
        ("<=", Operator::AtMost),
        (">=", Operator::AtMost),
        ("==", Operator::Equal),
        ("!=", Operator::Unequal),
        ("<", Operator::Less),
        (">", Operator::Less),
    ];
    let mut left = sum(input, depth)?;
    let mut all: Option<Term> = None;
    while let Some(&(sign, operator)) = SIGNS.iter().find(|(sign, _)| symbol(input, sign)) {
        // A middle term is copied, so chains within chains would double at every level.
        let is_and = |part: &&Term| matches!(part.form, Form::Binary(Operator::And, _));
        if all.is_some() && left.parts(|_, _| true).iter().any(is_and) {
            return Err(SpecError::new(
                &left.span,
                "a condition cannot be the middle of a comparison",
            ));
        }
        let right = sum(input, depth)?;
        let link = match sign.starts_with('>') {
            true => join(operator, right.clone(), left),
            false => join(operator, left, right.clone()),
        };
        all = Some(match all {
            Some(earlier) => join(Operator::And, earlier, link),
            None => link,
        });
        left = right;
    }
    Ok(all.unwrap_or(left))
}

pub fn sum<'a>(input: &mut Input<'a>, depth: usize) -> Checked<Term<'a>> {
    chain(
        input,
        depth,
        product,
        &[("+", Operator::Add), ("-", Operator::Subtract)],
    )
}

fn product<'a>(input: &mut Input<'a>, depth: usize) -> Checked<Term<'a>> {
    let operators = [
        ("*", Operator::Multiply),
        ("/", Operator::Divide),
        ("%", Operator::Remainder),
    ];
    chain(input, depth, power, &operators)
}

fn power<'a>(input: &mut Input<'a>, depth: usize) -> Checked<Term<'a>> {
    if depth > MAX_DEPTH {
        let message = format!("an expression may nest at most {MAX_DEPTH} deep");
        return Err(SpecError::new(&(here(input)..here(input)), message));
    }
    if let Some((_, span)) = token(input, '-') {
        let operand = power(input, depth + 1)?;
        return Ok(match operand.form {
            Form::Number(digits, places) => Term {
                span: span.start..operand.span.end,
                form: Form::Number(-digits, places),
            },
            _ => join(
                Operator::Subtract,
                Term {
                    span,
                    form: Form::Number(0, 0),
                },
                operand,
            ),
        });
    }
    let base = atom(input, depth)?;
    Ok(match symbol(input, "^") || symbol(input, "**") {
        true => join(Operator::Power, base, power(input, depth + 1)?),
        false => base,
    })
}

fn atom<'a>(input: &mut Input<'a>, depth: usize) -> Checked<Term<'a>> {
    if let Some((_, open)) = token(input, '(') {
        let inner = condition(input, depth + 1)?;
        require(input, ")")?;
        return Ok(Term {
            span: open.start..here(input),
            ..inner
        });
    }
    if let Some((text, span)) = quoted(input) {
        return Ok(Term {
            span,
            form: Form::Text(text),
        });
    }
    let Some((name, span)) = name(input) else {
        return number(input);
    };
    let mut inner = Vec::new();
    let form = if symbol(input, "(") {
        while inner.is_empty() || symbol(input, ",") {
            inner.push(condition(input, depth + 1)?);
        }
        require(input, ")")?;
        Form::Call(name, inner)
    } else {
        while symbol(input, "[") {
            inner.push(sum(input, depth + 1)?);
            require(input, "]")?;
        }
        Form::Name(name, inner)
    };
    Ok(Term {
        span: span.start..here(input),
        form,
    })
}

fn number<'a>(input: &mut Input<'a>) -> Checked<Term<'a>> {
    let whole = (digit1, take_while(0.., ('0'..='9', '_'))).take();
    let exponent = preceded(one_of(['e', 'E']), (opt('-'), digit1).take());
    let Some(((whole, fraction, exponent), span)) =
        token(input, (whole, opt(preceded('.', digit1)), opt(exponent)))
    else {
        return Err(expected(input, OPERAND));
    };
    if input.starts_with(in_name) {
        return Err(expected(input, "an operator").suggest("write a product with `*`, as in `2*n`"));
    }
    let fraction = fraction.unwrap_or("");
    let value = || {
        let digits: i128 = (whole.replace('_', "") + fraction).parse().ok()?;
        let exponent: i16 = exponent.unwrap_or("0").parse().ok()?;
        let shift = i32::from(exponent) - fraction.len() as i32;
        let scale = 10_i128.checked_pow(shift.max(0).unsigned_abs())?;
        Some(Form::Number(
            digits.checked_mul(scale)?,
            shift.min(0).unsigned_abs(),
        ))
    };
    match value() {
        Some(form) => Ok(Term { span, form }),
        None => Err(SpecError::new(&span, "this number overflows 64 bits")),
    }
}
