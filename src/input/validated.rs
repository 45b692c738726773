//! A user's validator, as the rules of a problem.

use std::sync::Arc;

use super::{Candidates, InputError, InputErrorKind, Rules, cuts};
use crate::model::text::{self, BYTE_ORDER_MARK};

/// Runs a validator on an input.
pub type Validate = Box<dyn Fn(&[u8]) -> Result<(), InputError> + Send + Sync>;

/// The rules of a validator, on top of the problem's own rules if it has any.
pub struct Validated {
    pub validate: Validate,
    pub inner: Option<Arc<dyn Rules>>,
}

/// As every program gets an input: without a BOM, and with LF line endings.
fn as_given_to_programs(input: &[u8]) -> Vec<u8> {
    let input = input.strip_prefix(BYTE_ORDER_MARK).unwrap_or(input);
    let lines = input.split_inclusive(|&byte| byte == b'\n');
    let pieces = lines.flat_map(|line| match line.strip_suffix(b"\r\n") {
        Some(line) => [line, b"\n"],
        None => [line, b""],
    });
    let bytes = pieces.flatten();
    bytes
        .map(|&byte| if byte == b'\r' { b'\n' } else { byte })
        .collect()
}

/// With one newline, and nothing else, at the end of each line and of the whole.
fn trimmed(input: &[u8]) -> Vec<u8> {
    let lines = input.trim_ascii_end().split(|&byte| byte == b'\n');
    let bytes = lines.flat_map(|line| line.trim_ascii_end().iter().chain(b"\n"));
    bytes.copied().collect()
}

impl Rules for Validated {
    /// The validator sees the very bytes that are returned.
    fn normalize(&self, input: &[u8]) -> Result<Vec<u8>, InputError> {
        let input = match &self.inner {
            Some(inner) => inner.normalize(input)?,
            None => as_given_to_programs(input),
        };
        let Err(mut error) = (self.validate)(&input) else {
            return Ok(input);
        };
        let trimmed = trimmed(&input);
        if error.kind == InputErrorKind::Content
            && trimmed != input
            && (self.validate)(&trimmed).is_ok()
        {
            error.rule += text::HINT;
            error.rule += "end each line, and the file, with one newline and no space before it";
        }
        Err(error)
    }

    fn candidates(&self, input: &[u8], first: usize) -> Candidates {
        match &self.inner {
            Some(inner) => inner.candidates(input, first),
            None => Box::new(cuts(input, first)),
        }
    }

    fn admits(&self, candidate: &[u8]) -> bool {
        (self.validate)(candidate).is_ok()
    }

    fn picture(&self, input: &[u8]) -> Option<String> {
        self.inner.as_ref()?.picture(input)
    }
}
