//! A run that has begun. It gives cases to the judge, and every outcome to the recorder.

use std::io;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::findings::{self, Announce};
use super::first_tries::{FirstTries, failed_samples};
use super::kept::Kept;
use super::recorder::Recorder;
use super::spec::RunSpec;
use super::{console, last_counterexample, unchecked};
use crate::exec;
use crate::judge::{AtFailure, Case, Judge, Outset, Stop, Strategy};
use crate::model::{Exit, Mode, Outcome, Verdict, text};
use crate::problem::Problem;
use crate::report::Progress;

pub type CaseStream<'s, 'c> = &'s mut (dyn Iterator<Item = Case<'c>> + Send);

pub struct Running<'a> {
    pub spec: &'a RunSpec,
    pub problem: &'a Problem,
    pub judge: &'a Judge<'a>,
    pub recorder: Recorder,
    started: Instant,
}

impl<'a> Running<'a> {
    pub fn begin(
        spec: &'a RunSpec,
        problem: &'a Problem,
        judge: &'a Judge<'a>,
        mut recorder: Recorder,
    ) -> Result<Self> {
        judge
            .build_failures()
            .try_for_each(|outcome| recorder.add(outcome))?;
        Ok(Self {
            spec,
            problem,
            judge,
            recorder,
            started: Instant::now(),
        })
    }

    /// In a search, a failure is a row like any other. But `--runs R` gives exactly R rows for each
    /// solution, so there it is a check that failed.
    pub fn add_first_tries(&mut self, tries: FirstTries) -> Result<()> {
        self.recorder.record.notes.extend(tries.notes);
        if tries.failures.is_empty() {
            return Ok(());
        }
        if !matches!(self.at_failure(), AtFailure::Continue) {
            self.recorder.record.totals.wall += tries.time;
            let mut failures = tries.failures;
            // The rows of one case must follow each other.
            failures.sort_by(|left, right| left.row.case.cmp(&right.row.case));
            return Ok(failures
                .into_iter()
                .try_for_each(|it| self.recorder.add(it))?);
        }
        self.recorder
            .record
            .sections
            .push(failed_samples(&tries.failures));
        for failure in tries.failures {
            self.recorder.add_without_row(failure);
        }
        Ok(())
    }

    /// Whether nothing has failed so far, and the user has not pressed Ctrl-C.
    pub fn is_passing(&self) -> bool {
        self.recorder.first_failures().is_empty() && !exec::interrupted()
    }

    pub fn at_failure(&self) -> AtFailure {
        match self.spec.mode() {
            _ if self.spec.fail_fast => AtFailure::StopAll,
            _ if self.spec.is_guided() => AtFailure::StopWrongSolution,
            Mode::Search | Mode::Gate | Mode::Hunt => AtFailure::StopSolution,
            Mode::Runs | Mode::Judge | Mode::Verify => AtFailure::Continue,
        }
    }

    /// The solutions that no failure has stopped.
    pub fn active_solutions(&self) -> Vec<usize> {
        let is_active = |&solution: &usize| {
            let stops = |first: &Outcome| {
                self.at_failure()
                    .stops(first.solution, &first.row, solution)
            };
            !self.recorder.first_failures().iter().any(stops)
        };
        (0..self.recorder.record.settings.solutions.len())
            .filter(is_active)
            .collect()
    }

    /// Judges `count` cases, or until the time is over. A resumed run subtracts what it has done.
    pub fn judge_the_rest(&mut self, cases: CaseStream<'_, '_>, count: Option<u64>) -> Result<()> {
        let totals = &self.recorder.record.totals;
        let shards = self.spec.shard.map_or(1, |shard| shard.count);
        let count = count.map(|count| count.div_ceil(shards.into()).saturating_sub(totals.cases));
        let (_, time) = self.spec.length();
        let time = time.map(|time| time.saturating_sub(totals.wall));
        self.judge(cases, time, &Progress::start(count, time))
    }

    /// Judges the cases and records their rows. No case starts after `time`.
    pub fn judge(
        &mut self,
        cases: CaseStream<'_, '_>,
        time: Option<Duration>,
        progress: &Progress,
    ) -> Result<()> {
        let stop = Stop {
            at_failure: self.at_failure(),
            after: time,
        };
        let (judge, active) = (self.judge, self.active_solutions());
        let ending = judge.run(cases, &active, stop, &mut self.recording(progress));
        self.recorder.record.ending = Some(ending?);
        Ok(())
    }

