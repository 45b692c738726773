//! Finds all programs of a run, so that a wrong name is reported before anything is built.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::folder;
use super::named::NamedProgram;
use super::role::Role;
use crate::builtin::Solver;
use crate::compare::Comparison;
use crate::exec;
use crate::model::text;
use crate::problem::expected::Expected;
use crate::problem::values::Factor;
use crate::problem::{Problem, unknown};
use crate::toolchain::{Language, ProgramSource};

pub struct Programs<'a> {
    pub(super) problem: &'a Problem,
    pub(super) comparison: Comparison,
    pub solutions: Vec<NamedProgram>,
    pub reference: Option<NamedProgram>,
    pub baseline: Option<NamedProgram>,
    pub(super) checker: Option<NamedProgram>,
    pub(super) interactor: Option<NamedProgram>,
    /// Warnings about the files in a folder of solutions that are not judged.
    pub left_out: Vec<String>,
    /// Whether the solutions are the submissions of a class.
    pub(super) is_class: bool,
}

impl<'a> Programs<'a> {
    /// For a command that needs answers, but judges no solution.
    pub fn only_reference(problem: &'a Problem) -> Result<Self> {
        let comparison = problem.options.comparison()?;
        let reference = optional(problem, &problem.options.reference, Role::Reference)?;
        Ok(Self {
            problem,
            comparison,
            solutions: Vec::new(),
            reference: reference
                .or_else(|| NamedProgram::solver(problem, Solver::Optimized, Role::Reference)),
            baseline: None,
            checker: None,
            interactor: None,
            left_out: Vec::new(),
            is_class: false,
        })
    }

    /// For judging an output that is given.
    pub fn only_checker(problem: &'a Problem) -> Result<Self> {
        Ok(Self {
            reference: None,
            ..Self::without_solutions(problem)?
        })
    }

    /// One solution for each of `expected`.
    pub fn of_expected(problem: &'a Problem, expected: &[Expected]) -> Result<Self> {
        let solutions = expected
            .iter()
            .map(|it| NamedProgram::solution(problem, it.solution.as_ref(), false));
        Ok(Self {
            solutions: solutions.collect::<Result<_>>()?,
            ..Self::without_solutions(problem)?
        })
    }

    fn without_solutions(problem: &'a Problem) -> Result<Self> {
        let (mut programs, options) = (Self::only_reference(problem)?, &problem.options);
        for Factor { language, .. } in options.time_factor.iter().chain(&options.memory_factor) {
            let languages = || problem.toolchain.languages.all();
            let mut names = Vec::from_iter(languages().map(|it| it.name));
            names.dedup();
            ensure!(
                languages().any(|it| it.is_called(language)),
                unknown("language", language, &names)
            );
        }
        if options.sandbox {
            exec::check_sandbox().context("--sandbox cannot be given here, so nothing was run")?;
        }
        programs.checker = optional(problem, &options.checker, Role::Checker)?;
        programs.interactor = optional(problem, &options.interactor, Role::Interactor)?;
        Ok(programs)
    }

