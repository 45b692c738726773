//! A value that is computed from earlier ones, `b[n] in 1..1e9 = h[i] + h[i+1]`.
//!
//! The range stays apart from the formula, because it is all that can be checked in a sample if the
//! formula names hidden values.

use super::prelude::*;
use crate::description::check::Scope;
use crate::description::schema::Action;

pub fn declare(schema: &mut Schema, id: FieldId, term: &Term) -> Checked<()> {
    let field = &schema.fields[id];
    let is_plain = matches!(
        field.notation,
        Notation::Integer | Notation::Padded(_) | Notation::Letter
    );
    if !is_plain || field.modifiers.is_number {
        let message = "only integers within 64 bits and characters can be computed";
        return fail(&term.span, message);
    }
    let (block, axes) = (field.block, field.lengths.len());
    let text = format!("the formula of `{}`", field.name).into();
    let (own, over) = match axes {
        0 => (Expr::Name(id), None),
        _ => (
            Expr::Element(id, (0..axes).map(Expr::Index).collect()),
            Some(id),
        ),
    };
    let scope = Scope {
        axes,
        ..Scope::of(block)
    };
    let formula = schema.resolve(term, scope)?;
    if formula.parts().contains(&&own) {
        return fail(&term.span, "a value cannot be computed from itself");
    }
    let test = own.with(Operator::Equal, formula.clone());
    let rule = schema.add_rule(block, test, text, &term.span, over);
    schema.fields[id].actions.push(Action::Check(rule));
    schema.fields[id].formula = Some(formula);
    Ok(())
}

/// The value of a computed field. It is free where the formula names a missing element.
pub fn compute(drawer: &Drawer, field: &Field, (low, high): (i64, i64)) -> DrawResult<Option<i64>> {
    match field
        .formula
        .as_ref()
        .and_then(|formula| drawer.values.eval(formula))
    {
        None => Ok(None),
        Some(value) if (low.into()..=high.into()).contains(&value) && field.may_be(value) => {
            Ok(Some(value as i64))
        }
        Some(_) => Err(format!("the range of `{}`, which its formula leaves", field.name).into()),
    }
}
