//! Parses a `PROG` argument, and checks that the program can be run.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use super::executable::why_not_executable;
use super::language::{Build, FileName, LANGUAGES, Language};
use super::paths::{self, absolute};
use super::{Error, Languages, platform_flags};
use crate::exec::{self, CommandLine};
use crate::model::{ByteSize, text, words};

/// How many entries of a folder are compared with a mistyped name.
const MAX_SUGGESTION_ENTRIES: usize = 2000;

/// A program as the user named it. It is not built yet.
#[derive(Clone, Debug)]
pub enum ProgramSource {
    Source {
        path: PathBuf,
        language: &'static Language,
        tool: PathBuf,
        arguments: Vec<OsString>,
        parts: Parts,
    },
    Command {
        command: CommandLine,
        /// Set if the command starts a known interpreter. The program then gets that language's
        /// extra time and memory.
        language: Option<&'static Language>,
        /// How many of the last words are arguments to the program, rather than to its interpreter.
        arguments: usize,
    },
}

/// What belongs to a source file that is not a whole program.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    /// The folder that is the program. A sandbox lets it read all files there.
    pub folder: Option<PathBuf>,
    /// The other sources that the compiler is given.
    pub others: Vec<PathBuf>,
    /// For a C or C++ compiler.
    pub flags: Vec<String>,
}

impl ProgramSource {
    pub fn parse(argument: &OsStr, languages: &Languages) -> Result<Self, Error> {
        if Path::new(argument).exists() {
            return Self::of_file(Path::new(argument), Vec::new(), languages);
        }
        let words = argument.to_str().map(words::split);
        let Some(Some([first, rest @ ..])) = words.as_ref().map(Option::as_deref) else {
            return Err(no_such_file(argument.as_ref()));
        };
        // On Windows, `a` may mean `a.exe`.
        let suffixed = format!("{first}{}", std::env::consts::EXE_SUFFIX);
        let has_suffix = Path::new(&suffixed).is_file();
        let first = Path::new(if has_suffix { &suffixed } else { first });
        let arguments = rest.iter().map(|word| absolute_if_path(word)).collect();
        let is_command_name = first.components().count() == 1 && languages.of_file(first).is_none();
        let is_one_path = || Self::looks_like_one_path(argument, first, languages);
        match which::which(first) {
            Ok(program) if is_command_name && !first.is_file() => {
                Self::of_command(program, arguments, languages)
            }
            _ if first.is_file() => Self::of_file(first, arguments, languages),
            _ if is_one_path() => Err(no_such_file(argument.as_ref())),
            _ if is_command_name && !rest.is_empty() => {
                let first = text::name(first);
                Err(Error::SetUp(format!(
                    "there is no command `{first}` on the PATH and no such file; install it, or give its path"
                )))
            }
            _ => Err(no_such_file(first)),
        }
    }

    /// Distinguishes a mistyped `my solution.cpp` from `interpreter solution.py`.
    fn looks_like_one_path(argument: &OsStr, first: &Path, languages: &Languages) -> bool {
        let last = argument.to_str().and_then(|words| words.rsplit(' ').next());
        languages.of_file(argument.as_ref()).is_some()
            && Language::of_interpreter(first).is_none()
            && !last.is_some_and(|last| Path::new(last).exists())
    }

