//! Turns the facts of a run into a verdict. No I/O.

use super::run::{Finish, Run};
use crate::exec::{self, Cap, End};
use crate::model::{ByteSize, Limits, Score, Time, Verdict, text};

/// What runtimes print when they are refused memory.
const OUT_OF_MEMORY: [&str; 8] = [
    "OutOfMemoryException",
    "Out of memory.",
    "std::bad_alloc",
    "MemoryError",
    "heap out of memory",
    "runtime: out of memory",
    "memory allocation of",
    "Array buffer allocation failed",
];

/// What marks the line of stderr that names a crash's cause, the most useful first.
const CAUSES: [&str; 8] = [
    "runtime error:",
    "SUMMARY:",
    "Assertion",
    "Exception in thread",
    "Exception:",
    "what():",
    "panic",
    "Error",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    pub detail: String,
    pub score: Option<Score>,
}

impl Judgement {
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self {
            verdict,
            detail: detail.into(),
            score: None,
        }
    }

    pub fn add_hint(&mut self, hint: Option<impl AsRef<str>>) {
        if let Some(hint) = hint {
            self.detail.extend([text::HINT, hint.as_ref()]);
        }
    }
}

pub fn was_refused_memory(stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    text::contains_any(&stderr, &OUT_OF_MEMORY)
}

/// The verdict of a run that crashed or went over a limit. Its output is not looked at.
pub fn failure(run: &Run, limits: Limits, output_limit: ByteSize) -> Option<Judgement> {
    let end = match &run.finish {
        Finish::Returned => return None,
        Finish::Failed(cause) => {
            return Some(Judgement::new(
                Verdict::Re,
                text::quote(cause.as_bytes(), 200),
            ));
        }
        Finish::Process(end) => *end,
    };
    let too_much = |what: &str| {
        (
            Verdict::Ole,
            format!("wrote more than {output_limit} to {what}"),
        )
    };
    let crash = |cause: String| {
        let stderr = String::from_utf8_lossy(&run.stderr);
        let verdict = if was_refused_memory(&run.stderr) {
            Verdict::Mle
        } else {
            Verdict::Re
        };
        match cause_line(&stderr) {
            Some(line) => (
                verdict,
                format!("{cause}: {}", text::quote(line.trim().as_bytes(), 160)),
            ),
            None => (verdict, cause),
        }
    };
    let (verdict, detail) = match end {
        End::Stopped(Cap::Stdout) => too_much("stdout"),
        End::Stopped(Cap::Stderr) => too_much("stderr"),
        End::Stopped(Cap::File) => too_much("a file"),
        _ if end == End::Stopped(Cap::Memory) || run.memory > Some(limits.memory) => (
            Verdict::Mle,
            format!("used more than {} of memory", limits.memory),
        ),
        _ if end == End::Stopped(Cap::Cpu) || run.cpu > limits.time => (
            Verdict::Tle,
            format!("used more than {} of CPU time", Time(limits.time)),
        ),
        End::Stopped(_) => {
            let cap = Time(limits.wall_cap());
            (
                Verdict::Tle,
                format!("idle: asleep or waiting at the wall cap of {cap}"),
            )
        }
        End::Signalled(signal) => crash(exec::signal_name(signal)),
        End::Exited(0) => return None,
        End::Exited(code) => crash(format!("exit code {code}")),
    };
    Some(Judgement::new(verdict, detail))
}

/// A row has room for one line of a compiler's output: the first error.
pub fn compile_error(words: &[u8]) -> Judgement {
    let words = String::from_utf8_lossy(words);
    let (words, hint) = match words.rsplit_once("\nhint: ") {
        Some((words, hint)) => (words, Some(text::quote(hint.trim().as_bytes(), 200))),
        None => (&*words, None),
    };
    let error = words
        .lines()
        .find(|line| line.contains("error") || line.contains("Error"));
    let line = error.or(words.lines().last()).unwrap_or_default();
    let mut judgement = Judgement::new(Verdict::Ce, text::quote(line.trim().as_bytes(), 200));
    judgement.add_hint(hint);
    judgement
}

