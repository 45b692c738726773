//! A user's validator, as the rules of a problem.

use std::sync::Arc;

use super::error::{InputError, InputErrorKind};
use super::rules::Rules;
use super::structure::Input;
use super::text::Text;
use super::tiny::TinySets;
use crate::model::text::{self, BYTE_ORDER_MARK};

/// Runs a validator on an input.
pub type Validate = Box<dyn Fn(&[u8]) -> Result<(), InputError> + Send + Sync>;

/// A validator's rules. They are checked after the problem's rules, if it has any.
pub struct Validated {
    pub validate: Validate,
    pub inner: Option<Arc<dyn Rules>>,
}

/// Removes a BOM and changes line endings to LF, as is done for every program's input.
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

/// Ends each line, and the text, with one newline and no other white space.
fn trimmed(input: &[u8]) -> Vec<u8> {
    let lines = input.trim_ascii_end().split(|&byte| byte == b'\n');
    let bytes = lines.flat_map(|line| line.trim_ascii_end().iter().chain(b"\n"));
    bytes.copied().collect()
}

impl Rules for Validated {
    /// The validator is given exactly the bytes that are returned.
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

    fn parse(&self, text: &[u8]) -> Option<Box<dyn Input>> {
        match &self.inner {
            Some(inner) => inner.parse(text),
            None => Some(Box::new(Text::new(text))),
        }
    }

    fn tiny_sets(&self) -> Option<TinySets> {
        self.inner.as_ref()?.tiny_sets()
    }

    fn knows_format(&self) -> bool {
        self.inner.is_some()
    }

    fn picture(&self, input: &[u8]) -> Option<String> {
        self.inner.as_ref()?.picture(input)
    }
}
