//! Finds what depends on hidden values. None of that is known when a sample is read.

use crate::description::error::{Checked, fail_with};
use crate::description::expr::Expr;
use crate::description::schema::{Part, Schema};

fn depends_on_hidden(schema: &Schema, expr: &Expr) -> bool {
    expr.parts().into_iter().any(|part| schema.is_hidden(part))
}

pub fn trace(schema: &mut Schema) -> Checked<()> {
    while schema.has_hidden() && mark_another(schema) {}
    for field in schema.fields.iter().filter(|field| !field.is_hidden) {
        let blocks = schema.outward(field.block);
        let sizes = blocks.flat_map(|block| &schema.blocks[block].sizes);
        let mut counts = sizes.map(|(size, _)| size).chain(&field.lengths);
        if counts.any(|count| depends_on_hidden(schema, count)) {
            let message = format!(
                "how many values `{}` has depends on a hidden value",
                field.name
            );
            let hint = "a sample does not show hidden values, so a count must be in the input";
            return fail_with(&field.span, message, hint);
        }
    }
    Ok(())
}

/// Marks one more total or variable as hidden, if there is one.
fn mark_another(schema: &mut Schema) -> bool {
    let is_hidden = |expr| depends_on_hidden(schema, expr);
    let has_hidden = |part: &Part| depends_on_hidden(schema, &part.term);
    let total = (schema.totals.iter())
        .position(|total| !total.is_hidden && total.parts.iter().any(has_hidden));
    let variable = (schema.variables.iter())
        .position(|variable| !variable.is_hidden && variable.sources.iter().any(is_hidden));
    match (total, variable) {
        (Some(total), _) => schema.totals[total].is_hidden = true,
        (_, Some(variable)) => schema.variables[variable].is_hidden = true,
        (None, None) => return false,
    }
    true
}
