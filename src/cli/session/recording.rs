//! A run that has begun: every outcome goes to its folder, whatever happens next.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Ledger, Session, findings, unchecked};
use crate::cli::keep::Kept;
use crate::config::Setup;
use crate::exec;
use crate::judge::{AtFailure, Case, Judge, Stop};
use crate::model::{Exit, Mode, Row, Verdict};
use crate::report::Progress;

pub struct Recording<'a> {
    pub ledger: Ledger,
    /// What ended the run early. It is told after the summary.
    pub result: Result<()>,
    engine: &'a Judge<'a>,
    setup: &'a Setup,
    kept: Option<Kept>,
    started: Instant,
}

impl<'a> Recording<'a> {
    pub fn begin(session: Session<'a>, engine: &'a Judge) -> Result<Self> {
        let Session {
            mut record,
            kept,
            setup,
            claim,
            earlier,
            ..
        } = session;
        let folder = if earlier.is_some() {
            claim.reopen(&record)?
        } else {
            claim.begin(&mut record)?
        };
        let mut ledger = Ledger::new(record, folder);
        engine
            .build_failures()
            .try_for_each(|outcome| ledger.add(outcome))?;
        Ok(Self {
            ledger,
            result: Ok(()),
            engine,
            setup,
            kept,
            started: Instant::now(),
        })
    }

    /// Whether nothing has failed or stopped the run so far.
    pub fn is_clean(&self) -> bool {
        self.ledger.firsts().is_empty() && self.result.is_ok() && !exec::interrupted()
    }

    pub(super) fn stop(&self) -> Stop {
        let settings = &self.ledger.record.settings;
        Stop {
            at_failure: match settings.mode {
                _ if settings.fail_fast => AtFailure::StopAll,
                Mode::Search | Mode::Gate | Mode::Hunt => AtFailure::StopSolution,
                Mode::Runs | Mode::Judge => AtFailure::Continue,
            },
            after: None,
        }
    }

    /// The solutions that no failure has stopped.
    pub(super) fn running(&self) -> Vec<usize> {
        let (stop, firsts) = (self.stop(), self.ledger.firsts());
        let is_running = |&solution: &usize| {
            firsts
                .iter()
                .all(|first| !stop.at_failure.stops(first.solution, &first.row, solution))
        };
        (0..self.ledger.record.settings.solutions.len())
            .filter(is_running)
            .collect()
    }

    /// Judges at most `count` cases, and starts none after `time`.
    pub fn judge<'c>(
        &mut self,
        mut cases: impl Iterator<Item = Case<'c>> + Send,
        count: Option<u64>,
        time: Option<Duration>,
        mut observe: impl FnMut(&Row) + Send,
    ) {
        // A hunt keeps its own time.
        let stop = Stop {
            after: time.filter(|_| self.ledger.record.settings.mode != Mode::Hunt),
            ..self.stop()
        };
        let (running, ledger) = (self.running(), &mut self.ledger);
        let (progress, before) = (Progress::start(count, time), ledger.record.totals.cases);
        let ending = self.engine.run(&mut cases, &running, stop, &mut |outcome| {
            observe(&outcome.row);
            let failed = outcome.row.verdict.failed();
            ledger.add(outcome)?;
            let totals = &ledger.record.totals;
            progress.show_cases(totals.cases - before);
            if failed {
                let failures = totals
                    .verdicts
                    .iter()
                    .filter(|(verdict, _)| Verdict::failed(**verdict));
                progress.show_failures(failures.map(|(_, count)| count).sum());
            }
            Ok(())
        });
        ledger.record.ending = ending.as_ref().ok().copied();
        self.result = ending.map(drop).map_err(Into::into);
    }

    /// Shrinks the failures and closes the ledger.
    pub fn finish(self) -> Result<Exit> {
        let Self {
            mut ledger,
            mut result,
            mut kept,
            engine,
            setup,
            started,
        } = self;
        ledger.record.totals.wall += started.elapsed();
        unchecked::record(&mut ledger, engine, setup);
        let firsts = ledger.take_firsts();
        // A class may have a hundred wrong solutions, so those of a test set share the time.
        let shares = if ledger.record.settings.mode == Mode::Judge {
            firsts.len().max(1)
        } else {
            1
        };
        let mut counterexamples = Vec::new();
        for failure in firsts {
            let files = ledger.folder.files_of(&failure);
            let budget = if result.is_ok() {
                setup.judging.shrink_time / shares as u32
            } else {
                Duration::ZERO
            };
            let mut counterexample = findings::counterexample(engine, setup, failure, budget);
            counterexample.finding.files = files;
            if result.is_ok() {
                // What one shard kept would be one more case for the next, and they would not merge.
                let kept = kept.as_mut().filter(|_| ledger.record.shard.is_none());
                result = findings::save(&mut counterexample, &ledger.record, &ledger.folder, kept);
            }
            counterexamples.push(counterexample);
        }
        ledger.close(&counterexamples, result)
    }
}
