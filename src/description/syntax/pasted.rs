//! Constraints as a statement writes them: `1 ≤ N, M ≤ 2×10^5` or `1 ≤ l < r ≤ N`.

use super::declaration::{Declaration, name_and_lengths};
use super::term::{Form, Term, comparison_sign, constant, join, sum};
use super::token::{Input, at_line_end, expected, symbol};
use crate::description::error::{Checked, fail_with};
use crate::description::expr::Operator;

const EXAMPLE: &str = "write a new name between its bounds, as in `1 ≤ n ≤ 100` or `1 ≤ a[n] ≤ 9`; a rule starts with `require`";

/// Whether a term and a sign such as `≤` follow.
pub fn is_next(input: &Input) -> bool {
    let rest = &mut { *input };
    sum(rest).is_ok() && comparison_sign(rest).is_some()
}

/// `≤` or `<`, if it follows.
fn rising_sign(input: &mut Input) -> Option<Operator> {
    let mut rest = *input;
    let (sign @ (Operator::Less | Operator::AtMost), false) = comparison_sign(&mut rest)? else {
        return None;
    };
    *input = rest;
    Some(sign)
}

/// The names that follow and the sign after them. Without such a sign, nothing is taken.
fn names<'a>(input: &mut Input<'a>, is_first: bool) -> Option<(Vec<Declaration<'a>>, Operator)> {
    let (mut rest, mut names) = (*input, Vec::new());
    // Later in a chain, a comma ends it: `1 ≤ k ≤ n, k ≤ m ≤ 9`.
    while names.is_empty() || is_first && symbol(&mut rest, ",") {
        names.push(name_and_lengths(&mut rest).ok()?);
    }
    let sign = rising_sign(&mut rest)?;
    *input = rest;
    Some((names, sign))
}

/// The bound, moved by `steps` units of the last decimal place.
fn moved<'a>(bound: &Term<'a>, steps: i128, places: u32) -> Term<'a> {
    let scaled = |digits: i128, own: u32| {
        let scale = 10_i128.checked_pow(places.checked_sub(own)?)?;
        digits.checked_mul(scale)?.checked_add(steps)
    };
    match bound.form {
        _ if steps == 0 => bound.clone(),
        Form::Number(digits, own) if scaled(digits, own).is_some() => {
            constant(scaled(digits, own).unwrap_or(digits), places, &bound.span)
        }
        _ => join(
            Operator::Add,
            bound.clone(),
            constant(steps, places, &bound.span),
        ),
    }
}

/// Declares the names of one chain, in the order in which they are written.
pub fn declarations<'a>(input: &mut Input<'a>) -> Checked<Vec<Declaration<'a>>> {
    let mut low = sum(input)?;
    let first = rising_sign(input).ok_or_else(|| expected(input, "`≤` or `<`").suggest(EXAMPLE))?;
    let (mut signs, mut links) = (vec![first], Vec::new());
    while let Some((names, sign)) = names(input, links.is_empty()) {
        links.push(names);
        signs.push(sign);
    }
    let high = sum(input)?;
    let span = low.span.start..high.span.end;
    if links.is_empty() || links.len() > 1 && links[0].len() > 1 {
        let hint = match (&low.form, &high.form) {
            (Form::Call(..), _) | (_, Form::Call(..)) => {
                "write a word as `s[1..100] in \"a-z\"`, and a number as `-9 ≤ x ≤ 9`"
            }
            _ => EXAMPLE,
        };
        return fail_with(&span, "this does not give the range of a new name", hint);
    }
    let places = |bound: &Term| match bound.form {
        Form::Number(_, places) => places,
        _ => 0,
    };
    let places = places(&low).max(places(&high));
    let strict =
        |signs: &[Operator]| signs.iter().filter(|&&s| s == Operator::Less).count() as i128;
    let mut declared = Vec::new();
    for (link, names) in links.into_iter().enumerate() {
        let from = moved(&low, strict(&signs[link..=link]), places);
        let to = moved(&high, -strict(&signs[link + 1..]), places);
        low = Term {
            span: names[0].span.clone(),
            form: Form::Name(names[0].name, Vec::new()),
        };
        declared.extend(names.into_iter().map(|name| Declaration {
            choices: vec![(from.clone(), Some(to.clone()))],
            ..name
        }));
    }
    Ok(declared)
}

/// The rule `1 ≤ n, m ≤ 9`, if that is the rest of the line. It must start with a constant, since
/// `a < b, c < d` would be two rules.
pub fn shared_bounds<'a>(input: &mut Input<'a>) -> Option<Term<'a>> {
    let rest = &mut { *input };
    let (low, above, mut terms) = (sum(rest).ok()?, rising_sign(rest)?, Vec::new());
    while terms.is_empty() || symbol(rest, ",") {
        terms.push(sum(rest).ok()?);
    }
    let (below, high) = (rising_sign(rest)?, sum(rest).ok()?);
    let is_constant = |term: &Term| {
        let parts = term.parts(|_, _| true);
        !parts.iter().any(|part| matches!(part.form, Form::Name(..)))
    };
    if terms.len() < 2 || !is_constant(&low) || terms.iter().any(is_constant) || !at_line_end(rest)
    {
        return None;
    }
    *input = *rest;
    let within = |term: Term<'a>| {
        let is_above = join(above, low.clone(), term.clone());
        join(Operator::And, is_above, join(below, term, high.clone()))
    };
    let rules = terms.into_iter().map(within);
    rules.reduce(|all, next| join(Operator::And, all, next))
}
