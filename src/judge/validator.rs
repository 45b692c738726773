//! Runs a user's validator.

use super::crash::{self, Crash};
use super::error::Error;
use super::input_program::InputProgram;
use super::run::{Finish, Run};
use crate::exec::End;
use crate::input::{InputError, InputErrorKind};
use crate::model::{Content, text};

/// How a validator is called.
#[derive(Clone, Copy, Default)]
pub struct Validation<'a> {
    pub arguments: &'a [String],
    /// In a Kattis package, exit code 0 does not accept an input.
    pub needs_42: bool,
}

/// A validator reads the input on stdin. It accepts it with exit code 0, or with Kattis's 42.
pub fn validate(
    validator: &InputProgram,
    input: &Content,
    how: Validation<'_>,
) -> Result<(), InputError> {
    let result = validator.result(how.arguments, input, |run| {
        accepts(validator, run, how.needs_42).map(|()| Vec::new())
    });
    result.map(drop)
}

fn accepts(
    validator: &InputProgram,
    run: Result<Run, Error>,
    needs_42: bool,
) -> Result<(), InputError> {
    let (kind, reason) = match run {
        Ok(run) => match (&run.finish, crash::in_thread(&run.stderr)) {
            (Finish::Process(End::Exited(0)), None) if needs_42 => (
                InputErrorKind::Content,
                "exit code 0, but Kattis's format takes 42 for a valid input".to_owned(),
            ),
            (Finish::Process(End::Exited(0 | 42)), None) => return Ok(()),
            (_, in_thread) => {
                let detail = validator.failure(&run).map(|failure| failure.detail);
                (error_kind(&run), in_thread.or(detail).unwrap_or_default())
            }
        },
        Err(error) => (InputErrorKind::Unchecked, error.to_string()),
    };
    let what_happened = match kind {
        InputErrorKind::Content => "rejects it",
        _ => "broke on it",
    };
    let reason = text::quote(reason.as_bytes(), 200);
    Err(InputError {
        line: None,
        rule: format!("the validator {} {what_happened}: {reason}", validator.name),
        kind,
    })
}

/// An exit code, a failed assertion and an exception all reject the input. A signal, or a bug in the
/// validator's own source, tells us nothing about it.
fn error_kind(run: &Run) -> InputErrorKind {
    match run.finish {
        Finish::Process(end @ (End::Exited(_) | End::Signalled(_))) => {
            match Crash::of(end, &run.stderr) {
                None | Some(Crash::Assertion | Crash::Exception) => InputErrorKind::Content,
                Some(Crash::Signal | Crash::OwnBug) => InputErrorKind::Unchecked,
            }
        }
        _ => InputErrorKind::Unchecked,
    }
}
