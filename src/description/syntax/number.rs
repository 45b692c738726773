//! Parses a number: `200000`, `2e5`, `0.25`, or `200,000` as a statement writes it.

use winnow::Parser;
use winnow::ascii::digit1;
use winnow::combinator::{alt, opt, preceded, repeat};
use winnow::token::{literal, one_of, take_while};

use super::token::{Input, expected, token};
use crate::description::error::{Checked, Span, fail};

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub enum Number {
    /// The digits without the point, and how many of them came after it.
    Plain { digits: i128, places: u32 },
    /// A number such as `1e100`, which does not fit 128 bits.
    Huge { digits: i128, exponent: i128 },
}

pub fn parse(input: &mut Input, allows_commas: bool) -> Checked<(Number, Span)> {
    let comma = literal(",").verify(|_: &str| allows_commas);
    let space = one_of([' ', '\u{a0}', '\u{2009}', '\u{202f}']).take();
    let three_digits = digit1.verify(|digits: &str| digits.len() == 3);
    let group = (alt((comma, space, "\\,", "{,}")), three_digits);
    let grouped = (
        take_while(1..=3, '0'..='9'),
        repeat::<_, _, (), _, _>(1.., group),
    );
    let plain = (digit1, take_while(0.., ('0'..='9', '_')));
    let whole = alt((grouped.take(), plain.take()));
    let exponent = preceded(one_of(['e', 'E']), (opt('-'), digit1).take());
    let Some(((whole, fraction, exponent), span)) =
        token(input, (whole, opt(preceded('.', digit1)), opt(exponent)))
    else {
        return Err(expected(input, "a number or a name"));
    };

    let fraction = fraction.unwrap_or("");
    let value = || {
        let digits: String = whole.chars().filter(char::is_ascii_digit).collect();
        let digits: i128 = (digits + fraction).parse().ok()?;
        let exponent: i32 = exponent.unwrap_or("0").parse().ok()?;
        let shift = exponent.checked_sub(fraction.len() as i32)?;
        let scale = 10_i128.checked_pow(shift.max(0).unsigned_abs());
        let (places, exponent) = (shift.min(0).unsigned_abs(), shift.into());
        Some(match scale.and_then(|scale| digits.checked_mul(scale)) {
            Some(digits) => Number::Plain { digits, places },
            None => Number::Huge { digits, exponent },
        })
    };
    match value() {
        Some(number) => Ok((number, span)),
        None => fail(&span, "this number overflows 64 bits"),
    }
}

/// The exponent of `10⁵`.
pub fn superscript(input: &mut Input) -> Option<(i128, Span)> {
    let (digits, span) = token(input, take_while(1..=9, SUPERSCRIPTS))?;
    let value = |digit| SUPERSCRIPTS.iter().position(|&known| known == digit);
    let digits = digits.chars().filter_map(value);
    Some((digits.fold(0, |all, digit| 10 * all + digit as i128), span))
}
