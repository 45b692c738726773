//! Runs whose point is what they use, for comparing two programs.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::judge::{Judge, Prepared};
use super::plan::Case;
use super::trial::{Terms, Trial};
use super::{Contestant, Engine, Halt};
use crate::exec::Start;
use crate::model::{ByteSize, Limits};
use crate::mutex::lock;

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub cpu: Duration,
    pub memory: Option<ByteSize>,
}

/// A case that is run many times, and prepared once.
pub struct Specimen<'a> {
    /// How a message names it.
    title: String,
    case: Case<'a>,
    prepared: OnceLock<Prepared>,
}

impl<'a> Specimen<'a> {
    pub fn new(title: String, case: Case<'a>) -> Self {
        Self {
            title,
            case,
            prepared: OnceLock::new(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Upset {
    #[error("{0}")]
    Solution(String),
    #[error("the baseline is broken, so nothing can be compared: {0}")]
    Baseline(String),
    #[error(transparent)]
    Halt(#[from] Halt),
}

impl Engine<'_> {
    /// Runs the first solution and `baseline` back to back on each specimen, the solution first
    /// where that is marked. Gives what the solution and the baseline used, in that order.
    pub fn measure_pairs(
        &self,
        baseline: &Contestant,
        bouts: &[(&Specimen<'_>, bool)],
        done: &(dyn Fn() + Sync),
    ) -> Result<Vec<[Cost; 2]>, Upset> {
        let (next, is_upset, results) = (
            AtomicUsize::new(0),
            AtomicBool::new(false),
            Mutex::new(Vec::new()),
        );
        self.on_every_worker(|station| {
            let mut judge = Judge {
                engine: self,
                station,
                cancelled: &|| false,
            };
            while let place = next.fetch_add(1, Relaxed)
                && let Some(&(specimen, solution_first)) = bouts.get(place)
                && !is_upset.load(Relaxed)
            {
                let result = judge.pair(baseline, specimen, solution_first);
                is_upset.fetch_or(result.is_err(), Relaxed);
                lock(&results).push((place, result));
                done();
            }
        });
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_by_key(|(place, _)| *place);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

impl Judge<'_> {
    fn pair(
        &mut self,
        baseline: &Contestant,
        specimen: &Specimen<'_>,
        solution_first: bool,
    ) -> Result<[Cost; 2], Upset> {
        let case = match specimen.prepared.get() {
            Some(case) => case,
            None => self
                .prepare(&specimen.case)
                .map(|case| specimen.prepared.get_or_init(|| case))?,
        };
        let solution = &self.engine.solutions[0];
        let mut cost = |contestant: &Contestant, upset: fn(String) -> Upset| {
            // The limit itself was judged before. Here a run near it must still give a figure.
            let limits = Limits {
                time: 2 * contestant.limits.time,
                ..contestant.limits
            };
            let Trial { run, ruling, .. } =
                self.trial(contestant, case, Terms::new(limits, Start::Cold))?;
            if ruling.verdict.failed() {
                return Err(upset(format!(
                    "{} got {} on {}: {}",
                    contestant.name, ruling.verdict, specimen.title, ruling.detail
                )));
            }
            Ok(Cost {
                cpu: run.cpu,
                memory: run.memory,
            })
        };
        let early = solution_first
            .then(|| cost(solution, Upset::Solution))
            .transpose()?;
        let old = cost(baseline, Upset::Baseline)?;
        Ok([
            early.map_or_else(|| cost(solution, Upset::Solution), Ok)?,
            old,
        ])
    }
}