    pub fn find(problem: &'a Problem, baseline: Option<&OsStr>) -> Result<Self> {
        let (mut programs, options) = (Self::without_solutions(problem)?, &problem.options);
        // With a class, `-s` picks people by their names. Any other program is judged beside them.
        let (people, others): (Vec<&OsString>, Vec<_>) = (options.solution.iter())
            .partition(|name| problem.class.iter().any(|it| *it.name == ***name));
        let class = problem
            .class
            .iter()
            .filter(|it| people.is_empty() || people.iter().any(|name| *it.name == ***name));
        programs.solutions = class
            .map(|it| NamedProgram::submission(problem, it))
            .collect();
        programs.is_class = !programs.solutions.is_empty();
        for argument in others {
            if programs.is_class
                && problem.source(argument, true).is_err()
                && !Path::new(argument).exists()
            {
                let names = Vec::from_iter(problem.class.iter().map(|it| it.name.as_str()));
                bail!(unknown("submission", &text::name(argument), &names));
            }
            let (files, left_out) = match problem.has_program(argument) {
                true => (vec![argument.clone()], Vec::new()),
                false => folder::programs_in(argument, &problem.toolchain.languages)?,
            };
            programs.left_out.extend(left_out);
            for file in files {
                let solution = NamedProgram::solution(problem, &file, file == *argument)?;
                let mut known = programs.solutions.iter();
                if known.all(|known| known.name != solution.name) {
                    programs.solutions.push(solution);
                }
            }
        }
        if programs.solutions.is_empty() {
            let own = NamedProgram::solver(problem, Solver::Optimized, Role::Solution);
            programs.solutions = vec![own.context(
                "name a program to judge with --solution, or as in `stress sol.cpp brute.py`",
            )?];
        }
        let is_optimized = |solution: &NamedProgram| solution.is(Solver::Optimized);
        if options.reference.is_none() && programs.solutions.iter().any(is_optimized) {
            programs.reference = NamedProgram::solver(problem, Solver::Naive, Role::Reference);
        }
        let baseline = baseline
            .map(|argument| find_baseline(problem, argument))
            .transpose();
        programs.baseline = baseline
            .context("cannot use the baseline (a program, or REV:path for a file from git)")?;
        // If nothing else can judge it, the new program must at least answer as the old one does.
        if let (None, None, None) = (&programs.reference, &programs.checker, &programs.interactor) {
            programs.reference.clone_from(&programs.baseline);
        }
        Ok(programs)
    }

    /// A hash of each program, by the name that a message gives it.
    pub fn fingerprints(&self) -> impl Iterator<Item = (String, String)> {
        let flags = self.problem.all_compile_words();
        self.all().filter_map(move |program| {
            let hash = program.program_source()?.fingerprint(&flags);
            Some((format!("the {} {}", program.role, program.name), hash))
        })
    }

    /// The main file of each solution that has one.
    pub fn solution_files(&self) -> Vec<PathBuf> {
        let sources = self
            .solutions
            .iter()
            .filter_map(NamedProgram::program_source);
        sources.filter_map(ProgramSource::main_file).collect()
    }

    /// Whether answers come from a real reference, and not from the baseline.
    pub fn has_own_reference(&self) -> bool {
        self.reference
            .as_ref()
            .is_some_and(|reference| reference.role == Role::Reference)
    }

    fn all(&self) -> impl Iterator<Item = &NamedProgram> {
        let others = self.reference.iter().chain(&self.baseline);
        let others = others.chain(&self.checker).chain(&self.interactor);
        self.solutions.iter().chain(others)
    }

    pub(super) fn solving(&self) -> impl Iterator<Item = &NamedProgram> {
        self.all().filter(|program| program.role.solves())
    }

    /// Options that will not have the effect that the user expects.
    pub(super) fn option_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let mut languages = self.solving().filter_map(NamedProgram::language);
        if self.problem.options.sanitize && !languages.any(Language::can_sanitize) {
            warnings.push(
                "--sanitize changes nothing, as no program is a C or C++ source file".to_owned(),
            );
        }
        let ceilings = self.solving().filter_map(|program| {
            Some(program.program_source()?.stack_ceiling())
                .filter(|&ceiling| program.limits.limits.memory > ceiling)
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

fn optional(
    problem: &Problem,
    argument: &Option<OsString>,
    role: Role,
) -> Result<Option<NamedProgram>> {
    let find = |argument: &OsString| NamedProgram::find(problem, argument, role);
    argument.as_ref().map(find).transpose()
}

/// Takes a program, or `REV:path` for a file from git.
fn find_baseline(problem: &Problem, argument: &OsStr) -> Result<NamedProgram> {
    let (file, commit) = problem.toolchain.check_out(argument)?.unzip();
    let program = file.as_deref().map_or(argument, Path::as_os_str);
    Ok(NamedProgram {
        name: text::name(argument),
        alias: Some(text::name(argument)),
        commit,
        ..NamedProgram::find(problem, program, Role::Baseline)?
    })
}
