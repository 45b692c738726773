//! What a valid input is.

use super::error::InputError;
use super::structure::Input;
use super::tiny::TinySets;
use crate::model::ByteSize;

/// The size limit of an input file, unless the problem sets a lower one.
pub const LARGEST_INPUT: ByteSize = ByteSize::mb(512);

/// The rules of a problem's input.
pub trait Rules: Send + Sync {
    /// Checks every rule, and returns the input as a judge would write it.
    fn normalize(&self, text: &[u8]) -> Result<Vec<u8>, InputError>;

    /// The structure of an input that is known to be valid. A user's validator is not run again.
    fn parse(&self, text: &[u8]) -> Option<Box<dyn Input>>;

    /// All tiny inputs, if they can be listed. A user's validator has not seen them yet.
    fn tiny_sets(&self) -> Option<TinySets> {
        None
    }

    /// Whether `parse` knows what the parts of an input mean. Otherwise it guesses.
    fn knows_format(&self) -> bool {
        true
    }

    /// A drawing of the input in plain text.
    fn picture(&self, _text: &[u8]) -> Option<String> {
        None
    }

    /// A longer file is not read.
    fn largest_input(&self) -> ByteSize {
        LARGEST_INPUT
    }
}
