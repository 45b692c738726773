//! Tells one crash from another, so that shrinking does not move on to a different bug.

use crate::exec::End;
use crate::judge::{Finish, JudgedRun, cause_line};

/// After one of these, the line names an assertion, a place in the source or a C++ exception type.
const NAMES: [&str; 3] = ["Assertion ", "panicked at ", "instance of '"];
/// After one of these, a sanitizer or Go describes the error, and then gives values from the input.
const DESCRIPTIONS: [&str; 2] = ["runtime error: ", "SUMMARY: "];

/// What stays the same when one bug is reached by different inputs.
#[derive(Debug, PartialEq, Eq)]
pub struct CrashKind {
    /// The signal or exit code.
    end: End,
    cause: Option<String>,
}

impl CrashKind {
    /// `None` for a built-in solver.
    pub fn of(judged: &JudgedRun) -> Option<Self> {
        let Finish::Process(end) = judged.run.finish else {
            return None;
        };
        let cause = cause(&String::from_utf8_lossy(&judged.run.stderr));
        Some(Self { end, cause })
    }
}

/// The assertion or the type of the exception. Other text on stderr may depend on the input.
fn cause(stderr: &str) -> Option<String> {
    let after = |mark: &str| stderr.rsplit_once(mark)?.1.lines().next();
    if let Some(description) = DESCRIPTIONS.into_iter().find_map(after) {
        let words = description.chars().take_while(|c| !c.is_ascii_digit());
        return Some(words.filter(|c| c.is_alphabetic()).collect());
    }
    let is_type = |word: &&str| {
        let is_longer_than = |suffix: &&str| word.ends_with(suffix) && word != suffix;
        ["Error", "Exception"].iter().any(is_longer_than)
    };
    let exception = || (cause_line(stderr)?.split(|c: char| !c.is_alphanumeric())).find(is_type);
    let name = NAMES.into_iter().find_map(after).or_else(exception);
    name.map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_depends_on_the_bug_and_not_on_the_input() {
        for [first, same, other] in [
            [
                "n = 20\na: a.c:6: main: Assertion `n < 15' failed.\n",
                "n = 15\na: a.c:6: main: Assertion `n < 15' failed.\n",
                "a: a.c:7: main: Assertion `n > 1' failed.\n",
            ],
            [
                "Traceback:\nKeyError: 17\n",
                "Traceback:\nKeyError: 'a'\n",
                "Traceback:\nIndexError: list index out of range\n",
            ],
            [
                "Exception in thread \"main\" java.lang.ArithmeticException: 5\n\tat Main.f\n",
                "Exception in thread \"main\" java.lang.ArithmeticException: 0\n\tat Main.f\n",
                "Exception in thread \"main\" java.lang.NullPointerException\n\tat Main.f\n",
            ],
            [
                "terminate called after throwing an instance of 'std::out_of_range'\n  what():  9\n",
                "terminate called after throwing an instance of 'std::out_of_range'\n  what():  1\n",
                "terminate called after throwing an instance of 'std::length_error'\n  what():  9\n",
            ],
            [
                "thread 'main' (71) panicked at a.rs:3:5:\nthe len is 9\n",
                "thread 'main' (72) panicked at a.rs:3:5:\nthe len is 1\n",
                "thread 'main' (73) panicked at a.rs:8:5:\nthe len is 9\n",
            ],
            [
                "a.c:4:9: runtime error: signed integer overflow: -7 * 2000000000\n",
                "a.c:4:9: runtime error: signed integer overflow: 2 * 2000000000\n",
                "a.c:4:9: runtime error: division by zero\n",
            ],
            ["giving up at 20\n", "", "ValueError\n"],
        ] {
            assert_eq!(cause(first), cause(same), "{first}");
            assert_ne!(cause(first), cause(other), "{first}");
        }
    }
}
