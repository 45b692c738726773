//! `stress judge`

use std::path::PathBuf;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::input;
use super::session::{Session, set_up};
use crate::config::{JudgingFlags, ONE_SOLUTION_A_FLAG, OutFlags, PartFlags, ProblemFlag};
use crate::judge::{Case, Origin};
use crate::model::{Content, Exit, Mode, fingerprint, text};
use crate::problem::test_set::{NAMINGS, Test, TestSet};
use crate::store::{AnswerOrigin, SavedAnswers};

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
    let (mut set, invalid) = input::tests(&paths, rules)?;
    let has_empty_answer = drop_saved_answers(&mut set, session.lineup.has_own_reference());
    warn(session, "ignored, as they pair with nothing", &set.strays);
    if set.tests.is_empty() && invalid.is_empty() {
        let places: Vec<String> = paths.iter().map(text::name).collect();
        bail!(
            "no tests found in {}. These layouts are known, in any letter case:\n  {NAMINGS}",
            places.join(", ")
        );
    }
    let hash = |path: &PathBuf| Content::file(path.clone()).hash();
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
    let unanswered = set.tests.iter().filter(|test| test.answer.is_none());
    let unanswered: Vec<String> = unanswered.map(|test| test.place.clone()).collect();
    let judging = &session.setup.judging;
    if session.record.settings.reference.is_none()
        && judging.interactor.is_none()
        && (judging.checker.is_none() || unanswered.len() < set.tests.len())
    {
        warn(session, "no answer to compare with", &unanswered);
    }
    if !has_empty_answer {
        session.lineup.sample_families();
        session
            .lineup
            .samples
            .splice(..0, cases(&set).map(|case| case.origin));
    }
    Ok(set)
}

/// A failure in a run's folder is judged by today's reference, which may have been corrected since,
/// and never by the output that is saved beside it. Says whether one had an empty answer, which
/// shows that the reference may print nothing.
fn drop_saved_answers(set: &mut TestSet, has_reference: bool) -> bool {
    let (mut saved, mut has_empty_answer) = (SavedAnswers::default(), false);
    for test in &mut set.tests {
        let Some(answer) = &test.answer else { continue };
        match saved.origin_of(answer) {
            AnswerOrigin::Solution => test.answer = None,
            AnswerOrigin::Reference if has_reference => {
                has_empty_answer |= Content::file(answer.clone()).is_blank().unwrap_or(false);
                test.answer = None;
            }
            AnswerOrigin::Reference | AnswerOrigin::Elsewhere => {}
        }
    }
    has_empty_answer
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

fn warn(session: &mut Session<'_>, reason: &str, files: &[String]) {
    if !files.is_empty() {
        session.warn(format!("{reason}: {}", text::list(files)));
    }
}
