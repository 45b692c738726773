//! An integer beyond 64 bits, `x in 1..10^100`. It is a word of digits, and its range is a modifier
//! of that word.

use super::modifier::Modifier;
use crate::description::constructs::notations::unwritten;
use crate::description::constructs::prelude::*;
use crate::description::limits::MAX_COUNT;

/// For a base other than 10, whose powers take quadratic time.
const MAX_EXPONENT: i128 = 10_000;

/// A number that is not negative, as decimal digits from the lowest. Zero has none.
type Digits = Vec<u8>;

/// `digits * factor + term`, unless that is negative.
fn multiply_add(mut digits: Digits, factor: i64, term: i64) -> Option<Digits> {
    let mut carry = i128::from(term);
    for digit in &mut digits {
        carry += i128::from(*digit) * i128::from(factor);
        *digit = carry.rem_euclid(10) as u8;
        carry = carry.div_euclid(10);
    }
    while carry > 0 {
        digits.push((carry % 10) as u8);
        carry /= 10;
    }
    while digits.pop_if(|digit| *digit == 0).is_some() {}
    (carry == 0).then_some(digits)
}

fn small(term: &Term) -> Option<i64> {
    match &term.form {
        Form::Number(number, 0) => (*number).try_into().ok(),
        Form::Binary(operator, sides) => {
            let (left, right) = (small(&sides[0])?, small(&sides[1])?);
            operator.apply(left.into(), right.into())?.try_into().ok()
        }
        _ => None,
    }
}

/// The value of a constant such as `2*10^100 - 1`. Each operation needs one side within 64 bits.
fn evaluate(term: &Term) -> Option<Digits> {
    let (operator, left, right) = match &term.form {
        Form::Number(number @ 0.., 0) => {
            let digits = number.to_string().bytes().rev().map(|d| d - b'0').collect();
            return multiply_add(digits, 1, 0);
        }
        Form::Binary(operator, sides) => (operator, &sides[0], &sides[1]),
        _ => return None,
    };
    match (operator, small(left), small(right)) {
        (Operator::Power, Some(10), Some(exponent @ 0..)) if exponent < MAX_COUNT as i64 => {
            Some([vec![0; exponent as usize], vec![1]].concat())
        }
        (Operator::Power, Some(base @ 0..100), Some(exponent @ 0..)) => {
            (i128::from(exponent) <= MAX_EXPONENT).then_some(())?;
            (0..exponent).try_fold(vec![1], |power, _| multiply_add(power, base, 0))
        }
        (Operator::Multiply, Some(factor), _) => multiply_add(evaluate(right)?, factor, 0),
        (Operator::Multiply, _, Some(factor)) => multiply_add(evaluate(left)?, factor, 0),
        (Operator::Add, _, Some(term)) => multiply_add(evaluate(left)?, 1, term),
        (Operator::Subtract, _, Some(term)) => {
            multiply_add(evaluate(left)?, 1, term.checked_neg()?)
        }
        _ => None,
    }
}

fn as_word(digits: &[u8]) -> Vec<i64> {
    let digits = if digits.is_empty() { &[0] } else { digits };
    let letters = digits.iter().rev().map(|digit| i64::from(b'0' + digit));
    letters.collect()
}

/// The bounds, as they would be written.
pub struct Range {
    low: Vec<i64>,
    high: Vec<i64>,
}

fn is_less(left: &[i64], right: &[i64]) -> bool {
    (left.len(), left) < (right.len(), right)
}

impl Range {
    /// `None` unless this is a single value from a constant range that goes beyond 64 bits.
    pub fn of(declaration: &Declaration) -> Option<Self> {
        let ([], [(low, Some(high))]) = (&declaration.lengths[..], &declaration.choices[..]) else {
            return None;
        };
        let (low, high) = (as_word(&evaluate(low)?), as_word(&evaluate(high)?));
        let most = as_word(&multiply_add(Vec::new(), 0, i64::MAX)?);
        (is_less(&most, &high) && high.len() <= MAX_COUNT).then_some(Self { low, high })
    }

    /// Declares the number of digits, and returns the word.
    pub fn digits(
        &self,
        schema: &mut Schema,
        block: BlockId,
        declaration: &Declaration,
    ) -> Checked<Field> {
        let Declaration { name, span, .. } = declaration;
        if is_less(&self.high, &self.low) {
            let message = format!("the range of `{name}` is empty");
            return fail_with(span, message, "write the lower bound first");
        }
        let bounds = [&self.low, &self.high].map(|bound| Expr::Number(bound.len() as i128));
        let length = unwritten::declare(schema, block, &format!("len({name})"), span, bounds)?;
        let digits = (b'0'..=b'9').map(i64::from).collect();
        Ok(Field {
            notation: Notation::Letter,
            lengths: vec![Expr::Name(length)],
            ..schema.new_field_of(block, declaration, digits)
        })
    }
}

impl Modifier for Range {
    fn declare(&self, _: &Schema, field: &mut Field) -> Checked<()> {
        if field.modifiers.count > 1 {
            let message = "no word can follow a range that goes beyond 64 bits";
            let hint = format!("write a rule, such as `require distinct({})`", field.name);
            return fail_with(&field.span, message, hint);
        }
        field.modifiers.is_number = true;
        Ok(())
    }

    fn violation(&self, _: &Values, _: &Field, word: &[i64]) -> Option<String> {
        let rule = match word {
            [first, _, ..] if *first == i64::from(b'0') => "not start with a zero",
            _ if is_less(word, &self.low) => "not be below its lower bound",
            _ if is_less(&self.high, word) => "not be above its upper bound",
            _ => return None,
        };
        Some(rule.into())
    }

    fn arrange(&self, _: &mut Rng, _: Pattern, _: &Field, word: &mut [i64], _: usize) {
        self.clamp(word);
    }

    fn repair(&self, _: &Values, _: &Field, word: &mut [i64]) {
        self.clamp(word);
    }
}

impl Range {
    /// While the digits so far are those of a bound, the next one must not pass that bound.
    fn clamp(&self, word: &mut [i64]) {
        if let [first, _, ..] = word {
            *first = (*first).max(b'1'.into());
        }
        let mut at_low = word.len() == self.low.len();
        let mut at_high = word.len() == self.high.len();
        for (place, digit) in word.iter_mut().enumerate() {
            if at_low {
                *digit = self.low[place].max(*digit);
            }
            if at_high {
                *digit = self.high[place].min(*digit);
            }
            at_low = at_low && *digit == self.low[place];
            at_high = at_high && *digit == self.high[place];
        }
    }
}
