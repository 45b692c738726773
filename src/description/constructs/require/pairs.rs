//! `require r < earlier(l) or earlier(r) < l`: a rule between each round and every earlier one.

use std::sync::Arc;

use crate::description::check::Checker;
use crate::description::constructs::prelude::*;
use crate::description::limits::MAX_PAIRED;
use crate::description::walk::{Construct, Walker};
use crate::exec::interrupted;

struct Pairs {
    block: BlockId,
    test: Expr,
    text: Arc<str>,
}

pub fn check(
    checker: &mut Checker,
    block: BlockId,
    test: Expr,
    span: &Span,
    text: Arc<str>,
) -> Checked<()> {
    let schema = &checker.schema;
    if schema
        .count(block)
        .is_some_and(|count| schema.interval(count).high > MAX_PAIRED as i128)
    {
        let message =
            format!("`earlier` compares all pairs of rounds, so there may be at most {MAX_PAIRED}");
        return fail_with(
            span,
            message,
            "lower the count, or keep only the previous round in a running value",
        );
    }
    checker.add_rule(block, Pairs { block, test, text });
    Ok(())
}

impl Pairs {
    /// The number of an earlier round with which the rule does not hold.
    fn conflict(&self, values: &mut Values) -> Option<usize> {
        let round = values.rounds[self.block].number;
        (1..round).rev().find(|earlier| {
            values.rounds_ago = round - earlier;
            values.eval(&self.test) == Some(0)
        })
    }
}

impl Construct for Pairs {
    fn read(&self, reader: &mut Reader, _: &Walker) -> ReadResult {
        if reader.interruptible && interrupted() {
            return reader.fail("reading was interrupted".into());
        }
        match self.conflict(&mut reader.values) {
            Some(round) => reader.fail(format!("this and round {round} break {}", self.text)),
            None => Ok(()),
        }
    }

    fn draw(&self, drawer: &mut Drawer, _: &Walker) -> DrawResult {
        match interrupted() || self.conflict(&mut drawer.values).is_some() {
            true => Err(self.text.clone()),
            false => Ok(()),
        }
    }
}
