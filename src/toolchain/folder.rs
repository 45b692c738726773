//! A program that is a folder: finds its main file, and the sources to build with that.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::language::SCRIPTS;
use super::program_source::Parts;
use super::sandbox_access::is_header;
use super::{Error, Language, Languages, ProgramSource, java, paths, source_text};
use crate::model::{encoding, text};

/// Among several programs, one with such a name is meant. The likeliest is first.
const MAIN_NAMES: [&str; 6] = [
    "__main__",
    "main",
    "solution",
    "sol",
    "validator",
    "validate",
];

struct Source {
    path: PathBuf,
    /// Its path inside the folder.
    name: String,
    language: &'static Language,
    text: String,
}

impl ProgramSource {
    /// `main` names the main file, with or without its extension. If there is no such file, the folder must hold only one program.
    pub fn of_folder(
        folder: &Path,
        main: Option<&str>,
        languages: &Languages,
    ) -> Result<Self, Error> {
        let sources = sources_in(folder, languages)?;
        let main = main_among(&sources, main)?;
        let others = sources
            .iter()
            .filter(|other| main.is_built_with(other, &sources));
        Ok(
            Self::of_file(&main.path, Vec::new(), languages)?.with(Parts {
                folder: Some(paths::absolute(folder)),
                others: others.map(|other| paths::absolute(&other.path)).collect(),
                flags: header_flags(folder),
            }),
        )
    }

    /// A folder with Kattis's scripts `build` and `run`, if it has one of them.
    pub fn of_scripts(folder: &Path) -> Option<Self> {
        let mut scripts = ["build", "run"].into_iter().map(|name| folder.join(name));
        let path = scripts.find(|script| script.is_file())?;
        Some(Self::Source {
            tool: paths::absolute(&path),
            path,
            language: &SCRIPTS,
            arguments: Vec::new(),
            parts: Parts::default(),
        })
    }
}

/// A project may keep its headers in `include/`, and name them without that.
fn header_flags(folder: &Path) -> Vec<String> {
    let files = WalkDir::new(paths::absolute(folder))
        .min_depth(2)
        .into_iter()
        .flatten();
    let headers = files.filter(|file| is_header(file.path()));
    let flags =
        headers.filter_map(|file| Some(format!("-idirafter{}", file.path().parent()?.display())));
    Vec::from_iter(BTreeSet::from_iter(flags))
}

fn sources_in(folder: &Path, languages: &Languages) -> Result<Vec<Source>, Error> {
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let visible = walk.filter_entry(|entry| !paths::file_name(entry.path()).starts_with('.'));
    let mut sources = Vec::new();
    for path in visible.flatten().map(walkdir::DirEntry::into_path) {
        if let Some(language) = languages.of_file(&path).filter(|_| path.is_file()) {
            sources.push(Source {
                name: text::name(path.strip_prefix(folder).unwrap_or(&path)).replace('\\', "/"),
                text: encoding::decode(&source_text::read(&path)?).into_owned(),
                path,
                language,
            });
        }
    }
    Ok(sources)
}

fn main_among<'a>(sources: &'a [Source], wanted: Option<&str>) -> Result<&'a Source, Error> {
    // A step that would leave nothing is skipped.
    let narrow = |left: Vec<&'a Source>, keeps: &dyn Fn(&Source) -> bool| {
        let kept = Vec::from_iter(left.iter().copied().filter(|source| keeps(source)));
        if kept.is_empty() { left } else { kept }
    };
    let is_wanted =
        |source: &Source| wanted.is_some_and(|name| source.is_named(name) || source.is_in(name));
    let missing = wanted.filter(|_| !sources.iter().any(is_wanted));
    let mut left = narrow(sources.iter().collect(), &is_wanted);
    left = narrow(left, &|source| !source.is_unit_test());
    left = narrow(left, &|source| source.can_start(sources));
    let top = left.iter().map(|source| source.depth()).min();
    for name in MAIN_NAMES.iter().filter(|_| missing.is_none()) {
        left = narrow(left, &|source| {
            source.is_named(name) && Some(source.depth()) == top
        });
    }
    let names = text::list(&Vec::from_iter(left.iter().map(|it| it.name.clone())));
    Err(Error::SetUp(match (&left[..], missing) {
        ([main], _) => return Ok(main),
        ([], _) => "it holds no source file in a language of `stress list`".to_owned(),
        (_, Some(name)) => format!(
            "it has no file {}, but several others: {names}",
            text::name(name)
        ),
        (_, None) => format!(
            "it holds several programs: {names}{}name one with --main, or in a package with `entrypoint`",
            text::HINT
        ),
    }))
}

/// So that `Task_1` is the same as `task1`.
fn plain(name: &str) -> String {
    name.to_lowercase().replace(['_', '-', ' '], "")
}

impl Source {
    fn stem(&self) -> String {
        text::name(self.path.file_stem().unwrap_or_default())
    }

    fn depth(&self) -> usize {
        self.name.matches('/').count()
    }

    fn is_named(&self, name: &str) -> bool {
        let names = [&self.name, &self.stem(), &*paths::file_name(&self.path)];
        names.iter().any(|own| plain(own) == plain(name))
    }

    fn is_in(&self, folder: &str) -> bool {
        self.name
            .rsplit('/')
            .skip(1)
            .any(|own| plain(own) == plain(folder))
    }

