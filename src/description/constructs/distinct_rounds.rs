//! `require distinct(x, y)`: no two rounds of a repeat agree in all of these fields.

use std::sync::Arc;

use super::prelude::*;
use crate::description::check::Checker;
use crate::description::walk::{Construct, Walker};

struct DistinctRounds {
    block: BlockId,
    /// Where the rule is in the description. It keeps the keys of different rules apart.
    index: usize,
    fields: Vec<FieldId>,
    text: Arc<str>,
}

pub fn check(
    checker: &mut Checker,
    block: BlockId,
    names: &[Term],
    span: &Span,
    text: Arc<str>,
) -> Checked<()> {
    if checker.schema.count(block).is_none() {
        let hint = "indent it under `repeat`; for a row, write `a[n] in 1..9 distinct`";
        return fail_with(span, "`distinct(…)` compares the rounds of a repeat", hint);
    }
    let fields = names.iter().map(|name| checker.schema.named(block, name));
    let rule = DistinctRounds {
        block,
        index: span.start,
        fields: fields.collect::<Checked<_>>()?,
        text,
    };
    checker.add_rule(block, rule);
    Ok(())
}

impl DistinctRounds {
    /// Remembers the current round. Returns false if an earlier round had the same values.
    fn insert(&self, values: &mut Values) -> bool {
        let mut key = vec![self.index as i64];
        for &id in &self.fields {
            if values.is_blind && values.schema.fields[id].is_hidden {
                return true;
            }
            key.push(values.latest(id).len() as i64);
            key.extend(values.latest(id));
        }
        values.seen[self.block].insert(key)
    }
}

impl Construct for DistinctRounds {
    fn read(&self, reader: &mut Reader, _: &Walker) -> ReadResult {
        let text = &self.text;
        match self.insert(&mut reader.values) {
            true => Ok(()),
            false => reader.fail(format!(
                "this repeats an earlier round, which breaks {text}"
            )),
        }
    }

    fn draw(&self, drawer: &mut Drawer, _: &Walker) -> DrawResult {
        match self.insert(&mut drawer.values) {
            true => Ok(()),
            false => Err(self.text.clone()),
        }
    }
}
