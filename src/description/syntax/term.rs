//! Parses expressions. The result is a term, whose names are not looked up yet.

use winnow::combinator::{alt, preceded};
use winnow::token::one_of;

use super::number::{self, Number};
use super::token::{
    Input, after_blanks, expect_symbol, expected, here, in_name, keyword, name, quoted, symbol,
    token,
};
use crate::description::error::{Checked, Span, SpecError, fail};
use crate::description::expr::Operator;
use crate::description::limits::MAX_DEPTH;

/// The names of the calls that `(u, v)`, `x in s` and `|s|` are parsed as.
pub const TUPLE: &str = ",";
pub const MEMBER: &str = "∈";
pub const BARS: &str = "|";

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

pub fn join<'a>(operator: Operator, left: Term<'a>, right: Term<'a>) -> Term<'a> {
    Term {
        span: left.span.start.min(right.span.start)..left.span.end.max(right.span.end),
        form: Form::Binary(operator, vec![left, right]),
    }
}

/// Where a term is within its expression.
#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    /// Whether a comma separates terms here, so that `1,000` is two of them.
    is_listed: bool,
}

impl Nesting {
    fn deeper(self) -> Self {
        let depth = self.depth + 1;
        Self { depth, ..self }
    }
}

pub fn condition<'a>(input: &mut Input<'a>) -> Checked<Term<'a>> {
    disjunction(input, Nesting::default())
}

pub fn sum<'a>(input: &mut Input<'a>) -> Checked<Term<'a>> {
    addition(input, Nesting::default())
}

/// A sum that a comma and another sum follow.
pub fn listed_sum<'a>(input: &mut Input<'a>) -> Checked<Term<'a>> {
    let (depth, is_listed) = (0, true);
    addition(input, Nesting { depth, is_listed })
}

type Level = for<'a> fn(&mut Input<'a>, Nesting) -> Checked<Term<'a>>;

/// Operands of the next level, joined from the left.
fn chain<'a>(
    input: &mut Input<'a>,
    nesting: Nesting,
    operand: Level,
    operators: &[(&'static str, Operator)],
) -> Checked<Term<'a>> {
    let mut left = operand(input, nesting)?;
    while let Some(&(_, operator)) =
        operators
            .iter()
            .find(|(sign, _)| match sign.starts_with(in_name) {
                true => keyword(input, sign),
                false => symbol(input, sign),
            })
    {
        left = join(operator, left, operand(input, nesting)?);
    }
    Ok(left)
}

fn disjunction<'a>(input: &mut Input<'a>, nesting: Nesting) -> Checked<Term<'a>> {
    let operators = [("or", Operator::Or), ("||", Operator::Or)];
    chain(input, nesting, conjunction, &operators)
}

fn conjunction<'a>(input: &mut Input<'a>, nesting: Nesting) -> Checked<Term<'a>> {
    let operators = [("and", Operator::And), ("&&", Operator::And)];
    chain(input, nesting, comparison, &operators)
}

/// `a < b <= c` means `a < b and b <= c`, as in a problem statement.
fn comparison<'a>(input: &mut Input<'a>, nesting: Nesting) -> Checked<Term<'a>> {
    let mut left = addition(input, nesting)?;
    if let Some(membership) = membership(input, &left)? {
        return Ok(membership);
    }
    let mut all: Option<Term> = None;
    while let Some((operator, is_swapped)) = comparison_sign(input) {
        // A middle term is copied, so chains within chains would double at every level.
        let is_and = |part: &&Term| matches!(part.form, Form::Binary(Operator::And, _));
        if all.is_some() && left.parts(|_, _| true).iter().any(is_and) {
            let message = "a condition cannot be the middle of a comparison";
            return fail(&left.span, message);
        }
        let right = addition(input, nesting)?;
        let link = match is_swapped {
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

fn addition<'a>(input: &mut Input<'a>, nesting: Nesting) -> Checked<Term<'a>> {
    let operators = [
        ("+", Operator::Add),
        ("-", Operator::Subtract),
        ("−", Operator::Subtract),
        ("–", Operator::Subtract),
    ];
    chain(input, nesting, product, &operators)
}

