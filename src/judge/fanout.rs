//! Judges many cases at once, and emits their rows in case order whatever the number of jobs.

use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::case::{Case, Origin, PreparedCase, Purpose};
use super::error::Error;
use super::pool::{Judge, Worker};
use super::queue::{Emit, Queue};
use super::stops::{AtFailure, Stops};
use super::strategy::Pace;
use crate::exec;
use crate::model::{Ending, Outcome};
use crate::mutex::lock;

/// When a run ends before its last case.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub at_failure: AtFailure,
    /// No case starts after this time.
    pub after: Option<Duration>,
}

/// Some of the solutions on one case.
pub(super) struct Task<'a> {
    number: u64,
    /// The first task that needs the case prepares it.
    pub case: Arc<(Case<'a>, Mutex<Option<Arc<PreparedCase>>>)>,
    pub solutions: Range<usize>,
}

struct Fanout<'a> {
    stops: Stops,
    queue: Queue<'a>,
}

impl Judge<'_> {
    /// Judges the `running` solutions on the cases. An error from `emit` ends the run.
    pub fn run<'c>(
        &self,
        cases: &mut (dyn Iterator<Item = Case<'c>> + Send),
        running: &[usize],
        stop: Stop,
        emit: Emit<'_>,
    ) -> io::Result<Ending> {
        let count = self.solutions.len();
        let fanout = Fanout {
            stops: Stops::new(stop.at_failure, count, running),
            queue: Queue::new(emit),
        };
        let (started, mut is_late) = (Instant::now(), false);
        let mut tasks = tasks(cases, count).take_while(|task| {
            let begins_later_case = task.number > 0 && task.solutions.start == 0;
            is_late =
                begins_later_case && stop.after.is_some_and(|after| started.elapsed() >= after);
            !is_late && !exec::interrupted() && fanout.stops.any_runs_in(task.number)
        });
        let error = self.find_first(&mut tasks, &|worker, task| fanout.work(worker, task).err());
        drop(tasks);
        match error {
            Some(error) => Err(error),
            None if exec::interrupted() => Ok(Ending::Interrupted),
            None if !fanout.stops.any_runs_in(Stops::LAST) => Ok(Ending::Failure),
            None if is_late => Ok(Ending::OutOfTime),
            None => Ok(Ending::AllCases),
        }
    }
}

pub(super) fn tasks<'c>(
    cases: impl Iterator<Item = Case<'c>>,
    solutions: usize,
) -> impl Iterator<Item = Task<'c>> {
    let tasks = cases.flat_map(move |case| {
        // Stored cases may be few, so each solution is a task. A generated case takes long to
        // prepare, and other workers would only wait for that, so it is one task.
        let is_stored = matches!(case.origin, Origin::Stored { .. });
        let per_task = if is_stored { 1 } else { solutions };
        let case = Arc::new((case, Mutex::new(None)));
        (0..solutions)
            .step_by(per_task.max(1))
            .map(move |first| (Arc::clone(&case), first..first + per_task))
    });
    tasks.zip(0..).map(|((case, solutions), number)| Task {
        number,
        case,
        solutions,
    })
}

impl Fanout<'_> {
    fn work(&self, worker: &mut Worker<'_>, task: Task<'_>) -> io::Result<()> {
        let (number, mut outcomes, mut result) = (task.number, Vec::new(), Ok(()));
        for solution in task.solutions.clone() {
            let is_stopped = || !self.stops.runs_in(solution, number);
            if is_stopped() {
                continue;
            }
            match worker.cancel_if(&is_stopped, |worker| judge(worker, &task, solution)) {
                Ok(outcome) => {
                    self.stops.apply(&outcome, number + 1);
                    outcomes.push(outcome);
                }
                Err(Error::Cancelled) => {}
                Err(error) => {
                    result = Err(io::Error::other(error.to_string()));
                    break;
                }
            }
        }
        // This frees the input, as `deliver` may wait.
        drop(task);
        // Once all earlier tasks are done, we know which rows came after a stop.
        result.and(self.queue.deliver(number, outcomes, |task, outcomes| {
            outcomes.retain(|outcome| self.stops.runs_in(outcome.solution, task));
        }))
    }
}

pub(super) fn judge(
    worker: &mut Worker<'_>,
    task: &Task<'_>,
    solution: usize,
) -> Result<Outcome, Error> {
    let (case, prepared) = &*task.case;
    // All solutions share the answer, so the pace of one must not cut the reference short.
    let pace = std::mem::replace(&mut worker.pace, Pace::Usual);
    let prepared = match &mut *lock(prepared) {
        Some(prepared) => Arc::clone(prepared),
        empty => Arc::clone(empty.insert(Arc::new(worker.prepare(case, Purpose::Planned)?))),
    };
    worker.pace = pace;
    worker.sure_outcome(&prepared, &case.origin, solution)
}
