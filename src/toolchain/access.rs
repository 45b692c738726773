//! What a sandboxed program must be able to read, beyond the system's own folders.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

use super::flag_paths::SEARCH_VARIABLES;
use crate::exec::{CommandLine, Sandbox};

/// The parts of an installation that a runtime or a compiler reads.
const INSTALLED: [&str; 12] = [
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
/// How much of a folder is searched for headers.
const MAX_DEPTH: usize = 6;
const MAX_ENTRIES: usize = 20_000;

/// A program may read the files on its command line, and its interpreter's installation.
pub fn for_program(command: &CommandLine) -> Sandbox {
    let named = command
        .words
        .iter()
        .filter(|word| Path::new(word).is_absolute())
        .cloned();
    let class_path = command
        .env
        .iter()
        .filter(|(name, _)| name == "CLASSPATH")
        .map(|(_, folder)| folder.clone());
    let readable = named
        .chain(class_path)
        .chain(installation(&command.words[0]))
        .collect();
    Sandbox {
        readable,
        writable: Vec::new(),
        is_compiler: false,
    }
}

/// A compiler may also read the `named` files and folders of its flags, and the headers in the
/// source's `folder`. Of a named folder that holds the source or something `hidden`, it gets only
/// the headers too. So `#include` reaches neither an answer nor another solution.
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
    let (mixed, open): (Vec<_>, Vec<_>) = paths
        .into_iter()
        .filter(|path| path.is_absolute())
        .partition(|path| holds_any(path, &hidden));
    let headers = (mixed.iter().map(PathBuf::as_path).chain([folder])).flat_map(headers_in);
    let headers = headers.chain(open);
    let rustup = env::var_os("RUSTUP_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".rustup")));
    let go = prefixes(&command.words[0]).filter(|prefix| prefix.join("src/runtime").is_dir());
    sandbox
        .readable
        .extend(headers.chain(rustup).chain(go).map(OsString::from));
    sandbox.is_compiler = true;
    sandbox
}

/// The folders that hold nothing `hidden`.
pub fn without_hidden(folders: &[PathBuf], hidden: &[PathBuf]) -> Vec<OsString> {
    let is_open = |folder: &&PathBuf| folder.is_absolute() && !holds_any(folder, hidden);
    folders.iter().filter(is_open).map(OsString::from).collect()
}

fn holds_any(folder: &Path, hidden: &[PathBuf]) -> bool {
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
    // A link counts as what it leads to, whatever its own name.
    let files = entries.filter_map(|entry| entry.path().canonicalize().ok());
    files.filter(|file| is_header(file))
}

/// By its extension or, like `atcoder/all`, by having none, including others and having no `main`.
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

/// The folders that a tool reads its own files from.
pub fn installation(tool: &OsString) -> impl Iterator<Item = OsString> {
    let real = Path::new(tool).canonicalize().unwrap_or_default();
    // .NET keeps its runtimes beside its tool, and has no `bin`.
    let dotnet = real.parent().filter(|root| root.join("host/fxr").is_dir());
    let dotnet = dotnet.map(OsString::from);
    let parts = prefixes(tool).flat_map(|prefix| INSTALLED.map(|part| prefix.join(part).into()));
    parts.chain(dotnet)
}

/// The folder above `bin`, for the tool and for what it links to.
fn prefixes(tool: &OsString) -> impl Iterator<Item = PathBuf> {
    let paths = [
        Some(PathBuf::from(tool)),
        Path::new(tool).canonicalize().ok(),
    ];
    let folders = paths
        .into_iter()
        .filter_map(|path| Some(path?.parent()?.to_owned()));
    folders
        .filter(|folder| folder.ends_with("bin"))
        .filter_map(|folder| Some(folder.parent()?.to_owned()))
}
