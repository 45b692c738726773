//! A case flows one way: it is planned, fanned out to a worker, run, judged and emitted in order.

mod answers;
mod checker;
mod content;
mod contestant;
mod fanout;
mod floor;
mod judge;
mod measure;
mod minimize;
mod plan;
mod reach;
mod station;
mod tool;
mod trial;
mod verdict;

use std::io;
use std::sync::{Arc, Mutex};

pub use checker::{Protocol, Referee};
pub use content::{hash, head};
pub use contestant::{Contestant, Runner};
pub use fanout::{AtFailure, Stop};
pub use measure::{Cost, Specimen, Upset};
pub use plan::{Case, Origin, Plan, Sizes};
pub use tool::{Tool, Validated};

use crate::compare::Comparison;
use crate::exec;
use crate::model::ByteSize;
use crate::mutex::lock;
use crate::problems::Rules;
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
pub struct Jury {
    pub problem: String,
    pub rules: Option<Arc<dyn Rules>>,
    /// Gives the answer of a case that has none.
    pub reference: Option<Contestant>,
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
    /// Programs may read `NAME.in` and write `NAME.out`.
    pub io: Option<String>,
    /// Whether small cases may be forked from a warm interpreter.
    pub warm: bool,
    /// By default 64 MB, or twice the answer if that is more.
    pub output_limit: Option<ByteSize>,
}

pub struct Engine {
    jury: Jury,
    solutions: Vec<Contestant>,
    pool: rayon::ThreadPool,
    /// One for each thread of the pool.
    stations: Vec<Mutex<Station>>,
    floor: Floor,
    reach: reach::Reach,
}

impl Engine {
    pub fn new(jury: Jury, solutions: Vec<Contestant>, jobs: usize) -> io::Result<Self> {
        contestant::silence_caught_panics();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .build()
            .map_err(|error| {
                io::Error::other(format!("cannot start {jobs} jobs: {error}; lower --jobs"))
            })?;
        Ok(Self {
            jury,
            solutions,
            pool,
            stations: (0..jobs).map(|_| Mutex::default()).collect(),
            floor: Floor::default(),
            reach: reach::Reach::default(),
        })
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
            exec::Error::Failed { .. } => Self::Fatal(error.to_string()),
        }
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Mishap(error.to_string())
    }
}
