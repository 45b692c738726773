//! Loads tests from folders, zip files, files of cph and single input files, in the layouts of many judges.

pub mod archive;
pub mod cph;
mod files;
mod nearby;
mod normalize;
mod pairing;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use crate::compare::Terms;
use crate::model::{Content, text};
use crate::toolchain::paths;
pub use files::files_below;
use files::{TempFiles, cannot_read};
pub use pairing::natural_order;

pub const NAMINGS: &str = "\
  X.in with X.out or X.ans      01 with 01.a           in/X beside out/X
  input1.txt with output1.txt   X.in.1 with X.out.1    I.1 with O.1";

pub struct Test {
    pub name: String,
    /// The input's path as the user knows it, for messages.
    pub shown_path: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Only a package has them.
    pub terms: Option<Arc<Terms>>,
}

#[derive(Default)]
pub struct TestSet {
    pub tests: Vec<Test>,
    /// Files that are neither an input nor the answer to one.
    pub unpaired: Vec<String>,
    temp_files: TempFiles,
}

impl TestSet {
    /// The loaded inputs have LF line endings and no BOM. The user's files are never changed.
    pub fn load(paths: &[PathBuf]) -> io::Result<Self> {
        let mut set = Self::default();
        let mut single_files = Vec::new();
        for path in paths {
            let kind = path.metadata().map_err(|error| cannot_read(path, &error))?;
            let prefix = if paths.len() > 1 {
                let name = text::name(path).replace(MAIN_SEPARATOR, "/");
                format!("{}/", name.trim_end_matches('/'))
            } else {
                String::new()
            };
            if kind.is_dir() {
                set.add_folder(path, &prefix)?;
            } else if !kind.is_file() {
                return Err(io::Error::other(format!(
                    "{} is neither a file nor a folder; save it as a file",
                    text::name(path)
                )));
            } else if archive::is_zip(path)? {
                set.add_archive(path, &prefix)?;
            } else if paths::extension(path) == cph::EXTENSION {
                set.add_cph_file(path, &prefix)?;
            } else {
                single_files.push(path.as_path());
            }
        }
        set.add_single_files(&single_files);
        set.add_nearby_answers(paths);
        set.make_names_unique();
        for test in std::mem::take(&mut set.tests) {
            set.push(test)?;
        }
        Ok(set)
    }

    /// Adds a test, with its files as [`Self::load`] gives them.
    pub fn push(&mut self, mut test: Test) -> io::Result<()> {
        test.input = normalize::input(&test.input, &mut self.temp_files)
            .map_err(|error| cannot_read(&test.input, &error))?;
        if let Some(answer) = &mut test.answer {
            *answer = normalize::answer(answer, &mut self.temp_files)
                .map_err(|error| cannot_read(answer, &error))?;
        }
        self.tests.push(test);
        Ok(())
    }

    /// The same as [`Self::store`], without holding the content in memory.
    pub fn store_content(&mut self, content: &Content) -> io::Result<PathBuf> {
        self.temp_files.add(&mut content.open()?)
    }

    /// Creates a temporary file with this content. It exists as long as the set does.
    pub fn store(&mut self, content: &[u8]) -> io::Result<PathBuf> {
        self.temp_files.add(&mut &*content)
    }

    fn add_folder(&mut self, root: &Path, prefix: &str) -> io::Result<()> {
        let files = files_below(root)?;
        let relative = |path: &PathBuf| {
            let path = path.strip_prefix(root).unwrap_or(path);
            path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
        };
        let names: Vec<String> = files.iter().map(relative).collect();
        self.add(root, prefix, &names, |file, _| Ok(files[file].clone()))
    }

    fn add_archive(&mut self, path: &Path, prefix: &str) -> io::Result<()> {
        let mut archive = archive::Archive::open(path)?;
        let names = archive.names();
        self.add(path, prefix, &names, |file, temp_files| {
            archive.extract(file, temp_files)
        })
    }

    fn add_cph_file(&mut self, path: &Path, prefix: &str) -> io::Result<()> {
        for (number, input, answer) in cph::tests(path)? {
            let test = Test {
                name: format!("{prefix}{number}"),
                shown_path: format!("{}#{number}", text::name(path)),
                input: self.store(input.as_bytes())?,
                answer: answer.map(|it| self.store(it.as_bytes())).transpose()?,
                terms: None,
            };
            self.tests.push(test);
        }
        Ok(())
    }

    fn add(
        &mut self,
        root: &Path,
        prefix: &str,
        names: &[String],
        mut fetch: impl FnMut(usize, &mut TempFiles) -> io::Result<PathBuf>,
    ) -> io::Result<()> {
        let (pairs, unpaired) = pairing::pair(names);
        let shown_path = |file: usize| text::name(root.join(&names[file]));
        self.unpaired.extend(unpaired.into_iter().map(shown_path));
        for pair in pairs {
            let mut fetch = |file| fetch(file, &mut self.temp_files);
            self.tests.push(Test {
                name: format!("{prefix}{}", text::name(pair.name)),
                shown_path: shown_path(pair.input),
                input: fetch(pair.input)?,
                answer: pair.answer.map(fetch).transpose()?,
                terms: None,
            });
        }
        Ok(())
    }

    /// A file that the user names directly is an input, whatever its name, unless it is the answer
    /// to another such file. Its answer is looked for in the same folder.
    fn add_single_files(&mut self, files: &[&Path]) {
        let mut answers: HashMap<PathBuf, PathBuf> = HashMap::new();
        let folders: HashSet<PathBuf> = files.iter().map(|file| file.with_file_name("")).collect();
        for folder in folders {
            let names: Vec<String> = paths::entries(&folder.join("."))
                .filter_map(|file| Some(file.file_name()?.to_str()?.to_owned()))
                .collect();
            let path = |file: usize| folder.join(&names[file]);
            for pair in pairing::pair(&names).0 {
                answers.extend(pair.answer.map(|answer| (path(pair.input), path(answer))));
            }
        }
        let used = files.iter().filter_map(|&file| answers.get(file));
        let used: HashSet<&Path> = used.map(PathBuf::as_path).collect();
        for &file in files.iter().filter(|file| !used.contains(*file)) {
            self.tests.push(Test {
                name: text::name(pairing::test_name(&paths::file_name(file))),
                shown_path: text::name(file),
                input: file.to_owned(),
                answer: answers.get(file).cloned(),
                terms: None,
            });
        }
    }

    fn add_nearby_answers(&mut self, named: &[PathBuf]) {
        let needs_answer =
            |test: &&mut Test| test.answer.is_none() && !self.temp_files.contains(&test.input);
        let unanswered: Vec<&mut Test> = self.tests.iter_mut().filter(needs_answer).collect();
        if unanswered.is_empty() {
            return;
        }
        let answers = nearby::answers(named, unanswered.iter().map(|test| test.input.as_path()));
        let used: HashSet<&PathBuf> = answers.iter().flatten().collect();
        self.unpaired
            .retain(|file| !used.contains(&nearby::location(file.as_ref())));
        for (test, answer) in unanswered.into_iter().zip(answers) {
            test.answer = answer;
        }
    }

    fn make_names_unique(&mut self) {
        let mut seen = HashSet::new();
        self.tests
            .retain(|test| seen.insert(test.shown_path.clone()));
        let mut counts: HashMap<String, usize> = HashMap::new();
        for test in &self.tests {
            *counts.entry(test.name.clone()).or_default() += 1;
        }
        for test in &mut self.tests {
            if counts[&test.name] > 1 || test.name.is_empty() {
                test.name.clone_from(&test.shown_path);
            }
        }
    }
}
