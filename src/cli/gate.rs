//! `stress gate`

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};

use super::judge;
use super::session::{Recording, Session, numbered, set_up};
use crate::config::{self, CaseFlags, JudgingFlags, OutFlags, ProblemFlag};
use crate::gate::{self, Generated, Group, PairedRun, TimedCases};
use crate::judge::{Case, Judge, MeasureError, Solution};
use crate::model::{Check, Exit, Mode, Section, Status};
use crate::report::Progress;

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The size of the timed cases, or a range for all [default: the limit]")))]
#[command(mut_arg("solutions", |new| new.help("The new program: a source file, an executable or a command line")))]
#[command(mut_arg("fail_fast", |flag| flag.hide(true)))]
pub struct Flags {
    #[command(flatten)]
    problem: ProblemFlag,

    /// The old program, or REV:path for a file from git
    #[arg(long, value_name = "OLD")]
    baseline: OsString,

    /// How much slower or larger the new program may be, such as 10% or 1.5x
    #[arg(long, value_name = "SHARE", default_value = "25%", value_parser = config::threshold)]
    threshold: f64,

    /// Gate on this test set instead of generated cases; may repeat
    #[arg(long, value_name = "DIR", conflicts_with_all = ["n", "generators", "runs"])]
    tests: Vec<PathBuf>,

    #[command(flatten)]
    judging: JudgingFlags,

    #[command(flatten)]
    cases: CaseFlags,

    /// How many cases to check for a wrong answer first [default: as many as take 3s]
    #[arg(long, value_name = "R", value_parser = config::runs)]
    runs: Option<u64>,

    /// Replay the inputs in this folder first, and add each new minimal one
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,

    #[command(flatten)]
    out: OutFlags,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let setup = set_up(
        &flags.problem,
        &flags.judging,
        flags.tests.is_empty().then_some(&flags.cases),
    )?;
    let mut session = Session::open(Mode::Gate, &setup, &flags.out, &Default::default())?;
    ensure!(
        session.record.settings.solutions.len() == 1,
        "a gate takes one --solution"
    );
    session.lineup.set_baseline(&flags.baseline)?;
    session.record.settings.reference = session.lineup.reference_entrant();
    session.record.settings.baseline = session.lineup.baseline_entrant();
    if session.record.settings.reference.is_some()
        && !session.lineup.has_own_reference()
        && flags.tests.is_empty()
    {
        session.record.notes.push("with no reference, the expected answers are the baseline's, and it may be the one that is wrong".to_owned());
    }
    let kept = session.keep(flags.keep.as_deref())?.into_iter();
    if flags.tests.is_empty() {
        let generated = Generated::new(setup.plan(&flags.cases, flags.runs));
        session.describe(&generated.search, None);
        let (seed, cases) = (
            generated.search.seed,
            numbered(kept.chain(generated.origins())),
        );
        return conduct(session, flags, seed, cases, generated.timed_cases());
    }
    let set = judge::load(&mut session, &flags.tests)?;
    let kept = numbered(kept).map(|case| Case {
        name: format!("kept/{}", case.name),
        ..case
    });
    let (seed, cases) = (flags.cases.seed_or_drawn(), kept.chain(judge::cases(&set)));
    let timed_cases = gate::timed_tests(judge::cases(&set));
    conduct(session, flags, seed, cases, timed_cases)
}

fn conduct<'c>(
    session: Session<'_>,
    flags: &Flags,
    seed: u64,
    cases: impl Iterator<Item = Case<'c>> + Send,
    timed_cases: TimedCases<'_>,
) -> Result<Exit> {
    let engine = session.build()?;
    let baseline = session.lineup.build_baseline()?;
    let mut recording = Recording::begin(session, &engine)?;
    recording.judge(cases, None, None, |_| ());
    if recording.is_clean() && !timed_cases.is_empty() {
        match compare(&engine, &baseline, timed_cases, flags.threshold, seed) {
            Ok(sections) => recording.ledger.record.sections = sections,
            Err(MeasureError::Solution(failure)) => {
                recording.ledger.record.sections.push(Section {
                    title: "Timed runs".to_owned(),
                    headline: format!("flaky: {failure}"),
                    columns: Vec::new(),
                    checks: vec![Check {
                        name: "repeats its verdict".to_owned(),
                        status: Status::Failed,
                        cells: Vec::new(),
                    }],
                })
            }
            Err(upset) => recording.result = Err(upset.into()),
        }
    }
    recording.finish()
}

fn compare(
    engine: &Judge<'_>,
    baseline: &Solution,
    timed_cases: TimedCases<'_>,
    threshold: f64,
    seed: u64,
) -> Result<Vec<Section>, MeasureError> {
    let (groups, timed_cases): (Vec<Group>, Vec<_>) = timed_cases.into_iter().unzip();
    let mut measure = |paired_runs: &[PairedRun]| {
        let (progress, done) = (
            Progress::start(Some(paired_runs.len() as u64), None),
            AtomicU64::new(0),
        );
        let paired_runs: Vec<_> = paired_runs
            .iter()
            .map(|paired_run| {
                (
                    &timed_cases[paired_run.group][paired_run.input],
                    paired_run.new_first,
                )
            })
            .collect();
        engine.measure_pairs(baseline, &paired_runs, &|| {
            progress.show_cases(done.fetch_add(1, Ordering::Relaxed) + 1)
        })
    };
    let conclusions = gate::compare(&groups, threshold, seed, &mut measure)?;
    Ok(gate::sections(
        &groups,
        &conclusions,
        &baseline.name,
        threshold,
    ))
}
