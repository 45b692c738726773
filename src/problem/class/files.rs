//! Collects the source files of one person from files, folders and zips.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use walkdir::WalkDir;

use crate::exec::Scratch;
use crate::model::{ByteSize, text};
use crate::problem::test_set::archive::Archive;
use crate::toolchain::{self, Languages, paths};

const MAX_FILES: usize = 500;
const MAX_SOURCE_SIZE: ByteSize = ByteSize::mb(16);
const MAX_UNPACKED_SIZE: ByteSize = ByteSize::mb(256);
/// A zip may hold a zip, but that one may not.
const MAX_ZIP_DEPTH: usize = 2;
const MAX_NAMED: usize = 5;

/// Tools make these folders, and some of them hold source files.
const TOOL_FOLDERS: [&str; 8] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "site-packages",
    "venv",
    "target",
    "obj",
    "CMakeFiles",
];

pub struct Files<'a> {
    languages: &'a Languages,
    sources: BTreeMap<PathBuf, Vec<u8>>,
    size: u64,
    unpacked: u64,
    /// The names of the first files that are not sources.
    others: Vec<String>,
    /// Why the first zip that could not be read could not.
    fault: Option<anyhow::Error>,
}

impl<'a> Files<'a> {
    pub fn new(languages: &'a Languages) -> Self {
        Self {
            languages,
            sources: BTreeMap::new(),
            size: 0,
            unpacked: 0,
            others: Vec::new(),
            fault: None,
        }
    }

    /// Adds a file as `name`, or what a folder holds below `name`. `zips` is how many it is in.
    pub fn add(&mut self, path: &Path, name: &Path, zips: usize) -> Result<()> {
        // A link could lead to an answer, or to the work of someone else.
        let walk = WalkDir::new(path)
            .follow_root_links(false)
            .sort_by_file_name()
            .into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry.path())) {
            let entry = entry?;
            let name: PathBuf = name
                .join(entry.path().strip_prefix(path)?)
                .components()
                .collect();
            let (kind, shown) = (
                entry.file_type(),
                text::name(&*paths::file_name(entry.path())),
            );
            let is_source =
                self.languages.of_file(&name).is_some() || toolchain::is_header(entry.path());
            if kind.is_symlink() {
                self.note(format!("the link {shown}, which is not followed"));
            } else if kind.is_file() && paths::extension(&name) == "zip" && zips < MAX_ZIP_DEPTH {
                // A damaged zip beside a program must not cost the points.
                if let Err(error) = self.add_zip(entry.path(), &name, zips) {
                    self.fault.get_or_insert(error);
                }
            } else if kind.is_file() && is_source {
                self.size += entry.metadata()?.len();
                ensure!(
                    self.size <= MAX_SOURCE_SIZE.0 && self.sources.len() < MAX_FILES,
                    "it has more than {MAX_FILES} source files, or more than {MAX_SOURCE_SIZE} of them"
                );
                self.sources.insert(name, fs::read(entry.path())?);
            } else if !kind.is_dir() {
                self.note(text::name(name));
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, path: &Path, name: &Path, zips: usize) -> Result<()> {
        let folder = Scratch::new()?;
        let mut unpack = || {
            let mut archive = Archive::open(path)?;
            self.unpacked += archive.size;
            let shown = text::name(name);
            ensure!(
                self.unpacked <= MAX_UNPACKED_SIZE.0,
                "{shown} unpacks to more than {MAX_UNPACKED_SIZE}"
            );
            Ok(archive.unpack(&folder.path().join("files"))?)
        };
        if let Err(error) = unpack() {
            bail!(
                error
                    .to_string()
                    .replace(&text::name(path), &text::name(name))
            );
        }
        self.add(
            &folder.path().join("files"),
            &name.with_extension(""),
            zips + 1,
        )
    }

    fn note(&mut self, other: String) {
        self.others
            .extend((self.others.len() < MAX_NAMED).then_some(other));
    }

    /// Fails if none of them is a program.
    pub fn into_sources(self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let has_program = self
            .sources
            .keys()
            .any(|it| self.languages.of_file(it).is_some());
        if let Some(fault) = self.fault.filter(|_| !has_program) {
            return Err(fault);
        }
        let headers = self.sources.keys().map(text::name).take(MAX_NAMED);
        let others = Vec::from_iter(headers.chain(self.others));
        ensure!(has_program || !others.is_empty(), "it holds no file");
        ensure!(
            has_program,
            "it holds no source file in a known language, only {}",
            text::list(&others)
        );
        Ok(self.sources.into_iter().collect())
    }
}

fn is_skipped(path: &Path) -> bool {
    let name = paths::file_name(path);
    let is_environment = || {
        ["pyvenv.cfg", "conda-meta"]
            .iter()
            .any(|it| path.join(it).exists())
    };
    name.starts_with('.') || TOOL_FOLDERS.contains(&&*name) || is_environment()
}
