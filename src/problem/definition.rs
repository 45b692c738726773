//! A problem, with its options taken from the flags, from its file and from the personal config.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::config::Config;
use super::file::{FILE_NAME, ProblemFile};
use super::options::Options;
use crate::builtin::Solvers;
use crate::compare::Layout;
use crate::generators::{self, Builtin, Generator};
use crate::input::Rules;
use crate::model::{fingerprint, text};
use crate::toolchain::Toolchain;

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
    /// The folder or file of the statement's samples, if `stress.toml` names one.
    pub samples: Option<PathBuf>,
    /// The folder for `--keep`, if `stress.toml` names one.
    pub keep: Option<PathBuf>,
    /// The sentences of the statement that the description does not cover.
    pub unread: Vec<String>,
    /// A hash of each file or program that verdicts depend on, by the name that a message gives it.
    pub fingerprints: BTreeMap<String, String>,
    /// Faults of the user's generators.
    pub warnings: Vec<String>,
    /// The last field, so that it is dropped after the programs that it built.
    pub toolchain: Toolchain,
}

impl Problem {
    /// `name` is a built-in problem, a `stress.toml` or its folder. Builds no program.
    pub fn load(name: Option<&Path>, flags: &Options) -> Result<Self> {
        let options = flags.clone().or(Options::default());
        let named = name
            .iter()
            .flat_map(|name| ["-p".to_owned(), text::name(name.components().as_path())]);
        let flags = named.chain(options.as_flags()).collect();
        let mut config = Config::load()?;
        let problem = match name.map(|name| builtin(name.as_os_str()).ok_or(name)) {
            Some(Ok(builtin)) => {
                // It has limits of its own, as a `stress.toml` may have.
                (config.options.time_limit, config.options.memory_limit) = (None, None);
                Self::from_builtin(builtin, options)
            }
            Some(Err(name)) => Self::from_file(&file_of(name.as_os_str())?, options, &mut config)?,
            None if Path::new(FILE_NAME).exists() => {
                Self::from_file(FILE_NAME.as_ref(), options, &mut config)?
            }
            None => Self {
                options,
                ..Self::default()
            },
        };
        Ok(Self { flags, ..problem }.with_defaults(config))
    }

    /// The `stress.toml` that `name` means, even if it cannot be loaded.
    pub fn file_named(name: Option<&Path>) -> Option<PathBuf> {
        match name {
            Some(name) if builtin(name.as_os_str()).is_some() => None,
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

    fn from_builtin(builtin: Builtin, options: Options) -> Self {
        let statement = builtin.rules.statement();
        Self {
            name: statement.name.to_owned(),
            options,
            rules: Some(builtin.rules.clone()),
            solvers: Some(builtin.rules),
            sizes: Some(statement.sizes),
            generators: builtin.generators,
            ..Self::default()
        }
    }

    fn from_file(path: &Path, flags: Options, config: &mut Config) -> Result<Self> {
        let file = ProblemFile::load(path)?;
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
            fingerprints: [(format!("a setting in {FILE_NAME}"), settings)].into(),
            toolchain: Toolchain::new(file.languages),
            ..Self::default()
        };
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
        (true, _) => bail!("{shown} has no {FILE_NAME}; `stress init` writes one"),
        (false, true) => Ok(path.to_owned()),
        (false, false) => bail!(
            "{}, or the path of a {FILE_NAME}",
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
