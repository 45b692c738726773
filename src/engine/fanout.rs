//! Hands cases to the workers, and emits their outcomes in case order whatever the job count.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::judge::{Judge, Prepared};
use super::plan::{Case, Origin};
use super::station::Station;
use super::verdict::Ruling;
use super::{Engine, Halt, Runner, verdict};
use crate::exec;
use crate::model::{Ending, Evidence, Outcome, Row, Verdict, text};
use crate::mutex::lock;

/// How far workers may run ahead of a slow case, which keeps memory flat. A failure holds its
/// input, so it counts as many rows.
const MOST_WAITING: usize = 8192;
const FAILURE_WEIGHT: usize = 128;

/// When a run ends before its last case.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub at_failure: AtFailure,
    /// No case starts after this long.
    pub after: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub enum AtFailure {
    GoOn,
    /// The solution that failed is run no more.
    EndIt,
    EndAll,
}

impl Stop {
    /// Whether this row of one solution ends the runs of `other`.
    pub fn ends(self, solution: usize, row: &Row, other: usize) -> bool {
        match self.at_failure {
            AtFailure::GoOn => row.case.is_empty() && other == solution,
            AtFailure::EndIt => row.verdict.failed() && other == solution,
            AtFailure::EndAll => row.verdict.failed(),
        }
    }
}

/// Some of the solutions on one case.
struct Task<'a> {
    case: Arc<(Case<'a>, Mutex<Option<Arc<Prepared>>>)>,
    solutions: Range<usize>,
}

struct Fanout<'a, Tasks, Emit> {
    engine: &'a Engine<'a>,
    stop: Stop,
    started: Instant,
    tasks: Mutex<Tasks>,
    /// For each solution, the number of the first task that it takes no part in.
    ends: Vec<AtomicU64>,
    out_of_time: AtomicBool,
    error: OnceLock<io::Error>,
    order: Mutex<Order<Emit>>,
    caught_up: Condvar,
}

struct Order<Emit> {
    emit: Emit,
    next: u64,
    waiting: BTreeMap<u64, Vec<Outcome>>,
    weight: usize,
    /// A row was not taken, so no later one may be.
    is_broken: bool,
}

impl Engine<'_> {
    /// Judges the `running` solutions on the cases. An error from `emit` ends the run.
    pub fn run<'c>(
        &self,
        cases: impl Iterator<Item = Case<'c>> + Send,
        running: &[usize],
        stop: Stop,
        emit: impl FnMut(Outcome) -> io::Result<()> + Send,
    ) -> io::Result<Ending> {
        let count = self.solutions.len();
        let ends = (0..count)
            .map(|solution| {
                AtomicU64::new(if running.contains(&solution) {
                    u64::MAX
                } else {
                    0
                })
            })
            .collect();
        let tasks = cases.flat_map(move |case| {
            // Stored cases may be few, so each solution is a task. A generated case is costly to
            // prepare, and other workers would only wait for that.
            let share = if matches!(case.origin, Origin::Stored { .. }) {
                1
            } else {
                count
            };
            let case = Arc::new((case, Mutex::new(None)));
            (0..count).step_by(share).map(move |first| Task {
                case: Arc::clone(&case),
                solutions: first..first + share,
            })
        });
        let fanout = Fanout {
            engine: self,
            stop,
            started: Instant::now(),
            tasks: Mutex::new((0..).zip(tasks)),
            ends,
            out_of_time: AtomicBool::new(false),
            error: OnceLock::new(),
            order: Mutex::new(Order {
                emit,
                next: 0,
                waiting: BTreeMap::new(),
                weight: 0,
                is_broken: false,
            }),
            caught_up: Condvar::new(),
        };
        self.on_every_worker(|station| fanout.work(station));
        fanout.ending()
    }

    /// A row, which has no case, for each solution that could not be built.
    pub fn unbuilt(&self) -> impl Iterator<Item = Outcome> {
        self.solutions
            .iter()
            .enumerate()
            .filter_map(|(solution, contestant)| {
                let (ruling, stderr) = match &contestant.runner {
                    Runner::Uncompiled(words) => (verdict::compile_error(words), words.clone()),
                    Runner::Unavailable(cause) => {
                        let line = text::lines(cause.as_bytes(), 400).join(" ");
                        (Ruling::new(Verdict::Fail, line), Vec::new())
                    }
                    Runner::Function(_) | Runner::Program(_) => return None,
                };
                let row = Row {
                    solution: contestant.name.clone(),
                    detail: ruling.detail,
                    ..Row::blank(&self.jury.problem, ruling.verdict)
                };
                let evidence = Evidence {
                    stderr,
                    ..Evidence::default()
                };
                Some(Outcome {
                    solution,
                    row,
                    evidence,
                })
            })
    }
}

