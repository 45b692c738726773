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

#[inline]
pub fn write(value: i64, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}
