//! The ways in which a checker, an interactor or a validator can crash, in any language.

use super::verdict;
use crate::exec::{self, End};
use crate::model::text;

const ASSERTIONS: [&str; 7] = [
    "AssertionError",
    "Assertion `",
    "Assertion '",
    "Assertion failed",
    "assertion failed",
    "assertion `",
    "AssertionException",
];
/// An assertion that fails inside one of these means corrupt memory, not a rejected input.
const LIBRARIES: [&str; 2] = ["malloc", "/c++/"];
const EXCEPTIONS: [&str; 8] = [
    "Traceback (most recent",
    "Exception in thread",
    "terminate called",
    "panicked at",
    "\ngoroutine ",
    "\n    at ",
    "Unhandled exception",
    "Unhandled Exception",
];
/// No input and no output can cause these.
const OWN_BUGS: [&str; 5] = [
    "ModuleNotFoundError",
    "ImportError",
    "NameError",
    "ReferenceError",
    "Cannot find module",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// A failed `assert`, which is a usual way to reject an input or an output.
    Assertion,
    /// An uncaught exception or `abort`, often from parsing what it was given.
    Exception,
    /// A signal such as SIGSEGV.
    Signal,
    /// A bug in its own source, or something that is missing on this machine.
    OwnBug,
}

impl Crash {
    /// `None` if it chose its exit code, or was stopped.
    pub fn of(end: End, stderr: &[u8]) -> Option<Self> {
        let stderr = String::from_utf8_lossy(stderr);

        // testlib's own failure starts with FAIL.
        let is_assertion = |line: &str| {
            text::contains_any(line, &ASSERTIONS)
                && !text::contains_any(line, &LIBRARIES)
                && !line.starts_with("FAIL")
        };
        let is_exception = text::contains_any(&stderr, &EXCEPTIONS);
        match end {
            // A Java thread dies without changing the exit code.
            End::Exited(0 | 42 | 43) if !is_exception => None,
            End::Stopped(_) => None,
            End::Exited(126 | 127) => Some(Self::OwnBug),
            _ if exec::shortage_in(&stderr).is_some() => Some(Self::OwnBug),
            _ if is_exception && text::contains_any(&stderr, &OWN_BUGS) => Some(Self::OwnBug),
            End::Signalled(signal) if !exec::is_abort(signal) => Some(Self::Signal),
            _ if stderr.lines().any(is_assertion) => Some(Self::Assertion),
            End::Signalled(_) => Some(Self::Exception),
            End::Exited(_) => is_exception.then_some(Self::Exception),
        }
    }
}

/// The exception that ended a thread. In Java and Python the program still exits with 0, and a
/// thread is the usual way to get a deep stack.
pub fn in_thread(stderr: &[u8]) -> Option<String> {
    let stderr = String::from_utf8_lossy(stderr);
    let (_, trace) = stderr.split_once("Exception in thread")?;
    let line = verdict::cause_line(trace).unwrap_or_default();
    Some(text::quote(line.trim().as_bytes(), 160))
}
