//! Parses expressions. The result is a term, whose names are not looked up yet.

use winnow::Parser;
use winnow::ascii::digit1;
use winnow::combinator::{opt, preceded};
use winnow::token::{one_of, take_while};

use super::token::{
    Input, OPERAND, expect_symbol, expected, here, in_name, keyword, name, quoted, symbol, token,
};
use crate::description::error::{Checked, Span, fail};
use crate::description::expr::Operator;
use crate::description::limits::MAX_DEPTH;

#[derive(Clone)]
pub struct Term<'a> {
    pub span: Span,
    pub form: Form<'a>,
}

#[derive(Clone)]
pub enum Form<'a> {
    /// The digits without the point, and how many of them came after it.
    Number(i128, u32),
    Text(&'a str),
    Name(&'a str, Vec<Term<'a>>),
    Call(&'a str, Vec<Term<'a>>),
    Binary(Operator, Vec<Term<'a>>),
}

impl Term<'_> {
    /// This term and every one within it, except the arguments of calls that `enter` refuses.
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
    let operators = [("or", Operator::Or), ("||", Operator::Or)];
    chain(input, depth, conjunction, &operators)
}

fn conjunction<'a>(input: &mut Input<'a>, depth: usize) -> Checked<Term<'a>> {
    let operators = [("and", Operator::And), ("&&", Operator::And)];
    chain(input, depth, comparison, &operators)
}

/// `a < b <= c` means `a < b and b <= c`, as in a problem statement.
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
            let message = "a condition cannot be the middle of a comparison";
            return fail(&left.span, message);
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
    let operators = [("+", Operator::Add), ("-", Operator::Subtract)];
    chain(input, depth, product, &operators)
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
        return fail(&(here(input)..here(input)), message);
    }
    if let Some((_, span)) = token(input, '-') {
        let operand = power(input, depth + 1)?;
        return Ok(match operand.form {
            Form::Number(digits, places) => Term {
                span: span.start..operand.span.end,
                form: Form::Number(-digits, places),
            },
            _ => {
                let form = Form::Number(0, 0);
                join(Operator::Subtract, Term { span, form }, operand)
            }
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
        expect_symbol(input, ")")?;
        let span = open.start..here(input);
        return Ok(Term { span, ..inner });
    }
    if let Some((text, span)) = quoted(input) {
        let form = Form::Text(text);
        return Ok(Term { span, form });
    }
    let Some((name, span)) = name(input) else {
        return number(input);
    };
    let mut inner = Vec::new();
    let form = if symbol(input, "(") {
        while inner.is_empty() || symbol(input, ",") {
            inner.push(condition(input, depth + 1)?);
        }
        expect_symbol(input, ")")?;
        Form::Call(name, inner)
    } else {
        while symbol(input, "[") {
            inner.push(sum(input, depth + 1)?);
            expect_symbol(input, "]")?;
        }
        Form::Name(name, inner)
    };
    let span = span.start..here(input);
    Ok(Term { span, form })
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
        let places = shift.min(0).unsigned_abs();
        Some(Form::Number(digits.checked_mul(scale)?, places))
    };
    // `1e100` is `1 * 10^100`, which a range of long integers can use.
    let as_power = || {
        let number = |digits: &str| {
            let (span, form) = (span.clone(), Form::Number(digits.parse().ok()?, 0));
            Some(Term { span, form })
        };
        let power = join(Operator::Power, number("10")?, number(exponent?)?);
        let product = join(Operator::Multiply, number(whole)?, power);
        fraction.is_empty().then_some(product.form)
    };
    match value().or_else(as_power) {
        Some(form) => Ok(Term { span, form }),
        None => fail(&span, "this number overflows 64 bits"),
    }
}
