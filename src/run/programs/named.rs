//! A program that the user has named, before it is built.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::limits::ChosenLimits;
use super::role::Role;
use crate::builtin::{Solver, Solvers};
use crate::judge::Checker;
use crate::model::{ProgramInfo, text};
use crate::problem::Problem;
use crate::toolchain::{self, Commit, Language, ProgramSource};

#[derive(Clone)]
pub enum Source {
    Solver(Arc<dyn Solvers>, Solver),
    Program(ProgramSource),
    /// Holds the reason that this machine cannot run it.
    Unavailable(String),
}

#[derive(Clone)]
pub struct NamedProgram {
    pub name: String,
    pub role: Role,
    pub source: Source,
    pub limits: ChosenLimits,
    /// Is set if the source comes from git, and not from the working tree.
    pub commit: Option<Commit>,
}

impl NamedProgram {
    fn new(name: impl AsRef<OsStr>, role: Role, source: Source, limits: ChosenLimits) -> Self {
        Self {
            name: text::name(name),
            role,
            source,
            limits,
            commit: None,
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
        let source = ProgramSource::parse(argument, &problem.toolchain.languages)?;
        let limits = match role {
            Role::Checker | Role::Interactor => Checker::LIMITS.into(),
            Role::Reference => ChosenLimits::of_reference(problem, source.language()),
            _ => ChosenLimits::of_solution(problem, source.language()),
        };
        Ok(Self::new(argument, role, Source::Program(source), limits))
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
            Source::Solver(..) | Source::Unavailable(_) => None,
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
            language: self.language().map(|language| language.name.to_owned()),
            limits: (!matches!(self.source, Source::Solver(..))).then_some(self.limits.limits),
            limits_from: self.limits.origin.clone(),
        }
    }
}
