//! Runs a language's tools on one source file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use super::cache::Cache;
use super::language::{FileName, Language};
use super::spec::absolute;
use super::template::Values;
use super::{Error, Options, Toolchain, access, java, source};
use crate::exec::{self, Cap, Caps, CommandLine, End, Facts, Launch, Launcher, Start, Stdout};
use crate::model::{ByteSize, Time, text};
use crate::mutex::lock;

const TOOL_CAPS: Caps = Caps {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(120),
    memory: ByteSize::mb(4096),
    output: ByteSize::mb(1024),
    stack: None,
};
const LARGEST_SOURCE: ByteSize = ByteSize::mb(16);

/// One source file on its way to being built.
pub struct Job<'a> {
    toolchain: &'a Toolchain,
    pub cache: &'a Cache,
    pub options: &'a Options<'a>,
    pub language: &'static Language,
    /// As the user named it.
    pub path: &'a Path,
    pub folder: PathBuf,
    /// What the tools read: the user's file, or a copy with the name and encoding that they need.
    pub source: PathBuf,
    pub values: Values,
    launcher: Launcher,
}

impl<'a> Job<'a> {
    pub fn new(
        toolchain: &'a Toolchain,
        cache: &'a Cache,
        path: &'a Path,
        language: &'static Language,
        tool: &Path,
        options: &'a Options<'a>,
    ) -> Result<Self, Error> {
        let saved = read_source(path)?;
        let text = source::to_utf8(&saved);
        let mut values = Values::default();
        values.env = language.env;
        let copy_name = match language.file_name {
            FileName::Any if *text == *saved && path.to_str().is_some() => None,
            FileName::Any => {
                Some(Path::new("main").with_extension(path.extension().unwrap_or_default()))
            }
            FileName::Fixed(name) => Some(name.into()),
            FileName::Java => {
                let names = java::names(&String::from_utf8_lossy(&text));
                values = values
                    .with("class", names.main_class)
                    .with("java", java_beside(tool)?);
                Some(names.file.into())
            }
        };
        let source = match copy_name {
            Some(name) => cache.store(&name, &text)?,
            None => absolute(path),
        };
        let folder = absolute(path).with_file_name("");
        let values = values
            .with("tool", tool)
            .with("exe", env::consts::EXE_SUFFIX)
            .with("source", &source)
            .with("folder", &folder)
            .with("cache", cache.root());
        let launcher = Launcher::default();
        let mut job = Self {
            toolchain,
            cache,
            options,
            language,
            path: options.alias.map_or(path, Path::new),
            folder,
            source,
            values,
            launcher,
        };
        if let Some(locate) = language.locate {
            let real = PathBuf::from(String::from_utf8_lossy(&job.ask(locate)?).trim());
            if real.is_file() {
                job.values = job.values.with("tool", real);
            }
        }
        Ok(job)
    }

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
                .map(Path::to_owned)
                .into_iter()
                .chain([go_cache])
                .collect();
            let mut sandbox = access::for_compiler(&command, &self.folder, writable);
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
    pub fn run(&mut self, mut command: CommandLine) -> Result<(Vec<u8>, Vec<u8>), Error> {
        locate(&mut command)?;
        let scratch = self.cache.workspace()?;
        let spill = scratch.path().join("stdout");
        command.env.push(("TMPDIR".into(), scratch.path().into()));
        // Flags may hold paths relative to the user's folder, but a `go.mod` there is not ours.
        let folder = match self.language.file_name {
            _ if command.sandbox.is_some() => scratch.path().to_owned(),
            FileName::Fixed(_) => scratch.path().to_owned(),
            _ => env::current_dir().unwrap_or_else(|_| self.folder.clone()),
        };
        let launch = Launch {
            command,
            start: Start::Cold,
            folder: folder.into(),
            stdin: None,
            stdout: None,
            spill: spill.clone().into(),
            caps: TOOL_CAPS,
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
        let cause = match end {
            End::Exited(0) => return Ok((stdout, stderr)),
            End::Exited(_) if !stderr.is_empty() => String::new(),
            End::Exited(code) => format!("the compiler ended with exit code {code}"),
            End::Signalled(signal) => format!("the compiler died of {}", exec::signal_name(signal)),
            End::Stopped(Cap::Memory) => {
                format!("the compiler needs more than {}", TOOL_CAPS.memory)
            }
            End::Stopped(Cap::Cpu | Cap::Wall) => {
                format!("the compiler needs more than {}", Time(TOOL_CAPS.cpu))
            }
            End::Stopped(_) => format!("the compiler wrote more than {}", TOOL_CAPS.output),
        };
        let words = String::from_utf8_lossy(&stderr).replace(
            &*self.source.to_string_lossy(),
            &self.path.to_string_lossy(),
        );
        Err(Error::Compile((words + &cause).into_bytes()))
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
            Error::SetUp(format!(
                "there is no command `{}` on the PATH; install it, or correct the language in stress.toml",
                text::name(&tool)
            ))
        };
        *tool = absolute(&which::which(&tool).map_err(missing)?).into();
    }
    Ok(())
}

pub fn read_source(path: &Path) -> Result<Vec<u8>, Error> {
    let name = text::name(path);
    if path
        .metadata()
        .is_ok_and(|file| file.len() > LARGEST_SOURCE.0)
    {
        return Err(Error::SetUp(format!(
            "{name} is larger than {LARGEST_SOURCE}; is it a source file?"
        )));
    }
    fs::read(path).map_err(|error| Error::SetUp(format!("cannot read {name}: {error}")))
}

/// Another `java` on the PATH may be too old for what this `javac` writes.
fn java_beside(javac: &Path) -> Result<PathBuf, Error> {
    let beside = javac
        .canonicalize()
        .map(|javac| javac.with_file_name(format!("java{}", env::consts::EXE_SUFFIX)));
    let java = beside
        .ok()
        .filter(|java| java.is_file())
        .or_else(|| which::which("java").ok());
    java.ok_or_else(|| {
        Error::SetUp("`javac` is on the PATH but `java` is not; install a whole JDK".to_owned())
    })
}
