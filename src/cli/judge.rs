//! `stress judge`

use std::path::PathBuf;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::session::{Session, set_up};
use super::{console, input};
use crate::config::{JudgingFlags, ONE_SOLUTION_A_FLAG, OutFlags, PartFlags, ProblemFlag};
use crate::engine::{self, Case, Origin};
use crate::model::{Content, Exit, Mode, fingerprint, text};
use crate::testset::{NAMINGS, Test, TestSet};

#[derive(clap::Args)]
pub struct Flags {
    /// Folders, zips or single inputs
    #[arg(required_unless_present = "resume")]
    pub tests: Vec<PathBuf>,

    #[command(flatten)]
    problem: ProblemFlag,

    #[command(flatten)]
    judging: JudgingFlags,

    #[command(flatten)]
    pub out: OutFlags,

    #[command(flatten)]
    pub part: PartFlags,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let setup = set_up(&flags.problem, &flags.judging, None)?;
    let mut session = Session::open(Mode::Judge, &setup, &flags.out, &flags.part)?;
    session.lineup.reference_may_give_up = false;
    let set = load(&mut session, &flags.tests)?;
    let unanswered: Vec<String> = set
        .tests
        .iter()
        .filter(|test| test.answer.is_none())
        .map(|test| test.place.clone())
        .collect();
    if session.record.settings.reference.is_none()
        && setup.judging.interactor.is_none()
        && (setup.judging.checker.is_none() || unanswered.len() < set.tests.len())
    {
        warn("no answer to compare with", &unanswered);
    }

    session.conduct(cases(&set), Some(set.tests.len() as u64))
}

/// The tests that can be judged. The session is told of the others.
pub fn load(session: &mut Session<'_>, paths: &[PathBuf]) -> Result<TestSet> {
    let rules = session.setup.rules.as_deref();
    let mut paths = paths.to_vec();
    let mut seen = std::collections::HashSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    paths
        .iter()
        .try_for_each(|path| session.check_outside(path))?;
    if let Some(source) = paths
        .iter()
        .find(|path| path.is_file() && session.setup.languages().of_file(path).is_some())
    {
        bail!(
            "{} is a program, not a test; {ONE_SOLUTION_A_FLAG}",
            text::name(source)
        );
    }
    let (set, invalid) = input::tests(&paths, rules)?;
    warn("ignored, as they pair with nothing", &set.strays);
    if set.tests.is_empty() && invalid.is_empty() {
        let places: Vec<String> = paths.iter().map(text::name).collect();
        bail!(
            "no tests found in {}. These layouts are known, in any letter case:\n  {NAMINGS}",
            places.join(", ")
        );
    }
    let hash = |path: &PathBuf| engine::hash(&Content::file(path.clone()));
    let describe = |test: &Test| {
        Ok([
            test.name.clone(),
            hash(&test.input)?,
            test.answer
                .as_ref()
                .map(hash)
                .transpose()?
                .unwrap_or_default(),
        ])
    };
    let parts = set
        .tests
        .par_iter()
        .map(describe)
        .collect::<Result<Vec<_>>>()?;
    session.record.fingerprints.insert(
        "the test set".to_owned(),
        fingerprint(parts.iter().flatten()),
    );
    session.record.invalid = invalid;
    session.record.settings.tests = paths.iter().map(text::name).collect();
    session.lineup.answers = set
        .tests
        .iter()
        .filter_map(|test| test.answer.clone())
        .collect();
    Ok(set)
}

pub fn cases(set: &TestSet) -> impl Iterator<Item = Case<'static>> + Send {
    set.tests.iter().map(|test| Case {
        name: test.name.clone(),
        origin: Origin::Stored {
            source: "",
            input: Content::file(test.input.clone()),
            answer: test.answer.clone().map(Content::file),
        },
    })
}

fn warn(reason: &str, files: &[String]) {
    const SHOWN: usize = 12;
    match files.len() {
        0 => {}
        1..=SHOWN => console::warning(format_args!("{reason}: {}", files.join(", "))),
        count => console::warning(format_args!(
            "{reason}: {} and {} more",
            files[..SHOWN].join(", "),
            count - SHOWN
        )),
    }
}
