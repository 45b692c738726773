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

#[derive(Default)]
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
    set: TestSet,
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
        let warning = |rule: &String| format!("not replayed, as it is invalid: {rule}");
        let warnings: Vec<String> = invalid.iter().map(warning).collect();
        warnings.iter().for_each(console::warning);
        let words = problem.name.split(|letter: char| !letter.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty());
        let mut kept = Self {
            folder: folder.to_owned(),
            prefix: words.take(4).map(|word| format!("{word}-")).collect(),
            warnings,
            set,
            ..Self::default()
        };
        let (earlier, mut names) = (output.earlier.as_ref(), Vec::new());
        for test in &kept.set.tests {
            let title = format!("the kept input {}", test.shown_path);
            let input = Content::file(test.input.clone());
            let mut hash = input.hash()?;
            kept.hashes.push(hash.clone());
            // An input that was kept after a resumed run began is not one of that run's cases.
            if earlier.is_some_and(|run| !run.record.fingerprints.contains_key(&title)) {
                continue;
            }
            let answer = test.answer.clone().filter(|_| !has_reference);
            let answer = answer.map(Content::file);
            hash.extend(answer.as_ref().map(Content::hash).transpose()?);
            kept.fingerprints.push((title, hash));
            names.push(&test.shown_path);
            kept.origins.push(Origin::Stored {
                source: "kept",
                input,
                answer,
                terms: None,
            });
        }
        let title = "the list of kept inputs".to_owned();
        kept.fingerprints.push((title, fingerprint(names)));
        Ok(kept)
    }

    pub fn has(&self, input_hash: &str) -> bool {
        self.hashes.iter().any(|hash| hash == input_hash)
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
        let paths =
            |stem: String| ["in", "ans"].map(|end| self.folder.join(format!("{stem}.{end}")));
        let mut choices = text::variants(stem, '-').map(paths);
        let free = choices.find(|paths| !paths.iter().any(|path| path.exists()));
        let paths = free.unwrap_or_default();
        for (content, path) in [&files.input, &files.answer].into_iter().zip(&paths) {
            let write = |content: &Content| File::create_new(path)?.write_all(&content.bytes()?);
            let written = content.iter().try_for_each(write);
            written.with_context(|| format!("cannot write {}", text::name(path)))?;
        }
        console::note(format_args!("kept as {}", text::name(&paths[0])));
        Ok(())
    }
}

fn input_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::create_dir_all(folder)?;
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("in") && path.is_file() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}
