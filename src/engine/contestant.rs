//! A solution or a reference, and what one run of it gave.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Once, OnceLock};
use std::time::{Duration, Instant};

use super::renewal::Renewal;
use crate::exec::{self, End};
use crate::model::{ByteSize, Content, Limits};
use crate::problems::{Solver, Solvers};
use crate::toolchain::Program;

type Solve = dyn Fn(&[u8]) -> Result<Vec<u8>, String> + Send + Sync;

pub enum Runner {
    /// Called in process, and held to no limit.
    Function(Box<Solve>),
    Program(Box<Program>),
    /// Holds the compiler's words.
    Uncompiled(Vec<u8>),
    /// It cannot be built here, through no fault of its own. Holds the cause and the remedy.
    Unavailable(String),
}

impl Runner {
    pub fn solver(rules: Arc<dyn Solvers>, solver: Solver) -> Self {
        let solve = move |input: &[u8]| {
            rules
                .solve(solver, input)
                .map_err(|error| error.to_string())
        };
        Self::Function(Box::new(solve))
    }
}

pub struct Contestant {
    pub name: String,
    pub runner: Runner,
    pub limits: Limits,
    /// Its output is the answer, and is not judged.
    pub(super) gives_answers: bool,
    /// The hint at `--io`, and on how many cases one was looked for.
    pub(super) files_hint: OnceLock<String>,
    pub(super) files_cases: AtomicU32,
    pub(super) renewal: Renewal,
    /// Set once a run alone has passed the time limit.
    pub(super) is_slow: AtomicBool,
    /// Set once a warm run has differed from a cold one, or if too many programs are warm.
    pub(super) needs_cold_start: AtomicBool,
}

impl Contestant {
    pub fn new(name: impl Into<String>, runner: Runner, limits: Limits) -> Self {
        Self {
            name: name.into(),
            runner,
            limits,
            gives_answers: false,
            files_hint: OnceLock::new(),
            files_cases: AtomicU32::new(0),
            renewal: Renewal::default(),
            is_slow: AtomicBool::new(false),
            needs_cold_start: AtomicBool::new(false),
        }
    }

    pub(super) fn program(&self) -> Option<&Program> {
        match &self.runner {
            Runner::Program(program) => Some(program),
            _ => None,
        }
    }

    pub(super) fn can_start_warm(&self) -> bool {
        self.program().is_some_and(|program| program.warm.is_some())
            && !self.needs_cold_start.load(Ordering::Relaxed)
    }
}

pub enum Finish {
    Returned,
    /// A function panicked, or refused its input.
    Broke(String),
    Process(End),
}

pub struct Run {
    pub finish: Finish,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Option<ByteSize>,
    pub output: Content,
    pub stderr: Vec<u8>,
    pub transcript: Vec<u8>,
}

pub fn call(solve: &Solve, input: &[u8]) -> Run {
    let (started, cpu_before) = (Instant::now(), exec::thread_cpu_time());
    let result = catch_panic(|| solve(input)).flatten();
    let (cpu, wall) = (exec::thread_cpu_time() - cpu_before, started.elapsed());
    let (finish, output) = match result {
        Ok(output) => (Finish::Returned, output),
        Err(cause) => (Finish::Broke(cause), Vec::new()),
    };
    Run {
        finish,
        cpu,
        wall,
        memory: None,
        output: output.into(),
        stderr: Vec::new(),
        transcript: Vec::new(),
    }
}

thread_local! {
    /// While a panic would be caught on this thread, what to say about it.
    #[allow(clippy::missing_const_for_thread_local, reason = "a false alarm for MinGW")]
    static CAUGHT: Cell<Option<String>> = const { Cell::new(None) };
}

/// Turns a panic into its message and place.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    CAUGHT.set(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let message = CAUGHT.take().unwrap_or_default();
    result.map_err(|_| message)
}

/// A caught panic goes into its row, so it must not also be printed across the progress bar.
pub fn silence_caught_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match CAUGHT.take() {
            Some(_) => CAUGHT.set(Some(panic.to_string().replace('\n', " "))),
            None => print(panic),
        }));
    });
}
