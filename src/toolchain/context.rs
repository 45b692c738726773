//! The state of one build, and how it runs compilers and other tools.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use super::cache::Cache;
use super::language::{Compiler, Identity};
use super::paths::absolute;
use super::template::Values;
use super::{Commit, Error, Language, Parts, flag_paths, printable, sandbox_access};
use crate::exec::{self, Cap, Caps, CommandLine, End, Launch, Launcher, Method, Sink, Stdout};
use crate::model::{ByteSize, Time, text};
use crate::mutex::lock;

const TOOL_TIME: Duration = Duration::from_secs(60);
const TOOL_MEMORY: ByteSize = ByteSize::mb(4096);
const TOOL_OUTPUT: ByteSize = ByteSize::mb(1024);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Plain,
    /// It records what it does. Only C, C++ and Python have this one.
    Traced,
    /// A validator with our own `testlib.h`.
    OwnTestlib,
}

pub struct Options<'a> {
    /// The name of the source in messages, if its path would mean nothing to the user.
    pub alias: Option<&'a str>,
    /// The commit that the source is from, if it is not the working tree's.
    pub commit: Option<&'a Commit>,
    pub flags: &'a [String],
    /// Turns on Java's `assert`. Checkers and validators rely on it, as they do in other languages.
    pub assertions: bool,
    pub sanitize: bool,
    /// Runs the program and its compiler in the sandbox.
    pub sandbox: bool,
    /// The folders that must not be readable in the sandbox, with links resolved.
    pub hidden: &'a [PathBuf],
    /// Whether the program may be run warm.
    pub warm: bool,
    pub variant: Variant,
    /// The build is given up as soon as this is true.
    pub cancelled: &'a (dyn Fn() -> bool + Sync),
    /// The memory limit, which some runtimes must be told.
    pub memory: ByteSize,
    /// Called with a progress message when a compiler starts.
    pub announce: &'a (dyn Fn(&str) + Sync),
}

/// Everything that is needed to build one source file. `prepare.rs` creates it.
pub struct BuildContext<'a> {
    pub cache: &'a Cache,
    pub options: &'a Options<'a>,
    pub language: &'static Language,
    /// The name of the source in messages.
    pub path: &'a Path,
    /// The user's file, and its folder.
    pub original: PathBuf,
    pub folder: PathBuf,
    /// The file that the tools read: the user's file, or a copy with the name and encoding that
    /// they need.
    pub source: PathBuf,
    pub parts: &'a Parts,
    /// The user's flags, with paths that are valid in the compiler's working folder.
    pub flags: Vec<String>,
    /// Where an interpreter finds modules.
    pub libraries: Vec<PathBuf>,
    /// What the compiler is told besides, for a variant. A precompiled header does not depend on it.
    pub variant_words: Vec<OsString>,
    pub values: Values,
    pub is_announced: bool,
    pub launcher: Launcher,
}