fn product<'a>(input: &mut Input<'a>, nesting: Nesting) -> Checked<Term<'a>> {
    let operators = [
        ("*", Operator::Multiply),
        ("×", Operator::Multiply),
        ("·", Operator::Multiply),
        ("⋅", Operator::Multiply),
        ("\\times", Operator::Multiply),
        ("\\cdot", Operator::Multiply),
        ("/", Operator::Divide),
        ("%", Operator::Remainder),
    ];
    chain(input, nesting, power, &operators)
}

fn power<'a>(input: &mut Input<'a>, nesting: Nesting) -> Checked<Term<'a>> {
    if nesting.depth > MAX_DEPTH {
        let message = format!("an expression may nest at most {MAX_DEPTH} deep");
        return fail(&(here(input)..here(input)), message);
    }
    if let Some((_, span)) = token(input, one_of(['-', '−', '–'])) {
        let operand = power(input, nesting.deeper())?;
        return Ok(match operand.form {
            Form::Number(digits, places) => Term {
                span: span.start..operand.span.end,
                form: Form::Number(-digits, places),
            },
            _ => join(Operator::Subtract, constant(0, 0, &span), operand),
        });
    }
    let is_number = token(&mut { *input }, one_of('0'..='9')).is_some();
    let base = atom(input, nesting)?;
    // A statement writes a product as `2n` or as `(n-1)(m-1)`.
    if input.starts_with('(') || is_number && input.starts_with(in_name) {
        return Ok(join(
            Operator::Multiply,
            base,
            power(input, nesting.deeper())?,
        ));
    }
    if let Some((exponent, span)) = number::superscript(input) {
        return Ok(join(Operator::Power, base, constant(exponent, 0, &span)));
    }
    Ok(match symbol(input, "^") || symbol(input, "**") {
        true => join(Operator::Power, base, power(input, nesting.deeper())?),
        false => base,
    })
}

fn atom<'a>(input: &mut Input<'a>, nesting: Nesting) -> Checked<Term<'a>> {
    let start = *input;
    let braced = |input: &mut Input<'a>| {
        let inner = addition(input, nesting.deeper())?;
        expect_symbol(input, "}").map(|()| inner)
    };
    let form = if symbol(input, "(") {
        let mut items = arguments(input, nesting)?;
        match items.len() {
            1 => items.remove(0).form,
            _ => Form::Call(TUPLE, items),
        }
    } else if symbol(input, "{") {
        braced(input)?.form
    } else if symbol(input, "\\frac{") {
        let above = braced(input)?;
        expect_symbol(input, "{")?;
        Form::Binary(Operator::Divide, vec![above, braced(input)?])
    } else if symbol(input, "|") {
        let inner = addition(input, nesting.deeper())?;
        expect_symbol(input, "|")?;
        let is_name = matches!(&inner.form, Form::Name(_, subscripts) if subscripts.is_empty());
        Form::Call(if is_name { BARS } else { "abs" }, vec![inner])
    } else if let Some((text, _)) = quoted(input) {
        Form::Text(text)
    } else if let Some((name, _)) = name(input).or_else(|| tex_function(input)) {
        match symbol(input, "(") {
            true => Form::Call(name, arguments(input, nesting)?),
            false => Form::Name(name, subscripts(input, nesting)?),
        }
    } else {
        return literal(input, nesting);
    };
    let span = after_blanks(&start)..here(input);
    Ok(Term { span, form })
}

fn tex_function<'a>(input: &mut Input<'a>) -> Option<(&'a str, Span)> {
    token(input, preceded('\\', alt(("min", "max", "gcd"))))
}

/// A constant as a term.
pub fn constant<'a>(digits: i128, places: u32, span: &Span) -> Term<'a> {
    let (span, form) = (span.clone(), Form::Number(digits, places));
    Term { span, form }
}

