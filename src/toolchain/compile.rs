//! Compiles a source file, unless the cache has a build from exactly the same inputs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use super::cache::Key;
use super::context::BuildContext;
use super::language::{Compiler, Driver, Identity, Standard};
use super::{Error, flag_paths, makefile, mentions, platform_flags, source_text, template};
use crate::exec::{SYSTEM, System};
use crate::model::text;

/// The cache entry of a failed build has this file, with the compiler's message.
pub const ERRORS_FILE: &str = "errors";

/// Flags with these prefixes can add files to a build that the dependency scan does not list.
const LINK_FLAGS: [&str; 8] = [
    "-l",
    "-L",
    "-Wl,",
    "-cp",
    "-classpath",
    "--class-path",
    "--extern",
    "@",
];
/// How many times a build is tried if its files keep changing.
const MAX_TRIES: usize = 3;

/// One way to build a source.
pub struct Attempt<'a> {
    pub compiler: &'a Compiler,
    pub standard: &'a Standard,
    /// The cache key of this attempt, once it is known.
    pub key: Option<Key>,
}

impl BuildContext<'_> {
    /// Adds the source's folder to the include path. It is searched last, so that no file in it
    /// hides a standard header.
    pub fn search_source_folder(&mut self) {
        let folder = self.folder.canonicalize().ok();
        let is_named =
            flag_paths::paths(&self.flags).any(|path| path.canonicalize().ok() == folder);
        // If the user also gave this folder with `-I`, `-idirafter` would move that to the end.
        let option = if is_named { "-iquote" } else { "-idirafter" };
        let beside = vec![option.into(), self.folder.clone().into()];
        self.values.set_list("beside", beside);
    }

    /// Links statically if that is possible, and dynamically if the static libraries are missing.
    pub fn compile_and_link(&mut self, attempt: &mut Attempt<'_>) -> Result<PathBuf, Error> {
        let compiler = attempt.compiler;
        let sanitize = compiler.sanitize_flags.filter(|_| self.options.sanitize);
        let linking = sanitize.unwrap_or(match SYSTEM {
            System::MacOs => "",
            System::Linux | System::Windows => compiler.static_flags,
        });
        let result = self.compile_with(attempt, linking);
        let Err(Error::Compile(message)) = &result else {
            return result;
        };
        if mentions(message, &["No space left on device"]) {
            Err(self.cache.error(io::ErrorKind::StorageFull.into()))
        } else if mentions(message, &["InvalidPathException: Illegal char <?>"]) {
            // Windows gives Java its arguments in the code page of the system's language.
            let remedy = "Java cannot read some letters in the path of the build cache; \
                          set STRESS_CACHE_DIR to a path with only English letters";
            Err(Error::SetUp(remedy.to_owned()))
        } else if sanitize.is_some() && mentions(message, &["libasan", "-lasan"]) {
            let remedy = "--sanitize needs the compiler's libasan and libubsan; install them";
            Err(Error::SetUp(remedy.to_owned()))
        } else if sanitize.is_none() && mentions(message, &["cannot find -l", "-static"]) {
            self.compile_with(attempt, "")
        } else {
            result
        }
    }

    fn compile_with(&mut self, attempt: &mut Attempt<'_>, linking: &str) -> Result<PathBuf, Error> {
        let (compiler, given) = (attempt.compiler, self.flags.clone());
        // rustc refuses an option that is given twice.
        let is_overridden = |default: &String| match default.split_once('=') {
            Some((option, _)) if option.starts_with("--") => {
                given.iter().any(|flag| flag.starts_with(option))
            }
            _ => false,
        };
        let defaults = [compiler.flags, attempt.standard.flags, linking];
        let defaults = defaults.into_iter().flat_map(template::split);
        let defaults = defaults.filter(|flag| !is_overridden(flag));
        let mut flags = self.platform_flags(compiler)?;
        flags.extend(defaults.chain(given.clone()).map(OsString::from));
        self.values.set_list("flags", flags);
        // The first standard counts toward a precompiled header even if the build fails. Other
        // standards count only if it succeeds.
        let is_first_standard = compiler.standards[0].flags == attempt.standard.flags;
        for _ in 0..MAX_TRIES {
            let (header_key, key) = self.keys(compiler)?;
            let entry = self.cache.entry(&key);
            if entry.is_dir() {
                return fs::read(entry.join(ERRORS_FILE))
                    .map_or(Ok(entry), |message| Err(Error::Compile(message)));
            }
            self.announce();
            let workspace = self.cache.workspace()?;
            self.values.set("out", workspace.path());
            let mut command = self.values.command(compiler.compile);
            command.words.extend(self.variant_words.clone());
            let header = self.precompiled_header(compiler, header_key);
            let built = self.run_with_header(command, header.as_ref(), workspace.path());
            if let Some(header) = header.filter(|_| is_first_standard || built.is_ok()) {
                self.note_use(&header);
            }
            // If a file changed during the build, we cannot know which version was compiled.
            if self.keys(compiler)?.1.name() == key.name() {
                attempt.key = Some(key.clone());
                return built.and_then(|()| self.cache.publish(workspace, &key));
            }
        }
        let name = text::name(self.path);
        Err(Error::SetUp(format!(
            "{name} or a file that it includes keeps changing while it is compiled"
        )))
    }

    pub fn platform_flags(&mut self, compiler: &Compiler) -> Result<Vec<OsString>, Error> {
        let (Some(driver), Identity::Command(version)) = (compiler.driver, compiler.identity)
        else {
            return Ok(Vec::new());
        };
        let mut flags = Vec::new();
        if driver == Driver::Cc {
            flags = platform_flags::c_flags(self.cache)?;
        }
        // This is not `SYSTEM`, because the feature `imitate-macos` still uses Linux's linker.
        if !cfg!(target_os = "linux") {
            let version = self.ask(version)?;
            let version = String::from_utf8_lossy(&version);
            let flag = platform_flags::stack_flag(SYSTEM, driver, &version, self.options.memory);
            flags.extend(flag.map(OsString::from));
        }
        Ok(flags)
    }

    /// Returns two cache keys. The first covers all inputs of the build except the source, and is
    /// used for the precompiled header. The second also covers the source.
    fn keys(&mut self, compiler: &Compiler) -> Result<(Key, Key), Error> {
        let mut key = Key::default();
        let version = self.identity(compiler)?;
        key.add(version.as_deref().unwrap_or_default())
            .add(compiler.compile)
            .add([u8::from(self.options.sandbox)]);
        for word in self.values.command("{tool} {flags} {server}").words {
            key.add(word.as_encoded_bytes());
        }
        let mut files = [std::slice::from_ref(&self.source), &self.parts.others[..]].concat();
        if let Some(scan) = compiler.scan {
            let (rules, _) = self.run_on_source(self.values.command(scan), None)?;
            let rules = String::from_utf8_lossy(&rules);
            // The comment lines list the environment variables that a Rust program reads at compile
            // time.
            let variables = rules.lines().filter(|line| line.starts_with('#'));
            key.add(variables.collect::<String>());
            files = makefile::prerequisites(&rules);
        }
        let is_listed = files.contains(&self.source);
        files.retain(|file| *file != self.source);
        // If we cannot know all the inputs, the build is only reused within this run.
        let may_link = self.flags.iter().any(|flag| {
            let is_link_flag = LINK_FLAGS.iter().any(|prefix| flag.starts_with(prefix));
            (is_link_flag && flag != "-lm") || Path::new(flag).is_file()
        });
        let mut is_reusable = is_listed && version.is_some() && !may_link;
        for file in files {
            if let Some(commit) = self.options.commit {
                commit.check_header(&file)?;
            }
            match fs::read(&file) {
                Ok(content) => drop(key.add(file.as_os_str().as_encoded_bytes()).add(content)),
                Err(_) => is_reusable = false,
            }
        }
        if !is_reusable {
            static THIS_RUN: OnceLock<u64> = OnceLock::new();
            key.add(THIS_RUN.get_or_init(rand::random).to_le_bytes());
        }
        let header_key = key.clone();
        key.add(self.source.as_os_str().as_encoded_bytes())
            .add(source_text::read(&self.source)?);
        for word in &self.variant_words {
            key.add(word.as_encoded_bytes());
        }
        Ok((header_key, key))
    }
}
