//! A line of fields as a statement. It may be `hidden`, and it may have rules and updates indented
//! under it, which run after each element of its last row.

use super::line::{self, Line};
use super::prelude::*;
use crate::description::check::{Check, Checker, Context};
use crate::description::walk::Statement;

pub fn parse<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let fields = line::parse(input)?;
    Ok(Box::new(move |checker, context| {
        let line = Line::declare(&mut checker.schema, context.block, &[], &fields)?;
        checker.add_input(context.block, Statement::Line(line));
        check_actions(checker, context)
    }))
}

/// `hidden x in 1..9`: values that are drawn, but are not written in the input.
pub fn parse_hidden<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let fields = line::parse(input)?;
    Ok(Box::new(move |checker, context| {
        let mut line = Line::declare(&mut checker.schema, context.block, &[], &fields)?;
        line.hide(&mut checker.schema);
        checker.walker.blocks[context.block].push(Statement::Line(line));
        check_actions(checker, context)
    }))
}

fn check_actions(checker: &mut Checker, context: &mut Context) -> Checked<()> {
    let last = checker.schema.fields.len() - 1;
    if checker.schema.fields[last].is_single() {
        return Ok(());
    }
    let body = context.take_body();
    if let Some(line) = body.iter().find(|line| !line.is_action()) {
        let message = "this line's indentation matches no block";
        let hint = "only rules and updates, such as `d += a[i]`, may be indented under a row";
        return fail_with(&line.span, message, hint);
    }
    if !body.is_empty() {
        checker.each = Some(last);
        checker.check_lines(context.block, body)?;
        checker.each = None;
        checker.schema.forget_updates();
    }
    Ok(())
}
