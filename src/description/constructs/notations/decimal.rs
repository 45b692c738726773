//! A decimal number, `x in 0.00..1.00`. It is stored in units of its last place.

use crate::description::check::Scope;
use crate::description::constructs::prelude::*;

const MAX_PLACES: u32 = 18;

/// The value and the places of a term that is a number, or the name of a single decimal.
fn as_decimal(schema: &Schema, block: BlockId, term: &Term) -> Option<(Expr, u32)> {
    if let Form::Number(digits, places) = term.form {
        return Some((Expr::Number(digits), places));
    }
    let id = schema.named(block, term).ok()?;
    match schema.fields[id].notation {
        Notation::Decimal(places) if schema.fields[id].is_single() => {
            Some((Expr::Name(id), places))
        }
        _ => None,
    }
}

/// The number of decimal places of a range. It is 0 for a range of integers.
pub fn places(schema: &Schema, block: BlockId, terms: [&Term; 2]) -> u32 {
    let [low, high] = terms.map(|term| as_decimal(schema, block, term).map_or(0, |(_, own)| own));
    low.max(high)
}

pub fn bounds(
    schema: &mut Schema,
    scope: Scope,
    [low, high]: [&Term; 2],
    places: u32,
) -> Checked<[Expr; 2]> {
    if places > MAX_PLACES {
        let message = format!("a decimal may have at most {MAX_PLACES} places");
        return fail(&low.span, message);
    }
    let mut bound = |term: &Term| {
        let (value, own_places) = match as_decimal(schema, scope.block, term) {
            Some(decimal) => decimal,
            None => (schema.bound(term, scope)?, 0),
        };
        let scaled = match places - own_places {
            0 => value,
            more => value.times(Expr::Number(10_i128.pow(more))),
        };
        schema.within_64_bits(scaled, &term.span)
    };
    Ok([bound(low)?, bound(high)?])
}

pub fn write(value: i64, places: u32, text: &mut Vec<u8>) {
    let (unit, size) = (10_u64.pow(places), value.unsigned_abs());
    let mut digits = itoa::Buffer::new();
    text.extend((value < 0).then_some(b'-'));
    text.extend_from_slice(digits.format(size / unit).as_bytes());
    text.push(b'.');
    // Adding the unit gives the fraction its leading zeros.
    text.extend_from_slice(&digits.format(unit + size % unit).as_bytes()[1..]);
}
