//! A program of a package or of a class, and what the format adds to it before it is built.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::test_set::files_below;
use crate::model::{encoding, text};
use crate::toolchain::{Parts, ProgramSource, Toolchain, paths};

/// Kattis's codes for languages, by the names that we give them.
const LANGUAGE_CODES: [(&str, &str); 5] = [
    ("C++", "cpp"),
    ("C#", "csharp"),
    ("Python", "python3"),
    ("PyPy", "python3"),
    ("JavaScript", "javascript"),
];

/// Values for [`Recipe::interpreters`].
pub const PYTHON_2: &[&str] = &["pypy2", "pypy", "python2"];
pub const PYPY_FIRST: &[&str] = &["pypy3", "python3", "python", "py"];

#[derive(Clone, Default)]
pub struct Recipe {
    /// A file or a folder.
    pub path: PathBuf,
    /// The main file of a folder, if it is known.
    pub main: Option<String>,
    /// For Python: the interpreters that may run it, the best first. If empty, the usual one does.
    pub interpreters: &'static [&'static str],
    /// The tool that runs it, if it is in no language of ours.
    pub tool: Option<PathBuf>,
    pub parts: Parts,
}

/// What a Kattis package puts into programs.
#[derive(Default)]
pub struct Additions {
    /// The value of each `{{name}}`.
    pub constants: BTreeMap<String, String>,
    /// The folder with the files that each solution gets, by language.
    pub include: Option<PathBuf>,
}

impl Additions {
    pub fn with_constants(&self, text: &str) -> String {
        let replace = |text: String, (name, value): (&String, &String)| {
            text.replace(&format!("{{{{{name}}}}}"), value)
        };
        self.constants.iter().fold(text.to_owned(), replace)
    }

    fn included_in(&self, source: &ProgramSource) -> Option<PathBuf> {
        let name = source.language()?.name;
        let known = LANGUAGE_CODES.iter().find(|(known, _)| *known == name);
        let code = known.map_or(name.to_lowercase(), |(_, code)| (*code).to_owned());
        let folders = [&code, "default"].map(|name| Some(self.include.as_ref()?.join(name)));
        folders.into_iter().flatten().find(|folder| folder.is_dir())
    }
}

impl Recipe {
    pub fn of(path: PathBuf) -> Self {
        Self {
            path,
            ..Self::default()
        }
    }

    /// If something must be added, the program is built from a copy.
    pub fn source(
        &self,
        toolchain: &Toolchain,
        additions: &Additions,
        is_solution: bool,
    ) -> Result<ProgramSource> {
        if let Some(tool) = &self.tool {
            let text = additions.with_constants(&encoding::decode(&fs::read(&self.path)?));
            let copy = toolchain
                .store(&[("program".into(), text.into())])?
                .join("program");
            let line = text::command_line([tool, &copy].map(|it| it.to_string_lossy()));
            return Ok(ProgramSource::parse(line.as_ref(), &toolchain.languages)?);
        }
        let mut source = self.found_at(&self.path, self.main.as_deref(), toolchain, is_solution)?;
        let included = additions.included_in(&source).filter(|_| is_solution);
        if included.is_some() || !additions.constants.is_empty() {
            let own = files_of(&self.path)?;
            let mut files = own.clone();
            let added = included
                .as_deref()
                .map(files_of)
                .transpose()?
                .unwrap_or_default();
            let is_main = |file: &PathBuf| {
                let stem = file.file_stem().unwrap_or_default();
                stem.eq_ignore_ascii_case("main") || stem == "__main__"
            };
            // An included file may be the one that starts the program.
            let is_compiled = source.language().is_some_and(|it| it.is_compiled());
            let main = (source.main_file())
                .filter(|_| !is_compiled && !added.keys().any(is_main))
                .map(|file| paths::file_name(&file).into_owned());
            files.extend(added);
            for content in files.values_mut() {
                if let Ok(text) = str::from_utf8(content) {
                    *content = additions.with_constants(text).into();
                }
            }
            if files != own {
                let copy = toolchain.store(&Vec::from_iter(files))?;
                let main = main.as_deref().or(self.main.as_deref());
                source = self.found_at(&copy, main, toolchain, is_solution)?;
            }
        }
        Ok(source
            .with(self.parts.clone())
            .with_python(self.interpreters)?)
    }

    fn found_at(
        &self,
        path: &Path,
        main: Option<&str>,
        toolchain: &Toolchain,
        is_solution: bool,
    ) -> Result<ProgramSource> {
        let languages = &toolchain.languages;
        Ok(
            match ProgramSource::of_scripts(path).filter(|_| !is_solution) {
                Some(scripts) => scripts,
                None if path.is_dir() => ProgramSource::of_folder(path, main, languages)?,
                None => ProgramSource::parse(path.as_os_str(), languages)?,
            },
        )
    }

    /// Whether any of its files is in a language that we can run.
    pub fn has_known_language(&self, toolchain: &Toolchain) -> bool {
        let files = match self.path.is_dir() {
            true => files_below(&self.path).unwrap_or_default(),
            false => vec![self.path.clone()],
        };
        files
            .iter()
            .any(|file| toolchain.languages.of_file(file).is_some())
    }
}

/// The content of a file, or of each file in a folder.
fn files_of(path: &Path) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let (root, files) = match path.is_dir() {
        true => (path.to_owned(), files_below(path)?),
        false => (path.with_file_name(""), vec![path.to_owned()]),
    };
    let read = |file: PathBuf| {
        let content =
            fs::read(&file).with_context(|| format!("cannot read {}", text::name(&file)))?;
        Ok((file.strip_prefix(&root)?.to_owned(), content))
    };
    files.into_iter().map(read).collect()
}
