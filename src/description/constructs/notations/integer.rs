//! An integer from a range, `x in 1..n`, or from a list, `x in -1 | 1`.

use crate::description::check::Scope;
use crate::description::constructs::prelude::*;

pub fn bounds(schema: &mut Schema, scope: Scope, [low, high]: [&Term; 2]) -> Checked<[Expr; 2]> {
    Ok([schema.bound(low, scope)?, schema.bound(high, scope)?])
}

pub fn list(schema: &mut Schema, scope: Scope, declaration: &Declaration) -> Checked<Vec<i64>> {
    let mut members = Vec::new();
    for (term, high) in &declaration.choices {
        let (Expr::Number(member), None) = (schema.bound(term, scope)?, high) else {
            let hint = "give one range, and cut it with a rule: `require x != 0`";
            return fail_with(&term.span, "`|` separates plain numbers or words", hint);
        };
        members.push(member as i64);
    }
    Ok(members)
}

/// Makes a field `padded`.
pub fn pad(field: &mut Field, width: &Term) -> Checked<()> {
    match width.form {
        Form::Number(width @ 1..=18, 0)
            if field.notation == Notation::Integer && field.interval.low >= 0 =>
        {
            field.notation = Notation::Padded(width as usize);
            Ok(())
        }
        _ => fail(
            &width.span,
            "`padded` takes from 1 to 18 digits, and integers that are not negative",
        ),
    }
}

/// Whether a number has exactly the zeros before it that make `width` digits.
pub fn is_padded(word: &[u8], width: usize) -> bool {
    !word.starts_with(b"-") && (word.len() == width || word.len() > width && word[0] != b'0')
}

#[inline]
pub fn write(value: i64, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}
