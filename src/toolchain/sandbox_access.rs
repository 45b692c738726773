//! The files that a sandboxed program must be able to read, in addition to the system folders.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

use super::flag_paths::SEARCH_VARIABLES;
use super::paths::resolved;
use crate::exec::{CommandLine, Sandbox};

/// The parts of an installation that a runtime or a compiler reads.
const INSTALLATION_PARTS: [&str; 12] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "conf",
    "jre",
    "build.txt",
    "include",
    "pkg",
    "pyvenv.cfg",
    "go.env",
    "VERSION",
];

const HEADER_EXTENSIONS: [&str; 8] = ["h", "hh", "hpp", "hxx", "inc", "ipp", "tcc", "tpp"];
/// Limits on the search for headers in a folder.
const MAX_DEPTH: usize = 6;
const MAX_ENTRIES: usize = 20_000;

/// A program may read the files on its command line, and its interpreter's installation.
pub fn for_program(command: &CommandLine) -> Sandbox {
    let is_absolute = |word: &&OsString| Path::new(word).is_absolute();
    let mut readable: Vec<OsString> = command.words.iter().filter(is_absolute).cloned().collect();
    let class_path = command.env.iter().filter(|(name, _)| name == "CLASSPATH");
    readable.extend(class_path.map(|(_, folder)| folder.clone()));
    readable.extend(installation(command.words[0].as_ref()));
    Sandbox {
        readable,
        writable: Vec::new(),
        is_compiler: false,
    }
}

/// A compiler may also read the files and folders `named` in its flags, and the headers in the
/// source's `folder`. If a named folder contains the source or something `hidden`, only its headers
/// are readable. So `#include` cannot reach an answer or another solution.
pub fn for_compiler<'a>(
    command: &CommandLine,
    folder: &Path,
    named: impl Iterator<Item = &'a Path>,
    hidden: &[PathBuf],
) -> Sandbox {
    let mut sandbox = for_program(command);
    let listed = SEARCH_VARIABLES.iter().filter_map(env::var_os);
    let listed = listed.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>());
    let mut paths: Vec<PathBuf> = sandbox.readable.drain(..).map(PathBuf::from).collect();
    paths.extend(named.map(Path::to_owned).chain(listed));
    let hidden = [hidden, folder.canonicalize().ok().as_slice()].concat();
    let (headers_only, fully_readable): (Vec<_>, Vec<_>) = paths
        .into_iter()
        .filter(|path| path.is_absolute())
        .partition(|path| contains_hidden(path, &hidden));
    let headers = (headers_only.iter().map(PathBuf::as_path).chain([folder])).flat_map(headers_in);
    let headers = headers.chain(fully_readable);
    let rustup = env::var_os("RUSTUP_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".rustup")));
    let go =
        prefixes(command.words[0].as_ref()).filter(|prefix| prefix.join("src/runtime").is_dir());
    sandbox
        .readable
        .extend(headers.chain(rustup).chain(go).map(OsString::from));
    sandbox.is_compiler = true;
    sandbox
}

/// The folders that contain nothing `hidden`.
pub fn without_hidden(folders: &[PathBuf], hidden: &[PathBuf]) -> Vec<OsString> {
    let is_allowed = |folder: &&PathBuf| folder.is_absolute() && !contains_hidden(folder, hidden);
    folders
        .iter()
        .filter(is_allowed)
        .map(OsString::from)
        .collect()
}

fn contains_hidden(folder: &Path, hidden: &[PathBuf]) -> bool {
    let real = folder.canonicalize();
    real.is_ok_and(|real| hidden.iter().any(|hidden| hidden.starts_with(&real)))
}

fn headers_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = WalkDir::new(folder).follow_links(true).max_depth(MAX_DEPTH);
    let walk = walk
        .sort_by_key(|entry| entry.file_type().is_dir())
        .into_iter();
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = walk.filter_entry(is_visible).take(MAX_ENTRIES).flatten();
    // A link is judged by its target, not by its name.
    let files = entries.filter_map(|entry| entry.path().canonicalize().ok());
    files.filter(|file| is_header(file))
}

/// A header has a known extension. A file with no extension, like `atcoder/all`, is a header if it
/// has an `#include` and no `main`.
pub fn is_header(file: &Path) -> bool {
    let is_small_file = || {
        file.metadata()
            .is_ok_and(|file| file.is_file() && file.len() < 1 << 16)
    };
    match file.extension() {
        Some(extension) => {
            HEADER_EXTENSIONS.iter().any(|known| extension == *known) && file.is_file()
        }
        None => {
            is_small_file()
                && fs::read_to_string(file)
                    .is_ok_and(|text| text.contains("#include") && !text.contains("main"))
        }
    }
}

/// The folders in which a tool is installed.
pub fn installation(tool: &Path) -> impl Iterator<Item = OsString> {
    let real = tool.canonicalize().unwrap_or_default();
    // .NET keeps its runtimes beside its tool, and has no `bin`.
    let dotnet = real.parent().filter(|root| root.join("host/fxr").is_dir());
    let dotnet = dotnet.map(OsString::from);
    let parts =
        prefixes(tool).flat_map(|prefix| INSTALLATION_PARTS.map(|part| prefix.join(part).into()));
    parts.chain(dotnet)
}

/// The parent of `bin`, both for the tool's path and for its target if it is a link.
fn prefixes(tool: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = [tool.to_owned(), resolved(tool)].into_iter();
    paths.filter_map(|path| {
        let bin = path.parent().filter(|folder| folder.ends_with("bin"))?;
        bin.parent().map(Path::to_owned)
    })
}
