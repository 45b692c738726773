//! A program that the user has named, before it is built.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::limits::ChosenLimits;
use super::role::Role;
use crate::builtin::{Solver, Solvers};
use crate::judge::Checker;
use crate::model::{Limits, ProgramInfo, text};
use crate::problem::{Problem, Submission};
use crate::toolchain::{self, Commit, Language, ProgramSource, paths};

#[derive(Clone)]
pub enum Source {
    Solver(Arc<dyn Solvers>, Solver),
    Program(ProgramSource),
    /// Holds the reason that this machine cannot run it.
    Unavailable(String),
    /// Holds the reason that a submission has nothing to judge.
    Empty(String),
}

#[derive(Clone)]
pub struct NamedProgram {
    pub name: String,
    pub role: Role,
    pub source: Source,
    pub limits: ChosenLimits,
    /// Is set if the source comes from git, and not from the working tree.
    pub commit: Option<Commit>,
    /// What messages of the compiler call its source, if its path would mean nothing to the user.
    pub alias: Option<String>,
}

impl NamedProgram {
    fn new(name: impl AsRef<OsStr>, role: Role, source: Source, limits: ChosenLimits) -> Self {
        Self {
            name: text::name(name),
            role,
            source,
            limits,
            commit: None,
            alias: None,
        }
    }

    /// One of the problem's own solvers, if it has any.
    pub fn solver(problem: &Problem, solver: Solver, role: Role) -> Option<Self> {
        let solvers = problem.solvers.as_ref()?;
        let source = Source::Solver(Arc::clone(solvers), solver);
        let limits = solvers.statement().limits.into();
        Some(Self::new(solver.name(), role, source, limits))
    }

    pub fn find(problem: &Problem, argument: &OsStr, role: Role) -> Result<Self> {
        let is_meant = |solver: &Solver| {
            argument == solver.name() && role.solves() && !Path::new(argument).is_file()
        };
        let solver = [Solver::Optimized, Solver::Naive]
            .into_iter()
            .find(is_meant);
        if let Some(program) = solver.and_then(|solver| Self::solver(problem, solver, role)) {
            return Ok(program);
        }
        let source = problem.source(argument, role.solves())?;
        let limits = match role {
            Role::Checker | Role::Interactor => Checker::LIMITS.into(),
            Role::Reference => ChosenLimits::of_reference(problem, source.language()),
            _ => ChosenLimits::of_solution(problem, source.language()),
        };
        Ok(Self {
            alias: problem.has_program(argument).then(|| text::name(argument)),
            ..Self::new(argument, role, Source::Program(source), limits)
        })
    }

    /// Only a missing compiler is the fault of the judge.
    pub fn submission(problem: &Problem, submission: &Submission) -> Self {
        let recipe = submission
            .program
            .as_ref()
            .map_err(|reason| anyhow!("{reason}"));
        let source = match recipe.and_then(|recipe| problem.source_from(recipe, true)) {
            Ok(source) => Source::Program(source),
            Err(error) => match error.downcast_ref() {
                Some(toolchain::Error::NoTool(cause)) => {
                    let folder = submission
                        .program
                        .as_ref()
                        .map(|it| text::name(it.path.join("")));
                    Source::Unavailable(cause.replace(&folder.unwrap_or_default(), ""))
                }
                _ => Source::Empty(error.to_string()),
            },
        };
        let mut program = Self::new(
            &submission.name,
            Role::Solution,
            source,
            Limits::DEFAULT.into(),
        );
        program.limits = ChosenLimits::of_solution(problem, program.language());
        let file = program.program_source().and_then(ProgramSource::main_file);
        let folder = submission
            .program
            .as_ref()
            .map(|it| paths::absolute(&it.path))
            .unwrap_or_default();
        program.alias = file.and_then(|file| {
            Some(text::name(
                paths::absolute(&file).strip_prefix(folder).ok()?,
            ))
        });
        program
    }

    /// One solution that cannot run must not stop the others from being judged. But if the user typed
    /// its name, every error except a missing compiler is likely a typing mistake, and stops the run.
    pub fn solution(problem: &Problem, argument: &OsStr, is_typed: bool) -> Result<Self> {
        Self::find(problem, argument, Role::Solution).or_else(|error| {
            if is_typed && !matches!(error.downcast_ref(), Some(toolchain::Error::NoTool(_))) {
                return Err(error);
            }
            let source = Source::Unavailable(error.to_string());
            let limits = ChosenLimits::of_solution(problem, None);
            Ok(Self::new(argument, Role::Solution, source, limits))
        })
    }

    pub fn is(&self, solver: Solver) -> bool {
        matches!(self.source, Source::Solver(_, own) if own == solver)
    }

    pub fn program_source(&self) -> Option<&ProgramSource> {
        match &self.source {
            Source::Program(source) => Some(source),
            Source::Solver(..) | Source::Unavailable(_) | Source::Empty(_) => None,
        }
    }

    pub fn language(&self) -> Option<&'static Language> {
        self.program_source()?.language()
    }

    /// What `run.json` says about it.
    pub fn info(&self) -> ProgramInfo {
        ProgramInfo {
            name: self.name.clone(),
            stem: String::new(),
            file: self.alias.clone().filter(|alias| *alias != self.name),
            language: self.language().map(|language| language.name.to_owned()),
            limits: (!matches!(self.source, Source::Solver(..))).then_some(self.limits.limits),
            limits_from: self.limits.origin.clone(),
        }
    }
}
