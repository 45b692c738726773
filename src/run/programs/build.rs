//! Builds the programs of a run, and makes a judge of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::find::Programs;
use super::named::{NamedProgram, Source};
use super::role::Role;
use crate::builtin::Solver;
use crate::compare::Terms;
use crate::exec::{self, CommandLine};
use crate::judge::{AnswerFiles, Checker, Code, Judge, Origin, Setup, SlowReference, Solution};
use crate::model::{NamedFiles, text};
use crate::problem::Problem;
use crate::run::spec::SpeedOptions;
use crate::run::{console, start};
use crate::search::{Plan, Sizes};
use crate::toolchain::{self, ProgramSource, Variant};

const MAX_PROBES: u64 = 200;

/// How a command will use the judge. The fields are explained in [`Setup`].
#[derive(Default)]
pub struct JudgeUse<'a> {
    pub slow_reference: SlowReference,
    pub warm: bool,
    /// Whether the tests give points, so that a checker may give a part of them.
    pub has_scores: bool,
    pub probes: Vec<Origin<'a>>,
    /// The answer files of the tests. A sandbox must hide them.
    pub answers: Vec<PathBuf>,
    pub speed: SpeedOptions,
}

/// Probes like the cases of this plan. The plan itself may have too few.
pub fn plan_probes<'a>(plan: &Plan<'a>) -> Vec<Origin<'a>> {
    let runs = Some(MAX_PROBES);
    let probes = Plan {
        runs,
        ..plan.clone()
    };
    probes.origins().collect()
}

/// Probes from the problem's own generators, if it has any.
pub fn family_probes(problem: &Problem) -> Vec<Origin<'_>> {
    let (Some(sizes), [_, ..]) = (&problem.sizes, &problem.generators[..]) else {
        return Vec::new();
    };
    plan_probes(&Plan {
        generators: problem.generators.iter().collect(),
        sizes: Sizes::Growing(sizes.clone()),
        seed: 0,
        runs: None,
    })
}

