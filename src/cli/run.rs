//! `stress run`, the default command.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::session::{Session, numbered, set_up};
use crate::config::{self, CaseFlags, JudgingFlags, OutFlags, PartFlags, ProblemFlag};
use crate::model::{Exit, Mode};

/// A search ends after whichever comes first.
const SEARCH_TIME: Duration = Duration::from_secs(10);
const SEARCH_CASES: u64 = 20_000;

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    pub problem: ProblemFlag,

    #[command(flatten)]
    judging: JudgingFlags,

    #[command(flatten)]
    pub cases: CaseFlags,

    /// Run this many cases and record every mismatch
    #[arg(long, value_name = "R", value_parser = config::runs, allow_negative_numbers = true)]
    runs: Option<u64>,

    /// Search for a failure this long [default: 10s or 20,000 cases]
    #[arg(long = "for", value_name = "TIME", value_parser = config::search_time, conflicts_with = "runs")]
    time: Option<Duration>,

    /// Replay the inputs in this folder first, and add each new minimal one
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,

    #[command(flatten)]
    pub out: OutFlags,

    #[command(flatten)]
    pub part: PartFlags,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let is_repeatable = flags.cases.seed.is_some() && flags.runs.is_some();
    ensure!(
        flags.part.shard.is_none() || is_repeatable,
        "--shard needs --seed and --runs, so that all shards plan the same cases"
    );
    let setup = set_up(&flags.problem, &flags.judging, Some(&flags.cases))?;
    let (mode, runs, time) = match (flags.runs, flags.time) {
        (Some(runs), _) => (Mode::Runs, Some(runs), None),
        (None, Some(time)) => (Mode::Search, None, Some(time)),
        (None, None) => (Mode::Search, Some(SEARCH_CASES), Some(SEARCH_TIME)),
    };
    let plan = setup.plan(&flags.cases, runs);
    let mut session = Session::open(mode, &setup, &flags.out, &flags.part)?;
    session.lineup.warm = true;
    session.describe(&plan, time);
    let kept = session.keep(flags.keep.as_deref())?;
    let count = runs.map(|runs| runs + kept.len() as u64);
    let cases = numbered(kept.into_iter().chain(plan.origins()));
    session.conduct(cases, count)
}
