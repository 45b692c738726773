//! Tells the tests which optional tools are on the PATH, so that one whose tool is missing is
//! reported as ignored. The product itself does not depend on this.

use std::env;
use std::path::PathBuf;

/// `javac-8` and `javac-newest` are links to the compilers of two more JDKs.
const TOOLS: [&str; 16] = [
    "gcc",
    "g++",
    "python3",
    "pypy3",
    "javac",
    "javac-8",
    "javac-newest",
    "kotlinc",
    "dotnet",
    "mcs",
    "node",
    "go",
    "git",
    "chromium",
    "parallel",
    "setpriv",
];

fn main() {
    println!("cargo::rustc-check-cfg=cfg(has, values(any()))");
    println!("cargo::rerun-if-changed=build.rs");
    let path = env::var_os("PATH").unwrap_or_default();
    let folders: Vec<PathBuf> = env::split_paths(&path)
        .filter(|folder| folder.is_dir())
        .collect();
    let is_found = |tool: &&str| folders.iter().any(|folder| folder.join(tool).is_file());
    let found: Vec<&str> = TOOLS.into_iter().filter(is_found).collect();
    for tool in &found {
        println!("cargo::rustc-cfg=has=\"{tool}\"");
    }
    // A release build is not worth making again for a new tool.
    if env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rerun-if-env-changed=PATH");
        for folder in folders
            .iter()
            .filter(|folder| folder.ends_with("usr/bin") && found.len() < TOOLS.len())
        {
            println!("cargo::rerun-if-changed={}", folder.display());
        }
    }
}
