//! The judge, its workers, and the one loop in which they take tasks.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::exclusive::{Cancelled, ExclusiveLock};
use super::reference_budget::ReferenceBudget;
use super::setup::Setup;
use super::solution::Solution;
use super::strategy::Pace;
use super::work_dir::WorkDirs;
use super::{panics, server_limit};
use crate::exec;
use crate::model::Limits;
use crate::mutex::lock;
use crate::toolchain::Program;

pub struct Judge<'a> {
    pub(super) setup: Setup<'a>,
    pub(super) solutions: Vec<Solution>,
    /// The traced variants that have been built so far.
    pub(super) traced: Mutex<Vec<Arc<Solution>>>,
    /// Whether small cases may still start warm.
    pub(super) is_warm: AtomicBool,
    pool: rayon::ThreadPool,
    /// One for each thread of the pool.
    dirs: Vec<Mutex<WorkDirs>>,
    pub(super) exclusive: ExclusiveLock,
    pub(super) reference_budget: ReferenceBudget,
    pub(super) empty_answers: EmptyAnswers,
    /// By generator, the largest size that was asked for and the largest that was built.
    sizes: Mutex<BTreeMap<String, (usize, usize)>>,
    warnings: Mutex<BTreeSet<String>>,
}

/// Tells a reference that never prints from a problem in which some answers are empty.
#[derive(Default)]
pub(super) struct EmptyAnswers {
    pub has_printed: AtomicBool,
    /// On how many probes the reference printed nothing, once they have been tried.
    pub silent_probes: Mutex<Option<u64>>,
    /// Whether an empty answer from a warm run has been compared with that of a cold run.
    pub was_checked_cold: AtomicBool,
}

/// One thread of the judge, at work on one task.
pub struct Worker<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) dirs: &'a mut WorkDirs,
    pub(super) cancelled: Cancelled<'a>,
    pub(super) pace: Pace,
}

impl<'a> Judge<'a> {
    pub fn new(mut setup: Setup<'a>, solutions: Vec<Solution>, jobs: usize) -> io::Result<Self> {
        panics::silence_caught_panics();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .build()
            .map_err(|error| {
                let remedy = exec::shortage_remedy();
                io::Error::other(format!("cannot start {jobs} jobs: {error}; {remedy}"))
            })?;
        for reference in setup.reference.iter_mut().chain(&mut setup.fallback) {
            reference.is_reference = true;
        }
        Ok(Self {
            is_warm: (setup.warm && server_limit::apply(&setup, &solutions, jobs)).into(),
            setup,
            solutions,
            traced: Mutex::default(),
            pool,
            dirs: (0..jobs).map(|_| Mutex::default()).collect(),
            exclusive: ExclusiveLock::default(),
            reference_budget: ReferenceBudget::default(),
            empty_answers: EmptyAnswers::default(),
            sizes: Mutex::default(),
            warnings: Mutex::default(),
        })
    }

    /// Does the tasks on all workers until `work` gives `Some`, and returns that.
    ///
    /// The result is that of a plain loop, whatever the number of workers: when a task gives `Some`,
    /// later tasks are cancelled, while earlier ones finish and may take its place.
    ///
    /// Workers take one task at a time. Rayon's iterators would split the tasks in advance, and leave
    /// cores idle behind a slow one. `tasks` runs under a lock, so slow work belongs in `work`.
    pub fn find_first<T, R: Send>(
        &self,
        tasks: &mut (dyn Iterator<Item = T> + Send),
        work: &(dyn Fn(&mut Worker<'_>, T) -> Option<R> + Sync),
    ) -> Option<R> {
        let tasks = Mutex::new(tasks.fuse().zip(0_u64..));
        let (first, found) = (AtomicU64::new(u64::MAX), Mutex::new(None));
        let next = || {
            let mut tasks = lock(&tasks);
            (first.load(Relaxed) == u64::MAX).then(|| tasks.next())?
        };
        self.on_every_thread(&|dirs| {
            while let Some((task, number)) = next() {
                let cancelled = &|| first.load(Relaxed) < number;
                let mut worker = Worker {
                    judge: self,
                    dirs,
                    cancelled,
                    pace: Pace::Usual,
                };
                if let Some(result) = work(&mut worker, task) {
                    let mut found = lock(&found);
                    if first.fetch_min(number, Relaxed) > number {
                        *found = Some(result);
                    }
                }
            }
        });
        lock(&found).take()
    }

    fn on_every_thread(&self, work: &(dyn Fn(&mut WorkDirs) + Sync)) {
        self.pool
            .broadcast(|thread| work(&mut lock(&self.dirs[thread.index()])));
    }

    /// Does one task on the calling thread.
    pub fn with_worker<T>(&self, work: impl FnOnce(&mut Worker<'_>) -> T) -> T {
        work(&mut Worker {
            judge: self,
            dirs: &mut lock(&self.dirs[0]),
            cancelled: &|| false,
            pace: Pace::Usual,
        })
    }

    pub fn limits_of(&self, solution: usize) -> Limits {
        self.solutions[solution].limits
    }

    /// Whether the output on a new input, which has no answer file, can be judged.
    pub fn can_judge_new_inputs(&self) -> bool {
        let setup = &self.setup;
        setup.reference.is_some() || setup.checker.is_some() || setup.interactor.is_some()
    }

    /// Reasons to doubt the verdicts so far.
    pub fn warnings(&self) -> Vec<String> {
        lock(&self.warnings).iter().cloned().collect()
    }

    pub(super) fn warn(&self, warning: String) {
        lock(&self.warnings).insert(warning);
    }

    pub fn record_size(&self, generator: &str, asked: usize, built: usize) {
        let mut sizes = lock(&self.sizes);
        let largest = sizes.entry(generator.to_owned()).or_default();
        *largest = (largest.0.max(asked), largest.1.max(built));
    }

    /// The generators that never built the largest size that was asked for, with their largest.
    pub fn sizes_not_reached(&self) -> BTreeMap<String, usize> {
        let sizes = lock(&self.sizes);
        let short = sizes.iter().filter(|(_, (asked, built))| built < asked);
        short
            .map(|(name, (_, built))| (name.clone(), *built))
            .collect()
    }

    /// The source code of the solutions and the reference, where it is known.
    pub fn sources(&self) -> impl Iterator<Item = Vec<u8>> {
        let programs = self.solutions.iter().chain(&self.setup.reference);
        programs.filter_map(|solution| Some(solution.program()?.content()))
    }

    /// The programs whose files changed during the run.
    pub fn edited(&self) -> impl Iterator<Item = &str> {
        let programs = self.solutions.iter().chain(&self.setup.reference);
        programs
            .filter(|solution| solution.program().is_some_and(Program::was_edited))
            .map(|solution| solution.name.as_str())
    }
}

impl Worker<'_> {
    /// Does `work`, whose programs are also cancelled as soon as `cancelled` is true.
    pub fn cancel_if<T>(
        &mut self,
        cancelled: Cancelled<'_>,
        work: impl FnOnce(&mut Worker<'_>) -> T,
    ) -> T {
        let before = self.cancelled;
        work(&mut Worker {
            judge: self.judge,
            dirs: self.dirs,
            cancelled: &|| before() || cancelled(),
            pace: self.pace,
        })
    }
}
