//! A user's own generator or validator.

use std::cell::Cell;
use std::collections::HashSet;
use std::ffi::OsString;
use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::error::Error;
use super::run::{Finish, Run};
use super::verdict::{self, Judgement};
use super::work_dir::WorkDir;
use crate::exec::{Caps, End, Start};
use crate::model::{ByteSize, Content, Limits, NamedFiles};
use crate::mutex::lock;
use crate::testlib::{Answer, Outcome};
use crate::toolchain::Program;

thread_local! {
    /// These programs are called through a problem's generators and rules, which know nothing of
    /// processes. So the caller's choice of a start is passed beside them.
    #[allow(clippy::missing_const_for_thread_local, reason = "a false alarm for MinGW")]
    static START: Cell<Start> = const { Cell::new(Start::Cold) };
}

/// Does `work`, in which the generators and validators on this thread start in this way.
pub fn starting<T>(start: Start, work: impl FnOnce() -> T) -> T {
    let before = START.replace(start);
    let result = work();
    START.set(before);
    result
}

/// Whether the input that this thread makes is validated again, cold, if a program fails on it.
pub fn is_checked_again() -> bool {
    START.get() == Start::Warm
}

/// Does `work`. If it fails where a warm start was allowed, it is done again without.
pub fn confirmed_cold<T, E>(work: impl Fn() -> Result<T, E>) -> Result<T, E> {
    match work() {
        Err(_) if START.get() == Start::Warm => starting(Start::Cold, work),
        result => result,
    }
}

/// Any thread may run it.
pub struct InputProgram {
    pub(super) name: String,
    program: Program,
    pub limits: Limits,
    idle: Mutex<Vec<WorkDir>>,
    /// Whether the same arguments always give the same output, as far as we know.
    pub is_repeatable: bool,
    /// Whether a warm run has been compared with a cold one: one that failed, and one that did not.
    was_compared: [AtomicBool; 2],
    /// The hashes of its first warm outputs, if it is not repeatable.
    first_outputs: Mutex<HashSet<u64>>,
}

impl InputProgram {
    pub const LIMITS: Limits = Limits {
        time: Duration::from_secs(10),
        memory: ByteSize::mb(2048),
    };
    const OUTPUT: ByteSize = ByteSize::mb(256);
    const FIRST_OUTPUTS: usize = 256;

    pub fn new(name: String, program: Program) -> Self {
        Self {
            name,
            program,
            limits: Self::LIMITS,
            idle: Mutex::default(),
            is_repeatable: true,
            was_compared: Default::default(),
            first_outputs: Mutex::default(),
        }
    }

    /// Gives the output, or what went wrong. The first warm result of each kind is compared with a
    /// cold one, since a wrong input or a wrong rejection need not lead to any failure.
    pub(super) fn result<E>(
        &self,
        arguments: &[String],
        input: &Content,
        read: impl Fn(Result<Run, Error>) -> Result<Vec<u8>, E>,
    ) -> Result<Vec<u8>, E> {
        let first = read(self.run(arguments, input, START.get(), None));
        let is_warm = START.get() == Start::Warm && self.program.warm.are_on();
        if !is_warm || self.was_compared[usize::from(first.is_ok())].swap(true, Relaxed) {
            return first;
        }
        let cold = read(self.run(arguments, input, Start::Cold, None));
        if self.is_repeatable && first.as_ref().ok() != cold.as_ref().ok() {
            self.program.warm.stop();
        }
        cold
    }

    /// With `io`, the output may be in a file.
    fn run(
        &self,
        arguments: &[String],
        input: &Content,
        start: Start,
        io: Option<&NamedFiles>,
    ) -> Result<Run, Error> {
        let time = self.limits.time;
        self.run_within([time, time], arguments, input, start, io)
    }

    fn run_within(
        &self,
        [cpu, wall]: [Duration; 2],
        arguments: &[String],
        input: &Content,
        start: Start,
        io: Option<&NamedFiles>,
    ) -> Result<Run, Error> {
        let mut dir = lock(&self.idle).pop().unwrap_or_default();
        let caps = Caps {
            cpu,
            wall,
            memory: self.limits.memory,
            output: Self::OUTPUT,
            stack: Some(ByteSize::mb(256)),
        };
        let run = self.program.run(&self.program.command, |command| {
            let mut launch = dir.launch(command, self.program.warm.method(start, false), caps)?;
            launch.stdout = self.program.pipe.sink(true);
            let words = &mut launch.command.words;
            words.extend(arguments.iter().map(Into::into));
            dir.run(launch, input, io, &|| false)
        });
        lock(&self.idle).push(dir);
        run
    }

    pub(super) fn failure(&self, run: &Run) -> Option<Judgement> {
        verdict::failure(run, self.limits, Self::OUTPUT)
    }

    pub fn command(&self) -> &[OsString] {
        &self.program.command.words
    }

    pub fn source(&self) -> Vec<u8> {
        self.program.content()
    }

    /// One run of a validator that has our own header. Its input is checked again, so it may always
    /// start warm.
    pub fn exchange(
        &self,
        arguments: &[String],
        request: Vec<u8>,
        time: Duration,
    ) -> Result<Answer, String> {
        let times = [time, time.max(Self::LIMITS.time / 2)];
        let run = self.run_within(times, arguments, &request.into(), Start::Warm, None);
        let run = run.map_err(|error| error.to_string())?;
        let limits = Limits {
            time,
            ..self.limits
        };
        let failure = verdict::failure(&run, limits, Self::OUTPUT);
        let detail = failure.map(|it| it.detail).unwrap_or_default();
        let outcome = match run.finish {
            Finish::Process(End::Exited(0 | 42)) => Outcome::Accepted,
            Finish::Process(End::Stopped(_)) => Outcome::OverLimit(detail),
            _ => Outcome::Rejected(detail),
        };
        let output = run.output.bytes().map_err(|error| error.to_string())?;
        let output = output.into();
        Ok(Answer { output, outcome })
    }

