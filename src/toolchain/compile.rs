//! Compiles a source file, unless the cache has a build of exactly what it would read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use super::cache::{self, Key};
use super::job::Job;
use super::language::{Compiler, Identity, Standard};
use super::system::Driver;
use super::{Error, flag_paths, header, source, system, template};
use crate::exec::{SYSTEM, System};
use crate::model::text;

/// The file of a cache entry that stands for a build that failed.
pub const ERRORS: &str = "errors";

/// One way to build a source.
pub struct Attempt<'a> {
    pub compiler: &'a Compiler,
    pub standard: &'a Standard,
    /// Where the build would have been stored, once that is known.
    pub key: Option<Key>,
}

impl Job<'_> {
    /// The folder that holds the build.
    pub fn compile(&mut self, compiler: &Compiler) -> Result<PathBuf, Error> {
        self.look_beside();
        if compiler.driver != Some(Driver::Rustc) {
            return self.compile_in_any_standard(compiler);
        }
        let mut flags = self.system_flags(compiler)?;
        let given = self
            .flags
            .iter()
            .filter(|flag| !flag.starts_with("--edition="));
        flags.extend(given.map(OsString::from));
        match self.build_with_cargo(flags) {
            Ok(Some(out)) => Ok(out),
            Ok(None) => self.compile_in_any_standard(compiler),
            // A source that needs nothing of its project is not to blame for the rest of it.
            Err(error) => self.compile_in_any_standard(compiler).map_err(|_| error),
        }
    }

    /// The source's folder is searched last, so that no file in it hides a standard header.
    fn look_beside(&mut self) {
        let folder = self.folder.canonicalize().ok();
        let is_named =
            flag_paths::paths(&self.flags).any(|path| path.canonicalize().ok() == folder);
        // GCC would move the user's own `-I` to the end as well.
        let option = if is_named { "-iquote" } else { "-idirafter" };
        let beside = vec![option.into(), self.folder.clone().into()];
        self.values = self.values.clone().with_words("beside", beside);
    }

    pub fn compile_and_link(&mut self, attempt: &mut Attempt<'_>) -> Result<PathBuf, Error> {
        let compiler = attempt.compiler;
        let sanitize = compiler.sanitize_flags.filter(|_| self.options.sanitize);
        let linking = sanitize.unwrap_or(match SYSTEM {
            System::MacOs => "",
            System::Linux | System::Windows => compiler.static_flags,
        });
        match self.compile_with(attempt, linking) {
            Err(Error::Compile(words)) if says(&words, "No space left on device") => {
                Err(self.cache.error(io::ErrorKind::StorageFull.into()))
            }
            Err(Error::Compile(words))
                if sanitize.is_some() && (says(&words, "libasan") || says(&words, "-lasan")) =>
            {
                Err(Error::SetUp(
                    "--sanitize needs the compiler's libasan and libubsan; install them".to_owned(),
                ))
            }
            Err(Error::Compile(words))
                if sanitize.is_none()
                    && (says(&words, "cannot find -l") || says(&words, "-static")) =>
            {
                self.compile_with(attempt, "")
            }
            result => result,
        }
    }

    fn compile_with(&mut self, attempt: &mut Attempt<'_>, linking: &str) -> Result<PathBuf, Error> {
        let (compiler, given) = (attempt.compiler, self.flags.clone());
        // rustc refuses an option that is given twice.
        let overridden = |default: &String| {
            let option = default
                .split_once('=')
                .filter(|_| default.starts_with("--"));
            option.is_some_and(|(option, _)| given.iter().any(|flag| flag.starts_with(option)))
        };
        let defaults = [compiler.flags, attempt.standard.flags, linking];
        let defaults = defaults.into_iter().flat_map(template::split);
        let mut flags = self.system_flags(compiler)?;
        flags.extend(
            defaults
                .filter(|flag| !overridden(flag))
                .chain(given.iter().cloned())
                .map(OsString::from),
        );
        self.values = self.values.clone().with_words("flags", flags);
        // The usual version earns a precompiled header by being tried, and any other by being used.
        let is_usual = compiler.standards[0].flags == attempt.standard.flags;
        for _ in 0..3 {
            let (surroundings, key) = self.keys(compiler)?;
            let entry = self.cache.entry(&key);
            if entry.is_dir() {
                return fs::read(entry.join(ERRORS))
                    .map_or(Ok(entry), |words| Err(Error::Compile(words)));
            }
            self.announce();
            let workspace = self.cache.workspace()?;
            let mut command = self
                .values
                .clone()
                .with("out", workspace.path())
                .command(compiler.compile);
            let takes_header = self.takes_header(compiler);
            if takes_header && let Some(folder) = self.precompiled_header(&surroundings) {
                command.words.extend(["-I".into(), folder.into()]);
            }
            let built = self.run_on_source(command, Some(workspace.path()));
            if takes_header && (is_usual || built.is_ok()) {
                header::note_use(self.cache, &surroundings);
            }
            // A file that was saved meanwhile may or may not be in this build.
            if self.keys(compiler)?.1.name() == key.name() {
                attempt.key = Some(key.clone());
                return built.and_then(|_| self.cache.publish(workspace, &key));
            }
        }
        let name = text::name(self.path);
        Err(Error::SetUp(format!(
            "{name} or a file that it includes keeps changing while it is compiled"
        )))
    }

    fn system_flags(&mut self, compiler: &Compiler) -> Result<Vec<OsString>, Error> {
        let (Some(driver), Identity::Says(version)) = (compiler.driver, compiler.identity) else {
            return Ok(Vec::new());
        };
        let mut flags = Vec::new();
        if driver == Driver::Cc {
            flags = system::c_flags(self.cache)?;
        }
        // An imitation of macOS still has Linux's linker.
        if !cfg!(target_os = "linux") {
            let version = self.ask(version)?;
            let version = String::from_utf8_lossy(&version);
            flags.extend(
                system::stack_flag(SYSTEM, driver, &version, self.options.memory)
                    .map(OsString::from),
            );
        }
        Ok(flags)
    }

    /// A hash of everything that the build reads but the source, and one that covers that too.
    fn keys(&mut self, compiler: &Compiler) -> Result<(Key, Key), Error> {
        let mut key = Key::default();
        let version = self.identity(compiler)?;
        key.add(version.as_deref().unwrap_or_default())
            .add(compiler.compile)
            .add([u8::from(self.options.sandbox)]);
        for word in self.values.command("{tool} {flags}").words {
            key.add(word.as_encoded_bytes());
        }
        let mut files = vec![self.source.clone()];
        if let Some(scan) = compiler.scan {
            let (rules, _) = self.run_on_source(self.values.command(scan), None)?;
            let rules = String::from_utf8_lossy(&rules);
            // These hold the environment variables that a Rust program reads while it is compiled.
            key.add(
                rules
                    .lines()
                    .filter(|line| line.starts_with('#'))
                    .collect::<String>(),
            );
            files = cache::prerequisites(&rules);
        }
        let is_listed = files.contains(&self.source);
        files.retain(|file| *file != self.source);
        // The user's flags may bring in files that no scan lists. Then the build is not reused.
        let mut is_known = is_listed
            && version.is_some()
            && !self.flags.iter().any(|flag| {
                let links = [
                    "-l",
                    "-L",
                    "-Wl,",
                    "-cp",
                    "-classpath",
                    "--class-path",
                    "--extern",
                    "@",
                ];
                let may_link = links.iter().any(|prefix| flag.starts_with(prefix)) && flag != "-lm";
                may_link || Path::new(flag).is_file()
            });
        for file in files {
            self.options
                .commit
                .map_or(Ok(()), |commit| commit.check_header(&file))?;
            match fs::read(&file) {
                Ok(content) => drop(key.add(file.as_os_str().as_encoded_bytes()).add(content)),
                Err(_) => is_known = false,
            }
        }
        if !is_known {
            static THIS_RUN: OnceLock<u64> = OnceLock::new();
            key.add(THIS_RUN.get_or_init(rand::random).to_le_bytes());
        }
        let surroundings = key.clone();
        key.add(self.source.as_os_str().as_encoded_bytes())
            .add(source::read(&self.source)?);
        Ok((surroundings, key))
    }

    fn identity(&mut self, compiler: &Compiler) -> Result<Option<Vec<u8>>, Error> {
        Ok(match compiler.identity {
            Identity::Says(question) => Some(self.ask(question)?),
            Identity::File => {
                let real = fs::canonicalize(self.values.fill("{tool}"));
                let stamp = real.and_then(|real| Ok((real.metadata()?.modified()?, real)));
                stamp.ok().map(|stamp| format!("{stamp:?}").into())
            }
            Identity::Unknown => None,
        })
    }

    fn takes_header(&mut self, compiler: &Compiler) -> bool {
        let version = self.identity(compiler).ok().flatten().unwrap_or_default();
        says(&version, "Free Software")
            && fs::read(&self.source).is_ok_and(|source| header::comes_first(&source))
    }

    fn precompiled_header(&mut self, key: &Key) -> Option<PathBuf> {
        header::folder(self.cache, key, |files| {
            (self.options.announce)(
                "precompiling bits/stdc++.h, once, to make later builds faster",
            );
            let mut command = self.values.command("{tool} {flags} -x c++-header");
            command.words.extend(files);
            self.run(command).map(drop)
        })
    }
}

pub fn says(words: &[u8], phrase: &str) -> bool {
    memchr::memmem::find(words, phrase.as_bytes()).is_some()
}
