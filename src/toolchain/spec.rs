//! Works out what a `PROG` argument names, and whether it can be run at all.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use super::language::{Build, FileName, LANGUAGES, Language};
use super::{Error, Languages, executable, imports, system};
use crate::exec::{self, CommandLine};
use crate::model::{ByteSize, text, words};

#[derive(Clone, Debug)]
pub enum ProgramSource {
    Source {
        path: PathBuf,
        language: &'static Language,
        tool: PathBuf,
        arguments: Vec<OsString>,
    },
    Command {
        command: CommandLine,
        /// Known for an interpreter's command line, which gets that language's allowance.
        language: Option<&'static Language>,
        /// How many of its last words are arguments to the program, and no part of starting it.
        arguments: usize,
    },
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
        let first = Path::new(if Path::new(&suffixed).is_file() {
            &suffixed
        } else {
            first
        });
        let arguments = rest.iter().map(|word| anchored(word)).collect();
        let is_bare = first.components().count() == 1 && languages.of_file(first).is_none();
        match which::which(first) {
            Ok(program) if is_bare && !first.is_file() => {
                Self::of_command(program, arguments, languages)
            }
            _ if first.is_file() => Self::of_file(first, arguments, languages),
            _ if is_bare
                && !rest.is_empty()
                && !Self::looks_like_one_path(argument, first, languages) =>
            {
                let first = text::name(first);
                Err(Error::SetUp(format!(
                    "there is no command `{first}` on the PATH and no such file; install it, or give its path"
                )))
            }
            _ if Self::looks_like_one_path(argument, first, languages) => {
                Err(no_such_file(argument.as_ref()))
            }
            _ => Err(no_such_file(first)),
        }
    }

    /// Tells a mistyped `my solution.cpp` from `interpreter solution.py`.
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
            // A custom language, which has no tools, is linked as its own command says.
            Self::Source { language, .. }
                if language.is_compiled()
                    && !language.tools.is_empty()
                    && !cfg!(target_os = "linux") =>
            {
                system::LARGEST_LINKED_STACK
            }
            _ => exec::stack_ceiling(),
        }
    }

    fn of_file(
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
            executable::check(
                path,
                read.is_ok().then_some(&head),
                shebang.as_deref(),
                languages,
            )?;
            return Self::of_command(absolute(path), arguments, languages);
        };
        read.map_err(|error| Error::SetUp(format!("cannot read {name}: {error}")))?;
        if language.warm && shebang.is_some_and(|line| line.contains("pypy")) {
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
                });
            }
        }
        // In `sh check.sh 1e-6` the program ends with its script, and in `./check 1e-6` at once.
        let is_installed = (program.parent())
            .is_some_and(|folder| ["bin", "shims"].iter().any(|name| folder.ends_with(name)));
        let is_file = |word: &OsString| Path::new(word).is_absolute() && Path::new(word).is_file();
        let own_arguments = match arguments.iter().position(is_file) {
            Some(script) if is_installed || language.is_some() => arguments.len() - script - 1,
            // What follows `java` or `sh -c` cannot be told apart.
            None if language.is_some() || !imports::is_own(&program) => 0,
            _ => arguments.len(),
        };
        let mut command = CommandLine::default();
        command.words.push(absolute(&program).into());
        command.words.extend(arguments);
        // `java Main` looks in the working folder, which will be a scratch folder.
        let is_java = language.is_some_and(|language| language.file_name == FileName::Java);
        if is_java && std::env::var_os("CLASSPATH").is_none() {
            command
                .env
                .push(("CLASSPATH".into(), absolute(".".as_ref()).into()));
        }
        Ok(Self::Command {
            command,
            language,
            arguments: own_arguments,
        })
    }
}

pub(super) fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// Programs run in a scratch folder, so a word that names one of the user's files is made absolute.
fn anchored(word: &str) -> OsString {
    let path = Path::new(word);
    let names_file = path.is_file() && word.parse::<f64>().is_err();
    let names_folder =
        path.is_dir() && (word.contains(['/', '.', path::MAIN_SEPARATOR]) || holds_classes(path));
    match names_file || names_folder {
        true => absolute(path).into(),
        false => word.into(),
    }
}

fn holds_classes(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension() == Some("class".as_ref()))
}

fn no_such_file(path: &Path) -> Error {
    let folder = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    let entries = folder
        .unwrap_or(".".as_ref())
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let names: Vec<String> = entries
        .take(2000)
        .map(|entry| text::name(entry.file_name()))
        .collect();
    let wanted = text::name(path.file_name().unwrap_or_default());
    let remedy = match text::nearest(&wanted, names.iter().map(String::as_str)) {
        Some(near) => format!("did you mean {}?", text::name(path.with_file_name(near))),
        None => "name a source file, an executable or a quoted command line".to_owned(),
    };
    Error::SetUp(format!("{}: no such file; {remedy}", text::name(path)))
}
