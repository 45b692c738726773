//! Prepares a source file, its flags and its tools for a build.

use std::env;
use std::path::{Path, PathBuf};

use super::cache::Cache;
use super::context::BuildContext;
use super::heap::Heap;
use super::language::{Build, Driver, FileName, Language};
use super::paths::{self, absolute};
use super::template::Values;
use super::{Error, Options, Parts, flag_paths, imports, java, source_text};
use crate::exec::Launcher;
use crate::model::text::BYTE_ORDER_MARK;
use crate::model::{ByteSize, encoding, text};

/// The memory limit from which a compiler's heap size is derived.
const COMPILER_HEAP: ByteSize = ByteSize::mb(4096);

impl<'a> BuildContext<'a> {
    pub fn new(
        cache: &'a Cache,
        (path, parts): (&'a Path, &'a Parts),
        language: &'static Language,
        tool: &Path,
        options: &'a Options<'a>,
    ) -> Result<Self, Error> {
        let mut flags = [&parts.flags, options.flags].concat();
        let mut values = Values::default();
        Heap::WithinLimit.set_sizes(&mut values, COMPILER_HEAP, false);
        values.env = language.env;
        if let Some(commit) = options.commit {
            (flags, values.fixed_env) = (commit.flags(&flags, language), commit.variables());
        }
        if options.sandbox {
            flags = flag_paths::map_paths(&flags, absolute);
        }
        let (original, folder) = (absolute(path), absolute(path).with_file_name(""));
        values.set("tool", tool).set("exe", env::consts::EXE_SUFFIX);
        values.set("folder", &folder).set("cache", cache.root());
        values.set_list("flags", Vec::new());
        values.set_list("others", parts.others.iter().map(Into::into).collect());
        let mut context = Self {
            cache,
            options,
            language,
            path: options.alias.map_or(path, Path::new),
            values,
            source: original.clone(),
            original,
            folder,
            parts,
            flags,
            libraries: Vec::new(),
            variant_words: Vec::new(),
            is_announced: false,
            launcher: Launcher::default(),
        };
        context.prepare_source(path)?;
        context.find_tools(tool)?;
        Ok(context)
    }

    /// Makes a copy of the source if its tools need another file name or encoding.
    fn prepare_source(&mut self, path: &Path) -> Result<(), Error> {
        let bytes = source_text::read(path)?;
        // Only a custom language may fail on a BOM. The tools of the built-in languages skip it.
        let has_unwanted_bom = self.language.tools.is_empty() && bytes.starts_with(BYTE_ORDER_MARK);
        let is_readable = (str::from_utf8(&bytes).is_ok() && !has_unwanted_bom)
            || source_text::declares_encoding(&bytes);
        let (name, imported): (PathBuf, _) = match self.language.file_name {
            FileName::Any if is_readable && path.to_str().is_some() => Default::default(),
            FileName::Any => (paths::file_name(path).as_ref().into(), self.imports()),
            // Go takes several files only from one folder.
            FileName::Fixed(_) if !self.parts.others.is_empty() => Default::default(),
            FileName::Fixed(name) => (name.into(), Vec::new()),
            FileName::Java => {
                let names = java::names(&encoding::decode(&bytes));
                self.values.set("class", names.main_class);
                (names.file.into(), Vec::new())
            }
        };
        if name != Path::new("") {
            self.source = source_text::copy(self.cache, path, &name, &imported)?;
        }
        self.values.set("source", &self.source);
        Ok(())
    }

    /// The files that must be copied together with the source. There are none for a C compiler,
    /// which is told the source's folder instead, and none in a sandbox, which hides them.
    pub fn imports(&self) -> Vec<PathBuf> {
        match &self.language.build {
            Build::Compile(compiler) if compiler.driver == Some(Driver::Cc) => Vec::new(),
            _ if self.options.sandbox => Vec::new(),
            _ => imports::of(&self.original),
        }
    }

    fn find_tools(&mut self, tool: &Path) -> Result<(), Error> {
        if self.language.run.contains("{java}") && !self.language.tools.is_empty() {
            self.values.set("java", java_for(tool)?);
        }
        if self.language.tools == ["dotnet"] {
            self.find_dotnet()?;
        }
        if let Some(locate) = self.language.locate {
            let answer = String::from_utf8_lossy(&self.ask(locate)?).into_owned();
            let mut paths = answer.lines().map(PathBuf::from);
            if let Some(real) = paths.next().filter(|real| real.is_file()) {
                self.values.set("tool", real);
            }
            self.libraries = paths.collect();
        }
        Ok(())
    }
}

/// Prefers the `java` in the compiler's folder, because another one may be too old for its output.
fn java_for(compiler: &Path) -> Result<PathBuf, Error> {
    let name = format!("java{}", env::consts::EXE_SUFFIX);
    let beside = paths::resolved(compiler).with_file_name(name);
    let java = beside.is_file().then_some(beside);
    let java = java.or_else(|| which::which("java").ok());
    java.ok_or_else(|| {
        let compiler = text::name(compiler.file_stem().unwrap_or_default());
        Error::NoTool(format!(
            "`{compiler}` is on the PATH but `java` is not; install a whole JDK"
        ))
    })
}
