//! What a valid input is.

use super::InputError;
use crate::model::ByteSize;

/// Where a problem sets no lower bound.
pub const LARGEST_INPUT: ByteSize = ByteSize::mb(512);

/// Inputs that are simpler than some input, each with the number of the step that gave it.
pub type Candidates = Box<dyn Iterator<Item = (usize, Vec<u8>)> + Send>;

/// What a valid input is, and how to make one smaller.
pub trait Rules: Send + Sync {
    /// Checks every rule, and gives the input as a judge would write it.
    fn normalize(&self, input: &[u8]) -> Result<Vec<u8>, InputError>;

    /// The candidates from step number `first` on.
    fn candidates(&self, input: &[u8], first: usize) -> Candidates;

    /// The last word on a candidate, where that is too slow for `candidates`, which runs on one
    /// thread.
    fn admits(&self, _candidate: &[u8]) -> bool {
        true
    }

    fn picture(&self, _input: &[u8]) -> Option<String> {
        None
    }

    /// Reading a file stops here.
    fn largest_input(&self) -> ByteSize {
        LARGEST_INPUT
    }
}
