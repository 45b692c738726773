//! Emits the outcomes of tasks in the order of the tasks, whichever finishes first.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Condvar, Mutex};

use super::stops::Stops;
use crate::model::Outcome;
use crate::mutex::lock;

/// How many rows may wait behind a slow case. The limit keeps memory use flat.
const MAX_WAITING: usize = 8192;
/// A failure holds its input in memory, so it counts as this many rows more.
const FAILURE_WEIGHT: usize = 128;

pub type Emit<'a> = &'a mut (dyn FnMut(Outcome) -> io::Result<()> + Send);

pub struct Queue<'a> {
    state: Mutex<State<'a>>,
    has_room: Condvar,
}

struct State<'a> {
    /// `None` after an error, since no later row may follow a missing one.
    emit: Option<Emit<'a>>,
    /// The outcomes that wait for those of the task `next`.
    waiting: BTreeMap<u64, Vec<Outcome>>,
    next: u64,
    weight: usize,
}

impl<'a> Queue<'a> {
    pub fn new(emit: Emit<'a>) -> Self {
        Self {
            state: Mutex::new(State {
                emit: Some(emit),
                waiting: BTreeMap::new(),
                next: 0,
                weight: 0,
            }),
            has_room: Condvar::new(),
        }
    }

    /// Emits all outcomes that no longer wait for an earlier task, and blocks while the queue is
    /// full. The task [`Stops::LAST`] waits for none.
    ///
    /// `select` may change or remove the outcomes of each task, just before they are emitted.
    pub fn deliver(
        &self,
        task: u64,
        outcomes: Vec<Outcome>,
        select: impl Fn(u64, &mut Vec<Outcome>),
    ) -> io::Result<()> {
        let mut guard = lock(&self.state);
        let (state, mut result) = (&mut *guard, Ok(()));
        let was_full = state.is_full();
        state.weight += weight(&outcomes);
        state.waiting.insert(task, outcomes);
        while let Some((task, mut outcomes)) = state.pop() {
            select(task, &mut outcomes);
            if let Some(emit) = &mut state.emit
                && let Err(error) = outcomes.into_iter().try_for_each(emit)
            {
                (state.emit, result) = (None, Err(error));
            }
        }
        if was_full {
            self.has_room.notify_all();
        }
        drop(self.has_room.wait_while(guard, |state| state.is_full()));
        result
    }
}

impl State<'_> {
    fn is_full(&self) -> bool {
        self.weight > MAX_WAITING
    }

    fn pop(&mut self) -> Option<(u64, Vec<Outcome>)> {
        let ready = [self.next, Stops::LAST];
        let (task, outcomes) = ready.iter().find_map(|it| self.waiting.remove_entry(it))?;
        self.next += u64::from(task == self.next);
        self.weight -= weight(&outcomes);
        Some((task, outcomes))
    }
}

fn weight(outcomes: &[Outcome]) -> usize {
    let failures = outcomes
        .iter()
        .filter(|outcome| outcome.row.verdict.failed());
    outcomes.len() + failures.count() * FAILURE_WEIGHT
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{CaseFiles, Row, Verdict};

    #[test]
    fn tasks_come_out_in_order_and_the_last_waits_for_none() {
        let mut emitted = Vec::new();
        let mut emit = |outcome: Outcome| {
            emitted.push(outcome.solution);
            Ok(())
        };
        let queue = Queue::new(&mut emit);
        for (task, solution) in [(2, 2), (Stops::LAST, 9), (0, 0), (3, 3), (1, 1)] {
            let outcome = Outcome::new(solution, Row::blank("", Verdict::Ac), CaseFiles::default());
            let select = |task, outcomes: &mut Vec<Outcome>| outcomes.retain(|_| task != 2);
            queue.deliver(task, vec![outcome], select).unwrap();
        }
        assert_eq!(emitted, [9, 0, 1, 3]);
    }
}
