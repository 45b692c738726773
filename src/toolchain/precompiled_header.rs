//! Precompiles a source's [preamble](super::preamble), which makes GCC about three times as fast on
//! a contest program.
//!
//! The compiler is told to include the result before the source. The source itself is unchanged, so
//! its directives are obeyed a second time, and its pragmas are in force as in any other build.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::cache::Key;
use super::context::{BuildContext, Variant};
use super::language::Compiler;
use super::{Error, makefile, mentions, preamble};
use crate::exec::CommandLine;

const FILE: &str = "stress-preamble.h";
/// Errors that may come from the precompiled header, or from reading the preamble twice.
const SUSPECT_ERRORS: [&str; 5] = [
    "internal compiler error",
    "option mismatch",
    "redefinition of",
    "PCH",
    FILE,
];

pub struct PrecompiledHeader {
    /// It covers the preamble, the compiler, the flags and all headers.
    key: Key,
    preamble: String,
    /// The command that lists the files which the source includes.
    scan: &'static str,
}

impl BuildContext<'_> {
    /// `None` if this source cannot have one. `key` covers the compiler, the flags and all headers.
    pub fn precompiled_header(
        &mut self,
        compiler: &Compiler,
        mut key: Key,
    ) -> Option<PrecompiledHeader> {
        // The compiler would put it before the other sources too.
        self.parts.others.is_empty().then_some(())?;
        let version = self.identity(compiler).ok().flatten()?;
        let source = fs::read(&self.source).ok()?;
        let preamble = preamble::of(&source).filter(|_| mentions(&version, &["Free Software"]))?;
        key.add(&preamble);
        Some(PrecompiledHeader {
            key,
            preamble,
            scan: compiler.scan?,
        })
    }

    /// Runs the compiler's `command`, with the header if that is ready or worth making.
    pub fn run_with_header(
        &mut self,
        command: CommandLine,
        header: Option<&PrecompiledHeader>,
        out: &Path,
    ) -> Result<(), Error> {
        if let Some(folder) = header.and_then(|header| self.folder_of(header)) {
            let mut faster = command.clone();
            let flags = ["-I".into(), folder.into(), "-include".into(), FILE.into()];
            // The user's own `-include` is in the header too, and must not come before it.
            faster.words.splice(1..1, flags);
            match self.run_on_source(faster, Some(out)) {
                Err(Error::Compile(message)) if mentions(&message, &SUSPECT_ERRORS) => {}
                result => return result.map(drop),
            }
        }
        self.run_on_source(command, Some(out)).map(drop)
    }

    /// Precompiling takes as long as two ordinary builds. So it is only done after this is called.
    pub fn note_use(&self, header: &PrecompiledHeader) {
        let _ = fs::File::create(self.cache.entry(&header.key).with_extension("seen"));
    }

    fn folder_of(&mut self, header: &PrecompiledHeader) -> Option<PathBuf> {
        let mut entry = self.cache.entry(&header.key);
        if !entry.is_dir() {
            // A search would be over before a traced build has made the header.
            let is_seen = entry.with_extension("seen").exists();
            (is_seen && self.options.variant == Variant::Plain).then_some(())?;
            let workspace = self.cache.workspace().ok()?;
            // An entry without the result records that it is not worth trying again.
            if let Err(Error::Exec(_) | Error::SetUp(_)) = self.precompile(header, workspace.path())
            {
                return None;
            }
            entry = self.cache.publish(workspace, &header.key).ok()?;
        }
        let is_usable = entry.join(FILE).with_extension("h.gch").is_file();
        is_usable.then_some(entry)
    }

    fn precompile(&mut self, header: &PrecompiledHeader, folder: &Path) -> Result<(), Error> {
        let file = folder.join(FILE);
        let text = format!("#line 1 \"<precompiled header>\"\n{}", header.preamble);
        fs::write(&file, text).map_err(|error| self.cache.error(error))?;
        let mut values = self.values.clone();
        values.set("header", file);
        values.set("here", self.source.with_file_name(""));
        let gcc = "{tool} {flags} -iquote {here} {beside} -x c++-header {header}";
        let mut macros = |more: &str| {
            let command = values.command(&format!("{gcc} -E -dM {more}"));
            let (list, _) = self.run_on_source(command, Some(folder))?;
            // The C library's headers pass notes to each other in macros such as `__need_size_t`.
            let is_kept = |line: &&[u8]| !line.starts_with(b"#define __need");
            let lines = list.split(|&byte| byte == b'\n').filter(is_kept);
            Ok::<_, Error>(HashSet::<Vec<u8>>::from_iter(lines.map(Vec::from)))
        };
        // A condition may go the other way when the preamble is read for the second time.
        if preamble::has_more(&header.preamble) && macros("")? != macros("-include {header}")? {
            return Ok(());
        }
        if preamble::has_pragma(&header.preamble) {
            let mut files_of = |template: &str| {
                let (rules, _) = self.run_on_source(values.command(template), Some(folder))?;
                Ok::<_, Error>(makefile::prerequisites(&String::from_utf8_lossy(&rules)))
            };
            let (early, all) = (files_of(&format!("{gcc} -M"))?, files_of(header.scan)?);
            let mut later = all.iter().filter(|file| !early.contains(file));
            if later.any(|file| sees_pragmas(file)) {
                return Ok(());
            }
        }
        let message = "precompiling bits/stdc++.h, once, to make later builds faster";
        (self.options.announce)(message);
        let command = values.command(&format!("{gcc} -o {{header}}.gch"));
        self.run_on_source(command, Some(folder)).map(drop)
    }
}

/// Whether a file that comes after the preamble would notice that its pragmas were precompiled.
fn sees_pragmas(file: &Path) -> bool {
    // The compiler's own `immintrin.h` and its parts declare the same functions either way.
    let has_intrinsics = file.to_string_lossy().ends_with("intrin.h");
    !has_intrinsics
        && fs::read(file).is_ok_and(|text| mentions(&text, &preamble::MACROS_OF_PRAGMAS))
}
