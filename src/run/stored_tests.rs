//! Loads the tests of `judge`, `verify` and `gate --tests`, and finds their groups.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use super::console;
use super::input_file::InputFile;
use super::output::Reserved;
use super::package::{PackageTests, Tools, Wanted};
use super::programs::Programs;
use crate::input::Rules;
use crate::judge::{Case, Origin};
use crate::model::{Content, Group, fingerprint, text};
use crate::problem::expected::Expected;
use crate::problem::package::Package;
use crate::problem::test_set::{NAMINGS, Test, TestSet, natural_order};
use crate::problem::{Problem, groups};
use crate::store::{AnswerOrigin, SavedAnswers};

/// The remedy for `-s *.cpp`.
pub const ONE_SOLUTION_PER_FLAG: &str =
    "give each solution its own -s, or name their folder with -s FOLDER";

#[derive(Default)]
pub struct StoredTests {
    /// As the user gave them, without repeats.
    pub paths: Vec<String>,
    /// The valid tests.
    pub set: TestSet,
    /// For each invalid test, the rule that it breaks.
    pub invalid: Vec<String>,
    /// For each valid test, the name of the one that is run for it. A link is run as its target.
    pub names: BTreeMap<String, String>,
    /// How the tests give points, if they do.
    pub scoring: Option<Group>,
    pub warnings: Vec<String>,
    pub note: Option<String>,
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
        let are_own = problem.are_own_tests(paths);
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
        let names = set
            .tests
            .iter()
            .map(|test| (test.name.clone(), test.name.clone()));
        let tests = Self {
            paths,
            fingerprint: hash(&set)?,
            names: names.collect(),
            set,
            invalid,
            warnings,
            has_empty_answer,
            ..Self::default()
        };
        tests.with_groups(problem, are_own)
    }

    /// Only `stress verify` has them validated. Other commands trust the package.
    pub fn of_package(
        problem: &Problem,
        package: &Package,
        tools: &Tools,
        validates: bool,
    ) -> Result<Self> {
        let (mut made, mut tests) = (
            PackageTests::make(package, tools, Wanted::All)?,
            Self::default(),
        );
        ensure!(
            !made.set.tests.is_empty(),
            "{} has no test; add one",
            text::name(&package.path)
        );
        if validates {
            tests.invalid = made.remove_invalid(tools)?;
            if package.needs_lf && !made.converted.is_empty() {
                let files = text::list(&made.converted);
                tests.warnings.push(format!("the format asks for LF line endings and no BOM, so these were converted: {files}"));
            }
        } else {
            tests.fingerprint = fingerprint([hash(&made.set)?, package.limits().to_string()]);
        }
        let names = made.names().into_iter();
        let tests = Self {
            paths: vec![text::name(&package.path)],
            names: names
                .map(|(name, run)| (name.to_owned(), run.to_owned()))
                .collect(),
            scoring: made.groups(),
            note: made.note(),
            set: made.set,
            ..tests
        };
        tests.with_groups(problem, true)
    }

    /// The groups of `stress.toml` replace a package's. Folders are used if there are neither.
    fn with_groups(mut self, problem: &Problem, are_own: bool) -> Result<Self> {
        let mut names = Vec::from_iter(self.names.keys().map(String::as_str));
        names.sort_by(|left, right| natural_order(left, right));
        let is_whole = problem.options.all_or_nothing;
        // The groups are not meant for a saved failure, or for other tests than the problem's.
        let has_other_tests = !problem.own_tests().is_empty() || names.len() == 1;
        let mut groups = if !problem.groups.is_empty() && (are_own || !has_other_tests) {
            let (groups, others) = groups::from_keys(&problem.groups, &names, is_whole)?;
            if !others.is_empty() {
                self.warnings.push(format!(
                    "these tests are in no group, and give no points: {}",
                    text::list(&others)
                ));
            }
            groups
        } else if self.scoring.is_none() && !names.is_empty() {
            match groups::from_folders(&names, is_whole) {
                Ok((groups, true)) => groups,
                result if is_whole || !problem.class.is_empty() => result?.0,
                _ => return Ok(self),
            }
        } else {
            return Ok(self);
        };
        groups.rename_tests(&|name| self.names.get(name).cloned());
        self.scoring = Some(groups);
        Ok(self)
    }

    /// The same expectations, about the tests that are run.
    pub fn with_own_names(&self, expected: &[Expected]) -> Vec<Expected> {
        let mut expected = expected.to_vec();
        let rules = expected.iter_mut().flat_map(|it| &mut it.rules);
        for tests in rules.filter_map(|rule| rule.tests.as_mut()) {
            *tests = tests
                .iter()
                .filter_map(|name| self.names.get(name).cloned())
                .collect();
        }
        expected
    }

    pub fn answer_files(&self) -> Vec<PathBuf> {
        self.set
            .tests
            .iter()
            .filter_map(|test| test.answer.clone())
            .collect()
    }

    pub fn cases<'a>(&self) -> impl Iterator<Item = Case<'a>> + Send {
        self.set.tests.iter().map(case_of)
    }
}

pub fn case_of<'a>(test: &Test) -> Case<'a> {
    Case {
        name: test.name.clone(),
        origin: Origin::Stored {
            source: "",
            input: Content::file(test.input.clone()),
            answer: test.answer.clone().map(Content::file),
            terms: test.terms.clone(),
        },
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