    pub fn language(&self) -> Option<&'static Language> {
        match self {
            Self::Source { language, .. } => Some(language),
            Self::Command { language, .. } => *language,
        }
    }

    /// The largest stack that the program can be given.
    pub fn stack_ceiling(&self) -> ByteSize {
        match self {
            // A custom language has no `tools`. We do not control how it is linked.
            Self::Source { language, .. }
                if language.is_compiled()
                    && !language.tools.is_empty()
                    && !cfg!(target_os = "linux") =>
            {
                platform_flags::MAX_LINKED_STACK
            }
            _ => exec::stack_ceiling(),
        }
    }

    /// Adds to the parts of a source.
    pub fn with(mut self, more: Parts) -> Self {
        if let Self::Source {
            parts, language, ..
        } = &mut self
        {
            parts.folder = more.folder.or(parts.folder.take());
            parts.others.extend(more.others);
            (parts.flags).extend(more.flags.into_iter().filter(|_| language.is_c_or_cpp()));
        }
        self
    }

    /// Runs a Python source with the first of these interpreters that is installed.
    pub fn with_python(mut self, interpreters: &[&str]) -> Result<Self, Error> {
        if let Self::Source {
            path,
            language,
            tool,
            ..
        } = &mut self
            && language.is_python()
            && let [first, ..] = interpreters
        {
            let found = interpreters.iter().find_map(|name| which::which(name).ok());
            *tool = absolute(&found.ok_or_else(|| {
                let name = text::name(&path);
                Error::NoTool(format!(
                    "{name} needs `{first}`, which is not on the PATH; install it"
                ))
            })?);
            *language = Language::of_interpreter(tool).unwrap_or(language);
        }
        Ok(self)
    }

    pub(super) fn of_file(
        path: &Path,
        arguments: Vec<OsString>,
        languages: &Languages,
    ) -> Result<Self, Error> {
        let name = text::name(path);
        if !path.is_file() {
            return Err(Error::SetUp(format!(
                "{name} is not a regular file; name the program itself"
            )));
        }
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut head));
        let shebang = head
            .strip_prefix(b"#!")
            .and_then(|rest| rest.split(|&byte| byte == b'\n').next());
        let shebang = shebang.map(String::from_utf8_lossy);
        let Some(mut language) = languages.of_file(path) else {
            let head = read.is_ok().then_some(&head[..]);
            if let Some(cause) = why_not_executable(path, head, shebang.as_deref(), languages) {
                return Err(Error::SetUp(format!("cannot execute {name}: {cause}")));
            }
            return Self::of_command(absolute(path), arguments, languages);
        };
        read.map_err(|error| Error::SetUp(format!("cannot read {name}: {error}")))?;
        if language.is_python() && shebang.is_some_and(|line| line.contains("pypy")) {
            language = Language::of_interpreter("pypy".as_ref()).unwrap_or(language);
        }
        let others = LANGUAGES.iter().filter(|other| other.name == language.name);
        let tool_of = |choice: &Language| match choice.tools {
            [] => Some(path.to_owned()),
            tools => tools.iter().find_map(|tool| which::which(tool).ok()),
        };
        let (language, tool) = ([language].into_iter().chain(others))
            .find_map(|choice| Some((choice, tool_of(choice)?)))
            .ok_or_else(|| {
                let (language, tool) = (language.name, language.tools[0]);
                Error::NoTool(format!(
                    "{name} is {language}, which needs `{tool}`, but that is not on the PATH \
                     (No such file or directory); install it, or name a built program"
                ))
            })?;
        Ok(Self::Source {
            path: path.to_owned(),
            language,
            tool: absolute(&tool),
            arguments,
            parts: Parts::default(),
        })
    }

    fn of_command(
        program: PathBuf,
        mut arguments: Vec<OsString>,
        languages: &Languages,
    ) -> Result<Self, Error> {
        let language = Language::of_interpreter(&program);
        let script = arguments.first().map(PathBuf::from);
        if let (Some(language), Some(path)) = (language, script)
            && languages.of_file(&path).is_some()
        {
            if !path.is_file() {
                return Err(no_such_file(&path));
            }
            if matches!(language.build, Build::Check(_)) {
                return Ok(Self::Source {
                    path,
                    language,
                    tool: absolute(&program),
                    arguments: arguments.split_off(1),
                    parts: Parts::default(),
                });
            }
        }
        // In `sh check.sh 1e-6` the program's arguments start after the script. In `./check 1e-6`
        // they start after the first word.
        let is_installed = (program.parent())
            .is_some_and(|folder| ["bin", "shims"].iter().any(|name| folder.ends_with(name)));
        let is_file = |word: &OsString| Path::new(word).is_absolute() && Path::new(word).is_file();
        let program_arguments = match arguments.iter().position(is_file) {
            Some(script) if is_installed || language.is_some() => arguments.len() - script - 1,
            // After `java` or `sh -c`, we cannot tell which words are the program's arguments.
            None if language.is_some() || !paths::is_user_file(&program) => 0,
            _ => arguments.len(),
        };
        let mut command = CommandLine::default();
        command.words.push(absolute(&program).into());
        command.words.extend(arguments);
        // `java Main` looks in the working folder, which will be a scratch folder.
        let is_java = language.is_some_and(|language| language.file_name == FileName::Java);
        if is_java && std::env::var_os("CLASSPATH").is_none() {
            let here = absolute(".".as_ref());
            command.env.push(("CLASSPATH".into(), here.into()));
        }
        Ok(Self::Command {
            command,
            language,
            arguments: program_arguments,
        })
    }
}

/// Programs run in a scratch folder, so a word that names one of the user's files is made absolute.
fn absolute_if_path(word: &str) -> OsString {
    let path = Path::new(word);
    let names_file = path.is_file() && word.parse::<f64>().is_err();
    let names_folder =
        path.is_dir() && (word.contains(['/', '.', path::MAIN_SEPARATOR]) || has_class_files(path));
    match names_file || names_folder {
        true => absolute(path).into(),
        false => word.into(),
    }
}

fn has_class_files(folder: &Path) -> bool {
    paths::entries(folder).any(|file| file.extension() == Some("class".as_ref()))
}

fn no_such_file(path: &Path) -> Error {
    let entries = paths::entries(&path.with_file_name(".")).take(MAX_SUGGESTION_ENTRIES);
    let name = |file: &Path| text::name(file.file_name().unwrap_or_default());
    let names: Vec<String> = entries.map(|file| name(&file)).collect();
    let remedy = match text::nearest(&name(path), names.iter().map(String::as_str)) {
        Some(near) => format!("did you mean {}?", text::name(path.with_file_name(near))),
        None => "name a source file, an executable or a quoted command line".to_owned(),
    };
    Error::SetUp(format!("{}: no such file; {remedy}", text::name(path)))
}