    /// Judges the cases that a strategy chooses, and records their rows.
    pub fn explore<'c>(
        &mut self,
        strategy: &mut impl Strategy<'c>,
        progress: &Progress,
    ) -> Result<()> {
        let failures = self.recorder.first_failures().iter();
        let over_limit = failures.filter(|first| first.row.spares_small_cases());
        let outset = Outset {
            at_failure: self.at_failure(),
            running: &self.active_solutions(),
            over_limit: &Vec::from_iter(over_limit.map(|first| first.solution)),
            number: self.numbered_cases() + 1,
        };
        let judge = self.judge;
        let ending = judge.explore(strategy, outset, &mut self.recording(progress));
        self.recorder.record.ending = Some(ending?);
        Ok(())
    }

    /// How many cases have rows, apart from those that were tried first.
    pub fn numbered_cases(&self) -> u64 {
        self.recorder.last_number
    }

    /// Records each outcome, and shows the progress.
    fn recording(&mut self, progress: &Progress) -> impl FnMut(Outcome) -> io::Result<()> + Send {
        let is_search = self.spec.mode() == Mode::Search && !self.recorder.is_quiet;
        let (at_failure, recorder) = (self.at_failure(), &mut self.recorder);
        let before = recorder.record.totals.cases;
        move |outcome| {
            let (solution, row) = (outcome.solution, &outcome.row);
            let failed = row.verdict.failed();
            let mut solutions = 0..recorder.record.settings.solutions.len();
            // Otherwise the user would learn of it only when the search ends.
            if failed && is_search && !solutions.all(|it| at_failure.stops(solution, row, it)) {
                let input = format!("{}.in", recorder.folder.files_of(&outcome));
                let input = text::name(recorder.folder.path().join(input));
                let (name, verdict, case) = (&row.solution, row.verdict, &row.case);
                let note = format!(
                    "{name}: {verdict} on case {case}, saved as {input}; the search goes on"
                );
                progress.hidden_during(|| console::note(note));
            }
            recorder.add(outcome)?;
            let totals = &recorder.record.totals;
            progress.show_cases(totals.cases - before);
            if failed {
                let failures = totals
                    .verdicts
                    .iter()
                    .filter(|(verdict, _)| verdict.failed());
                progress.show_failures(failures.map(|(_, count)| count).sum());
            }
            Ok(())
        }
    }

    /// Shrinks and saves the failures, and writes the reports. `result` is the error that ended the
    /// run early, if there was one.
    pub fn finish(self, mut result: Result<()>, kept: Option<&Kept>) -> Result<Exit> {
        let (spec, problem, judge) = (self.spec, self.problem, self.judge);
        let mut recorder = self.recorder;
        recorder.record.totals.wall += self.started.elapsed();
        unchecked::add_warnings(&mut recorder, judge, problem);
        let mut failures = recorder.take_first_failures();
        if spec.is_guided() {
            // A wrong answer is the one to fix first, and to try first next time.
            failures.sort_by_key(|it| (it.solution, it.row.spares_small_cases()));
        }
        // A class may have a hundred wrong solutions, so in `judge` they share the time.
        let shares = match spec.mode() {
            Mode::Judge => failures.len().max(1) as u32,
            _ => 1,
        };
        let mut counterexamples = Vec::new();
        for failure in failures {
            let files = recorder.folder.files_of(&failure);
            let time = match result {
                Ok(()) => spec.speed.shrink_time() / shares,
                Err(_) => Duration::ZERO,
            };
            let saved = recorder.folder.path().join(format!("{files}.in"));
            let announce = match spec.mode() {
                _ if recorder.is_quiet || recorder.record.is_class => Announce::Nothing,
                // The user is waiting for just this failure.
                Mode::Search if failure.row.tried_first().is_none() => Announce::Failure(&saved),
                _ => Announce::Verdict,
            };
            let (mut counterexample, warning) =
                findings::counterexample(judge, problem, failure, time, announce);
            recorder.record.warnings.extend(warning);
            counterexample.finding.files = files;
            result = result.and_then(|()| recorder.save(&mut counterexample));
            counterexamples.push(counterexample);
        }
        last_counterexample::remember(spec, problem, &counterexamples);
        // An input that one shard kept would be one more case for the next, and they could not be merged.
        if let Some(kept) = kept.filter(|_| spec.shard.is_none()) {
            let real = counterexamples
                .iter()
                .filter(|found| found.finding.verdict != Verdict::Fail);
            result = result.and_then(|()| kept.add(real.map(|found| &found.case_files)));
        }
        recorder.close(&counterexamples, result)
    }
}