impl Programs<'_> {
    pub fn build<'a>(&self, usage: JudgeUse<'a>) -> Result<Judge<'a>> {
        start::threads_and_signals()?;
        exec::Scratch::clear_stale();
        self.option_warnings().iter().for_each(console::warning);
        let (options, answers, warm) = (&self.problem.options, &usage.answers, usage.warm);
        if self.is_class {
            let count = text::count(self.solutions.len() as u64, "submission");
            console::note(format_args!("building {count}"));
        }
        let solutions = self.solutions.par_iter().with_max_len(1);
        let solutions = solutions.map(|program| self.build_one(program, answers, warm));
        let build_reference = || self.build_required(self.reference.as_ref(), answers, warm);
        // A reference that is also a solution waits for that build, and finds it in the cache.
        let is_shared = (self.reference.iter())
            .any(|reference| self.solutions.iter().any(|it| it.name == reference.name));
        let build_others = || {
            let reference = (!is_shared).then(build_reference);
            let checkers = [&self.checker, &self.interactor];
            (
                reference,
                checkers.map(|program| self.build_checker(program.as_ref(), warm)),
            )
        };
        let (solutions, (reference, [checker, interactor])) =
            rayon::join(|| solutions.collect::<Result<Vec<_>>>(), build_others);
        let solutions = solutions?;
        let is_unavailable = |solution: &Solution| matches!(solution.code, Code::Unavailable(_));
        if let Some(Code::Unavailable(cause)) = solutions.first().map(|first| &first.code)
            && solutions.iter().all(is_unavailable)
            && !self.is_class
        {
            bail!("{cause}");
        }
        // Only a reference that is a program has limits, and so may be too slow.
        let source = self
            .reference
            .as_ref()
            .and_then(NamedProgram::program_source);
        let may_be_too_slow = self.has_own_reference() && source.is_some();
        let fallback = self.baseline.as_ref().filter(|_| may_be_too_slow);
        let is_naive = self.reference.iter().any(|named| named.is(Solver::Naive));
        let naive = NamedProgram::solver(self.problem, Solver::Naive, Role::Reference);
        let problem = self.problem;
        let setup = Setup {
            problem: problem.name.clone(),
            reference: reference.unwrap_or_else(build_reference)?,
            slow_reference: usage.slow_reference,
            fallback: self.build_required(fallback, answers, warm)?,
            naive: self.build_required(naive.as_ref().filter(|_| !is_naive), answers, false)?,
            probes: usage.probes,
            comparison: self.comparison,
            terms: match &problem.package {
                Some(package) if problem.groups.is_empty() && package.groups.is_some() => {
                    package.terms.clone()
                }
                package => Terms {
                    full_points: usage.has_scores.then_some(1.0),
                    ..package
                        .as_ref()
                        .map(|it| it.terms.clone())
                        .unwrap_or_default()
                },
            },
            reference_interacts: problem.package.is_some(),
            checker: checker?,
            interactor: interactor?,
            answer_files: match (answers.is_empty(), options.hint_answers) {
                (true, _) => AnswerFiles::Absent,
                (false, true) => AnswerFiles::Hints,
                (false, false) => AnswerFiles::Outputs,
            },
            io: options.io.as_deref().map(NamedFiles::from),
            warm,
            largest: (problem.sizes.as_ref())
                .filter(|_| problem.are_sizes_known)
                .map(|sizes| *sizes.end()),
            validator: (problem.rules.clone()).filter(|_| problem.validators() > 0),
            input_programs: problem.validators()
                + problem
                    .generators
                    .iter()
                    .filter(|it| it.is_program())
                    .count(),
            output_limit: options.output_limit,
        };
        Ok(Judge::new(setup, solutions, usage.speed.jobs())?)
    }

    /// Builds a program whose compile error stops the run.
    pub fn build_required(
        &self,
        program: Option<&NamedProgram>,
        answers: &[PathBuf],
        warm: bool,
    ) -> Result<Option<Solution>> {
        let Some(program) = program else {
            return Ok(None);
        };
        let built = self.build_one(program, answers, warm)?;
        match built.code {
            Code::CompileError(output) => Err(toolchain::Error::Compile(output))
                .context(format!("cannot use the {} {}", program.role, program.name)),
            _ => Ok(Some(built)),
        }
    }

    fn build_checker(&self, program: Option<&NamedProgram>, warm: bool) -> Result<Option<Checker>> {
        let code = self
            .build_required(program, &[], warm)?
            .map(|built| built.code);
        let (Some(named), Some(Code::Program(program))) = (program, code) else {
            return Ok(None);
        };
        let title = format!("the {} {}", named.role, named.name);
        let protocol = self.problem.options.protocol.unwrap_or_default();
        Ok(Some(Checker::new(title, *program, protocol)))
    }

    fn build_one(&self, named: &NamedProgram, answers: &[PathBuf], warm: bool) -> Result<Solution> {
        let (role, limits) = (named.role, named.limits.limits);
        let solution = |code: Code| Ok(Solution::new(&named.name, code, limits));
        let source = match &named.source {
            Source::Solver(solvers, solver) => {
                return solution(Code::solver(Arc::clone(solvers), *solver));
            }
            Source::Unavailable(cause) => return solution(Code::Unavailable(cause.clone())),
            Source::Empty(reason) => return solution(Code::CompileError(reason.clone().into())),
            Source::Program(source) => source,
        };
        let usual =
            |options: toolchain::Options<'_>| self.problem.toolchain.build(source, &options);
        solution(match self.with_options(named, answers, warm, usual) {
            Ok(program) => {
                check_answers_hidden(&named.name, &program.command, answers)?;
                Code::Program(program.into())
            }
            Err(toolchain::Error::Compile(output)) => Code::CompileError(output),
            Err(toolchain::Error::NoTool(cause) | toolchain::Error::SetUp(cause))
                if role == Role::Solution =>
            {
                Code::Unavailable(cause)
            }
            Err(error) => return Err(error.into()),
        })
    }

    /// The traced variant of a program. A search does without one that cannot be built.
    pub fn build_traced(
        &self,
        named: &NamedProgram,
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Option<Solution> {
        let source = named
            .program_source()
            .filter(|it| matches!(it, ProgramSource::Source { .. }))?;
        let program = self.with_options(named, &[], true, |usual| {
            let options = toolchain::Options {
                variant: Variant::Traced,
                sanitize: false,
                cancelled,
                announce: &|_| {},
                ..usual
            };
            self.problem.toolchain.build(source, &options)
        });
        let code = Code::Program(program.ok()?.into());
        Some(Solution::new(&named.name, code, named.limits.limits))
    }

    /// Calls `build` with the usual options for this program.
    fn with_options<T>(
        &self,
        named: &NamedProgram,
        answers: &[PathBuf],
        warm: bool,
        build: impl FnOnce(toolchain::Options<'_>) -> T,
    ) -> T {
        let (options, role) = (&self.problem.options, named.role);
        let solving: Vec<_> = self.solving().filter_map(NamedProgram::language).collect();
        let flags = role.flags(self.problem, named.language(), &solving);
        let sandbox = options.sandbox && role.is_tested();
        let hidden = sandbox.then(|| answer_folders(answers));
        build(toolchain::Options {
            alias: named.alias.as_deref(),
            flags: &flags,
            sanitize: options.sanitize && role.solves(),
            sandbox,
            warm,
            variant: Variant::Plain,
            cancelled: &|| false,
            hidden: &hidden.unwrap_or_default(),
            commit: named.commit.as_ref(),
            assertions: !role.solves(),
            memory: named.limits.limits.memory,
            announce: &|doing| {
                if role != Role::Solution || !self.is_class {
                    console::note(doing);
                }
            },
        })
    }
}

/// The folders that hold answers, with links resolved. A reference's answers are in the temporary one.
fn answer_folders(answers: &[PathBuf]) -> Vec<PathBuf> {
    let answers = answers.iter().flat_map(|answer| answer.canonicalize());
    let mut folders: Vec<PathBuf> = answers.map(|answer| answer.with_file_name("")).collect();
    folders.extend(std::env::temp_dir().canonicalize());
    folders.dedup();
    folders
}

/// A sandbox can only allow whole folders, so no answer may be inside a folder that it allows.
fn check_answers_hidden(name: &str, command: &CommandLine, answers: &[PathBuf]) -> Result<()> {
    let Some(sandbox) = &command.sandbox else {
        return Ok(());
    };
    let system = exec::SYSTEM_FOLDERS.iter().map(Path::new);
    let readable = sandbox.readable.iter().map(Path::new).chain(system);
    let readable: Vec<PathBuf> = readable.flat_map(Path::canonicalize).collect();
    let secrets = answers.iter().cloned().chain([std::env::temp_dir()]);
    for secret in secrets.filter_map(|path| path.canonicalize().ok()) {
        if let Some(open) = readable.iter().find(|open| secret.starts_with(open)) {
            let (secret, open) = (text::name(&secret), text::name(open));
            bail!(
                "--sandbox cannot hide {secret}, since {name} must be able to read {open}; move one of them"
            );
        }
    }
    Ok(())
}
