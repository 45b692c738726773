//! `either`, `or`, `or` …: one of the indented blocks.

use rand::RngExt;

use super::prelude::*;
use crate::description::check::{Check, Checker, Context};
use crate::description::syntax::token::block_start;
use crate::description::walk::{Construct, Statement, Walker};
use crate::model::text::quote;

pub fn parse<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    block_start(input)?;
    Ok(Box::new(check))
}

/// An `either` checks all of its `or` lines too.
fn check(checker: &mut Checker, context: &mut Context) -> Checked<()> {
    let first = context.line;
    if first.keyword == "or" {
        return fail(&first.span, "this `or` follows no `either`");
    }
    let lines = context.take_body();
    if context.following.first().map(|next| next.keyword) != Some("or") {
        return fail(&first.span, "this `either` has no `or`");
    }
    let mut branches = vec![checker.check_body(context, BlockKind::Branch, lines)?];
    while let [next, following @ ..] = context.following
        && (next.keyword, next.indent) == ("or", first.indent)
    {
        (context.line, context.following) = (next, following);
        let lines = context.take_body();
        branches.push(checker.check_body(context, BlockKind::Branch, lines)?);
    }
    let either = Box::new(Either { branches });
    checker.add_input(context.block, Statement::Construct(either));
    Ok(())
}

struct Either {
    branches: Vec<BlockId>,
}

impl Either {
    /// If queries add and remove equally often, a set stays small. So in some families, each branch
    /// has a part of the rounds in which it is taken most of the time.
    fn branch_of_phase(&self, drawer: &mut Drawer, failures: usize) -> Option<usize> {
        let pattern = drawer.style.values;
        let has_phases = pattern.is_order() || pattern == Pattern::Largest;
        if drawer.schema.variables.is_empty() || !has_phases || drawer.failures > failures {
            return None;
        }
        let round = drawer.values.rounds[drawer.schema.nearest_repeat(self.branches[0])?];
        let phase = (round.number - 1) * self.branches.len() / round.count;
        drawer.rng.random_ratio(7, 8).then_some(phase)
    }
}

impl Construct for Either {
    /// Takes the first branch that fits. If none does, reports the one that read the furthest.
    fn read(&self, reader: &mut Reader, walker: &Walker) -> ReadResult {
        let start = (reader.scanner.at, reader.line);
        let mut result = Ok(());
        reader.values.save();
        for branch in 0..self.branches.len() {
            let Err(error) = walker.branch(reader, &self.branches, branch) else {
                result = Ok(());
                break;
            };
            if !matches!(result, Err(ReadError { at, .. }) if at > error.at) {
                result = Err(error);
            }
            reader.values.restore();
            (reader.scanner.at, reader.line) = start;
        }
        reader.values.release();
        if let Err(error) = &mut result {
            reader.scanner.skip_space();
            if error.at == reader.scanner.at && !reader.scanner.word().is_empty() {
                let word = quote(reader.scanner.word(), 24);
                let message = format!("no branch of `either` starts with `{word}`");
                error.kind = ReadErrorKind::Message(message);
            }
        }
        result
    }

    fn write(&self, writer: &mut Writer, walker: &Walker) {
        let branch = writer.cursor.next_decision();
        let Ok(()) = walker.branch(writer, &self.branches, branch);
    }

    fn draw(&self, drawer: &mut Drawer, walker: &Walker) -> DrawResult {
        if let Some(script) = &mut drawer.script {
            let branch = script.choose(0, self.branches.len() as i64 - 1);
            return walker.branch(drawer, &self.branches, branch.ok_or("the bounds")? as usize);
        }
        let before = drawer.failures;
        drawer.retry(|drawer| {
            if let Some(branch) = self.branch_of_phase(drawer, before) {
                return walker.branch(drawer, &self.branches, branch);
            }
            let weight = |&block: &BlockId| drawer.weights[block];
            let total: u32 = self.branches.iter().map(weight).sum();
            let (mut drawn, mut branch) = (drawer.rng.random_range(0..total), 0);
            while let Some(left) = drawn.checked_sub(weight(&self.branches[branch])) {
                (drawn, branch) = (left, branch + 1);
            }
            walker.branch(drawer, &self.branches, branch)
        })
    }

    fn repair(&self, repairer: &mut Repairer, walker: &Walker) -> Option<()> {
        let branch = repairer.cursor.next_decision();
        walker.branch(repairer, &self.branches, branch).ok()
    }
}
