//! The environment variables of every program: the user's, except those that would make it behave
//! differently than on an online judge.

use std::env;
use std::ffi::{OsStr, OsString};

/// Variables with these prefixes change how a runtime behaves: its buffering, assertions, hash
/// order, heap, colours or number format.
const DROPPED: &[&str] = &[
    "PYTHON",
    "PYPY",
    "NODE_OPTIONS",
    "NODE_DEBUG",
    "FORCE_COLOR",
    "CLICOLOR_FORCE",
    "JAVA_TOOL_OPTIONS",
    "JAVA_OPTS",
    "_JAVA_OPTIONS",
    "JDK_JAVA",
    "GOGC",
    "GOMEMLIMIT",
    "GODEBUG",
    "GOOS",
    "GOARCH",
    "RUST_MIN_STACK",
    "MONO_ENV_OPTIONS",
    "MONO_GC_",
    "DOTNET_GC",
    "MALLOC_",
    "GLIBC_TUNABLES",
    "_STDBUF_",
    "LC_",
    "LANGUAGE",
];
/// Exceptions to [`DROPPED`]. These only give the location of a runtime and its libraries.
const KEPT: &[&str] = &[
    "PYTHON",
    "PYTHONPATH",
    "PYTHONHOME",
    "PYTHONUSERBASE",
    "PYTHONNOUSERSITE",
    "PYTHONPLATLIBDIR",
];

const LOCALE: &str = if cfg!(target_os = "macos") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};
const ADDED: &[(&str, &str)] = &[
    ("LANG", LOCALE),
    // .NET otherwise maps its code from a huge file, which the cap on file sizes forbids.
    ("DOTNET_EnableWriteXorExecute", "0"),
];

pub fn variables() -> impl Iterator<Item = (OsString, OsString)> {
    let added = ADDED
        .iter()
        .map(|(name, value)| (name.into(), value.into()));
    env::vars_os()
        .filter(|(name, _)| is_inherited(name))
        .chain(added)
}

fn is_inherited(name: &OsStr) -> bool {
    // Windows ignores the case of a name.
    let name = name.to_string_lossy().to_ascii_uppercase();
    KEPT.contains(&name.as_str()) || !DROPPED.iter().any(|start| name.starts_with(start))
}
