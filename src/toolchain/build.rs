//! Turns a [`ProgramSource`] into a [`Program`].

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::OnceLock;

use super::cache::Cache;
use super::context::{BuildContext, Options, Variant, find_on_path};
use super::heap::Heap;
use super::language::{Build, Compiler, Driver, FileName, Language};
use super::program::{PipeUse, WarmStarts};
use super::snapshot::Snapshot;
use super::template::Values;
use super::{Commit, Error, Languages, Program, ProgramSource};
use super::{hints, mentions, paths, revision, sandbox_access, source_text};
use crate::exec::CommandLine;

/// What GCC, clang and rustc print after the linker's own message.
const LINKER_FAILED: [&str; 3] = ["ld returned", "linker command failed", "linking with"];

#[derive(Default)]
pub struct Toolchain {
    pub languages: Languages,
    cache: OnceLock<Cache>,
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

    /// If `argument` has the form `REV:path`, checks out that commit and returns the file in it.
    pub fn check_out(&self, argument: &OsStr) -> Result<Option<(PathBuf, Commit)>, Error> {
        revision::parse(argument)
            .map(|(revision, path)| revision::check_out(self.cache()?, revision, path))
            .transpose()
    }

    pub fn build(&self, source: &ProgramSource, options: &Options<'_>) -> Result<Program, Error> {
        match source {
            ProgramSource::Source {
                path,
                language,
                tool,
                arguments,
                parts,
            } => BuildContext::new(self.cache()?, (path, parts), language, tool, options)
                .and_then(|context| build_source(context, arguments))
                .map_err(|error| match error {
                    Error::Compile(message) => Error::Compile(hints::add_hint(message)),
                    error => error,
                }),
            ProgramSource::Command {
                command,
                language,
                arguments,
            } => Ok(prepare_command(command, *language, *arguments, options)),
        }
    }
}

fn build_source(mut context: BuildContext<'_>, arguments: &[OsString]) -> Result<Program, Error> {
    let (language, options) = (context.language, context.options);
    match options.variant {
        Variant::Plain => {}
        Variant::Traced => context.add_tracing()?,
        Variant::OwnTestlib => context.add_testlib()?,
    }
    let is_in_place = context.source == context.original;
    let runs_source = !language.is_compiled() || language.run.contains("{source}");
    // Take the snapshot before the syntax check, so that it cannot hold a later, unchecked version.
    let snapshot = match runs_source && is_in_place {
        true => Snapshot::of([vec![context.original.clone()], context.imports()].concat()),
        false => Snapshot::default(),
    };
    match &language.build {
        Build::Nothing => {}
        Build::Check(check) => drop(context.run(context.values.command(check))?),
        Build::Compile(compiler) => {
            let out = compile(&mut context, compiler)?;
            context.values.set("out", out);
        }
    }
    if language.is_python() && !is_in_place {
        // The copy of the source must also find the modules that `imports` failed to detect.
        let given = env::var_os("PYTHONPATH").unwrap_or_default();
        let given = env::split_paths(&given).filter(|folder| folder.is_absolute());
        let folders = env::join_paths([context.folder.clone()].into_iter().chain(given));
        let variable = folders.map(|folders| ("PYTHONPATH".into(), folders));
        context.values.fixed_env.extend(variable);
    }
    let command = |heap: Heap| {
        let mut values = context.values.clone();
        heap.set_sizes(&mut values, options.memory, options.assertions);
        let mut command = values.command(language.run);
        find_on_path(&mut command)?;
        command.words.extend_from_slice(arguments);
        command.sandbox = options.sandbox.then(|| {
            let mut sandbox = sandbox_access::for_program(&command);
            let libraries = sandbox_access::without_hidden(&context.libraries, options.hidden);
            sandbox.readable.extend(libraries);
            (sandbox.readable).extend(context.parts.folder.clone().map(OsString::from));
            sandbox
        });
        Ok::<_, Error>(command)
    };
    let (command, larger_heap) = (command(Heap::WithinLimit)?, command(Heap::Larger)?);
    let without_arguments = &command.words[..command.words.len() - arguments.len()];
    let recipe = context.server_recipe(without_arguments);
    Ok(Program {
        larger_heap: (larger_heap != command).then_some(larger_heap),
        command,
        arguments: arguments.len(),
        warm: WarmStarts::new(recipe),
        pipe: PipeUse::of(&source_text::read(&context.source)?, Some(language)),
        file: Some(context.source),
        snapshot,
    })
}

/// Returns the folder that holds the build.
fn compile(context: &mut BuildContext<'_>, compiler: &Compiler) -> Result<PathBuf, Error> {
    context.search_source_folder();
    let server = (compiler.driver).and_then(|driver| context.server_flags(driver));
    if let Some(flags) = server {
        context.values.set_list("server", flags);
        match compile_source(context, compiler) {
            // The program may define a name that the server needs, or be for another machine.
            Err(Error::Compile(message)) if mentions(&message, &LINKER_FAILED) => {}
            result => return result,
        }
    }
    context.values.set_list("server", Vec::new());
    compile_source(context, compiler)
}

fn compile_source(context: &mut BuildContext<'_>, compiler: &Compiler) -> Result<PathBuf, Error> {
    if compiler.driver != Some(Driver::Rustc) {
        return context.compile_in_any_standard(compiler);
    }
    let mut flags = context.platform_flags(compiler)?;
    let given = context
        .flags
        .iter()
        .filter(|flag| !flag.starts_with("--edition="));
    flags.extend(given.map(OsString::from));
    flags.extend_from_slice(context.values.list("server"));
    match context.build_with_cargo(flags) {
        Ok(Some(out)) => Ok(out),
        Ok(None) => context.compile_in_any_standard(compiler),
        // The error may be elsewhere in the project, and the source may not need the project.
        Err(error) => context.compile_in_any_standard(compiler).map_err(|_| error),
    }
}

fn prepare_command(
    given: &CommandLine,
    language: Option<&Language>,
    arguments: usize,
    options: &Options<'_>,
) -> Program {
    // Without these flags, a JVM chooses its heap size from the machine's memory. They are not
    // added if the user has given `-X` options.
    let is_tuned = (given.words.iter()).any(|word| word.as_encoded_bytes().starts_with(b"-X"));
    let is_java = language.is_some_and(|language| language.file_name == FileName::Java);
    let command = |heap: Heap| {
        let mut command = given.clone();
        if is_java && !is_tuned {
            let mut values = Values::default();
            heap.set_sizes(&mut values, options.memory, options.assertions);
            command.words.splice(1..1, values.command("{jvm}").words);
        }
        command.sandbox = options.sandbox.then(|| sandbox_access::for_program(given));
        command
    };
    let (command, larger_heap) = (command(Heap::WithinLimit), command(Heap::Larger));
    let file = PathBuf::from(&given.words[given.words.len() - arguments - 1]);
    let file = (file.is_absolute() && file.is_file() && paths::is_user_file(&file)).then_some(file);
    Program {
        larger_heap: (larger_heap != command).then_some(larger_heap),
        command,
        arguments,
        warm: WarmStarts::default(),
        pipe: (file.as_ref().and_then(|file| source_text::read(file).ok()))
            .map_or(PipeUse::Never, |text| PipeUse::of(&text, language)),
        snapshot: Snapshot::of(file.iter().cloned().collect()),
        file,
    }
}
