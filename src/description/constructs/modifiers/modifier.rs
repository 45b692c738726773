//! What a modifier does in each pass.

use crate::description::constructs::prelude::*;

/// A property of a whole array, or of all the rounds of a single value. Each method is called once
/// for all those values. The methods are listed in the order of the passes.
pub trait Modifier: Send + Sync {
    /// Whether it compares values with each other. Only then can it follow a single value.
    fn compares_values(&self) -> bool {
        false
    }

    /// Checks that it suits the field, and records its effects there.
    fn declare(&self, schema: &Schema, field: &mut Field) -> Checked<()>;

    /// Adds the rules that follow from it, after all modifiers of the field are declared.
    fn imply(&self, _schema: &mut Schema, _field: &Field) -> Checked<()> {
        Ok(())
    }

    /// What is wrong with the values that were read, as a phrase that fits after "a must".
    fn violation(&self, known: &Values, field: &Field, values: &[i64]) -> Option<String>;

    /// Changes drawn samples within their range. Returns `None` if the range is too small.
    fn change_samples(&self, _: &mut Rng, _samples: &mut [i64], _: (i64, i64)) -> Option<()> {
        Some(())
    }

    /// Changes the drawn values, after the samples have been turned into values.
    fn arrange(&self, _: &mut Rng, _: Pattern, _: &Field, _values: &mut [i64], _width: usize) {}

    /// Replaces the drawn values, if it needs more than `arrange` gets: other fields, or the style.
    fn draw(&self, _: &mut Drawer, _: Pattern, _: &Field, _values: &mut [i64]) -> DrawResult {
        Ok(())
    }

    /// New values for the elements that are left after a cut, if it needs to choose them.
    fn renumber(&self, _: &Field, _kept: &[i64], _bounds: (i64, i64)) -> Option<Vec<i64>> {
        None
    }

    /// Restores the property after a step of shrinking.
    fn repair(&self, _known: &Values, _: &Field, _values: &mut [i64]) {}
}