impl<'c, Tasks, Emit> Fanout<'_, Tasks, Emit>
where
    Tasks: Iterator<Item = (u64, Task<'c>)> + Send,
    Emit: FnMut(Outcome) -> io::Result<()> + Send,
{
    fn work(&self, station: &mut Station) {
        while let Some((number, task)) = self.next_task() {
            let mut outcomes = Vec::new();
            if let Err(Halt::Fatal(cause) | Halt::Mishap(cause)) =
                self.judge(station, number, &task, &mut outcomes)
            {
                let _ = self.error.set(io::Error::other(cause));
            }
            drop(task);
            self.deliver(number, outcomes);
        }
    }

    fn next_task(&self) -> Option<(u64, Task<'c>)> {
        let mut tasks = lock(&self.tasks);
        if exec::interrupted()
            || self.error.get().is_some()
            || self.out_of_time.load(Ordering::Relaxed)
        {
            return None;
        }
        let (number, task) = tasks.next()?;
        let is_late = self
            .stop
            .after
            .is_some_and(|after| self.started.elapsed() >= after);
        if is_late && number > 0 && task.solutions.start == 0 {
            self.out_of_time.store(true, Ordering::Relaxed);
            return None;
        }
        (0..self.ends.len())
            .any(|solution| self.takes_part(solution, number))
            .then_some((number, task))
    }

    fn takes_part(&self, solution: usize, task: u64) -> bool {
        task < self.ends[solution].load(Ordering::Relaxed)
    }

    fn judge(
        &self,
        station: &mut Station,
        number: u64,
        task: &Task<'_>,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<(), Halt> {
        for solution in task
            .solutions
            .clone()
            .filter(|&solution| self.takes_part(solution, number))
        {
            let cancelled = || self.error.get().is_some() || !self.takes_part(solution, number);
            let mut judge = Judge {
                engine: self.engine,
                station,
                cancelled: &cancelled,
            };
            let (case, prepared) = &*task.case;
            let prepared = match &mut *lock(prepared) {
                Some(prepared) => Ok(Arc::clone(prepared)),
                empty => judge
                    .prepare(case)
                    .map(|prepared| Arc::clone(empty.insert(Arc::new(prepared)))),
            };
            match prepared.and_then(|prepared| judge.outcome(&prepared, solution)) {
                Ok(outcome) => {
                    self.stop_after(number, &outcome);
                    outcomes.push(outcome);
                }
                Err(Halt::Cancelled) => {}
                Err(halt) => return Err(halt),
            }
        }
        Ok(())
    }

    fn stop_after(&self, number: u64, outcome: &Outcome) {
        let ends = self.ends.iter().enumerate();
        for (_, end) in
            ends.filter(|(other, _)| self.stop.ends(outcome.solution, &outcome.row, *other))
        {
            end.fetch_min(number + 1, Ordering::Relaxed);
        }
    }

    fn deliver(&self, number: u64, outcomes: Vec<Outcome>) {
        let weight = |outcomes: &[Outcome]| -> usize {
            let weights = outcomes.iter().map(|outcome| {
                if outcome.row.verdict.failed() {
                    FAILURE_WEIGHT
                } else {
                    1
                }
            });
            weights.sum()
        };
        let mut guard = lock(&self.order);
        let order = &mut *guard;
        let was_behind = order.weight > MOST_WAITING;
        order.weight += weight(&outcomes);
        order.waiting.insert(number, outcomes);
        while let Some(outcomes) = order.waiting.remove(&order.next) {
            order.weight -= weight(&outcomes);
            // Every earlier task is in, so it is now known which of these came after a stop.
            let mut counted = outcomes
                .into_iter()
                .filter(|outcome| self.takes_part(outcome.solution, order.next));
            if !order.is_broken
                && let Err(error) = counted.try_for_each(&mut order.emit)
            {
                order.is_broken = true;
                let _ = self.error.set(error);
            }
            order.next += 1;
        }
        if was_behind {
            self.caught_up.notify_all();
        }
        drop(
            self.caught_up
                .wait_while(guard, |order| order.weight > MOST_WAITING),
        );
    }

    fn ending(self) -> io::Result<Ending> {
        let all_stopped = self
            .ends
            .iter()
            .all(|end| end.load(Ordering::Relaxed) != u64::MAX);
        match self.error.into_inner() {
            Some(error) => Err(error),
            None if exec::interrupted() => Ok(Ending::Interrupted),
            None if all_stopped => Ok(Ending::Failure),
            None if self.out_of_time.into_inner() => Ok(Ending::OutOfTime),
            None => Ok(Ending::AllCases),
        }
    }
}
