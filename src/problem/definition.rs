//! A problem, with its options taken from the flags, from its file and from the personal config.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};

use super::class::{self, Submission};
use super::config::Config;
use super::expected::Expected;
use super::file::{FILE_NAME, ProblemFile};
use super::groups::GroupKeys;
use super::options::Options;
use super::package::{self, Package};
use crate::builtin::Solvers;
use crate::compare::Layout;
use crate::generators::{self, Builtin, Generator};
use crate::input::Rules;
use crate::model::{fingerprint, text};
use crate::testlib::Driver;
use crate::toolchain::{Toolchain, paths};

/// Is made once, before any case runs, and is only read after that.
#[derive(Default)]
pub struct Problem {
    /// The text of the `problem` column. Empty if there are only flags.
    pub name: String,
    /// Its `stress.toml`.
    pub file: Option<PathBuf>,
    /// The personal `config.toml`, if the user has one.
    pub config: Option<PathBuf>,
    /// The flags; the file's keys where no flag is given; and the personal defaults for the rest.
    pub options: Options,
    /// The personal flags for C and C++ compilers. They go before those in `options`.
    pub c_flags: Vec<String>,
    /// The flags that name this problem and these options in a replay command.
    pub flags: Vec<String>,
    /// Only a built-in problem has solvers.
    pub solvers: Option<Arc<dyn Solvers>>,
    pub rules: Option<Arc<dyn Rules>>,
    /// The allowed values of `--n`, if they are known.
    pub sizes: Option<RangeInclusive<usize>>,
    /// Whether `sizes` are the problem's own, and not just those of `--n`.
    pub are_sizes_known: bool,
    pub generators: Vec<Generator>,
    /// The names of the generators that a run uses. If it is empty, a run uses all.
    pub chosen_generators: Vec<OsString>,
    /// Our own families as they are before a validator filters their inputs.
    pub unfiltered_families: Vec<Arc<Generator>>,
    /// The validator, if it makes inputs too.
    pub driver: Option<Arc<Driver>>,
    /// The folder or file of the statement's samples, if `stress.toml` names one.
    pub samples: Option<PathBuf>,
    /// The folder for `--keep`, if `stress.toml` names one.
    pub keep: Option<PathBuf>,
    /// The sentences of the statement that the description does not cover.
    pub unread: Vec<String>,
    pub package: Option<Package>,
    /// The folders and zips of tests, if `stress.toml` names any.
    pub tests: Vec<PathBuf>,
    /// The groups of tests that `stress.toml` states.
    pub groups: Vec<GroupKeys>,
    /// The solutions that `stress verify` runs.
    pub expected: Vec<Expected>,
    /// Everyone's work, with `--submissions`.
    pub class: Vec<Submission>,
    /// A hash of each file or program that verdicts depend on, by the name that a message gives it.
    pub fingerprints: BTreeMap<String, String>,
    /// Faults of the user's generators, and the parts of a package that are not used.
    pub warnings: Vec<String>,
    /// The last field, so that it is dropped after the programs that it built.
    pub toolchain: Toolchain,
}

impl Problem {
    /// `name` is a built-in problem, a package, a `stress.toml` or its folder. Builds no program.
    pub fn load(name: Option<&Path>, flags: &Options) -> Result<Self> {
        let options = flags.clone().or(Options::default());
        let named = name
            .iter()
            .flat_map(|name| ["-p".to_owned(), text::name(name.components().as_path())]);
        let flags = named.chain(options.as_flags()).collect();
        let mut config = Config::load()?;
        let here = Some(Path::new(FILE_NAME)).filter(|file| file.exists());
        let problem = match name.or(here) {
            Some(name) => Self::named(name, options, &mut config)?,
            None => Self {
                options,
                ..Self::default()
            },
        };
        let mut problem = Self { flags, ..problem }.with_defaults(config);
        if let Some(path) = &problem.options.submissions {
            let main = problem.options.main.as_deref();
            problem.class = class::load(path, main, &problem.toolchain)?;
        }
        Ok(problem)
    }

    fn named(name: &Path, options: Options, config: &mut Config) -> Result<Self> {
        let is_base = builtin(name.as_os_str()).is_some()
            || package::is_zip(name)
            || !name.join(FILE_NAME).exists() && package::is_package(name);
        if !is_base {
            return Self::from_file(&file_of(name.as_os_str())?, options, config);
        }
        let problem = Self {
            options,
            ..Self::default()
        };
        problem.based_on(name, config)
    }

