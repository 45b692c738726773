//! The one traversal of a description.
//!
//! A description is a list of blocks, and a block is a list of statements. Four passes go through
//! them in the order of the input: reading, writing, drawing and repairing. The [`Walker`] owns the
//! order, a [`Pass`] owns the state, and each [`Construct`] says what it does in each pass.

use std::convert::Infallible;
use std::sync::Arc;

use super::constructs::line::Line;
use super::draw::{DrawResult, Drawer};
use super::expr::BlockId;
use super::read::{ReadError, ReadResult, Reader};
use super::repair::Repairer;
use super::values::{Round, Values};
use super::write::Writer;

/// A statement that starts with a keyword, after it has been checked.
pub trait Construct: Send + Sync {
    /// Reads its part of an input, and checks it.
    fn read(&self, reader: &mut Reader, walker: &Walker) -> ReadResult;

    /// Writes its part of an input. A rule has no part.
    fn write(&self, _writer: &mut Writer, _walker: &Walker) {}

    /// Draws its part of a new input.
    fn draw(&self, drawer: &mut Drawer, walker: &Walker) -> DrawResult;

    /// Copies its part of an input that is being shrunk, and adapts it to the earlier changes.
    /// Returns `None` if that is not possible.
    fn repair(&self, _repairer: &mut Repairer, _walker: &Walker) -> Option<()> {
        Some(())
    }
}

pub enum Statement {
    /// Lines hold all the values of an input, so they are called without dynamic dispatch.
    Line(Line),
    Construct(Box<dyn Construct>),
}

#[derive(Default)]
pub struct Walker {
    /// The statements of each block.
    pub blocks: Vec<Vec<Statement>>,
}

impl Walker {
    #[inline]
    pub fn block<'a, P: Pass<'a>>(&self, pass: &mut P, block: BlockId) -> Result<(), P::Error> {
        self.statements(pass, &self.blocks[block])
    }

    #[inline]
    pub fn statements<'a, P: Pass<'a>>(
        &self,
        pass: &mut P,
        statements: &[Statement],
    ) -> Result<(), P::Error> {
        for statement in statements {
            match statement {
                Statement::Line(line) => pass.line(line)?,
                Statement::Construct(construct) => pass.construct(&**construct, self)?,
            }
        }
        Ok(())
    }

    /// Walks all rounds of a repeat.
    pub fn rounds<'a, P: Pass<'a>>(
        &self,
        pass: &mut P,
        body: BlockId,
        count: usize,
    ) -> Result<(), P::Error> {
        pass.record(count);
        for number in 1..count + 1 {
            pass.attempt(|pass| self.round(pass, body, Round { number, count }))?;
        }
        Ok(())
    }

    /// Walks one of the branches of an `either`.
    pub fn branch<'a, P: Pass<'a>>(
        &self,
        pass: &mut P,
        branches: &[BlockId],
        chosen: usize,
    ) -> Result<(), P::Error> {
        pass.record(chosen);
        self.round(pass, branches[chosen], Round::ONLY)
    }

    #[inline]
    pub fn round<'a, P: Pass<'a>>(
        &self,
        pass: &mut P,
        block: BlockId,
        round: Round,
    ) -> Result<(), P::Error> {
        if let Some(values) = pass.output() {
            values.enter(block, round);
        }
        self.block(pass, block)
    }
}

/// One reason to walk a description.
pub trait Pass<'a> {
    type Error;

    fn line(&mut self, line: &Line) -> Result<(), Self::Error>;

    fn construct(&mut self, construct: &dyn Construct, walker: &Walker) -> Result<(), Self::Error>;

    /// The values that the pass builds, if it builds any.
    fn output(&mut self) -> Option<&mut Values<'a>>;

    /// Stores the count of a repeat or the branch of an `either`, so that later passes can follow.
    fn record(&mut self, decision: usize) {
        if let Some(values) = self.output() {
            values.decisions.push(decision);
        }
    }

    /// Walks one round. A pass may try it again if it fails.
    fn attempt(
        &mut self,
        round: impl Fn(&mut Self) -> Result<(), Self::Error>,
    ) -> Result<(), Self::Error> {
        round(self)
    }
}

impl<'a> Pass<'a> for Reader<'a, '_> {
    type Error = ReadError;

    fn line(&mut self, line: &Line) -> ReadResult {
        line.read(self)
    }

    fn construct(&mut self, construct: &dyn Construct, walker: &Walker) -> ReadResult {
        construct.read(self, walker)
    }

    fn output(&mut self) -> Option<&mut Values<'a>> {
        Some(&mut self.values)
    }
}

impl<'a> Pass<'a> for Writer<'a, '_> {
    type Error = Infallible;

    fn line(&mut self, line: &Line) -> Result<(), Infallible> {
        line.write(self);
        Ok(())
    }

    fn construct(&mut self, construct: &dyn Construct, walker: &Walker) -> Result<(), Infallible> {
        construct.write(self, walker);
        Ok(())
    }

    fn output(&mut self) -> Option<&mut Values<'a>> {
        None
    }
}

impl<'a> Pass<'a> for Drawer<'a, '_> {
    type Error = Arc<str>;

    fn line(&mut self, line: &Line) -> DrawResult {
        line.draw(self)
    }

    fn construct(&mut self, construct: &dyn Construct, walker: &Walker) -> DrawResult {
        construct.draw(self, walker)
    }

    fn output(&mut self) -> Option<&mut Values<'a>> {
        Some(&mut self.values)
    }

    fn attempt(&mut self, round: impl Fn(&mut Self) -> DrawResult) -> DrawResult {
        self.retry(round)
    }
}

impl<'a> Pass<'a> for Repairer<'a> {
    type Error = ();

    fn line(&mut self, line: &Line) -> Result<(), ()> {
        line.repair(self).ok_or(())
    }

    fn construct(&mut self, construct: &dyn Construct, walker: &Walker) -> Result<(), ()> {
        construct.repair(self, walker).ok_or(())
    }

    fn output(&mut self) -> Option<&mut Values<'a>> {
        Some(&mut self.copy)
    }
}
