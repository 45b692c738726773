//! Builds a lineup's programs, and puts them into an engine.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::{Entry, Lineup, Source};
use crate::builtin::Solver;
use crate::config::role::Role;
use crate::exec::{self, CommandLine};
use crate::judge::{AnswerFiles, Checker, Code, Judge, Setup as Jury, SlowReference, Solution};
use crate::model::{NamedFiles, text};
use crate::toolchain::{self, Options};

impl<'a> Lineup<'a> {
    pub fn build(&self) -> Result<Judge<'a>> {
        let flags = &self.setup.judging;
        let solutions = self.solutions.par_iter().with_max_len(1);
        let solutions = solutions.map(|entry| self.contestant(entry));
        let (solutions, (reference, checker, interactor)) = rayon::join(
            || solutions.collect::<Result<Vec<Solution>>>(),
            || {
                (
                    self.required(&self.reference),
                    self.referee(&self.checker),
                    self.referee(&self.interactor),
                )
            },
        );
        let solutions = solutions?;
        let cause = |solution: &Solution| match &solution.code {
            Code::Unavailable(cause) => Some(cause.clone()),
            _ => None,
        };
        if let Some([first, ..]) = solutions
            .iter()
            .map(cause)
            .collect::<Option<Vec<_>>>()
            .as_deref()
        {
            bail!("{first}");
        }
        let has_program = |entry: &Entry| entry.role == Role::Reference && entry.spec().is_some();
        let fallback = self
            .baseline
            .clone()
            .filter(|_| self.reference.as_ref().is_some_and(has_program));
        let is_naive = self
            .reference
            .as_ref()
            .is_some_and(|reference| reference.is(Solver::Naive));
        let arbiter =
            Entry::solver(self.setup, Solver::Naive, Role::Reference).filter(|_| !is_naive);
        let jury = Jury {
            problem: self.setup.name.clone(),
            slow_reference: match (self.reference_may_give_up, self.searching_to) {
                (false, _) => SlowReference::Fails,
                (true, None) => SlowReference::IsSkipped,
                (true, Some(largest)) => SlowReference::IsSkippedEarly { largest },
            },
            reference: reference?,
            fallback: self.required(&fallback)?,
            samples: self.samples.clone(),
            naive: self.required(&arbiter)?,
            comparison: self.comparison,
            checker: checker?,
            interactor: interactor?,
            answer_files: match (self.answers.is_empty(), flags.hint_answers) {
                (true, _) => AnswerFiles::Absent,
                (false, true) => AnswerFiles::Hints,
                (false, false) => AnswerFiles::Outputs,
            },
            io: flags.io.as_deref().map(NamedFiles::from),
            warm: self.warm,
            output_limit: flags.output_limit,
        };
        Ok(Judge::new(jury, solutions, flags.jobs())?)
    }

    pub fn build_baseline(&self) -> Result<Solution> {
        self.required(&self.baseline)?
            .context("there is no baseline")
    }

    /// Builds a program that the run cannot do without.
    fn required(&self, entry: &Option<Entry>) -> Result<Option<Solution>> {
        let Some(entry) = entry else {
            return Ok(None);
        };
        let contestant = self.contestant(entry)?;
        match contestant.code {
            Code::CompileError(words) => Err(toolchain::Error::Compile(words))
                .context(format!("cannot use the {} {}", entry.role, entry.name)),
            _ => Ok(Some(contestant)),
        }
    }

    fn referee(&self, entry: &Option<Entry>) -> Result<Option<Checker>> {
        let runner = self.required(entry)?.map(|built| built.code);
        let (Some(entry), Some(Code::Program(program))) = (entry, runner) else {
            return Ok(None);
        };
        let title = format!("the {} {}", entry.role, entry.name);
        let protocol = self.setup.judging.protocol.unwrap_or_default();
        Ok(Some(Checker::new(title, *program, protocol)))
    }

    fn contestant(&self, entry: &Entry) -> Result<Solution> {
        let (judging, limits) = (&self.setup.judging, entry.allowance.limits);
        let runner = match &entry.source {
            Source::Solver(rules, solver) => Code::solver(Arc::clone(rules), *solver),
            Source::Unavailable(cause) => Code::Unavailable(cause.clone()),
            Source::Program(spec) => {
                let solving: Vec<_> = self.solving().filter_map(Entry::language).collect();
                let flags = match entry.role.takes_flags(spec.language(), &solving) {
                    true => judging.compile_words(),
                    false => Vec::new(),
                };
                let sandbox = judging.sandbox && entry.role.is_tested();
                let hidden = if sandbox { self.hidden() } else { Vec::new() };
                let options = Options {
                    alias: (entry.role == Role::Baseline).then_some(&entry.name),
                    flags: &flags,
                    sanitize: judging.sanitize && entry.role.solves(),
                    sandbox,
                    hidden: &hidden,
                    commit: entry.commit.as_ref(),
                    assertions: !entry.role.solves(),
                    memory: limits.memory,
                    announce: &self.setup.say,
                };
                match self.setup.toolchain.build(spec, &options) {
                    Ok(program) => {
                        self.check_answers_hidden(&entry.name, &program.command)?;
                        Code::Program(program.into())
                    }
                    Err(toolchain::Error::Compile(words)) => Code::CompileError(words),
                    Err(toolchain::Error::NoTool(cause) | toolchain::Error::SetUp(cause))
                        if entry.role == Role::Solution =>
                    {
                        Code::Unavailable(cause)
                    }
                    Err(error) => return Err(error.into()),
                }
            }
        };
        Ok(Solution::new(&entry.name, runner, limits))
    }

    /// The folders that hold answers, with links resolved.
    fn hidden(&self) -> Vec<PathBuf> {
        let answers = self
            .answers
            .iter()
            .filter_map(|answer| answer.canonicalize().ok());
        let mut folders: Vec<PathBuf> = answers.map(|answer| answer.with_file_name("")).collect();
        folders.extend(std::env::temp_dir().canonicalize());
        folders.dedup();
        folders
    }

    /// A sandbox only adds to what may be read, so an answer must lie outside all of that.
    fn check_answers_hidden(&self, name: &str, command: &CommandLine) -> Result<()> {
        let Some(sandbox) = &command.sandbox else {
            return Ok(());
        };
        let readable = sandbox
            .readable
            .iter()
            .map(Path::new)
            .chain(exec::SYSTEM_FOLDERS.iter().map(Path::new));
        let readable: Vec<PathBuf> = readable
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let secrets = self.answers.iter().cloned().chain([std::env::temp_dir()]);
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
}
