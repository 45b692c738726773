//! Runs a language's tools on one source file, and tells its faults from the machine's.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use super::job::Job;
use super::spec::absolute;
use super::{Error, access, flag_paths};
use crate::exec::{self, Cap, Caps, CommandLine, End, Facts, Launch, Sink, Start, Stdout};
use crate::model::{ByteSize, Time, text};
use crate::mutex::lock;

const TOOL_TIME: Duration = Duration::from_secs(60);
const TOOL_MEMORY: ByteSize = ByteSize::mb(4096);
const TOOL_OUTPUT: ByteSize = ByteSize::mb(1024);

impl Job<'_> {
    /// What a tool prints about itself.
    pub fn ask(&mut self, question: &str) -> Result<Vec<u8>, Error> {
        let command = self.values.command(question);
        let mut answers = lock(&self.toolchain.answers);
        if let Some(answer) = answers.get(&command.words) {
            return Ok(answer.clone());
        }
        let (stdout, stderr) = self.run(command.clone()).map_err(|error| match error {
            Error::Compile(words) => Error::SetUp(format!(
                "{} does not work, so {} cannot be built:\n{}",
                text::name(&command.words[0]),
                text::name(self.path),
                text::lines(&words, 200).join("\n")
            )),
            other => other,
        })?;
        let answer = if stdout.is_empty() { stderr } else { stdout };
        answers.insert(command.words, answer.clone());
        Ok(answer)
    }

    /// Runs a tool that the source could tell to read other files.
    pub fn run_on_source(
        &mut self,
        mut command: CommandLine,
        out: Option<&Path>,
    ) -> Result<(Vec<u8>, Vec<u8>), Error> {
        if self.options.sandbox {
            let go_cache = self.cache.root().join("go-build");
            fs::create_dir_all(&go_cache).map_err(|error| self.cache.error(error))?;
            let writable = out
                .map(OsString::from)
                .into_iter()
                .chain([go_cache.into()])
                .collect();
            let named = flag_paths::paths(&self.flags);
            let hidden = self.options.hidden;
            let mut sandbox = access::for_compiler(&command, &self.folder, named, hidden);
            sandbox.writable = writable;
            if self.language.run.contains("{java}") {
                // `kotlinc` starts a JVM, which may be installed apart from it.
                let home = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin/java"));
                let java = [self.values.fill("{java}")]
                    .into_iter()
                    .chain(home.map(OsString::from));
                for java in java {
                    sandbox.readable.extend(access::installation(&java));
                }
            }
            // `go build` lists the folder of the copy that it is given.
            let copy_folder = self
                .source
                .parent()
                .filter(|folder| folder.starts_with(self.cache.root()));
            sandbox.readable.extend(copy_folder.map(OsString::from));
            command.sandbox = Some(sandbox);
        }
        self.run(command)
    }

    /// Runs a tool for its stdout and stderr. If it fails, that is a compile error.
    pub fn run(&mut self, command: CommandLine) -> Result<(Vec<u8>, Vec<u8>), Error> {
        // Flags may hold paths relative to the user's folder, but a `go.mod` there is not ours.
        let is_apart = command.sandbox.is_some() || self.language.tools == ["go"];
        let here = env::current_dir().unwrap_or_else(|_| self.folder.clone());
        self.run_in(command, (!is_apart).then_some(&here), TOOL_TIME)
    }

    /// The same in a given folder, or in an empty one.
    pub fn run_in(
        &mut self,
        mut command: CommandLine,
        folder: Option<&Path>,
        time: Duration,
    ) -> Result<(Vec<u8>, Vec<u8>), Error> {
        locate(&mut command)?;
        let scratch = self.cache.workspace()?;
        let spill = scratch.path().join("stdout");
        command.env.push(("TMPDIR".into(), scratch.path().into()));
        let launch = Launch {
            command,
            start: Start::Cold,
            renews_server: false,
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
        let Facts {
            end,
            stdout,
            stderr,
            ..
        } = self.launcher.run(&launch, &|| false)?;
        let stdout = match stdout {
            Stdout::Short(bytes) => bytes,
            Stdout::Spilled => fs::read(spill).map_err(|error| self.cache.error(error))?,
        };
        if end == End::Exited(0) {
            return Ok((stdout, stderr));
        }
        // The compiler of C# and a JVM that cannot start complain on stdout.
        let said = match stderr.is_empty() {
            true => &stdout[..stdout.len().min(16 << 10)],
            false => &stderr,
        };
        Err(self.failure(end, &String::from_utf8_lossy(said), time))
    }

    fn failure(&self, end: End, words: &str, time: Duration) -> Error {
        let cause = match end {
            End::Exited(_) if !words.is_empty() => String::new(),
            End::Exited(code) => format!("the compiler ended with exit code {code}"),
            End::Signalled(signal) => format!("the compiler died of {}", exec::signal_name(signal)),
            End::Stopped(Cap::Memory) => format!("the compiler needs more than {TOOL_MEMORY}"),
            End::Stopped(Cap::Cpu | Cap::Wall) => {
                format!("the compiler needs more than {}", Time(time))
            }
            End::Stopped(_) => format!("the compiler wrote more than {TOOL_OUTPUT}"),
        };
        // Under a low limit, a tool may also crash or hang without a word.
        let is_starved = !cause.is_empty() && !exec::low_ulimits().is_empty();
        if let Some(line) = exec::shortage_in(words).or(is_starved.then_some(&cause)) {
            return Error::SetUp(format!(
                "this machine cannot build {} now: {}; {}",
                text::name(self.path),
                text::quote(line.as_bytes(), 200),
                exec::shortage_remedy()
            ));
        }
        let words = words.replace(
            &*self.source.to_string_lossy(),
            &self.path.to_string_lossy(),
        );
        Error::Compile((words + &cause).into_bytes())
    }
}

/// A custom language names its tools as a shell would.
pub fn locate(command: &mut CommandLine) -> Result<(), Error> {
    if let Some(tool) = command
        .words
        .first_mut()
        .filter(|tool| Path::new(tool).is_relative())
    {
        let missing = |_| {
            Error::NoTool(format!(
                "there is no command `{}` on the PATH; install it, or correct the language in stress.toml",
                text::name(&tool)
            ))
        };
        *tool = absolute(&which::which(&tool).map_err(missing)?).into();
    }
    Ok(())
}
