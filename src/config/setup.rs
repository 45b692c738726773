//! The problem of a command: built in, described in a file, or only a few programs.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};

use super::file::{FILE_NAME, ProblemFile};
use super::role::Role;
use super::{JudgingFlags, ProblemFlag};
use crate::builtin::Solvers;
use crate::generators::{self, Builtin, Generator};
use crate::input::Rules;
use crate::input::Validated;
use crate::judge::InputProgram;
use crate::model::{fingerprint, text};
use crate::toolchain::{Options, ProgramSource, Toolchain};

/// Tells the user what is taking time, or what is amiss.
pub type Say = fn(&str);

pub struct Setup {
    /// What the `problem` column says.
    pub name: String,
    /// The flags, and the file's keys where there is no flag.
    pub judging: JudgingFlags,
    /// The flags that give this problem and this way of judging again.
    pub words: Vec<String>,
    pub solvers: Option<Arc<dyn Solvers>>,
    pub rules: Option<Arc<dyn Rules>>,
    /// The values of `--n`, where they are known.
    pub sizes: Option<RangeInclusive<usize>>,
    pub generators: Vec<Generator>,
    /// A hash of each thing beside the flags that a verdict depends on, by its name in words.
    pub fingerprints: BTreeMap<String, String>,
    /// What is amiss with the generators.
    pub warnings: Vec<String>,
    /// The names of the generators that run: at first the file's, where it has any.
    pub(super) chosen: Vec<OsString>,
    pub(super) say: Say,
    /// Last, so that it outlives the programs that it built.
    pub(super) toolchain: Toolchain,
}

impl Setup {
    pub fn new(problem: &ProblemFlag, flags: &JudgingFlags, say: Say) -> Result<Self> {
        let named = problem.problem.iter().flat_map(|name| {
            [
                "-p".to_owned(),
                text::name(Path::new(name).components().as_path()),
            ]
        });
        let flags = flags.clone().or(JudgingFlags::default());
        let mut setup = Self {
            name: String::new(),
            words: named.chain(flags.deciding()).collect(),
            judging: flags,
            solvers: None,
            rules: None,
            sizes: None,
            generators: Vec::new(),
            fingerprints: BTreeMap::new(),
            warnings: Vec::new(),
            chosen: Vec::new(),
            say,
            toolchain: Toolchain::default(),
        };
        match problem
            .problem
            .as_deref()
            .map(|name| builtin(name).ok_or(name))
        {
            Some(Ok(builtin)) => setup.take_builtin(builtin),
            Some(Err(name)) => setup.take_file(&file_of(name)?)?,
            None if Path::new(FILE_NAME).exists() => setup.take_file(FILE_NAME.as_ref())?,
            None => {}
        }
        if let Some(validator) = setup.judging.validator.clone() {
            let validator = setup.tool(&validator, Role::Validator)?;
            setup.rules = Some(Arc::new(Validated {
                validate: Box::new(move |input| crate::judge::validate(&validator, input)),
                inner: setup.rules.take(),
            }));
        }
        Ok(setup)
    }

    fn take_builtin(&mut self, builtin: Builtin) {
        let statement = builtin.rules.statement();
        (self.name, self.sizes) = (statement.name.to_owned(), Some(statement.sizes));
        self.rules = Some(builtin.rules.clone());
        (self.solvers, self.generators) = (Some(builtin.rules), builtin.generators);
    }

    fn take_file(&mut self, path: &Path) -> Result<()> {
        let file = ProblemFile::load(path)?;
        self.judging = std::mem::take(&mut self.judging).or(file.judging);
        let settings = [
            self.judging.deciding().join("\0"),
            file.languages.definitions(),
        ];
        self.fingerprints
            .insert(format!("a setting in {FILE_NAME}"), fingerprint(settings));
        (self.name, self.chosen, self.toolchain) =
            (file.name, file.generators, Toolchain::new(file.languages));
        if let Some((description, text)) = file.description {
            self.fingerprints
                .insert("the input's description".to_owned(), fingerprint([text]));
            self.rules = Some(Arc::new(description));
            self.sizes = Some(description.sizes());
            self.generators = generators::described::families(description);
        }
        Ok(())
    }

    /// For a command that cannot do without knowing what a valid input is.
    pub fn required_rules(&self) -> Result<&dyn Rules> {
        self.rules.as_deref().ok_or_else(|| {
            anyhow!("nothing says what a valid input is; give --problem ({}) or --validator, or describe `input` in {FILE_NAME}", names().join(", "))
        })
    }

    pub fn named_generators(&self) -> &[OsString] {
        &self.chosen
    }

    pub fn languages(&self) -> &crate::toolchain::Languages {
        &self.toolchain.languages
    }

    /// Builds a generator or a validator.
    pub(super) fn tool(&mut self, argument: &OsStr, role: Role) -> Result<InputProgram> {
        let name = text::name(argument);
        let failed = || format!("cannot use the {role} {name}");
        let spec = ProgramSource::parse(argument, self.languages()).with_context(failed)?;
        self.fingerprints.insert(
            format!("the {role} {name}"),
            spec.fingerprint(&self.judging.compile_words()),
        );
        let programs = self.judging.solutions.iter().chain(&self.judging.reference);
        let solving: Vec<_> = programs
            .filter_map(|program| self.languages().of_file(program.as_ref()))
            .collect();
        let flags = if role.takes_flags(spec.language(), &solving) {
            self.judging.compile_words()
        } else {
            Vec::new()
        };
        let options = Options {
            alias: None,
            commit: None,
            assertions: true,
            hidden: &[],
            flags: &flags,
            sanitize: false,
            sandbox: false,
            memory: InputProgram::LIMITS.memory,
            announce: &self.say,
        };
        let program = self.toolchain.build(&spec, &options).with_context(failed)?;
        Ok(InputProgram::new(name, program))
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
            unknown("problem", &shown, &names())
        ),
    }
}

pub(super) fn names() -> Vec<&'static str> {
    generators::builtins()
        .iter()
        .map(|problem| problem.rules.statement().name)
        .collect()
}

pub(super) fn unknown(kind: &str, name: &str, known: &[&str]) -> String {
    let guess =
        text::nearest(name, known.iter().copied()).map(|near| format!("did you mean `{near}`? "));
    format!(
        "unknown {kind} `{name}`; {}Choose from: {}",
        guess.unwrap_or_default(),
        known.join(", ")
    )
}
