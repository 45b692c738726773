//! `line`: everything in the indented block is on one line of the input.
//!
//! Its statements stay in the block around it, between two marks, so their names stay in use.

use super::prelude::*;
use crate::description::check::{Check, Checker, Context};
use crate::description::syntax::token::block_start;
use crate::description::walk::{Construct, Walker};

pub fn parse<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    block_start(input)?;
    Ok(Box::new(check))
}

fn check(checker: &mut Checker, context: &mut Context) -> Checked<()> {
    let (block, body) = (context.block, context.take_body());
    if let Some(inner) = body.iter().find(|line| line.keyword == "line") {
        return fail(&inner.span, "this is within a `line` already");
    }
    let before = checker.schema.blocks[block].input_statements;
    checker.add_rule(block, Mark::Start);
    checker.check_lines(block, body)?;
    if checker.schema.blocks[block].input_statements == before {
        let hint = "indent the lines that belong to it";
        return fail_with(&context.line.span, "this block has no line of input", hint);
    }
    let last = checker.schema.fields.len() - 1;
    checker.add_rule(block, Mark::End { last });
    Ok(())
}

enum Mark {
    Start,
    End { last: FieldId },
}

impl Construct for Mark {
    fn read(&self, reader: &mut Reader, _: &Walker) -> ReadResult {
        reader.line.is_held = matches!(self, Self::Start);
        match *self {
            Self::Start => Ok(()),
            Self::End { last } => reader.end_line(last),
        }
    }

    fn write(&self, writer: &mut Writer, _: &Walker) {
        writer.holds_line = matches!(self, Self::Start);
        writer.end_line();
    }

    fn draw(&self, _: &mut Drawer, _: &Walker) -> DrawResult {
        Ok(())
    }
}