    /// Keeps a generator's last option from taking the seed as its value.
    ///
    /// testlib reads `-sorted 7` as `sorted=7`, and `-n3 7` as `n3=7`. It reads `-sorted=true` and
    /// `-n=3` as they were meant. Any other generator is given that form only if it needs it.
    pub fn protect_seed_argument(&mut self, n: Option<usize>) {
        let words = &self.program.command.words;
        let last = words.last().filter(|_| self.program.arguments > 0);
        let Some(explicit) = last.and_then(|word| with_explicit_value(word.to_str()?)) else {
            return;
        };
        let content = self.program.content();
        let is_testlib = ["testlib.h", "Opts: "]
            .iter()
            .any(|mark| memchr::memmem::find(&content, mark.as_bytes()).is_some());
        if is_testlib || self.generate(n, 2).is_err() {
            let given = self.replace_last_word(explicit.into());
            if self.generate(n, 2).is_err() {
                self.replace_last_word(given);
            }
        }
    }

    fn replace_last_word(&mut self, word: OsString) -> OsString {
        let words = &mut self.program.command.words;
        let old = words.pop().unwrap_or_default();
        words.push(word);
        old
    }

    /// It gets the seed as its first argument, and the size, if there is one, as its second.
    pub fn generate(&self, n: Option<usize>, seed: u64) -> Result<Vec<u8>, String> {
        let mut arguments = vec![seed.to_string()];
        arguments.extend(n.map(|n| n.to_string()));
        self.generate_with(&arguments)
    }

    pub fn generate_with(&self, arguments: &[String]) -> Result<Vec<u8>, String> {
        let read = |run: Result<Run, Error>| {
            let output = self.output(run, arguments)?;
            Ok(output.bytes().map_err(|error| error.to_string())?.into())
        };
        let nothing = Content::from(Vec::new());
        let result = self.result(arguments, &nothing, read);
        match result {
            _ if START.get() == Start::Cold => result,
            Ok(_) => result.inspect(|output| self.stop_if_forks_repeat(output)),
            Err(_) => read(self.run(arguments, &nothing, Start::Cold, None))
                .inspect(|_| self.program.warm.stop()),
        }
    }

    /// One cold run. Gives what it printed, or what it wrote to `file`. That may stay on disk.
    pub fn write_test(&self, arguments: &[String], file: Option<&str>) -> Result<Content, String> {
        let io = file.map(|file| NamedFiles {
            input: ".no-input".to_owned(),
            output: file.to_owned(),
        });
        let run = self.run(arguments, &Vec::new().into(), Start::Cold, io.as_ref());
        self.output(run, arguments)
    }

    fn output(&self, run: Result<Run, Error>, arguments: &[String]) -> Result<Content, String> {
        let run = run.map_err(|error| error.to_string())?;
        match self.failure(&run) {
            Some(Judgement {
                verdict, detail, ..
            }) => Err(format!(
                "got {verdict} with the arguments `{}`: {detail}",
                arguments.join(" ")
            )),
            None => Ok(run.output),
        }
    }

    /// A generator may take its seed from an address or from `clock()`, which forks have in common.
    fn stop_if_forks_repeat(&self, output: &[u8]) {
        if self.is_repeatable || !self.program.warm.are_native() {
            return;
        }
        let mut seen = lock(&self.first_outputs);
        let hash = seen.hasher().hash_one(output);
        if seen.len() < Self::FIRST_OUTPUTS && !seen.insert(hash) {
            self.program.warm.stop();
        }
    }

    /// Tries a generator on a few seeds. Fails if it prints nothing. Gives a warning if it ignores its
    /// seed, or if one seed gives different inputs.
    pub fn try_seeds(&mut self, n: Option<usize>) -> Result<Option<String>, String> {
        let name = &self.name;
        let outputs = [1, 2, 12_345, 987_654_321, 1].map(|seed| self.generate(n, seed).ok());
        let is_blank = |output: &Vec<u8>| output.trim_ascii().is_empty();
        let is_constant = outputs.iter().collect::<HashSet<_>>().len() == 1;
        // One that seems to ignore its seed may use the clock's seconds.
        self.is_repeatable = outputs[0] == outputs[4] && !is_constant;
        if outputs.iter().any(Option::is_none) {
            Ok(None)
        } else if outputs.iter().flatten().all(is_blank) {
            Err(format!(
                "the generator {name} prints nothing, so no case would test anything; it must print the input on stdout, not to a file"
            ))
        } else if outputs[0] != outputs[4] {
            Ok(Some(format!(
                "{name} is not repeatable: one seed gave two inputs. Seed it from its first argument, not the clock; a failing input is saved all the same"
            )))
        } else if is_constant {
            Ok(Some(format!(
                "{name} ignores its seed: four seeds gave one input. Seed it from its first argument, not a constant or the clock"
            )))
        } else {
            Ok(None)
        }
    }
}

/// An option with its value after `=`, unless it has one, or is meant to take the seed.
fn with_explicit_value(word: &str) -> Option<String> {
    let key = word.strip_prefix("--").or(word.strip_prefix('-'))?;
    let lacks_value =
        key.starts_with(|first: char| first.is_ascii_alphabetic()) && !key.contains('=');
    if !lacks_value || key.to_lowercase().contains("seed") {
        return None;
    }
    let (name, value) = word.split_at(word.len() - key.len() + 1);
    match value.starts_with(|first: char| first.is_ascii_digit()) {
        true => Some(format!("{name}={value}")),
        false => Some(format!("{word}=true")),
    }
}
