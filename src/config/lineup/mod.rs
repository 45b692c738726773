//! Who runs against whom.

mod allowance;
mod build;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use allowance::Allowance;

use super::Setup;
use super::role::Role;
use crate::compare::Comparison;
use crate::engine::Referee;
use crate::exec;
use crate::model::{Entrant, text};
use crate::problems::{Solver, Solvers};
use crate::testset;
use crate::toolchain::{Language, Languages, Spec};

#[derive(Clone)]
enum Source {
    Solver(Arc<dyn Solvers>, Solver),
    Program(Spec),
}

#[derive(Clone)]
struct Entry {
    name: String,
    role: Role,
    source: Source,
    allowance: Allowance,
}

impl Entry {
    /// One of the problem's own solvers, if it has any.
    fn solver(setup: &Setup, solver: Solver, role: Role) -> Option<Self> {
        let solvers = setup.solvers.as_ref()?;
        Some(Self {
            name: solver.name().to_owned(),
            role,
            source: Source::Solver(Arc::clone(solvers), solver),
            allowance: solvers.statement().limits.into(),
        })
    }

    fn named(setup: &Setup, argument: &OsStr, role: Role) -> Result<Self> {
        let own = [Solver::Optimized, Solver::Naive]
            .into_iter()
            .find(|solver| {
                argument == solver.name() && role.solves() && !Path::new(argument).is_file()
            });
        if let Some(entry) = own.and_then(|solver| Self::solver(setup, solver, role)) {
            return Ok(entry);
        }
        let spec = Spec::parse(argument, setup.languages())?;
        let allowance = match role {
            Role::Checker | Role::Interactor => Referee::LIMITS.into(),
            Role::Reference => Allowance::of_reference(setup, spec.language()),
            _ => Allowance::of_solution(setup, spec.language()),
        };
        Ok(Self {
            name: text::name(argument),
            role,
            source: Source::Program(spec),
            allowance,
        })
    }

    fn is(&self, solver: Solver) -> bool {
        matches!(self.source, Source::Solver(_, own) if own == solver)
    }

    fn spec(&self) -> Option<&Spec> {
        match &self.source {
            Source::Solver(..) => None,
            Source::Program(spec) => Some(spec),
        }
    }

    fn language(&self) -> Option<&'static Language> {
        self.spec()?.language()
    }

    fn entrant(&self) -> Entrant {
        Entrant {
            name: self.name.clone(),
            stem: String::new(),
            language: self.language().map(|language| language.name.to_owned()),
            limits: self.spec().map(|_| self.allowance.limits),
            limits_from: self.allowance.origin.clone(),
        }
    }
}

/// The programs of a run, found but not yet built.
pub struct Lineup<'a> {
    setup: &'a Setup,
    solutions: Vec<Entry>,
    reference: Option<Entry>,
    baseline: Option<Entry>,
    checker: Option<Entry>,
    interactor: Option<Entry>,
    comparison: Comparison,
    /// The answer files of the run, if it has any.
    pub answers: Vec<PathBuf>,
    /// Whether small cases may be forked from a warm interpreter.
    pub warm: bool,
    /// Whether cases that are too much for the reference go without an answer.
    pub reference_may_give_up: bool,
    /// The largest size, if a search against the clock grows to it from tiny cases.
    pub searching_to: Option<usize>,
}

impl<'a> Lineup<'a> {
    pub fn new(setup: &'a Setup) -> Result<Self> {
        let mut lineup = Self::for_answers(setup)?;
        let flags = &setup.judging;
        if flags.sandbox {
            exec::check_sandbox().context("--sandbox cannot be given here, so nothing was run")?;
        }
        lineup.checker = optional(setup, &flags.checker, Role::Checker)?;
        lineup.interactor = optional(setup, &flags.interactor, Role::Interactor)?;
        for argument in &flags.solutions {
            for program in programs_in(argument, setup.languages())? {
                let entry = Entry::named(setup, &program, Role::Solution)?;
                if lineup
                    .solutions
                    .iter()
                    .all(|known| known.name != entry.name)
                {
                    lineup.solutions.push(entry);
                }
            }
        }
        if lineup.solutions.is_empty() {
            let own = Entry::solver(setup, Solver::Optimized, Role::Solution);
            lineup
                .solutions
                .push(own.context("name a program to judge with --solution")?);
        }
        if flags.reference.is_none()
            && lineup
                .solutions
                .iter()
                .any(|entry| entry.is(Solver::Optimized))
        {
            lineup.reference = Entry::solver(setup, Solver::Naive, Role::Reference);
        }
        Ok(lineup)
    }

