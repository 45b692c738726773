//! A user's validator, as the rules of a problem.

use std::sync::Arc;

use super::contestant::{Finish, Run};
use super::death::{self, Death};
use super::tool::Tool;
use crate::exec::End;
use crate::model::text::{self, BYTE_ORDER_MARK};
use crate::problems::{self, Candidates, Flaw, InputError, Rules};

/// The rules of a validator, on top of a problem's own if it has any.
pub struct Validated {
    pub validator: Arc<Tool>,
    pub inner: Option<Arc<dyn Rules>>,
}

impl Validated {
    /// A validator reads the input on stdin, and accepts it by exit code 0, or Kattis's 42.
    fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        let (flaw, reason) = match self.validator.run(&[], input) {
            Ok(run) => match (&run.finish, death::in_thread(&run.stderr)) {
                (Finish::Process(End::Exited(0 | 42)), None) => return Ok(()),
                (_, in_thread) => {
                    let detail = Tool::fault(&run).map(|fault| fault.detail);
                    (flaw(&run), in_thread.or(detail).unwrap_or_default())
                }
            },
            Err(halt) => (Flaw::Unchecked, halt.to_string()),
        };
        let deed = if flaw == Flaw::Content {
            "rejects it"
        } else {
            "broke on it"
        };
        let reason = text::quote(reason.as_bytes(), 200);
        Err(InputError {
            line: None,
            rule: format!("the validator {} {deed}: {reason}", self.validator.name),
            flaw,
        })
    }
}

/// An exit code, a failed assertion and an exception from parsing all say no. A crash, or a fault
/// in the validator's own source, says nothing of the input.
fn flaw(run: &Run) -> Flaw {
    match run.finish {
        Finish::Process(end @ (End::Exited(_) | End::Signalled(_))) => {
            match Death::of(end, &run.stderr) {
                None | Some(Death::Assertion | Death::Exception) => Flaw::Content,
                Some(Death::Crash | Death::OwnFault) => Flaw::Unchecked,
            }
        }
        _ => Flaw::Unchecked,
    }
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
        let Err(mut error) = self.validate(&input) else {
            return Ok(input);
        };
        let trimmed = trimmed(&input);
        if error.flaw == Flaw::Content && trimmed != input && self.validate(&trimmed).is_ok() {
            error.rule += text::HINT;
            error.rule += "end each line, and the file, with one newline and no space before it";
        }
        Err(error)
    }

    fn candidates(&self, input: &[u8], first: usize) -> Candidates {
        match &self.inner {
            Some(inner) => inner.candidates(input, first),
            None => Box::new(problems::cuts(input, first)),
        }
    }

    fn admits(&self, candidate: &[u8]) -> bool {
        self.validate(candidate).is_ok()
    }

    fn picture(&self, input: &[u8]) -> Option<String> {
        self.inner.as_ref()?.picture(input)
    }
}