    /// A solution may be called `PrimeTest` too, so the name alone does not decide.
    fn is_unit_test(&self) -> bool {
        let checks = [
            "assert",
            "unittest",
            "pytest",
            "subprocess",
            "junit",
            "expect(",
            "test_case",
            "gtest",
        ];
        let is_checking = || text::contains_any(&self.text.to_lowercase(), &checks);
        let reads_input = || {
            text::contains_any(
                &self.text,
                &["input()", "stdin.read", "System.in)", "cin >>", "scanf("],
            )
        };
        self.is_in("test")
            || self.is_in("tests")
            || plain(&self.stem()).contains("test") && is_checking() && !reads_input()
    }

    /// A compiled program starts at its function `main`, and a script at a file that none imports.
    fn can_start(&self, all: &[Self]) -> bool {
        let is_main = |words: &[&str]| {
            words[0] != "." && words[1].eq_ignore_ascii_case("main") && words[2] == "("
        };
        match self.language.name {
            "Rust" => self.text.contains("fn main"),
            _ if self.language.is_compiled() => {
                let tokens = [vec![""], java::tokens(&self.text)].concat();
                tokens.windows(3).any(is_main)
            }
            _ => self.stem() != "__init__" && !self.is_imported(all),
        }
    }

    fn is_imported(&self, all: &[Self]) -> bool {
        let is_c = self.language.is_c_or_cpp();
        let name = match is_c {
            true => paths::file_name(&self.path).into_owned(),
            false => self.stem(),
        };
        let imports = |line: &str| {
            let line = line.trim_start();
            let starts = ["import ", "from ", "#include", "# include"];
            starts.iter().any(|start| line.starts_with(start)) || line.contains("require(")
        };
        let is_separator = |it: char| !(it.is_alphanumeric() || it == '_' || is_c && it == '.');
        let others = all
            .iter()
            .filter(|it| it.path != self.path && !it.is_unit_test());
        others
            .flat_map(|other| other.text.lines())
            .any(|line| imports(line) && line.split(is_separator).any(|it| it == name))
    }

    fn is_built_with(&self, other: &Self, all: &[Self]) -> bool {
        let is_c = self.language.is_c_or_cpp() && other.language.is_c_or_cpp();
        let is_same_language = is_c || self.language.name == other.language.name;
        if other.path == self.path || !is_same_language || other.is_unit_test() {
            return false;
        }
        match self.language.name {
            _ if is_c => !other.can_start(all) && !other.is_imported(all),
            // A class may have a `main` of its own, for trying it out.
            "Java" => !other.can_start(all) || java::tokens(&self.text).contains(&&*other.stem()),
            "Go" => !other.can_start(all) && other.path.parent() == self.path.parent(),
            "Kotlin" | "C#" => !other.can_start(all),
            // These find their other files themselves.
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The main file, and then the files that are built with it.
    fn chosen(files: &[(&str, &str)], wanted: Option<&str>) -> Result<String, String> {
        let source = |&(name, text): &(&str, &str)| Source {
            path: name.into(),
            name: name.to_owned(),
            language: Languages::default().of_file(name.as_ref()).unwrap(),
            text: text.to_owned(),
        };
        let all: Vec<Source> = files.iter().map(source).collect();
        let main = main_among(&all, wanted).map_err(|error| error.to_string())?;
        let others = all.iter().filter(|other| main.is_built_with(other, &all));
        Ok(Vec::from_iter([main].into_iter().chain(others).map(|it| &*it.name)).join(" "))
    }

    #[test]
    fn a_compiled_program_is_its_main_file_and_the_sources_that_it_does_not_include() {
        let files = [
            ("heap.cpp", "// int main() {}\nint top();"),
            ("hw.cpp", "#include \"inline.cpp\"\nint main () {}"),
            ("inline.cpp", "int f();"),
            ("tests/check.cpp", "int main() {}"),
        ];
        assert_eq!(chosen(&files, None).unwrap(), "hw.cpp heap.cpp");
    }

    #[test]
    fn a_script_starts_at_the_file_that_only_its_tests_import() {
        let files = [
            ("hw.py", "from util import f"),
            ("hw_test.py", "import hw\nassert hw"),
            ("util.py", "# important: used by hw"),
        ];
        assert_eq!(chosen(&files, None).unwrap(), "hw.py");
    }

    #[test]
    fn a_name_alone_makes_no_unit_test_and_no_main_file_in_a_subfolder() {
        let files = [("PrimeTest.py", "import util"), ("util.py", "")];
        assert_eq!(chosen(&files, None).unwrap(), "PrimeTest.py");
        assert!(chosen(&[("sum.py", ""), ("docs/main.js", "")], None).is_err());
    }

    #[test]
    fn a_wanted_name_may_be_a_folder_and_is_never_replaced_by_a_guess() {
        let files = [("Task_1/main.py", ""), ("task2/main.py", "")];
        assert_eq!(chosen(&files, Some("task1")).unwrap(), "Task_1/main.py");
        let error = chosen(&[("a.py", ""), ("main.py", "")], Some("b")).unwrap_err();
        assert!(error.contains("it has no file b"), "{error}");
    }

    #[test]
    fn several_programs_are_named_unless_one_is_asked_for() {
        let files = [("a.c", "main() {}"), ("b.c", "main() {}")];
        assert!(chosen(&files, None).unwrap_err().contains("a.c, b.c"));
        assert_eq!(chosen(&files, Some("B")).unwrap(), "b.c");
    }
}