    /// Adds a built-in problem or a package. What the problem has already stays.
    fn based_on(mut self, name: &Path, config: &mut Config) -> Result<Self> {
        // Both have limits of their own, as a `stress.toml` may have.
        (config.options.time_limit, config.options.memory_limit) = (None, None);
        if let Some(builtin) = builtin(name.as_os_str()) {
            let statement = builtin.rules.statement();
            return Ok(Self {
                name: statement.name.to_owned(),
                rules: Some(builtin.rules.clone()),
                solvers: Some(builtin.rules),
                sizes: Some(statement.sizes),
                generators: builtin.generators,
                ..self
            });
        }
        (config.options.compare, config.options.ignore_case) = (None, false);
        let languages = std::mem::take(&mut self.toolchain.languages);
        self.toolchain.languages = languages.or(std::mem::take(&mut config.languages));
        let mut package = package::load(name, &self.toolchain)?;
        let given = &self.options;
        if given.compare.is_some() || given.tolerance.is_some() || given.ignore_case {
            let usual = package.terms.comparison.map(|it| it.layout);
            package.all_terms().for_each(|it| it.comparison = None);
            self.options.compare = self.options.compare.or(usual);
        }
        let mut options = std::mem::take(&mut package.options);
        // The user's own checker is not called in the package's way.
        if self.options.checker.is_some() || self.options.interactor.is_some() {
            (options.protocol, options.hint_answers) = (None, false);
            package
                .all_terms()
                .for_each(|it| it.checker_arguments.clear());
        }
        let right = package.solutions.iter().find(|it| it.is_right());
        // Kattis's interactors leave no answer, and need none from a solution.
        let has_answers = options.interactor.is_none() || options.checker.is_some();
        options.reference = right
            .filter(|_| has_answers)
            .map(|it| it.solution.clone().into());
        self.options = self.options.or(options);
        if self.options.checker.is_none() && self.options.interactor.is_none() {
            self.options.protocol = None;
        }
        let own = std::mem::replace(&mut self.expected, std::mem::take(&mut package.solutions));
        self.expected
            .retain(|it| own.iter().all(|other| other.solution != it.solution));
        self.expected.extend(own);
        self.name.clone_from(&package.name);
        self.warnings.append(&mut package.unsupported);
        self.package = Some(package);
        Ok(self)
    }

    /// The name that loads this path, also if a built-in problem is called the same.
    pub fn name_of(path: &Path) -> PathBuf {
        match builtin(path.as_os_str()) {
            Some(_) => Path::new(".").join(path),
            None => path.to_owned(),
        }
    }

    /// The `stress.toml` that `name` means, even if it cannot be loaded.
    pub fn file_named(name: Option<&Path>) -> Option<PathBuf> {
        match name {
            Some(name) if builtin(name.as_os_str()).is_some() => None,
            Some(name) if !name.join(FILE_NAME).exists() && package::is_package(name) => None,
            Some(name) if name.is_dir() => Some(name.join(FILE_NAME)),
            Some(name) => Some(name.to_owned()),
            None => Some(PathBuf::from(FILE_NAME)).filter(|file| file.exists()),
        }
    }

    fn with_defaults(mut self, mut config: Config) -> Self {
        // The folders of headers differ between machines. The programs' hashes cover their content.
        let settings = fingerprint([
            config.options.as_flags().join("\0"),
            config.c_flags.join("\0"),
            config.languages.definitions(),
        ]);
        self.fingerprints
            .insert("a setting in config.toml".to_owned(), settings);
        if self.options.tolerance.is_some() {
            config
                .options
                .compare
                .take_if(|layout| *layout == Layout::Exact);
        }
        let include = config
            .include
            .iter()
            .map(|it| format!("-I{}", it.display()));
        self.c_flags = config.c_flags.into_iter().chain(include).collect();
        self.options = self.options.or(config.options);
        self.toolchain.languages = self.toolchain.languages.or(config.languages);
        self.config = config.path;
        self
    }

    /// The package, or the tests that `stress.toml` names.
    pub fn own_tests(&self) -> Vec<PathBuf> {
        match &self.package {
            Some(package) => vec![package.path.clone()],
            None => self.tests.clone(),
        }
    }

    pub fn are_own_tests(&self, tests: &[PathBuf]) -> bool {
        let real = |path: &PathBuf| paths::resolved(&package::without_marker(path));
        !tests.is_empty() && tests.iter().map(real).eq(self.own_tests().iter().map(real))
    }

