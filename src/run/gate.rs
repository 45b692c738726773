//! A gate: first judges the new program, and then times it against the baseline.

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;

use super::cases::{CaseSource, Cases};
use super::running::Running;
use crate::gate::{self, Group, PairedRun};
use crate::judge::{MeasureError, Solution};
use crate::model::{Check, Section, Status};
use crate::report::Progress;

pub fn run(
    run: &mut Running<'_>,
    cases: &Cases<'_>,
    baseline: &Solution,
    threshold: f64,
) -> Result<()> {
    run.judge_the_rest(&mut cases.all(), None)?;
    let timed = match &cases.source {
        CaseSource::Gate(generated) => generated.timed_cases(),
        CaseSource::Tests(tests) => gate::timed_tests(tests.cases()),
        CaseSource::Plan(_) => Vec::new(),
    };
    if !run.is_passing() || timed.is_empty() {
        return Ok(());
    }
    let (groups, timed): (Vec<Group>, Vec<_>) = timed.into_iter().unzip();
    let mut measure = |pairs: &[PairedRun]| {
        let progress = Progress::start(Some(pairs.len() as u64), None);
        let done = AtomicU64::new(0);
        let case = |pair: &PairedRun| (&timed[pair.group][pair.input], pair.new_first);
        let pairs: Vec<_> = pairs.iter().map(case).collect();
        let on_done = || progress.show_cases(done.fetch_add(1, Ordering::Relaxed) + 1);
        run.judge.measure_pairs(baseline, &pairs, &on_done)
    };
    let seed = run.spec.cases.seed_or_random();
    run.recorder.record.sections = match gate::compare(&groups, threshold, seed, &mut measure) {
        Ok(conclusions) => gate::sections(&groups, &conclusions, &baseline.name, threshold),
        Err(MeasureError::Solution(failure)) => vec![flaky(&failure)],
        Err(error) => return Err(error.into()),
    };
    Ok(())
}

/// For a program that passed a case, and then failed on it while it was timed.
fn flaky(failure: &str) -> Section {
    Section {
        title: "Timed runs".to_owned(),
        headline: format!("flaky: {failure}"),
        columns: Vec::new(),
        text_columns: 0,
        checks: vec![Check {
            name: "repeats its verdict".to_owned(),
            status: Status::Failed,
            cells: Vec::new(),
        }],
    }
}
