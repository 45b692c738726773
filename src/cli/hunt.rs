//! `stress hunt`

use std::iter;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::session::{Recording, Session, set_up};
use crate::config::{self, CaseFlags, JudgingFlags, OutFlags, ProblemFlag};
use crate::model::{Exit, Mode, Row};
use crate::mutex::lock;
use crate::search::Hunt;
use crate::search::Sizes;

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The size of every case [default: the limit]")))]
#[command(mut_arg("solutions", |program| program.help("The program to slow down [default: the problem's own solver]")))]
#[command(mut_arg("fail_fast", |flag| flag.hide(true)))]
pub struct Flags {
    #[command(flatten)]
    problem: ProblemFlag,

    #[command(flatten)]
    judging: JudgingFlags,

    #[command(flatten)]
    cases: CaseFlags,

    /// How long to hunt
    #[arg(long = "for", value_name = "TIME", default_value = "30s", value_parser = config::search_time)]
    time: Duration,

    #[command(flatten)]
    out: OutFlags,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let setup = set_up(&flags.problem, &flags.judging, Some(&flags.cases))?;
    let mut plan = setup.plan(&flags.cases, None);
    let n = *plan.sizes.range().end();
    plan.sizes = Sizes::Drawn(n..=n);
    let mut session = Session::open(Mode::Hunt, &setup, &flags.out, &Default::default())?;
    ensure!(
        session.record.settings.solutions.len() == 1,
        "a hunt takes one --solution"
    );
    session.describe(&plan, Some(flags.time));
    let engine = session.build()?;
    let mut recording = Recording::begin(session, &engine)?;

    let hunt = Mutex::new(Hunt::new(
        setup.rules.as_deref(),
        plan.generators,
        n,
        plan.seed,
        flags.time,
    ));
    let observe = |row: &Row| lock(&hunt).observe(row);
    recording.judge(
        iter::from_fn(|| lock(&hunt).explore()).fuse(),
        None,
        Some(flags.time),
        observe,
    );
    let finals = if recording.is_clean() {
        lock(&hunt).finals()
    } else {
        Vec::new()
    };
    for case in finals {
        if recording.is_clean() {
            recording.judge(iter::once(case), Some(1), None, observe);
        }
    }
    let limits = recording.ledger.record.settings.solutions[0].limits;
    if let Some((slowest, section)) = lock(&hunt).conclude(limits) {
        recording.ledger.record.sections.push(section);
        if recording.result.is_ok() {
            recording.result = recording
                .ledger
                .folder
                .save_slowest(&slowest)
                .map_err(Into::into);
        }
    }
    recording.finish()
}
