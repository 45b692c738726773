//! `repeat q`: the indented block, q times.

use super::notations::unwritten;
use super::prelude::*;
use super::uncounted::{self, Uncounted};
use crate::description::check::{Check, Checker, Context};
use crate::description::limits::MAX_COUNT;
use crate::description::syntax::term::sum;
use crate::description::syntax::token::{block_start, symbol};
use crate::description::walk::{Construct, Pass, Statement, Walker};

pub fn parse<'a>(input: &mut Input<'a>) -> Checked<Check<'a>> {
    let count = sum(input)?;
    if symbol(input, "..") {
        return parse_range(input, count);
    }
    block_start(input)?;
    Ok(Box::new(move |checker, context| {
        let count = checker.schema.length(context.block, &count)?;
        let repeat = Box::new(Repeat::check(checker, context, count)?);
        checker.add_input(context.block, Statement::Construct(repeat));
        Ok(())
    }))
}

/// The rest of `repeat 1..100`.
fn parse_range<'a>(input: &mut Input<'a>, low: Term<'a>) -> Checked<Check<'a>> {
    let (high, end) = (sum(input)?, uncounted::parse_last_line(input)?);
    block_start(input)?;
    Ok(Box::new(move |checker, context| {
        let (schema, what) = (&mut checker.schema, "the number of rounds");
        let count = unwritten::declare_count(schema, context.block, what, [&low, &high])?;
        let rounds = Box::new(Repeat::check(checker, context, Expr::Name(count))?);
        let (body, end) = (rounds.body, end.clone());
        Uncounted {
            count,
            rounds,
            body,
            end,
        }
        .check(checker, context)
    }))
}

pub struct Repeat {
    pub count: Expr,
    pub body: BlockId,
}

impl Construct for Repeat {
    fn read(&self, reader: &mut Reader, walker: &Walker) -> ReadResult {
        let count = self.count_to_read(reader)?;
        walker.rounds(reader, self.body, count)
    }

    fn write(&self, writer: &mut Writer, walker: &Walker) {
        let count = writer.cursor.next_decision();
        let Ok(()) = walker.rounds(writer, self.body, count);
    }

    fn draw(&self, drawer: &mut Drawer, walker: &Walker) -> DrawResult {
        let count = self.count_to_draw(drawer)?;
        walker.rounds(drawer, self.body, count)
    }

    fn repair(&self, repairer: &mut Repairer, walker: &Walker) -> Option<()> {
        let old = repairer.cursor.next_decision();
        let new = repairer.copy.length(&self.count)?;
        let removed = repairer.removed(&self.count, old, new)?;
        self.copy_rounds(repairer, walker, [old, new], |_, round| {
            !removed.contains(&round)
        })
    }
}

impl Repeat {
    /// Makes a repeat of the block under the line of `context`.
    fn check(checker: &mut Checker, context: &mut Context, count: Expr) -> Checked<Self> {
        let lines = context.take_body();
        let body = checker.check_body(context, BlockKind::Repeat(count.clone()), lines)?;
        checker.schema.blocks[body].sizes = vec![(count.clone(), Counted::Items)];
        Ok(Self { count, body })
    }

    pub fn count_to_read(&self, reader: &mut Reader) -> ReadResult<usize> {
        match reader.values.length(&self.count) {
            Some(count) => reader.add_size(count).map(|()| count),
            None => reader.fail(format!("a count must be from 0 to {MAX_COUNT}")),
        }
    }

    pub fn count_to_draw(&self, drawer: &mut Drawer) -> DrawResult<usize> {
        let unmet = "the limits on the count of a repeat";
        let count = drawer.values.length(&self.count).ok_or(unmet)?;
        let fields = drawer.schema.fields.iter();
        let per_round = 1 + fields.filter(|field| field.block == self.body).count();
        drawer.add_size(count * per_round).map(|()| count)
    }

    /// Copies `count` of the `old` rounds. `keep` is called before each old round, with its index.
    pub fn copy_rounds(
        &self,
        repairer: &mut Repairer,
        walker: &Walker,
        [old, count]: [usize; 2],
        keep: impl Fn(&mut Repairer, usize) -> bool,
    ) -> Option<()> {
        repairer.record(count);
        let mut round = Round { number: 0, count };
        for index in 0..old {
            if keep(repairer, index) {
                round.number += 1;
                walker.round(repairer, self.body, round).ok()?;
            } else {
                let skipper = &mut Writer::new(&mut repairer.cursor, None);
                let Ok(()) = walker.block(skipper, self.body);
            }
        }
        Some(())
    }
}
