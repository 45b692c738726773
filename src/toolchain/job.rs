//! Gets a source file, its flags and its tools ready for a build.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::cache::Cache;
use super::heap::Heap;
use super::language::{Build, FileName, Language};
use super::spec::absolute;
use super::system::Driver;
use super::template::Values;
use super::{Error, Options, Toolchain, flag_paths, imports, java, source};
use crate::exec::Launcher;
use crate::model::text::BYTE_ORDER_MARK;
use crate::model::{ByteSize, encoding, text};

/// What a compiler is told of its heap.
const COMPILER_HEAP: ByteSize = ByteSize::mb(4096);

/// One source file on its way to being built.
pub struct Job<'a> {
    pub toolchain: &'a Toolchain,
    pub cache: &'a Cache,
    pub options: &'a Options<'a>,
    pub language: &'static Language,
    /// As messages name it.
    pub path: &'a Path,
    /// The user's file, and its folder.
    pub original: PathBuf,
    pub folder: PathBuf,
    /// What the tools read: the user's file, or a copy with the name and encoding that they need.
    pub source: PathBuf,
    /// The user's flags, with paths that hold where the compiler runs.
    pub flags: Vec<String>,
    /// Where an interpreter finds modules.
    pub libraries: Vec<PathBuf>,
    pub values: Values,
    is_announced: bool,
    pub launcher: Launcher,
}

impl<'a> Job<'a> {
    pub fn new(
        toolchain: &'a Toolchain,
        cache: &'a Cache,
        path: &'a Path,
        language: &'static Language,
        tool: &Path,
        options: &'a Options<'a>,
    ) -> Result<Self, Error> {
        let mut flags = options.flags.to_vec();
        let mut values = Heap::within(COMPILER_HEAP).fill(Values::default(), false);
        values.env = language.env;
        if let Some(commit) = options.commit {
            (flags, values.fixed_env) = (commit.flags(&flags, language), commit.variables());
        }
        if options.sandbox {
            flags = flag_paths::moved(&flags, absolute);
        }
        let (original, folder) = (absolute(path), absolute(path).with_file_name(""));
        let mut job = Self {
            toolchain,
            cache,
            options,
            language,
            path: options.alias.map_or(path, Path::new),
            values: values
                .with("tool", tool)
                .with("exe", env::consts::EXE_SUFFIX)
                .with("folder", &folder)
                .with("cache", cache.root())
                .with_words("flags", Vec::new()),
            source: original.clone(),
            original,
            folder,
            flags,
            libraries: Vec::new(),
            is_announced: false,
            launcher: Launcher::default(),
        };
        job.prepare_source(path)?;
        job.find_tools(tool)?;
        Ok(job)
    }

    fn set(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.values = std::mem::take(&mut self.values).with(name, value.into());
    }

    /// Copies the source if its tools cannot take it as it is.
    fn prepare_source(&mut self, path: &Path) -> Result<(), Error> {
        let saved = source::read(path)?;
        // The tools of every built-in language that runs a file in place skip a BOM.
        let has_unwanted_mark =
            self.language.tools.is_empty() && saved.starts_with(BYTE_ORDER_MARK);
        let is_readable = (str::from_utf8(&saved).is_ok() && !has_unwanted_mark)
            || source::declares_encoding(&saved);
        let (name, imported): (PathBuf, _) = match self.language.file_name {
            FileName::Any if is_readable && path.to_str().is_some() => Default::default(),
            FileName::Any => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                (name.as_ref().into(), self.imports())
            }
            FileName::Fixed(name) => (name.into(), Vec::new()),
            FileName::Java => {
                let names = java::names(&encoding::decode(&saved));
                self.set("class", names.main_class);
                (names.file.into(), Vec::new())
            }
        };
        if name != Path::new("") {
            self.source = source::copy(self.cache, path, &name, &imported)?;
        }
        self.set("source", self.source.clone());
        Ok(())
    }

    /// The files beside the source that must go with a copy of it. A C compiler is told their
    /// folder instead, and a sandbox hides them.
    pub fn imports(&self) -> Vec<PathBuf> {
        match &self.language.build {
            Build::Compile(compiler) if compiler.driver == Some(Driver::Cc) => Vec::new(),
            _ if self.options.sandbox => Vec::new(),
            _ => imports::of(&self.original),
        }
    }

    fn find_tools(&mut self, tool: &Path) -> Result<(), Error> {
        if self.language.run.contains("{java}") && !self.language.tools.is_empty() {
            self.set("java", java_for(tool)?);
        }
        if self.language.tools == ["dotnet"] {
            self.find_dotnet()?;
        }
        if let Some(locate) = self.language.locate {
            let answer = String::from_utf8_lossy(&self.ask(locate)?).into_owned();
            let mut paths = answer.lines().map(PathBuf::from);
            if let Some(real) = paths.next().filter(|real| real.is_file()) {
                self.set("tool", real);
            }
            self.libraries = paths.collect();
        }
        Ok(())
    }

    /// Says once that the source is being compiled.
    pub fn announce(&mut self) {
        if !std::mem::replace(&mut self.is_announced, true) {
            (self.options.announce)(&format!("compiling {}", text::name(self.path)));
        }
    }
}

/// The `java` beside a compiler, since another may be too old for what it writes.
fn java_for(compiler: &Path) -> Result<PathBuf, Error> {
    let name = format!("java{}", env::consts::EXE_SUFFIX);
    let beside = compiler
        .canonicalize()
        .map(|real| real.with_file_name(&name));
    let java = beside
        .ok()
        .filter(|java| java.is_file())
        .or_else(|| which::which("java").ok());
    java.ok_or_else(|| {
        let compiler = text::name(compiler.file_stem().unwrap_or_default());
        Error::NoTool(format!(
            "`{compiler}` is on the PATH but `java` is not; install a whole JDK"
        ))
    })
}