impl BuildContext<'_> {
    /// Tells the user that the source is being compiled, at most once.
    pub fn announce(&mut self) {
        if !std::mem::replace(&mut self.is_announced, true) {
            (self.options.announce)(&format!("compiling {}", text::name(self.path)));
        }
    }

    /// Runs a command such as `g++ --version` and returns its output, which is cached.
    pub fn ask(&mut self, question: &str) -> Result<Vec<u8>, Error> {
        let command = self.values.command(question);
        let mut answers = lock(&self.cache.tool_answers);
        if let Some(answer) = answers.get(&command.words) {
            return Ok(answer.clone());
        }
        let (stdout, stderr) = self.run(command.clone()).map_err(|error| match error {
            Error::Compile(message) => Error::SetUp(format!(
                "{} does not work, so {} cannot be built:\n{}",
                text::name(&command.words[0]),
                text::name(self.path),
                printable(&message)
            )),
            other => other,
        })?;
        let answer = if stdout.is_empty() { stderr } else { stdout };
        answers.insert(command.words, answer.clone());
        Ok(answer)
    }

    /// What tells this compiler from others, if anything does.
    pub fn identity(&mut self, compiler: &Compiler) -> Result<Option<Vec<u8>>, Error> {
        Ok(match compiler.identity {
            Identity::Command(question) => Some(self.ask(question)?),
            Identity::File => {
                let real = fs::canonicalize(self.values.fill("{tool}"));
                let stamp = real.and_then(|real| Ok((real.metadata()?.modified()?, real)));
                stamp.ok().map(|stamp| format!("{stamp:?}").into())
            }
            Identity::Unknown => None,
        })
    }

    /// Runs a tool that reads the source. The source can make it read other files, so it is
    /// sandboxed if the program is.
    pub fn run_on_source(
        &mut self,
        mut command: CommandLine,
        out: Option<&Path>,
    ) -> Result<(Vec<u8>, Vec<u8>), Error> {
        if self.options.sandbox {
            let go_cache = self.cache.root().join("go-build");
            fs::create_dir_all(&go_cache).map_err(|error| self.cache.error(error))?;
            let named = flag_paths::paths(&self.flags);
            let hidden = self.options.hidden;
            let mut sandbox = sandbox_access::for_compiler(&command, &self.folder, named, hidden);
            (sandbox.readable).extend(self.parts.folder.clone().map(OsString::from));
            sandbox.writable.push(go_cache.into());
            sandbox.writable.extend(out.map(OsString::from));
            if self.language.run.contains("{java}") {
                // `kotlinc` starts a JVM, which may be installed in another folder.
                let home = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin/java"));
                for java in home.into_iter().chain([self.values.fill("{java}").into()]) {
                    sandbox.readable.extend(sandbox_access::installation(&java));
                }
            }
            // `go build` lists the folder of the copy that it is given.
            if self.source.starts_with(self.cache.root()) {
                sandbox
                    .readable
                    .extend(self.source.parent().map(OsString::from));
            }
            command.sandbox = Some(sandbox);
        }
        self.run(command)
    }

    /// Runs a tool, and returns its stdout and stderr. If it fails, that is a compile error.
    pub fn run(&mut self, command: CommandLine) -> Result<(Vec<u8>, Vec<u8>), Error> {
        // Tools run in the current folder, because flags may hold relative paths. Go does not,
        // because it would use an unrelated `go.mod` there.
        let needs_empty_folder = command.sandbox.is_some() || self.language.tools == ["go"];
        let here = env::current_dir().unwrap_or_else(|_| self.folder.clone());
        self.run_in(command, (!needs_empty_folder).then_some(&here), TOOL_TIME)
    }

    /// Like [`Self::run`], in the given folder or else in an empty one.
    pub fn run_in(
        &mut self,
        mut command: CommandLine,
        folder: Option<&Path>,
        time: Duration,
    ) -> Result<(Vec<u8>, Vec<u8>), Error> {
        find_on_path(&mut command)?;
        let scratch = self.cache.workspace()?;
        let spill = scratch.path().join("stdout");
        command.env.push(("TMPDIR".into(), scratch.path().into()));
        let launch = Launch {
            command,
            method: Method::Cold,
            folder: folder.unwrap_or(scratch.path()).into(),
            stdin: None,
            stdout: Sink::Pipe,
            spill: spill.clone().into(),
            caps: Caps {
                cpu: time,
                wall: 2 * time,
                memory: TOOL_MEMORY,
                output: TOOL_OUTPUT,
                stack: None,
            },
        };
        let facts = self.launcher.run(&launch, self.options.cancelled)?;
        let (end, stderr) = (facts.end, facts.stderr);
        let stdout = match facts.stdout {
            Stdout::Short(bytes) => bytes,
            Stdout::Spilled => fs::read(spill).map_err(|error| self.cache.error(error))?,
        };
        if end == End::Exited(0) {
            return Ok((stdout, stderr));
        }
        // The C# compiler, and a JVM that cannot start, print their errors to stdout.
        let message = match stderr.is_empty() {
            true => &stdout[..stdout.len().min(16 << 10)],
            false => &stderr,
        };
        Err(self.failure(end, &String::from_utf8_lossy(message), time))
    }

    /// Decides whether a tool failed because of the source or because of the machine.
    fn failure(&self, end: End, message: &str, time: Duration) -> Error {
        let cause = match end {
            End::Exited(_) if !message.is_empty() => String::new(),
            End::Exited(code) => format!("the compiler ended with exit code {code}"),
            End::Signalled(signal) => format!("the compiler died of {}", exec::signal_name(signal)),
            End::Stopped(Cap::Memory) => format!("the compiler needs more than {TOOL_MEMORY}"),
            End::Stopped(Cap::Cpu | Cap::Wall) => {
                format!("the compiler needs more than {}", Time(time))
            }
            End::Stopped(_) => format!("the compiler wrote more than {TOOL_OUTPUT}"),
        };
        // Under a low ulimit, a tool may also crash or hang without any message.
        let may_be_shortage = !cause.is_empty() && !exec::low_ulimits().is_empty();
        if let Some(line) = exec::shortage_in(message).or(may_be_shortage.then_some(&cause)) {
            return Error::SetUp(format!(
                "this machine cannot build {} now: {}; {}",
                text::name(self.path),
                text::quote(line.as_bytes(), 200),
                exec::shortage_remedy()
            ));
        }
        let message = message.replace(
            &*self.source.to_string_lossy(),
            &self.path.to_string_lossy(),
        );
        // The folder may be a copy, whose path would mean nothing to the user.
        let folder = self.parts.folder.as_ref().map(|folder| folder.join(""));
        let message = match folder {
            Some(folder) => message.replace(&*folder.to_string_lossy(), ""),
            None => message,
        };
        Error::Compile((message + &cause).into_bytes())
    }
}

/// Looks up the first word on the PATH, because a custom language may name its tools without a
/// path.
pub fn find_on_path(command: &mut CommandLine) -> Result<(), Error> {
    if let [tool, ..] = &mut command.words[..]
        && Path::new(tool).is_relative()
    {
        let path = which::which(&tool).map_err(|_| {
            Error::NoTool(format!(
                "there is no command `{}` on the PATH; install it, or correct the language in stress.toml",
                text::name(&tool)
            ))
        })?;
        *tool = absolute(&path).into();
    }
    Ok(())
}