fn literal<'a>(input: &mut Input<'a>, nesting: Nesting) -> Checked<Term<'a>> {
    let (number, span) = number::parse(input, !nesting.is_listed)?;
    let whole = |number| constant(number, 0, &span);
    Ok(match number {
        Number::Plain { digits, places } => constant(digits, places, &span),
        Number::Huge { digits, exponent } => {
            let power = join(Operator::Power, whole(10), whole(exponent));
            join(Operator::Multiply, whole(digits), power)
        }
    })
}

/// A name with its subscripts, as in `g[1][m]`.
pub fn element<'a>(input: &mut Input<'a>) -> Checked<Term<'a>> {
    let (name, span) = name(input).ok_or_else(|| expected(input, "a name"))?;
    let form = Form::Name(name, subscripts(input, Nesting::default())?);
    let span = span.start..here(input);
    Ok(Term { span, form })
}

fn subscripts<'a>(input: &mut Input<'a>, nesting: Nesting) -> Checked<Vec<Term<'a>>> {
    let mut subscripts = Vec::new();
    while symbol(input, "[") {
        subscripts.push(addition(input, nesting.deeper())?);
        expect_symbol(input, "]")?;
    }
    Ok(subscripts)
}

/// The terms of a list, after its opening bracket.
fn arguments<'a>(input: &mut Input<'a>, nesting: Nesting) -> Checked<Vec<Term<'a>>> {
    let (mut arguments, depth, is_listed) = (Vec::new(), nesting.depth + 1, true);
    while arguments.is_empty() || symbol(input, ",") {
        arguments.push(disjunction(input, Nesting { depth, is_listed })?);
    }
    expect_symbol(input, ")")?;
    Ok(arguments)
}

/// The name of a set that follows, with `key` as its subscripts.
pub fn entry<'a>(input: &mut Input<'a>, key: Term<'a>) -> Checked<Term<'a>> {
    let (set, span) = name(input).ok_or_else(|| expected(input, "the name of a set"))?;
    let form = match key.form {
        Form::Call(TUPLE, items) => Form::Name(set, items),
        _ => Form::Name(set, vec![key]),
    };
    Ok(Term { span, form })
}

/// The rest of `x in s` or `x not in s`, if that is what follows.
fn membership<'a>(input: &mut Input<'a>, key: &Term<'a>) -> Checked<Option<Term<'a>>> {
    let is_negated = keyword(input, "not");
    if !keyword(input, "in") {
        return match is_negated {
            true => Err(expected(input, "`in`")),
            false => Ok(None),
        };
    }
    let example = |error: SpecError| error.suggest("write a range in a rule as `1 <= x <= 9`");
    let form = Form::Call(MEMBER, vec![entry(input, key.clone()).map_err(example)?]);
    let span = key.span.start..here(input);
    let zero = constant(0, 0, &span);
    let operator = match is_negated {
        true => Operator::Equal,
        false => Operator::Unequal,
    };
    Ok(Some(join(operator, Term { span, form }, zero)))
}

/// A sign such as `<=`, and whether its sides must be swapped.
pub fn comparison_sign(input: &mut Input) -> Option<(Operator, bool)> {
    const SIGNS: [(&[&str], Operator, bool); 6] = [
        (
            &["<=", "≤", "≦", "⩽", "\\leqslant", "\\leqq", "\\leq", "\\le"],
            Operator::AtMost,
            false,
        ),
        (
            &[">=", "≥", "≧", "⩾", "\\geqslant", "\\geqq", "\\geq", "\\ge"],
            Operator::AtMost,
            true,
        ),
        (&["=="], Operator::Equal, false),
        (&["!=", "≠", "\\neq", "\\ne"], Operator::Unequal, false),
        (&["<", "\\lt"], Operator::Less, false),
        (&[">", "\\gt"], Operator::Less, true),
    ];
    if symbol(&mut { *input }, "<<") {
        return None;
    }
    let is_next = |(spellings, ..): &&(&[&'static str], _, _)| {
        spellings.iter().any(|sign| symbol(input, sign))
    };
    let &(_, operator, is_swapped) = SIGNS.iter().find(is_next)?;
    Some((operator, is_swapped))
}
