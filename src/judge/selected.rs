//! Judges stored tests when earlier results decide which runs are still needed.

use super::case::{Case, PreparedCase, Purpose};
use super::error::Error;
use super::fanout::{judge, tasks};
use super::pool::Judge;
use super::strategy::Pace;
use super::verdict::Judgement;
use crate::exec::{self, Start};
use crate::model::{Content, Limits, Outcome};

/// Any worker may call it, at any time.
pub trait Selection: Sync {
    /// `None` if the run is not needed. A run is cancelled as soon as its pace changes.
    fn pace(&self, solution: usize, case: &str) -> Option<Pace>;

    /// `outcome` is `None` if a quick run was given up.
    fn observe(&self, solution: usize, case: &str, outcome: Option<Outcome>);
}

impl Judge<'_> {
    /// Outcomes arrive in any order.
    pub fn run_selected<'c>(
        &self,
        cases: impl Iterator<Item = Case<'c>> + Send,
        selection: &dyn Selection,
    ) -> Result<(), Error> {
        let mut tasks = tasks(cases, self.solutions.len()).take_while(|_| !exec::interrupted());
        let error = self.find_first(&mut tasks, &|worker, task| {
            for solution in task.solutions.clone() {
                let name = &task.case.0.name;
                while let Some(pace) = selection
                    .pace(solution, name)
                    .filter(|_| !exec::interrupted())
                {
                    worker.pace = pace;
                    let has_changed = || selection.pace(solution, name) != Some(pace);
                    let outcome =
                        match worker.cancel_if(&has_changed, |it| judge(it, &task, solution)) {
                            Ok(outcome) => Some(outcome),
                            Err(Error::TooSlow) => None,
                            Err(Error::Cancelled) if has_changed() => continue,
                            Err(Error::Cancelled) => break,
                            Err(error) => return Some(error),
                        };
                    selection.observe(solution, name, outcome);
                    break;
                }
            }
            None
        });
        error.map_or(Ok(()), Err)
    }

    pub fn set_limits(&mut self, solution: usize, limits: Limits) {
        self.solutions[solution].limits = limits;
    }

    /// The solution is then stopped only at `overtime` times its limit. If it is meant to fail,
    /// its failures are not repeated, and get no hints.
    pub fn expect(&mut self, solution: usize, is_meant_to_fail: bool, overtime: f64) {
        let solution = &mut self.solutions[solution];
        (solution.is_meant_to_fail, solution.overtime) = (is_meant_to_fail, Some(overtime));
        solution.learned.is_slow = true.into();
    }

    /// The verdict on a given output, with no solution.
    pub fn check_output(&self, case: &Case<'_>, output: &Content) -> Result<Judgement, Error> {
        self.with_worker(|worker| {
            let case: PreparedCase = worker.prepare(case, Purpose::Extra)?;
            worker.check(&case, output, Start::Cold)
        })
    }
}
