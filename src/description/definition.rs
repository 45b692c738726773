//! A checked description, and the start of the passes that read, write and repair an input.

use std::ops::RangeInclusive;

use super::check::{Checker, roles};
use super::error::SpecError;
use super::explain::explain;
use super::parse;
use super::read::Reader;
use super::repair::{Repairer, Step};
use super::schema::{Schema, TOP};
use super::values::{Cursor, Values};
use super::walk::Walker;
use super::write::Writer;
use crate::input::InputError;

pub struct Description {
    pub(super) schema: Schema,
    pub(super) walker: Walker,
}

impl Description {
    pub fn parse(text: &str) -> Result<Self, SpecError> {
        let Checker { mut schema, walker } = Checker::check(&parse::lines(text)?)?;
        roles::assign(&mut schema)?;
        Ok(Self { schema, walker })
    }

    /// The values of `--n`.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        self.schema.sizes.clone()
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

    pub(super) fn write(&self, values: &Values) -> Vec<u8> {
        let mut text = Vec::with_capacity(4 * values.size());
        let cursor = &mut Cursor::new(values);
        let writer = &mut Writer::new(cursor, Some(&mut text));
        let Ok(()) = self.walker.block(writer, TOP);
        text
    }

    /// Writes values that were drawn, and checks the text. This fails at once after Ctrl-C.
    pub(super) fn write_valid(&self, values: &Values) -> Result<Vec<u8>, InputError> {
        let text = self.write(values);
        let mut reader = Reader::new(&self.schema, &text);
        reader.interruptible = true;
        self.read(reader)?;
        Ok(text)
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
        (is_changed && is_repaired).then(|| self.write(&repairer.copy))
    }
}
