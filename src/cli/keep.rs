//! `--keep DIR`: found bugs stay as tests.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{console, input};
use crate::config::Setup;
use crate::model::{CaseFiles, Content, text};
use crate::problem::test_set::{Test, TestSet};

pub struct Kept {
    folder: PathBuf,
    /// How the names of new files begin.
    prefix: String,
    /// What was there at the start.
    set: TestSet,
    /// Of the set's inputs in their order, and then of those that were added.
    hashes: Vec<String>,
}

impl Kept {
    /// Reads the `.in` files of the folder, which is made if it is missing. Also gives the rules
    /// that the invalid ones break.
    pub fn open(folder: &Path, setup: &Setup) -> Result<(Self, Vec<String>)> {
        let list = || -> io::Result<Vec<PathBuf>> {
            fs::create_dir_all(folder)?;
            fs::read_dir(folder)?
                .map(|entry| Ok(entry?.path()))
                .collect()
        };
        let mut paths =
            list().with_context(|| format!("cannot use {} for --keep", text::name(folder)))?;
        paths.retain(|path| {
            path.is_file()
                && path
                    .extension()
                    .is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
        });
        paths.sort();
        let (set, invalid) = input::tests(&paths, setup.rules.as_deref())?;
        let hashes = set
            .tests
            .iter()
            .map(|test| Content::file(test.input.clone()).hash());
        let hashes = hashes.collect::<io::Result<_>>()?;
        let words = setup
            .name
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let prefix = words.take(4).map(|word| format!("{word}-")).collect();
        let kept = Self {
            folder: folder.to_owned(),
            prefix,
            set,
            hashes,
        };
        Ok((kept, invalid))
    }

    /// What was there at the start, each with the hash of its input.
    pub fn tests(&self) -> impl Iterator<Item = (&Test, &String)> {
        self.set.tests.iter().zip(&self.hashes)
    }

    /// Adds a failing input with its answer, unless it is there already. Overwrites nothing.
    pub fn add(&mut self, case_files: &CaseFiles) -> Result<()> {
        let Some(input) = &case_files.input else {
            return Ok(());
        };
        let hash = Content::hash(input)?;
        if self.hashes.contains(&hash) {
            return Ok(());
        }
        let stem = format!("{}{hash}", self.prefix);
        self.hashes.push(hash);
        let mut stems = text::variants(&stem, '-').map(|stem| self.folder.join(stem));
        let is_free = |stem: &PathBuf| {
            ["in", "ans"]
                .iter()
                .all(|extension| !stem.with_extension(extension).exists())
        };
        let stem = stems.find(is_free).unwrap_or_default();
        for (content, extension) in [(&case_files.input, "in"), (&case_files.answer, "ans")] {
            let path = stem.with_extension(extension);
            let write = |content: &Content| File::create_new(&path)?.write_all(&content.bytes()?);
            content
                .iter()
                .try_for_each(write)
                .with_context(|| format!("cannot write {}", text::name(&path)))?;
        }
        let name = text::name(stem.with_extension("in"));
        console::note(format_args!("kept as {name}"));
        Ok(())
    }
}
