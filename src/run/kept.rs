//! `--keep DIR`: counterexamples are saved as tests, and later runs try them first.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::console;
use super::output::Reserved;
use super::stored_tests::valid_tests;
use crate::judge::Origin;
use crate::model::{CaseFiles, Content, fingerprint, text};
use crate::problem::Problem;
use crate::problem::test_set::TestSet;

pub struct Kept {
    folder: PathBuf,
    /// How the names of new files begin.
    prefix: String,
    /// The hashes of the inputs that were in the folder at the start.
    hashes: Vec<String>,
    /// The inputs that this run tries first.
    pub origins: Vec<Origin<'static>>,
    pub fingerprints: Vec<(String, String)>,
    pub warnings: Vec<String>,
    /// Owns the temporary files of normalized inputs.
    _set: TestSet,
}

impl Kept {
    /// Reads the `.in` files of the folder, and creates the folder if it is missing.
    ///
    /// A kept answer may come from a reference that has been corrected since. So answers are used
    /// only if there is no reference to ask.
    pub fn open(
        folder: &Path,
        problem: &Problem,
        has_reference: bool,
        output: &Reserved,
    ) -> Result<Self> {
        output.check_not_deleted(folder)?;
        let paths = input_files(folder)
            .with_context(|| format!("cannot use {} for --keep", text::name(folder)))?;
        let (set, invalid) = valid_tests(&paths, problem.rules.as_deref())?;
        let warnings = invalid
            .iter()
            .map(|rule| format!("not replayed, as it is invalid: {rule}"));
        let warnings = warnings
            .inspect(|warning| console::warning(warning))
            .collect();
        let (mut hashes, mut origins, mut fingerprints, mut names) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for test in &set.tests {
            let (title, input) = (
                format!("the kept input {}", test.shown_path),
                Content::file(test.input.clone()),
            );
            let hash = input.hash()?;
            hashes.push(hash.clone());
            // An input that was kept after a resumed run began is not one of that run's cases.
            if output
                .earlier
                .iter()
                .any(|run| !run.record.fingerprints.contains_key(&title))
            {
                continue;
            }
            let answer = test
                .answer
                .clone()
                .filter(|_| !has_reference)
                .map(Content::file);
            fingerprints.push((
                title,
                hash + &answer.as_ref().map_or(Ok(String::new()), Content::hash)?,
            ));
            names.push(&test.shown_path);
            origins.push(Origin::Stored {
                source: "kept",
                input,
                answer,
            });
        }
        fingerprints.push(("the list of kept inputs".to_owned(), fingerprint(names)));
        let words = problem
            .name
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let prefix = words.take(4).map(|word| format!("{word}-")).collect();
        Ok(Self {
            folder: folder.to_owned(),
            prefix,
            hashes,
            origins,
            fingerprints,
            warnings,
            _set: set,
        })
    }

    /// Saves each failing input with its answer, unless the folder has it already.
    pub fn add<'a>(&self, failures: impl Iterator<Item = &'a CaseFiles>) -> Result<()> {
        let mut hashes = self.hashes.clone();
        for files in failures {
            if let Some(hash) = files.input.as_ref().map(Content::hash).transpose()?
                && !hashes.contains(&hash)
            {
                self.write(&format!("{}{hash}", self.prefix), files)?;
                hashes.push(hash);
            }
        }
        Ok(())
    }

    /// Never overwrites a file.
    fn write(&self, stem: &str, files: &CaseFiles) -> Result<()> {
        let is_free = |stem: &PathBuf| {
            ["in", "ans"]
                .iter()
                .all(|extension| !stem.with_extension(extension).exists())
        };
        let stem = text::variants(stem, '-')
            .map(|stem| self.folder.join(stem))
            .find(is_free)
            .unwrap_or_default();
        for (content, extension) in [(&files.input, "in"), (&files.answer, "ans")] {
            let path = stem.with_extension(extension);
            let write = |content: &Content| File::create_new(&path)?.write_all(&content.bytes()?);
            content
                .iter()
                .try_for_each(write)
                .with_context(|| format!("cannot write {}", text::name(&path)))?;
        }
        console::note(format_args!(
            "kept as {}",
            text::name(stem.with_extension("in"))
        ));
        Ok(())
    }
}

fn input_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::create_dir_all(folder)?;
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        path.is_file()
            && path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
    });
    paths.sort();
    Ok(paths)
}
