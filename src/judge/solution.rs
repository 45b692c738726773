//! A program that solves the problem: a solution, a reference or a baseline.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::panics::catch_panic;
use super::renewal::Renewal;
use super::run::{Finish, Run};
use crate::builtin::{Solver, Solvers};
use crate::exec;
use crate::model::Limits;
use crate::mutex::lock;
use crate::toolchain::Program;

type Solve = dyn Fn(&[u8]) -> Result<Vec<u8>, String> + Send + Sync;

pub enum Code {
    /// A built-in solver. It is called in this process, without limits.
    Function(Box<Solve>),
    Program(Box<Program>),
    /// Holds the compiler's output.
    CompileError(Vec<u8>),
    /// This machine cannot build it, for example without its compiler. Holds the message.
    Unavailable(String),
}

impl Code {
    pub fn solver(solvers: Arc<dyn Solvers>, solver: Solver) -> Self {
        let solve = move |input: &[u8]| {
            solvers
                .solve(solver, input)
                .map_err(|error| error.to_string())
        };
        Self::Function(Box::new(solve))
    }
}

pub struct Solution {
    pub name: String,
    pub code: Code,
    pub limits: Limits,
    /// Whether its output is the answer, which is not judged.
    pub(super) is_reference: bool,
    pub(super) is_meant_to_fail: bool,
    /// It is stopped only at this many times its time limit, to show how slow it is.
    pub(super) overtime: Option<f64>,
    pub(super) learned: Learned,
}

/// What earlier cases showed about a solution. All workers share it.
#[derive(Default)]
pub(super) struct Learned {
    /// It went over the time limit while it ran alone.
    pub is_slow: AtomicBool,
    /// It is the reference, and it failed on a test that has an answer file.
    pub has_failed_a_test: AtomicBool,
    /// The hint to add `--io`.
    pub files_hint: OnceLock<String>,
    /// On how many cases we have looked for that hint.
    pub files_cases: AtomicU32,
    pub renewal: Renewal,
    /// On how many cases it has started warm.
    pub warm_cases: AtomicU64,
    /// About how long a cold start would have taken on its fastest case.
    pub fastest: Mutex<Option<Duration>>,
}

impl Solution {
    pub fn new(name: impl Into<String>, code: Code, limits: Limits) -> Self {
        Self {
            name: name.into(),
            code,
            limits,
            is_reference: false,
            is_meant_to_fail: false,
            overtime: None,
            learned: Learned::default(),
        }
    }

    pub(super) fn program(&self) -> Option<&Program> {
        match &self.code {
            Code::Program(program) => Some(program),
            _ => None,
        }
    }

    /// The CPU time that is `slack` more than twice its fastest run, if that is known.
    pub(super) fn usual_time(&self, slack: Duration) -> Option<Duration> {
        let is_slow = self.learned.is_slow.load(Relaxed);
        let fastest = lock(&self.learned.fastest).or(is_slow.then_some(Duration::ZERO));
        Some(slack.saturating_add(2 * fastest?))
    }

    pub(super) fn starts_warm(&self) -> bool {
        self.program().is_some_and(|program| program.warm.are_on())
    }

    pub(super) fn stop_warm_starts(&self) {
        self.program().inspect(|program| program.warm.stop());
    }
}

/// Runs and times a built-in solver.
pub fn call(solve: &Solve, input: &[u8]) -> Run {
    let (started, cpu_before) = (Instant::now(), exec::thread_cpu_time());
    let result = catch_panic(|| solve(input)).flatten();
    let (cpu, wall) = (exec::thread_cpu_time() - cpu_before, started.elapsed());
    let (finish, output) = match result {
        Ok(output) => (Finish::Returned, output),
        Err(cause) => (Finish::Failed(cause), Vec::new()),
    };
    Run {
        finish,
        cpu,
        wall,
        saved_time: Duration::ZERO,
        memory: None,
        output: output.into(),
        stderr: Vec::new(),
        transcript: Vec::new(),
    }
}
