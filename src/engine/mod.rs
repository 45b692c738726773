//! A case flows one way: it is planned, fanned out to a worker, run, judged and emitted in order.

mod answers;
mod checker;
mod content;
mod contestant;
mod death;
mod fanout;
mod floor;
mod hints;
mod judge;
mod measure;
mod minimize;
mod named_files;
mod plan;
mod protocol;
mod reach;
mod reference;
mod renewal;
mod station;
mod tool;
mod trial;
mod validator;
mod verdict;

use std::io;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

pub use checker::Referee;
pub use content::{hash, head, is_blank};
pub use contestant::{Contestant, Runner};
pub use fanout::{AtFailure, Stop};
pub use measure::{Cost, Specimen, Upset};
pub use plan::{Case, Origin, Plan, Sizes};
pub use protocol::Protocol;
pub use tool::Tool;
pub use validator::Validated;

use crate::compare::Comparison;
use crate::exec;
use crate::model::{ByteSize, NamedFiles};
use crate::mutex::lock;
use crate::problems::Rules;
use crate::toolchain::Program;
use floor::Floor;
use station::Station;

/// What a checker can make of the answer files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerFiles {
    /// There are none, so it is meant to judge alone.
    Absent,
    /// Each is a right output, which it must accept.
    Outputs,
    /// They hold only what it needs to know.
    Hints,
}

/// What decides a verdict, beside each solution's own limits.
pub struct Jury<'a> {
    pub problem: String,
    pub rules: Option<Arc<dyn Rules>>,
    /// Gives the answer of a case that has none.
    pub reference: Option<Contestant>,
    /// Gives the answers for as long as the reference has finished no case.
    pub fallback: Option<Contestant>,
    /// Inputs on which to see whether the reference ever prints anything.
    pub samples: Vec<Origin<'a>>,
    /// Whether a case that is too much for the reference goes without an answer, or fails.
    pub reference_may_give_up: bool,
    /// The largest size, if a search against the clock grows to it from tiny cases.
    pub searching_to: Option<usize>,
    /// Must agree with the answer before a solution is blamed for another.
    pub arbiter: Option<Contestant>,
    pub comparison: Comparison,
    /// Decides instead of `comparison`.
    pub checker: Option<Referee>,
    pub interactor: Option<Referee>,
    pub answer_files: AnswerFiles,
    /// The files that programs may use instead of stdin and stdout.
    pub io: Option<NamedFiles>,
    /// Whether small cases may be forked from a warm interpreter.
    pub warm: bool,
    /// By default 64 MB, or twice the answer if that is more.
    pub output_limit: Option<ByteSize>,
}

/// Each warm program has a server on every worker, which takes about 10 MB and one open file.
const MOST_WARM_SERVERS: usize = 64;
/// What we need beside those, in all and on each worker.
const OPEN_FILES: usize = 24;
const OPEN_FILES_A_WORKER: usize = 12;

pub struct Engine<'a> {
    jury: Jury<'a>,
    solutions: Vec<Contestant>,
    pool: rayon::ThreadPool,
    /// One for each thread of the pool.
    stations: Vec<Mutex<Station>>,
    floor: Floor,
    reach: reach::Reach,
    silence: reference::Silence,
    warnings: Mutex<Vec<String>>,
}

impl<'a> Engine<'a> {
    pub fn new(mut jury: Jury<'a>, solutions: Vec<Contestant>, jobs: usize) -> io::Result<Self> {
        contestant::silence_caught_panics();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .build()
            .map_err(|error| {
                let remedy = exec::shortage_remedy();
                io::Error::other(format!("cannot start {jobs} jobs: {error}; {remedy}"))
            })?;
        for reference in jury.reference.iter_mut().chain(&mut jury.fallback) {
            reference.gives_answers = true;
        }
        let programs = jury.reference.iter().chain(&solutions);
        let warm = programs.filter(|program| program.can_start_warm());
        warm.skip(most_warm_programs(jobs))
            .for_each(|program| program.needs_cold_start.store(true, Ordering::Relaxed));
        Ok(Self {
            jury,
            solutions,
            pool,
            stations: (0..jobs).map(|_| Mutex::default()).collect(),
            floor: Floor::default(),
            reach: reach::Reach::default(),
            silence: reference::Silence::default(),
            warnings: Mutex::default(),
        })
    }

    /// What was found on the way that makes the verdicts less sure.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = lock(&self.warnings).clone();
        warnings.sort();
        warnings
    }

    fn warn(&self, warning: String) {
        let mut warnings = lock(&self.warnings);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// The programs whose files changed during the run.
    pub fn edited(&self) -> impl Iterator<Item = &str> {
        let programs = self.solutions.iter().chain(&self.jury.reference);
        programs
            .filter(|contestant| contestant.program().is_some_and(Program::was_edited))
            .map(|contestant| contestant.name.as_str())
    }

    /// Runs `work` once on every thread, each with its own station.
    ///
    /// Workers pull one case at a time. Splitting the cases up front, as rayon's iterators do,
    /// leaves cores idle behind a slow one.
    fn on_every_worker(&self, work: impl Fn(&mut Station) + Sync) {
        self.pool
            .broadcast(|thread| work(&mut lock(&self.stations[thread.index()])));
    }
}

/// The first few programs start warm, and the others cold.
fn most_warm_programs(jobs: usize) -> usize {
    let files = exec::open_file_limit().min(1 << 20) as usize;
    let spare = (files.saturating_sub(OPEN_FILES) / jobs).saturating_sub(OPEN_FILES_A_WORKER);
    // A solution and its reference are always worth it.
    spare.min((MOST_WARM_SERVERS / jobs).max(2))
}

/// Why a case got no verdict.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("cancelled")]
    Cancelled,
    /// This case fails on the judge's side, and others may not.
    #[error("{0}")]
    Mishap(String),
    /// No case can go on.
    #[error("{0}")]
    Fatal(String),
}

impl From<exec::Error> for Halt {
    fn from(error: exec::Error) -> Self {
        match error {
            exec::Error::Cancelled => Self::Cancelled,
            exec::Error::Lost(_) => Self::Mishap(error.to_string()),
            exec::Error::Failed { .. } | exec::Error::Refused(_) => Self::Fatal(error.to_string()),
        }
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Mishap(error.to_string())
    }
}
