//! Who runs against whom.

mod allowance;
mod build;
mod folder;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use allowance::Allowance;

use super::Setup;
use super::role::Role;
use crate::builtin::{Solver, Solvers};
use crate::compare::Comparison;
use crate::exec;
use crate::judge::{Checker, Origin};
use crate::model::{ProgramInfo, text};
use crate::search::{Plan, Sizes};
use crate::toolchain::{self, Commit, Language, ProgramSource};

const MAX_SAMPLES: usize = 200;

#[derive(Clone)]
enum Source {
    Solver(Arc<dyn Solvers>, Solver),
    Program(ProgramSource),
    /// Holds why it cannot be run here.
    Unavailable(String),
}

#[derive(Clone)]
struct Entry {
    name: String,
    role: Role,
    source: Source,
    allowance: Allowance,
    /// Where it is from, if that is not the working tree.
    commit: Option<Commit>,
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
            commit: None,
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
        let spec = ProgramSource::parse(argument, setup.languages())?;
        let allowance = match role {
            Role::Checker | Role::Interactor => Checker::LIMITS.into(),
            Role::Reference => Allowance::of_reference(setup, spec.language()),
            _ => Allowance::of_solution(setup, spec.language()),
        };
        Ok(Self {
            name: text::name(argument),
            role,
            source: Source::Program(spec),
            allowance,
            commit: None,
        })
    }

    /// One solution that cannot be run must not keep the others from being judged. A name that the
    /// user typed is excused only for its compiler.
    fn solution(setup: &Setup, argument: &OsStr, is_typed: bool) -> Result<Self> {
        Self::named(setup, argument, Role::Solution).or_else(|error| {
            if is_typed && !matches!(error.downcast_ref(), Some(toolchain::Error::NoTool(_))) {
                return Err(error);
            }
            Ok(Self {
                name: text::name(argument),
                role: Role::Solution,
                source: Source::Unavailable(error.to_string()),
                allowance: Allowance::of_solution(setup, None),
                commit: None,
            })
        })
    }

    fn is(&self, solver: Solver) -> bool {
        matches!(self.source, Source::Solver(_, own) if own == solver)
    }

    fn spec(&self) -> Option<&ProgramSource> {
        match &self.source {
            Source::Solver(..) | Source::Unavailable(_) => None,
            Source::Program(spec) => Some(spec),
        }
    }

    fn language(&self) -> Option<&'static Language> {
        self.spec()?.language()
    }

    fn entrant(&self) -> ProgramInfo {
        ProgramInfo {
            name: self.name.clone(),
            stem: String::new(),
            language: self.language().map(|language| language.name.to_owned()),
            limits: (!matches!(self.source, Source::Solver(..))).then_some(self.allowance.limits),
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
    /// The files in a folder of solutions that are not judged, in words.
    pub left_out: Vec<String>,
    /// Inputs on which to see whether the reference ever prints anything.
    pub samples: Vec<Origin<'a>>,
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
            let (programs, left_out) = folder::programs_in(argument, setup.languages())?;
            lineup.left_out.extend(left_out);
            for program in programs {
                let entry = Entry::solution(setup, &program, program == *argument)?;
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
            left_out: Vec::new(),
            samples: Vec::new(),
            answers: Vec::new(),
            warm: false,
            reference_may_give_up: true,
            searching_to: None,
        })
    }

    /// Takes a program, or `REV:path` for a file from git.
    pub fn set_baseline(&mut self, argument: &OsStr) -> Result<()> {
        let find = || {
            let (file, commit) = self.setup.toolchain.check_out(argument)?.unzip();
            let program = file.as_deref().map_or(argument, Path::as_os_str);
            Entry::named(self.setup, program, Role::Baseline).map(|entry| Entry { commit, ..entry })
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

    /// Takes samples like the cases of this plan, which may itself be too short to have enough.
    pub fn sample(&mut self, plan: &Plan<'a>) {
        let plan = Plan {
            generators: plan.generators.clone(),
            sizes: plan.sizes.clone(),
            seed: plan.seed,
            runs: Some(MAX_SAMPLES as u64),
        };
        self.samples.extend(plan.origins());
    }

    /// Takes samples from the problem's own generators, if it has any.
    pub fn sample_families(&mut self) {
        let Setup {
            generators, sizes, ..
        } = self.setup;
        if let (Some(sizes), false) = (sizes, generators.is_empty()) {
            self.sample(&Plan {
                generators: generators.iter().collect(),
                sizes: Sizes::Growing(sizes.clone()),
                seed: 0,
                runs: None,
            });
        }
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

    pub fn solutions(&self) -> Vec<ProgramInfo> {
        self.solutions.iter().map(Entry::entrant).collect()
    }

    /// Whether answers come from a reference, and not from a baseline that stands in for one.
    pub fn has_own_reference(&self) -> bool {
        self.reference
            .as_ref()
            .is_some_and(|entry| entry.role == Role::Reference)
    }

    pub fn baseline_entrant(&self) -> Option<ProgramInfo> {
        self.baseline.as_ref().map(Entry::entrant)
    }

    pub fn reference_entrant(&self) -> Option<ProgramInfo> {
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
