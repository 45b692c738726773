//! A checked description, and the start of the passes that read, write and repair an input.

use std::ops::RangeInclusive;

use super::check::{Checker, hidden, roles};
use super::error::SpecError;
use super::explain::explain;
use super::parse;
use super::read::Reader;
use super::repair::{Repairer, Step};
use super::schema::{Schema, TOP};
use super::values::{Cursor, Values};
use super::walk::Walker;
use super::witnesses::Witnesses;
use super::write::Writer;
use crate::input::InputError;

pub struct Description {
    pub(super) schema: Schema,
    pub(super) walker: Walker,
    witnesses: Witnesses,
}

impl Description {
    pub fn parse(text: &str) -> Result<Self, SpecError> {
        let Checker {
            mut schema, walker, ..
        } = Checker::check(&parse::lines(text)?)?;
        hidden::trace(&mut schema)?;
        roles::assign(&mut schema)?;
        let witnesses = Witnesses::default();
        Ok(Self {
            schema,
            walker,
            witnesses,
        })
    }

    /// The values of `--n`.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        self.schema.sizes.clone()
    }

    pub fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        self.read(Reader::new(&self.schema, input)).map(drop)
    }

    pub(super) fn read<'a>(&self, mut reader: Reader<'a, '_>) -> Result<Values<'a>, InputError> {
        let result = (reader.check_encoding())
            .and_then(|()| self.walker.block(&mut reader, TOP))
            .and_then(|()| reader.end_input());
        match result {
            Ok(()) => Ok(reader.values),
            Err(error) => Err(explain(error, reader)),
        }
    }

    /// Reads a text that is known to be valid, with its hidden values if they are remembered.
    pub(super) fn recall(&self, text: &[u8]) -> Option<Values<'_>> {
        match self.schema.has_hidden().then(|| self.witnesses.find(text)) {
            Some(Some(witness)) => self.read_witness(&witness, false).ok(),
            _ => self.read(Reader::new(&self.schema, text)).ok(),
        }
    }

    fn read_witness(&self, witness: &[u8], interruptible: bool) -> Result<Values<'_>, InputError> {
        let mut reader = Reader::new(&self.schema, witness);
        (reader.interruptible, reader.values.is_blind) = (interruptible, false);
        self.read(reader)
    }

    pub(super) fn write(&self, values: &Values) -> Vec<u8> {
        self.write_lines(values, false)
    }

    fn write_lines(&self, values: &Values, shows_hidden: bool) -> Vec<u8> {
        let mut text = Vec::with_capacity(4 * values.size());
        let cursor = &mut Cursor::new(values);
        let writer = &mut Writer::new(cursor, Some(&mut text));
        writer.shows_hidden = shows_hidden;
        let Ok(()) = self.walker.block(writer, TOP);
        text
    }

    /// Writes values that were drawn, and checks the text. This fails at once after Ctrl-C.
    pub(super) fn write_valid(&self, values: &Values) -> Result<Vec<u8>, InputError> {
        let witness = self.write_lines(values, true);
        self.read_witness(&witness, true)?;
        if !self.schema.has_hidden() {
            return Ok(witness);
        }
        let text = self.write(values);
        self.witnesses.add(&text, witness);
        Ok(text)
    }

    /// Writes values that were edited. The caller validates the text, but cannot see hidden values.
    /// So if there are any, they are checked here.
    pub(super) fn write_edited(&self, values: &Values) -> Option<Vec<u8>> {
        match self.schema.has_hidden() && !values.is_blind {
            true => self.write_valid(values).ok(),
            false => Some(self.write(values)),
        }
    }

    /// The text after one step of shrinking. `None` if the step changes nothing, or if the input
    /// cannot be repaired after it.
    pub(super) fn repair(&self, input: &Values, step: &Step) -> Option<Vec<u8>> {
        let mut repairer = Repairer::new(input, step, Vec::new());
        let mut result = self.walker.block(&mut repairer, TOP);
        // A count of edges is copied before it is known how many edges are left. If it was wrong,
        // the input is copied once more.
        let corrections = repairer.corrections.len();
        if corrections > 0 {
            repairer = Repairer::new(input, step, repairer.corrections);
            result = self.walker.block(&mut repairer, TOP);
        }
        let mut columns = repairer.copy.columns.iter().zip(&input.columns);
        let is_changed = columns.any(|(new, old)| new.values != old.values);
        let is_repaired = result.is_ok() && repairer.corrections.len() == corrections;
        (is_changed && is_repaired).then(|| self.write_edited(&repairer.copy))?
    }
}
