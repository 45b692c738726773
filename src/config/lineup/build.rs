//! Builds a lineup's programs, and puts them into an engine.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::{Entry, Lineup, Source};
use crate::config::role::Role;
use crate::engine::{AnswerFiles, Contestant, Engine, Jury, Referee, Runner};
use crate::exec::{self, CommandLine};
use crate::model::text;
use crate::problems::Solver;
use crate::toolchain::{self, Options};

impl Lineup<'_> {
    pub fn build(&self) -> Result<Engine> {
        let flags = &self.setup.judging;
        let solutions = self.solutions.par_iter().with_max_len(1);
        let solutions = solutions.map(|entry| self.contestant(entry));
        let (solutions, (reference, checker, interactor)) = rayon::join(
            || solutions.collect::<Result<Vec<Contestant>>>(),
            || {
                (
                    self.required(&self.reference),
                    self.referee(&self.checker),
                    self.referee(&self.interactor),
                )
            },
        );
        let solutions = solutions?;
        let is_naive = self
            .reference
            .as_ref()
            .is_some_and(|reference| reference.is(Solver::Naive));
        let arbiter =
            Entry::solver(self.setup, Solver::Naive, Role::Reference).filter(|_| !is_naive);
        let jury = Jury {
            problem: self.setup.name.clone(),
            rules: self.setup.rules.clone(),
            reference_may_give_up: self.reference_may_give_up,
            searching_to: self.searching_to,
            reference: reference?,
            arbiter: self.required(&arbiter)?,
            comparison: self.comparison,
            checker: checker?,
            interactor: interactor?,
            answer_files: match (self.answers.is_empty(), flags.hint_answers) {
                (true, _) => AnswerFiles::Absent,
                (false, true) => AnswerFiles::Hints,
                (false, false) => AnswerFiles::Outputs,
            },
            io: flags.io.clone(),
            warm: self.warm,
            output_limit: flags.output_limit,
        };
        Ok(Engine::new(jury, solutions, flags.jobs())?)
    }

    pub fn build_baseline(&self) -> Result<Contestant> {
        self.required(&self.baseline)?
            .context("there is no baseline")
    }

    /// Builds a program that the run cannot do without.
    fn required(&self, entry: &Option<Entry>) -> Result<Option<Contestant>> {
        let Some(entry) = entry else {
            return Ok(None);
        };
        let contestant = self.contestant(entry)?;
        match contestant.runner {
            Runner::Uncompiled(words) => Err(toolchain::Error::Compile(words))
                .context(format!("cannot use the {} {}", entry.role, entry.name)),
            _ => Ok(Some(contestant)),
        }
    }

    fn referee(&self, entry: &Option<Entry>) -> Result<Option<Referee>> {
        let runner = self.required(entry)?.map(|built| built.runner);
        let (Some(entry), Some(Runner::Program(program))) = (entry, runner) else {
            return Ok(None);
        };
        Ok(Some(Referee {
            title: format!("the {} {}", entry.role, entry.name),
            program,
            protocol: self.setup.judging.protocol.unwrap_or_default(),
        }))
    }

    fn contestant(&self, entry: &Entry) -> Result<Contestant> {
        let (judging, limits) = (&self.setup.judging, entry.allowance.limits);
        let runner = match &entry.source {
            Source::Solver(rules, solver) => Runner::solver(Arc::clone(rules), *solver),
            Source::Program(spec) => {
                let solving: Vec<_> = self.solving().filter_map(Entry::language).collect();
                let flags = match entry.role.takes_flags(spec.language(), &solving) {
                    true => judging.compile_words(),
                    false => Vec::new(),
                };
                let options = Options {
                    alias: (entry.role == Role::Baseline).then_some(&entry.name),
                    flags: &flags,
                    sanitize: judging.sanitize && entry.role.solves(),
                    sandbox: judging.sandbox && entry.role.is_tested(),
                    memory: limits.memory,
                    announce: &self.setup.say,
                };
                match self.setup.toolchain.build(spec, &options) {
                    Ok(program) => {
                        self.check_answers_hidden(&entry.name, &program.command)?;
                        Runner::Program(program)
                    }
                    Err(toolchain::Error::Compile(words)) => Runner::Uncompiled(words),
                    Err(error) => return Err(error.into()),
                }
            }
        };
        Ok(Contestant::new(&entry.name, runner, limits))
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
