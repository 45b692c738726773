//! What a package holds, in the same form for every format.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::root::Root;
use crate::compare::Terms;
use crate::model::{ByteSize, Group, Limits, text};
use crate::problem::expected::Expected;
use crate::problem::options::Options;
use crate::problem::recipe::{Additions, Recipe};
use crate::problem::test_set::Test;
use crate::toolchain::{Toolchain, paths};

/// A program is named by its path as the user knows it, such as `sum.zip/check.cpp`.
#[derive(Default)]
pub struct Package {
    pub name: String,
    /// As the user gave it.
    pub path: PathBuf,
    /// `None` if it must be measured on the solutions, and that has not been done.
    pub time_limit: Option<Duration>,
    pub is_time_measured: bool,
    pub memory_limit: ByteSize,
    /// Whether slow languages get more time and memory, as on BOJ.
    pub has_allowances: bool,
    /// `None` if the format has no rule on how far solutions must be from the time limit.
    pub margins: Option<Margins>,
    /// The checker, the interactor, the reference and what goes with them.
    pub options: Options,
    /// For an input that is not one of the tests.
    pub terms: Terms,
    pub programs: BTreeMap<String, Recipe>,
    pub additions: Additions,
    pub validators: Vec<String>,
    /// A validator must exit with 42, and not with 0.
    pub validators_need_42: bool,
    /// Whether a test with CRLF or a BOM breaks the format. Otherwise its own tools convert it.
    pub needs_lf: bool,
    /// Some validator cannot be run, so an input that the others accept may be invalid.
    pub lacks_a_validator: bool,
    pub tests: Vec<PackageTest>,
    pub self_tests: Vec<SelfTest>,
    /// Each makes a new input when it is given a seed.
    pub generators: Vec<Call>,
    /// The seed replaces a generator's arguments. Otherwise it follows them.
    pub seed_replaces_arguments: bool,
    pub solutions: Vec<Expected>,
    pub groups: Option<Group>,
    /// What the package has, but we do not use. Each is a sentence for the user.
    pub unsupported: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Margins {
    /// The limit is at least this many times the time of the slowest right solution.
    pub right: f64,
    /// A slow solution takes at least this many times the limit.
    pub slow: f64,
    /// The limit is a multiple of this.
    pub step: Duration,
}

#[derive(Clone)]
pub struct PackageTest {
    pub name: String,
    /// Where it is, for a message.
    pub shown_path: String,
    pub input: TestInput,
    /// Without one, the reference gives the answer.
    pub answer: Option<PathBuf>,
    pub validator_arguments: ValidatorArguments,
    pub terms: Terms,
    /// The SHA-256 that the input must have.
    pub hash: Option<String>,
    /// It only stands for one of the many seeds of a generator, so a search need not run it first.
    pub is_random: bool,
}

#[derive(Clone)]
pub enum TestInput {
    File(PathBuf),
    Generated(Call),
    Empty,
}

/// One run of a generator.
#[derive(Clone, PartialEq, Eq)]
pub struct Call {
    pub program: String,
    pub arguments: Vec<String>,
    /// The file in which it leaves the input, if it does not print it.
    pub file: Option<String>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct ValidatorArguments {
    pub for_all: Vec<String>,
    /// By a validator's file name, with or without its extension.
    pub by_name: BTreeMap<String, Vec<String>>,
}

/// A test of the validators, or of the checker. No solution runs on it.
pub struct SelfTest {
    pub test: PackageTest,
    /// What the checker is given. Without one, the validators are tested.
    pub output: Option<PathBuf>,
    pub must_pass: bool,
    /// The checker is meant to fail on it, for example because the answer is wrong.
    pub may_crash: bool,
}

impl Margins {
    /// For a format that has none of its own.
    pub const USUAL: Self = Self {
        right: 2.0,
        slow: 2.0,
        step: Duration::from_millis(100),
    };

    /// The least limit that leaves enough room for a right solution that takes this long.
    pub fn limit_for(self, time: Duration) -> Duration {
        let steps = (time.div_duration_f64(self.step) * self.right).ceil();
        self.step.saturating_mul(steps.max(1.0) as u32)
    }
}

impl Call {
    pub fn new(program: &str, arguments: impl IntoIterator<Item = String>) -> Self {
        Self {
            program: program.to_owned(),
            arguments: arguments.into_iter().collect(),
            file: None,
        }
    }

    /// The generator's name, without its folder.
    pub fn name(&self) -> String {
        text::name(&*paths::file_name(self.program.as_ref()))
    }
}

impl PackageTest {
    pub fn new(name: String, shown_path: String, input: TestInput) -> Self {
        Self {
            name,
            shown_path,
            input,
            answer: None,
            validator_arguments: ValidatorArguments::default(),
            terms: Terms::default(),
            hash: None,
            is_random: false,
        }
    }

    /// As a test of a test set, with its input in this file.
    pub fn stored_at(&self, input: PathBuf) -> Test {
        Test {
            name: text::name(&self.name),
            shown_path: self.shown_path.clone(),
            input,
            answer: self.answer.clone(),
            terms: Some(Arc::new(self.terms.clone())),
        }
    }

    pub fn generated(name: String, call: Call) -> Self {
        let command = text::command_line([&call.program].into_iter().chain(&call.arguments));
        Self::new(
            name.clone(),
            format!("test {name} ({command})"),
            TestInput::Generated(call),
        )
    }
}

impl ValidatorArguments {
    pub fn of(&self, validator: &str) -> &[String] {
        let file = validator.rsplit(['/', '\\']).next().unwrap_or(validator);
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let named = self.by_name.get(file).or(self.by_name.get(stem));
        named.unwrap_or(&self.for_all)
    }
}

impl Package {
    /// Right solutions get this long while the time limit is measured.
    const TIME_TO_MEASURE: Duration = Duration::from_secs(60);

    pub(super) fn at(root: &Root) -> Self {
        Self {
            name: root.name(),
            path: root.path().to_owned(),
            memory_limit: Limits::DEFAULT.memory,
            ..Self::default()
        }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(Self::TIME_TO_MEASURE),
            memory: self.memory_limit,
        }
    }

    /// Its own, and those of each test.
    pub fn all_terms(&mut self) -> impl Iterator<Item = &mut Terms> {
        let of_tests = self.tests.iter_mut().map(|test| &mut test.terms);
        of_tests.chain([&mut self.terms])
    }

    /// Whether its validators can say that a new input is valid.
    pub fn can_validate(&self) -> bool {
        !self.validators.is_empty() && !self.lacks_a_validator
    }

    /// Gives the name of the program.
    pub(super) fn add_program(&mut self, root: &Root, path: &str, recipe: Recipe) -> String {
        self.programs.insert(root.shown(path), recipe);
        root.shown(path)
    }

    pub(super) fn leave_out_unknown_languages(&mut self, toolchain: &Toolchain) {
        let is_known = |it: &Expected| self.programs[&it.solution].has_known_language(toolchain);
        let (known, others): (Vec<_>, Vec<_>) = self.solutions.drain(..).partition(is_known);
        self.solutions = known;
        let names = Vec::from_iter(others.into_iter().map(|it| it.solution));
        if !names.is_empty() {
            self.unsupported.push(format!(
                "not run, as their language is unknown: {}; add it under [languages] in config.toml",
                text::list(&names)
            ));
        }
    }
}
