//! Makes a program ready to run.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::{Mutex, OnceLock};

use super::cache::Cache;
use super::job::{Job, locate};
use super::language::Build;
use super::spec::{Spec, absolute};
use super::{Error, Languages, Program, access};
use crate::exec::{self, CommandLine, SYSTEM, System};
use crate::model::ByteSize;

pub struct Options<'a> {
    /// What messages call the source, if its path would mean nothing to the user.
    pub alias: Option<&'a str>,
    pub flags: &'a [String],
    pub sanitize: bool,
    /// Confines the program, and its compiler too.
    pub sandbox: bool,
    /// Some runtimes must be told their limit.
    pub memory: ByteSize,
    /// Called when a compiler starts, with what it is about to do.
    pub announce: &'a (dyn Fn(&str) + Sync),
}

#[derive(Default)]
pub struct Toolchain {
    pub languages: Languages,
    cache: OnceLock<Cache>,
    /// What tools said about themselves, so that each is asked once.
    pub(super) answers: Mutex<HashMap<Vec<OsString>, Vec<u8>>>,
}

impl Toolchain {
    pub fn new(languages: Languages) -> Self {
        Self {
            languages,
            ..Self::default()
        }
    }

    pub(super) fn cache(&self) -> Result<&Cache, Error> {
        match self.cache.get() {
            Some(cache) => Ok(cache),
            None => Cache::open().map(|cache| self.cache.get_or_init(|| cache)),
        }
    }

    pub fn build(&self, spec: &Spec, options: &Options<'_>) -> Result<Program, Error> {
        let (path, language, tool, arguments) = match spec {
            Spec::Source {
                path,
                language,
                tool,
                arguments,
            } => (path, *language, tool, arguments),
            Spec::Command { command, .. } => {
                let sandbox = options.sandbox.then(|| access::for_program(command));
                return Ok(Program {
                    command: CommandLine {
                        sandbox,
                        ..command.clone()
                    },
                    warm: None,
                });
            }
        };
        let cache = self.cache()?;
        let mut job = Job::new(self, cache, path, language, tool, options)?;
        match &language.build {
            Build::Nothing => {}
            Build::Check(check) => drop(job.run(job.values.command(check))?),
            Build::Compile(compiler) => {
                let out = job.compile(compiler)?;
                job.values = job.values.with("out", out);
            }
        }
        let stack = options.memory.min(exec::stack_ceiling());
        // Java's `main` runs in a thread, whose stack no system limits.
        let thread_stack = if SYSTEM == System::Linux {
            stack
        } else {
            options.memory
        };
        let values = job
            .values
            .with("memory_mb", options.memory.as_mb().max(8).to_string())
            // The JVM refuses a larger one.
            .with("stack_mb", thread_stack.as_mb().clamp(1, 1024).to_string())
            // V8 must notice an overflow before the system does.
            .with(
                "safe_stack_kb",
                (stack.as_kb().min(1 << 20) / 10 * 9).to_string(),
            );
        let mut command = values.command(language.run);
        locate(&mut command)?;
        command.words.extend_from_slice(arguments);
        command.sandbox = options.sandbox.then(|| access::for_program(&command));
        if language.warm && job.source != absolute(path) {
            command.env.push(("PYTHONPATH".into(), job.folder.into()));
        }
        // Windows cannot fork.
        let warm = (language.warm && SYSTEM != System::Windows).then(|| {
            let mut server = command.clone();
            server
                .words
                .splice(1..1, ["-c".into(), include_str!("warm.py").into()]);
            server
        });
        Ok(Program { command, warm })
    }
}
