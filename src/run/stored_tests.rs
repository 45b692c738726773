//! Loads the tests that `judge` and `gate --tests` are given.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::console;
use super::input_file::InputFile;
use super::output::Reserved;
use super::programs::Programs;
use crate::input::Rules;
use crate::judge::{Case, Origin};
use crate::model::{Content, fingerprint, text};
use crate::problem::Problem;
use crate::problem::test_set::{NAMINGS, Test, TestSet};
use crate::store::{AnswerOrigin, SavedAnswers};

/// The remedy for `-s *.cpp`.
pub const ONE_SOLUTION_PER_FLAG: &str =
    "give each solution its own -s, or name their folder with -s FOLDER";

pub struct StoredTests {
    /// As the user gave them, without repeats.
    pub paths: Vec<String>,
    /// The valid tests.
    pub set: TestSet,
    /// For each invalid test, the rule that it breaks.
    pub invalid: Vec<String>,
    pub warnings: Vec<String>,
    pub fingerprint: String,
    /// Whether a saved answer was empty, which shows that the reference may print nothing.
    pub has_empty_answer: bool,
}

impl StoredTests {
    pub fn load(
        paths: &[PathBuf],
        problem: &Problem,
        programs: &Programs<'_>,
        output: &Reserved,
    ) -> Result<Self> {
        let (mut paths, mut seen) = (paths.to_vec(), HashSet::new());
        paths.retain(|path| seen.insert(path.clone()));
        for path in &paths {
            output.check_not_deleted(path)?;
            if path.is_file() && problem.toolchain.languages.of_file(path).is_some() {
                bail!(
                    "{} is a program, not a test; {ONE_SOLUTION_PER_FLAG}",
                    text::name(path)
                );
            }
        }
        let (mut set, invalid) = valid_tests(&paths, problem.rules.as_deref())?;
        let has_empty_answer = drop_saved_answers(&mut set, programs.has_own_reference());
        let mut warnings = Vec::new();
        let mut warn = |reason: &str, files: &[String]| {
            let warning = (!files.is_empty()).then(|| format!("{reason}: {}", text::list(files)));
            warnings.extend(warning.inspect(|warning| console::warning(warning)));
        };
        warn("ignored, as they pair with nothing", &set.unpaired);
        let paths: Vec<String> = paths.iter().map(text::name).collect();
        if set.tests.is_empty() && invalid.is_empty() {
            bail!(
                "no tests found in {}. These layouts are known, in any letter case:\n  {NAMINGS}",
                paths.join(", ")
            );
        }
        let unanswered = set.tests.iter().filter(|test| test.answer.is_none());
        let unanswered: Vec<String> = unanswered.map(|test| test.shown_path.clone()).collect();
        let checker_needs_none =
            problem.options.checker.is_some() && unanswered.len() == set.tests.len();
        if programs.reference.is_none()
            && problem.options.interactor.is_none()
            && !checker_needs_none
        {
            warn("no answer to compare with", &unanswered);
        }
        Ok(Self {
            paths,
            fingerprint: hash(&set)?,
            set,
            invalid,
            warnings,
            has_empty_answer,
        })
    }

    pub fn cases<'a>(&self) -> impl Iterator<Item = Case<'a>> + Send {
        self.set.tests.iter().map(|test| Case {
            name: test.name.clone(),
            origin: Origin::Stored {
                source: "",
                input: Content::file(test.input.clone()),
                answer: test.answer.clone().map(Content::file),
            },
        })
    }
}

/// Reads tests, and normalizes their whitespace. Invalid tests are left out, and the rules that they
/// break are returned.
pub fn valid_tests(paths: &[PathBuf], rules: Option<&dyn Rules>) -> Result<(TestSet, Vec<String>)> {
    let (mut set, mut invalid) = (TestSet::load(paths)?, Vec::new());
    let Some(rules) = rules else {
        return Ok((set, invalid));
    };
    for mut test in std::mem::take(&mut set.tests) {
        let file = InputFile::read(Some(&test.input), Some(rules))?.with_name(&test.shown_path);
        let normalize = |input: &[u8]| Ok(Some(rules.normalize(input)?).filter(|new| new != input));
        match file.parse(normalize)? {
            Ok(changed) => {
                if let Some(normal) = changed {
                    test.input = set.store(&normal)?;
                }
                set.tests.push(test);
            }
            Err(broken_rule) => invalid.push(broken_rule.0),
        }
    }
    Ok((set, invalid))
}

pub fn hash(set: &TestSet) -> Result<String> {
    let hash = |path: &PathBuf| Content::file(path.clone()).hash();
    let parts = |test: &Test| {
        let answer = test.answer.as_ref().map_or(Ok(String::new()), hash)?;
        Ok([test.name.clone(), hash(&test.input)?, answer])
    };
    let parts: Vec<_> = set.tests.par_iter().map(parts).collect::<Result<_>>()?;
    Ok(fingerprint(parts.iter().flatten()))
}

/// A failure in a run's folder is judged by the reference as it is now, since the user may have
/// corrected it. The saved output of the solution is never used as an answer.
///
/// Returns whether one of the reference's saved answers was empty.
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