    /// Only the reference.
    pub fn for_answers(setup: &'a Setup) -> Result<Self> {
        let comparison = setup.judging.comparison()?;
        let reference = optional(setup, &setup.judging.reference, Role::Reference)?;
        Ok(Self {
            setup,
            solutions: Vec::new(),
            reference: reference
                .or_else(|| Entry::solver(setup, Solver::Optimized, Role::Reference)),
            baseline: None,
            checker: None,
            interactor: None,
            comparison,
            answers: Vec::new(),
            warm: false,
            reference_may_give_up: true,
            searching_to: None,
        })
    }

    /// Takes a program, or `REV:path` for a file from git.
    pub fn set_baseline(&mut self, argument: &OsStr) -> Result<()> {
        let find = || {
            let checked_out = self.setup.toolchain.check_out(argument)?;
            let program = checked_out.as_deref().map_or(argument, Path::as_os_str);
            Entry::named(self.setup, program, Role::Baseline)
        };
        let entry = Entry {
            name: text::name(argument),
            ..find()
                .context("cannot use the baseline (a program, or REV:path for a file from git)")?
        };
        // With nothing else to judge by, the new program must at least answer as the old one does.
        if self.reference.is_none() && self.checker.is_none() && self.interactor.is_none() {
            self.reference = Some(entry.clone());
        }
        self.baseline = Some(entry);
        Ok(())
    }

    /// A hash of each program, by its name in words.
    pub fn fingerprints(&self) -> impl Iterator<Item = (String, String)> {
        let flags = self.setup.judging.compile_words();
        self.entries().filter_map(move |entry| {
            Some((
                format!("the {} {}", entry.role, entry.name),
                entry.spec()?.fingerprint(&flags),
            ))
        })
    }

    pub fn solutions(&self) -> Vec<Entrant> {
        self.solutions.iter().map(Entry::entrant).collect()
    }

    /// Whether answers come from a reference, and not from a baseline that stands in for one.
    pub fn has_own_reference(&self) -> bool {
        self.reference
            .as_ref()
            .is_some_and(|entry| entry.role == Role::Reference)
    }

    pub fn baseline_entrant(&self) -> Option<Entrant> {
        self.baseline.as_ref().map(Entry::entrant)
    }

    pub fn reference_entrant(&self) -> Option<Entrant> {
        self.reference.as_ref().map(Entry::entrant)
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        let others = [
            &self.reference,
            &self.baseline,
            &self.checker,
            &self.interactor,
        ];
        self.solutions.iter().chain(others.into_iter().flatten())
    }

    fn solving(&self) -> impl Iterator<Item = &Entry> {
        self.entries().filter(|entry| entry.role.solves())
    }

    /// What was asked for and cannot be given.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let mut languages = self.solving().filter_map(Entry::language);
        if self.setup.judging.sanitize && !languages.any(Language::can_sanitize) {
            warnings.push(
                "--sanitize changes nothing, as no program is a C or C++ source file".to_owned(),
            );
        }
        let ceilings = self.solving().filter_map(|entry| {
            Some(entry.spec()?.stack_ceiling())
                .filter(|&ceiling| entry.allowance.limits.memory > ceiling)
        });
        if let Some(ceiling) = ceilings.min() {
            let remedy = match cfg!(target_os = "linux") {
                true => "raise `ulimit -Hs`",
                false => "recurse in a thread with a larger stack, or link with one",
            };
            warnings.push(format!(
                "the stack cannot follow the memory limit past {ceiling}, so deep recursion may crash; {remedy}"
            ));
        }
        warnings
    }
}

fn optional(setup: &Setup, argument: &Option<OsString>, role: Role) -> Result<Option<Entry>> {
    argument
        .as_ref()
        .map(|argument| Entry::named(setup, argument, role))
        .transpose()
}

/// A folder stands for the source files in and below it, or for its executables if it has none.
fn programs_in(argument: &OsString, languages: &Languages) -> Result<Vec<OsString>> {
    if !Path::new(argument).is_dir() {
        return Ok(vec![argument.clone()]);
    }
    let files = testset::files_below(argument.as_ref())?;
    let (mut programs, mut others): (Vec<PathBuf>, Vec<PathBuf>) = files
        .into_iter()
        .partition(|file| languages.of_file(file).is_some());
    if programs.is_empty() {
        others.retain(|file| Spec::parse(file.as_os_str(), languages).is_ok());
        programs = others;
    }
    if programs.is_empty() {
        bail!(
            "{} holds no source file and no executable; `stress list` shows the languages",
            text::name(argument)
        );
    }
    Ok(programs.into_iter().map(OsString::from).collect())
}