    /// How many of the user's programs check an input.
    pub fn validators(&self) -> usize {
        let package = self.package.as_ref().filter(|it| it.can_validate());
        self.options.validator.iter().count() + package.map_or(0, |it| it.validators.len())
    }

    /// Every compile flag that any program may get.
    pub fn all_compile_words(&self) -> Vec<String> {
        [self.c_flags.clone(), self.options.compile_words()].concat()
    }

    /// The options that are in force, by their keys.
    pub fn settings(&self) -> BTreeMap<String, Vec<String>> {
        let mut settings = BTreeMap::from(self.options.clone());
        settings.insert("compile-flags".to_owned(), self.all_compile_words());
        settings.insert("languages".to_owned(), self.toolchain.languages.commands());
        settings.retain(|_, values| !values.is_empty());
        settings
    }

    fn from_file(path: &Path, flags: Options, config: &mut Config) -> Result<Self> {
        let mut file = ProblemFile::load(path, &config.languages)?;
        // The file's own solution is not one of the class.
        if flags.submissions.is_some() || file.options.submissions.is_some() {
            file.options.solution.clear();
        }
        for key in &file.switched_off {
            config
                .options
                .set(key, "false", path)
                .map_err(anyhow::Error::msg)?;
        }
        let options = flags.or(file.options);
        let settings = fingerprint([options.as_flags().join("\0"), file.languages.definitions()]);
        let mut problem = Self {
            name: file.name,
            file: Some(path.to_owned()),
            options,
            chosen_generators: file.generators,
            samples: file.samples,
            keep: file.keep,
            unread: file.unread,
            tests: file.tests,
            groups: file.groups,
            expected: file.expected,
            fingerprints: [(format!("a setting in {FILE_NAME}"), settings)].into(),
            toolchain: Toolchain::new(file.languages),
            ..Self::default()
        };
        if let Some((base, place)) = file.base {
            let beside = path.with_file_name("").join(&base);
            let base = match builtin(base.as_ref()) {
                Some(_) => base.into(),
                None if beside.exists() => beside,
                None => bail!(
                    "{place}: {}, or the path of a package",
                    unknown("problem", &text::name(base), &builtin_names())
                ),
            };
            problem = problem.based_on(&base, config).context(place)?;
        }
        if let Some((description, text)) = file.description {
            problem
                .fingerprints
                .insert("the input's description".to_owned(), fingerprint([text]));
            problem.rules = Some(Arc::new(description));
            problem.sizes = Some(description.sizes());
            problem.generators = generators::described::families(description);
            (problem.generators).extend(generators::described::hacks(description));
        }
        Ok(problem)
    }

    /// For a command that must know what a valid input is.
    pub fn required_rules(&self) -> Result<&dyn Rules> {
        self.rules.as_deref().ok_or_else(|| {
            anyhow!("nothing says what a valid input is; give --problem ({}) or --validator, or describe `input` in {FILE_NAME}", builtin_names().join(", "))
        })
    }
}

fn builtin(name: &OsStr) -> Option<Builtin> {
    let name = name.to_str()?;
    generators::builtins().into_iter().find(|problem| {
        let statement = problem.rules.statement();
        name.eq_ignore_ascii_case(statement.name) || name.parse() == Ok(statement.boj)
    })
}

fn file_of(name: &OsStr) -> Result<PathBuf> {
    let (path, shown) = (Path::new(name), text::name(name));
    match (path.is_dir(), path.exists()) {
        (true, _) if path.join(FILE_NAME).exists() => Ok(path.join(FILE_NAME)),
        (true, _) => {
            bail!("{shown} has no {FILE_NAME}, and is not a package; `stress init` writes one")
        }
        (false, true) => Ok(path.to_owned()),
        (false, false) => bail!(
            "{}, or the path of a {FILE_NAME} or a package",
            unknown("problem", &shown, &builtin_names())
        ),
    }
}

pub fn builtin_names() -> Vec<&'static str> {
    generators::builtins()
        .iter()
        .map(|problem| problem.rules.statement().name)
        .collect()
}

/// The message for a name that is not one of `known`.
pub fn unknown(kind: &str, name: &str, known: &[&str]) -> String {
    let guess =
        text::nearest(name, known.iter().copied()).map(|near| format!("did you mean `{near}`? "));
    format!(
        "unknown {kind} `{name}`; {}Choose from: {}",
        guess.unwrap_or_default(),
        known.join(", ")
    )
}
