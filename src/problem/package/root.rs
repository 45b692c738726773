//! The folder of a package. Every file is found through it, so that no path or link leads outside.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::model::{ByteSize, Content, encoding, text};
use crate::toolchain::paths;

/// For a file that describes the package.
const MAX_TEXT_SIZE: ByteSize = ByteSize::mb(8);
const MAX_DEPTH: usize = 16;

/// The paths that its methods take start from the package's top, and have `/` between their parts.
pub struct Root {
    folder: PathBuf,
    real: PathBuf,
    /// What the user named: the same folder, or a zip.
    path: PathBuf,
}

impl Root {
    pub fn new(folder: PathBuf, path: &Path) -> Result<Self> {
        let real = folder.canonicalize();
        Ok(Self {
            real: real.with_context(|| format!("cannot read {}", text::name(path)))?,
            folder,
            path: path.components().collect(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn name(&self) -> String {
        let name = match self.path.is_dir() {
            true => self.real.file_name(),
            false => self.path.file_stem(),
        };
        name.map_or("package".to_owned(), text::name)
    }

    /// The nearest folder above the package that holds this file.
    pub fn above_with(&self, file: &str) -> Option<PathBuf> {
        let start = paths::resolved(&self.path);
        let mut folders = self.real.ancestors().take(1).chain(start.ancestors());
        folders
            .find(|it| it.join(file).is_file())
            .map(paths::absolute)
    }

    pub fn shown(&self, file: &str) -> String {
        let path = self.path.join(file);
        text::name(path.strip_prefix(".").unwrap_or(&path))
    }

    /// A broken link counts, so that it is reported and not ignored.
    pub fn has(&self, file: &str) -> bool {
        self.folder.join(file).symlink_metadata().is_ok()
    }

    pub fn is_folder(&self, file: &str) -> bool {
        self.folder.join(file).is_dir()
    }

    pub fn file(&self, file: &str) -> Result<PathBuf> {
        let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        ensure!(
            Path::new(file).components().all(is_plain),
            "the path {} leaves the package; put the file inside, and name it from the package's top",
            text::name(file)
        );
        let (path, shown) = (self.folder.join(file), self.shown(file));
        match (path.canonicalize(), path.read_link()) {
            (Ok(real), _) if !real.starts_with(&self.real) => bail!(
                "{shown} is a link that leaves the package, to {}; replace it with a copy",
                text::name(real)
            ),
            (Ok(real), _) if !real.is_file() && !real.is_dir() => {
                bail!("{shown} is neither a file nor a folder; replace it with a file")
            }
            (Ok(_), _) => Ok(path.strip_prefix(".").unwrap_or(&path).to_owned()),
            (Err(_), Ok(target)) => bail!(
                "{shown} is a link to {}, which does not exist; add that file, or remove the link",
                text::name(target)
            ),
            (Err(_), Err(_)) => bail!("{shown} is missing; add it, or correct its name"),
        }
    }

    pub fn file_if_any(&self, file: &str) -> Result<Option<PathBuf>> {
        self.has(file).then(|| self.file(file)).transpose()
    }

    /// The same as `file`, and for a folder everything in it is checked too.
    pub fn program(&self, file: &str) -> Result<PathBuf> {
        for entry in self.entries(file)? {
            self.program(&format!("{file}/{entry}"))?;
        }
        self.file(file)
    }

    /// The names in a folder that are not hidden, in the order of their bytes.
    pub fn entries(&self, folder: &str) -> Result<Vec<String>> {
        if !self.is_folder(folder) {
            return Ok(Vec::new());
        }
        let path = self.folder.join(folder);
        let real = self.file(folder).map(|_| paths::resolved(&path))?;
        let mut above = path
            .ancestors()
            .skip(1)
            .take(folder.matches('/').count() + 1);
        ensure!(
            folder.is_empty() || above.all(|it| !it.canonicalize().is_ok_and(|it| it == real)),
            "{} is a link to a folder that holds it; remove the link",
            self.shown(folder)
        );
        ensure!(
            folder.matches('/').count() < MAX_DEPTH,
            "{} is more than {MAX_DEPTH} folders deep; move it up",
            self.shown(folder)
        );
        let entries = path
            .read_dir()
            .with_context(|| format!("cannot read {}", self.shown(folder)))?;
        let names = entries
            .flatten()
            .map(|it| it.file_name().to_string_lossy().into_owned());
        let mut names = Vec::from_iter(names.filter(|name| !name.starts_with('.')));
        names.retain(|name| name != "__pycache__");
        names.sort();
        Ok(names)
    }

    pub fn text(&self, file: &str) -> Result<String> {
        let content = Content::file(self.file(file)?);
        ensure!(
            content.length()? <= MAX_TEXT_SIZE.0,
            "{} is larger than {MAX_TEXT_SIZE}; is it the right file?",
            self.shown(file)
        );
        Ok(encoding::decode(&content.bytes()?)
            .replace("\r\n", "\n")
            .replace('\r', "\n"))
    }

    pub fn first_line(&self, file: &str) -> String {
        let head = Content::file(self.folder.join(file))
            .head(200)
            .map(Vec::from);
        text::lines(&head.unwrap_or_default(), 200)
            .into_iter()
            .next()
            .unwrap_or_default()
    }
}
