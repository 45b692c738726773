//! Makes a program ready to run.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use super::cache::Cache;
use super::heap::Heap;
use super::job::Job;
use super::language::{Build, FileName, Language};
use super::program::PipeUse;
use super::snapshot::Snapshot;
use super::spec::ProgramSource;
use super::template::Values;
use super::tools::locate;
use super::{Commit, Error, Languages, Program, access, hints, imports, source};
use crate::exec::{CommandLine, SYSTEM, System};
use crate::model::ByteSize;

pub struct Options<'a> {
    /// What messages call the source, if its path would mean nothing to the user.
    pub alias: Option<&'a str>,
    /// The commit that the source is from, if it is not the working tree's.
    pub commit: Option<&'a Commit>,
    pub flags: &'a [String],
    /// Turns on Java's `assert`, which a checker or a validator relies on as in other languages.
    pub assertions: bool,
    pub sanitize: bool,
    /// Confines the program, and its compiler too.
    pub sandbox: bool,
    /// The folders that a sandbox must not open, with links resolved.
    pub hidden: &'a [PathBuf],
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

    pub fn build(&self, spec: &ProgramSource, options: &Options<'_>) -> Result<Program, Error> {
        match spec {
            ProgramSource::Source {
                path,
                language,
                tool,
                arguments,
            } => Job::new(self, self.cache()?, path, language, tool, options)
                .and_then(|job| of_source(job, arguments))
                .map_err(|error| match error {
                    Error::Compile(words) => Error::Compile(hints::explained(words)),
                    error => error,
                }),
            ProgramSource::Command {
                command,
                language,
                arguments,
            } => Ok(of_command(command, *language, *arguments, options)),
        }
    }
}

fn of_source(mut job: Job<'_>, arguments: &[OsString]) -> Result<Program, Error> {
    let (language, options) = (job.language, job.options);
    let is_in_place = job.source == job.original;
    let runs_source = !language.is_compiled() || language.run.contains("{source}");
    // Before the syntax is checked, so that the version that is kept is one that was checked.
    let snapshot = match runs_source && is_in_place {
        true => Snapshot::of([vec![job.original.clone()], job.imports()].concat()),
        false => Snapshot::default(),
    };
    match &language.build {
        Build::Nothing => {}
        Build::Check(check) => drop(job.run(job.values.command(check))?),
        Build::Compile(compiler) => {
            let out = job.compile(compiler)?;
            job.values = job.values.with("out", out);
        }
    }
    if language.warm && !is_in_place {
        // The copy must find the modules that no guess has found.
        let given = env::var_os("PYTHONPATH").unwrap_or_default();
        let given = env::split_paths(&given).filter(|folder| folder.is_absolute());
        let folders = env::join_paths([job.folder.clone()].into_iter().chain(given));
        job.values
            .fixed_env
            .extend(folders.map(|folders| ("PYTHONPATH".into(), folders)));
    }
    let command = |heap: Heap| {
        let values = heap.fill(job.values.clone(), options.assertions);
        let mut command = values.command(language.run);
        locate(&mut command)?;
        command.words.extend_from_slice(arguments);
        command.sandbox = options.sandbox.then(|| {
            let mut sandbox = access::for_program(&command);
            let libraries = access::without_hidden(&job.libraries, options.hidden);
            sandbox.readable.extend(libraries);
            sandbox
        });
        Ok::<_, Error>(command)
    };
    let (command, larger_heap) = (
        command(Heap::within(options.memory))?,
        command(Heap::larger_heap(options.memory))?,
    );
    // Windows cannot fork.
    let warm = (language.warm && SYSTEM != System::Windows).then(|| {
        let mut server = command.clone();
        server
            .words
            .splice(1..1, ["-c".into(), include_str!("warm.py").into()]);
        server
    });
    Ok(Program {
        larger_heap: (larger_heap != command).then_some(larger_heap),
        command,
        arguments: arguments.len(),
        warm,
        pipe: PipeUse::of(&source::read(&job.source)?, Some(language)),
        file: Some(job.source),
        snapshot,
    })
}

fn of_command(
    given: &CommandLine,
    language: Option<&Language>,
    arguments: usize,
    options: &Options<'_>,
) -> Program {
    // A JVM would otherwise size its heap by the machine, unless the user has tuned it.
    let is_tuned = (given.words.iter()).any(|word| word.as_encoded_bytes().starts_with(b"-X"));
    let is_java = language.is_some_and(|language| language.file_name == FileName::Java);
    let command = |heap: Heap| {
        let mut command = given.clone();
        if is_java && !is_tuned {
            let flags = heap
                .fill(Values::default(), options.assertions)
                .command("{jvm}");
            command.words.splice(1..1, flags.words);
        }
        command.sandbox = options.sandbox.then(|| access::for_program(given));
        command
    };
    let (command, larger_heap) = (
        command(Heap::within(options.memory)),
        command(Heap::larger_heap(options.memory)),
    );
    let file = Some(PathBuf::from(
        &given.words[given.words.len() - arguments - 1],
    ));
    let file = file.filter(|file| file.is_absolute() && file.is_file() && imports::is_own(file));
    Program {
        larger_heap: (larger_heap != command).then_some(larger_heap),
        command,
        arguments,
        warm: None,
        pipe: (file.as_ref().and_then(|file| source::read(file).ok()))
            .map_or(PipeUse::Never, |text| PipeUse::of(&text, language)),
        snapshot: Snapshot::of(file.iter().cloned().collect()),
        file,
    }
}
