//! Tests as people get them: folders, zips and single inputs, in the layouts of many judges.

mod archive;
mod beside;
mod clean;
mod pairing;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use walkdir::WalkDir;

use crate::exec::Scratch;
use crate::model::text;
use pairing::Pair;

pub const NAMINGS: &str = "\
  X.in with X.out or X.ans      01 with 01.a           in/X beside out/X
  input1.txt with output1.txt   X.in.1 with X.out.1    I.1 with O.1";

pub struct Test {
    pub name: String,
    /// Where the user finds the input, for messages.
    pub place: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
pub struct TestSet {
    pub tests: Vec<Test>,
    /// Files that are neither an input nor the answer to one.
    pub strays: Vec<String>,
    store: Store,
}

impl TestSet {
    /// Inputs come without a BOM and with LF line endings. The user's files are only read.
    pub fn load(paths: &[PathBuf]) -> io::Result<Self> {
        let mut set = Self::default();
        let mut loose = Vec::new();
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
            } else if archive::is_archive(path)? {
                set.add_archive(path, &prefix)?;
            } else {
                loose.push(path.as_path());
            }
        }
        set.add_loose(&loose);
        set.add_answers_from_beside(paths);
        set.make_names_unique();
        for test in &mut set.tests {
            test.input = clean::input(&test.input, &mut set.store)
                .map_err(|error| cannot_read(&test.input, &error))?;
            if let Some(answer) = &mut test.answer {
                *answer = clean::answer(answer, &mut set.store)
                    .map_err(|error| cannot_read(answer, &error))?;
            }
        }
        Ok(set)
    }

    /// A file of our own with this content, which lasts as long as the set.
    pub fn store(&mut self, content: &[u8]) -> io::Result<PathBuf> {
        self.store.add(&mut &*content)
    }

    fn add_folder(&mut self, root: &Path, prefix: &str) -> io::Result<()> {
        let files = files_below(root)?;
        let relative = |path: &PathBuf| {
            path.strip_prefix(root)
                .unwrap_or(path)
                .to_string_lossy()
                .replace(MAIN_SEPARATOR, "/")
        };
        let names: Vec<String> = files.iter().map(relative).collect();
        self.add(root, prefix, &names, |file, _| Ok(files[file].clone()))
    }

    fn add_archive(&mut self, path: &Path, prefix: &str) -> io::Result<()> {
        let mut archive = archive::Archive::open(path)?;
        let names = archive.names();
        self.add(path, prefix, &names, |file, store| {
            archive.extract(file, store)
        })
    }

    fn add(
        &mut self,
        root: &Path,
        prefix: &str,
        names: &[String],
        mut fetch: impl FnMut(usize, &mut Store) -> io::Result<PathBuf>,
    ) -> io::Result<()> {
        let (pairs, strays) = pairing::pair(names);
        let place = |file: usize| text::name(root.join(&names[file]));
        self.strays.extend(strays.into_iter().map(place));
        for Pair {
            name,
            input,
            answer,
        } in pairs
        {
            self.tests.push(Test {
                name: format!("{prefix}{}", text::name(name)),
                place: place(input),
                input: fetch(input, &mut self.store)?,
                answer: answer
                    .map(|answer| fetch(answer, &mut self.store))
                    .transpose()?,
            });
        }
        Ok(())
    }

    /// A file that is named on its own is an input, whatever it is called, unless it is the answer
    /// to another one. Its answer is looked for beside it.
    fn add_loose(&mut self, files: &[&Path]) {
        let mut answers: HashMap<PathBuf, PathBuf> = HashMap::new();
        let folders: HashSet<PathBuf> = files.iter().map(|file| file.with_file_name("")).collect();
        for folder in folders {
            let entries = folder.join(".").read_dir().into_iter().flatten().flatten();
            let names: Vec<String> = entries
                .filter_map(|entry| entry.file_name().into_string().ok())
                .collect();
            let pairs = pairing::pair(&names).0.into_iter();
            answers.extend(pairs.filter_map(|pair| {
                Some((
                    folder.join(&names[pair.input]),
                    folder.join(&names[pair.answer?]),
                ))
            }));
        }
        let used: HashSet<&Path> = files
            .iter()
            .filter_map(|&file| answers.get(file))
            .map(PathBuf::as_path)
            .collect();
        for &file in files.iter().filter(|file| !used.contains(*file)) {
            self.tests.push(Test {
                name: text::name(pairing::test_name(
                    &file.file_name().unwrap_or_default().to_string_lossy(),
                )),
                place: text::name(file),
                input: file.to_owned(),
                answer: answers.get(file).cloned(),
            });
        }
    }

    fn add_answers_from_beside(&mut self, named: &[PathBuf]) {
        let unpacked = self.store.folder.as_ref().map(Scratch::path);
        let is_open = |test: &&mut Test| {
            test.answer.is_none() && unpacked.is_none_or(|folder| !test.input.starts_with(folder))
        };
        let open: Vec<&mut Test> = self.tests.iter_mut().filter(is_open).collect();
        if open.is_empty() {
            return;
        }
        let answers = beside::answers(named, open.iter().map(|test| test.input.as_path()));
        let used: HashSet<&PathBuf> = answers.iter().flatten().collect();
        self.strays
            .retain(|stray| !used.contains(&beside::place(stray.as_ref())));
        for (test, answer) in open.into_iter().zip(answers) {
            test.answer = answer;
        }
    }

    fn make_names_unique(&mut self) {
        let mut places = HashSet::new();
        self.tests.retain(|test| places.insert(test.place.clone()));
        let mut counts: HashMap<String, usize> = HashMap::new();
        self.tests
            .iter()
            .for_each(|test| *counts.entry(test.name.clone()).or_default() += 1);
        for test in self
            .tests
            .iter_mut()
            .filter(|test| counts[&test.name] > 1 || test.name.is_empty())
        {
            test.name.clone_from(&test.place);
        }
    }
}

/// The files in and below a folder, in natural order, without hidden ones and our own run folders.
pub fn files_below(root: &Path) -> io::Result<Vec<PathBuf>> {
    let is_run =
        |folder: &Path| folder.join("run.json").is_file() && folder.join("results.csv").is_file();
    let walk = WalkDir::new(root)
        .follow_links(true)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| {
            !(is_hidden(&entry.file_name().to_string_lossy())
                || (entry.file_type().is_dir() && is_run(entry.path())))
        });
    let mut files = Vec::new();
    for entry in walk {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_none() => {
                let path = error.path().unwrap_or(root).to_owned();
                return Err(cannot_read(
                    &path,
                    &error.into_io_error().unwrap_or(io::ErrorKind::Other.into()),
                ));
            }
            _ => {}
        }
    }
    files.sort_by(|left, right| {
        pairing::natural_order(&left.to_string_lossy(), &right.to_string_lossy())
    });
    Ok(files)
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

fn cannot_read(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::other(format!("cannot read {}: {cause}", text::name(path)))
}

/// A temporary folder of numbered files, so that no name from outside ever becomes a path.
#[derive(Default)]
struct Store {
    folder: Option<Scratch>,
    count: u64,
}

impl Store {
    fn add(&mut self, content: &mut dyn io::Read) -> io::Result<PathBuf> {
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(Scratch::new()?),
        };
        self.count += 1;
        let path = folder.path().join(self.count.to_string());
        io::copy(content, &mut std::fs::File::create(&path)?)?;
        Ok(path)
    }
}