/// The line of a crashed program's stderr that says most about the cause.
pub fn cause_line(stderr: &str) -> Option<&str> {
    // The frames of a stack trace name functions, not causes.
    let lines = || {
        stderr
            .lines()
            .filter(|line| !line.trim_start().starts_with("at "))
    };
    let marked = CAUSES
        .iter()
        .find_map(|mark| lines().rfind(|line| line.contains(mark)));
    let line = marked.or_else(|| lines().rfind(|line| !line.trim().is_empty()))?;
    // Rust gives the place first, and the cause on the next line.
    let next = lines().skip_while(|other| *other != line).nth(1);
    Some(
        next.filter(|_| line.contains("panicked at") && line.ends_with(':'))
            .unwrap_or(line),
    )
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn rule(end: End, milliseconds: u64, megabytes: u64, stderr: &str) -> Option<Judgement> {
        let run = Run {
            saved_time: Duration::ZERO,
            finish: Finish::Process(end),
            cpu: Duration::from_millis(milliseconds),
            wall: Duration::ZERO,
            memory: Some(ByteSize::mb(megabytes)),
            output: Vec::new().into(),
            stderr: stderr.into(),
            transcript: Vec::new(),
        };
        failure(&run, Limits::DEFAULT, ByteSize::mb(64))
    }

    fn verdict(end: End, milliseconds: u64, megabytes: u64) -> Option<Verdict> {
        rule(end, milliseconds, megabytes, "").map(|judgement| judgement.verdict)
    }

    #[test]
    fn limits_are_inclusive_and_hold_after_a_clean_exit() {
        assert_eq!(verdict(End::Exited(0), 2000, 256), None);
        assert_eq!(verdict(End::Exited(0), 2001, 256), Some(Verdict::Tle));
        assert_eq!(verdict(End::Exited(0), 2000, 257), Some(Verdict::Mle));
    }

    #[test]
    fn a_passed_limit_outranks_the_crash_that_it_caused() {
        assert_eq!(verdict(End::Signalled(11), 10, 257), Some(Verdict::Mle));
        assert_eq!(verdict(End::Exited(1), 2500, 10), Some(Verdict::Tle));
        assert_eq!(
            verdict(End::Stopped(Cap::Stdout), 2500, 300),
            Some(Verdict::Ole)
        );
    }

    #[test]
    fn a_refused_allocation_is_a_memory_verdict_only_if_the_program_died() {
        let words = "java.lang.OutOfMemoryError: Java heap space";
        assert_eq!(
            rule(End::Exited(1), 10, 10, words).unwrap().verdict,
            Verdict::Mle
        );
        assert_eq!(rule(End::Exited(0), 10, 10, words), None);
    }

    #[test]
    fn a_crash_is_named_with_its_cause() {
        let stderr = "Traceback:\n  File \"a.py\"\nIndexError: out of range\nbye\n";
        let judgement = rule(End::Exited(1), 10, 10, stderr).unwrap();
        assert_eq!(
            judgement,
            Judgement::new(Verdict::Re, "exit code 1: IndexError: out of range")
        );
        assert!(
            rule(End::Signalled(11), 1, 1, "")
                .unwrap()
                .detail
                .starts_with("SIGSEGV")
        );
        assert!(
            rule(End::Stopped(Cap::Wall), 1, 1, "")
                .unwrap()
                .detail
                .starts_with("idle")
        );
    }

    #[test]
    fn too_much_output_says_where_it_went() {
        for (cap, place) in [
            (Cap::Stdout, "stdout"),
            (Cap::Stderr, "stderr"),
            (Cap::File, "a file"),
        ] {
            let detail = format!("wrote more than 64 MB to {place}");
            assert_eq!(
                rule(End::Stopped(cap), 1, 1, ""),
                Some(Judgement::new(Verdict::Ole, detail))
            );
        }
    }

    #[test]
    fn a_crash_without_a_known_cause_shows_its_last_words() {
        let judgement = rule(End::Exited(3), 1, 1, "reading\n giving up\n \n").unwrap();
        assert_eq!(judgement.detail, "exit code 3: giving up");
    }

    #[test]
    fn a_compile_error_is_the_first_error_or_else_the_last_line() {
        for (words, line) in [
            (
                "In main:\na.c:1: error: x\na.c:2: error: y\n",
                "a.c:1: error: x",
            ),
            ("File a.py\n SyntaxError: x\nbye\n", "SyntaxError: x"),
            ("# main\na.go:1: undefined: x\n", "a.go:1: undefined: x"),
        ] {
            assert_eq!(
                compile_error(words.as_bytes()),
                Judgement::new(Verdict::Ce, line)
            );
        }
    }
}
