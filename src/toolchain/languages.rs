//! The languages of one run: the built-in ones, and those that the user adds or overrides.

use std::path::Path;

use super::language::{Build, Compiler, FileName, LANGUAGES, Language, PLAIN};
use super::paths::absolute;
use super::template;
use crate::model::{text, words};

const PLACEHOLDERS: [&str; 7] = [
    "source",
    "folder",
    "out",
    "exe",
    "flags",
    "memory_mb",
    "stack_mb",
];

#[derive(Default)]
pub struct Languages {
    /// These take priority over the built-in languages.
    custom: Vec<&'static Language>,
}

impl Languages {
    pub fn with(custom: Vec<&'static Language>) -> Self {
        Self { custom }
    }

    /// Adds languages that these take priority over.
    pub fn or(mut self, defaults: Self) -> Self {
        self.custom.extend(defaults.custom);
        self
    }

    /// Each custom language as `NAME: BUILD; RUN`, in order of priority.
    pub fn commands(&self) -> Vec<String> {
        let commands = |language: &&Language| match &language.build {
            Build::Compile(it) => format!("{}: {}; {}", language.name, it.compile, language.run),
            Build::Nothing | Build::Check(_) => format!("{}: {}", language.name, language.run),
        };
        self.custom.iter().map(commands).collect()
    }

    pub fn all(&self) -> impl Iterator<Item = &'static Language> {
        self.custom.iter().copied().chain(LANGUAGES)
    }

    pub fn of_file(&self, path: &Path) -> Option<&'static Language> {
        let extension = path.extension()?.to_str()?;
        let find = |wanted: &str| {
            self.all()
                .find(|language| language.extensions.contains(&wanted))
        };
        find(extension).or_else(|| find(&extension.to_ascii_lowercase()))
    }

    /// Text that changes whenever a custom language does. Stored runs hold its hash, so its form
    /// must not change.
    pub fn definitions(&self) -> String {
        let define = |language: &&Language| {
            let build = match &language.build {
                Build::Compile(Compiler { compile, .. }) => format!(
                    "Compile(Compiler {{ version: None, scan: None, compile: {compile:?}, flags: \"\", \
                     static_flags: \"\", sanitize_flags: None, driver: None }})"
                ),
                Build::Nothing | Build::Check(_) => "Nothing".to_owned(),
            };
            format!(
                "Language {{ name: {:?}, extensions: {:?}, tools: [], locate: None, file_name: Any, \
                 build: {build}, run: {:?}, env: [], warm: false, allowance: None }}",
                language.name, language.extensions, language.run
            )
        };
        let definitions: Vec<String> = self.custom.iter().map(define).collect();
        format!("[{}]", definitions.join(", "))
    }
}

impl Language {
    /// Also true for a custom language that replaces one of them.
    pub fn is_c_or_cpp(&self) -> bool {
        ["c", "cpp"].iter().any(|it| self.extensions.contains(it))
    }

    /// Creates a language from `stress.toml`. Without `extensions`, it gets those of the built-in
    /// language with that name. Its commands may name files in `folder`. It is leaked, so that it
    /// is `'static` like the built-in languages.
    pub fn custom(
        name: String,
        extensions: Option<Vec<String>>,
        build: Option<String>,
        run: &str,
        folder: &Path,
    ) -> Result<&'static Self, String> {
        let leak = |text: &str| -> &'static str { text.to_owned().leak() };
        let is_known = |known: &&Self| {
            known.name.eq_ignore_ascii_case(&name) || known.extensions.contains(&name.as_str())
        };
        let extensions: &[&str] = match (extensions, LANGUAGES.iter().find(is_known)) {
            (Some(list), _) => {
                let list = list.iter().map(|name| leak(name.trim_start_matches('.')));
                Vec::from_iter(list).leak()
            }
            (None, Some(known)) => known.extensions,
            (None, None) => return Err(format!("the language {name} needs `extensions`")),
        };
        let build = build
            .map(|build| checked_template(&build, folder))
            .transpose()?;
        let run = checked_template(run, folder)?;
        if !build.as_ref().unwrap_or(&run).contains("{source}")
            || (build.is_none() && run.contains("{out}"))
        {
            return Err(format!(
                "the language {name} must `run` {{source}}, or `build` {{source}} into the folder {{out}}"
            ));
        }
        let compiler = |build: String| Compiler {
            compile: leak(&build),
            ..PLAIN
        };
        Ok(Box::leak(Box::new(Self {
            name: leak(&text::name(name)),
            extensions,
            tools: &[],
            locate: None,
            file_name: FileName::Any,
            build: build.map_or(Build::Nothing, |build| Build::Compile(compiler(build))),
            run: leak(&run),
            env: &[],
            warm: None,
            allowance: None,
        })))
    }
}

/// Checks a command, and makes the paths of the user's files in it absolute.
fn checked_template(command: &str, folder: &Path) -> Result<String, String> {
    if words::split(command).is_none_or(|words| words.is_empty()) {
        return Err(format!(
            "`{command}` is empty, or has a quote that is not closed"
        ));
    }
    let pieces = command.split('{').skip(1);
    let mut names = pieces.filter_map(|piece| Some(piece.split_once('}')?.0));
    let is_name = |name: &str| name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_'));
    if let Some(name) = names.find(|name| is_name(name) && !PLACEHOLDERS.contains(name)) {
        return Err(format!(
            "unknown name {{{name}}}; choose from {{{}}}",
            PLACEHOLDERS.join("}, {")
        ));
    }
    let make_absolute = |word: String| match folder.join(&word) {
        file if file.is_file() => absolute(&file).to_string_lossy().into_owned(),
        _ => word,
    };
    Ok(text::command_line(
        template::split(command).map(make_absolute),
    ))
}
