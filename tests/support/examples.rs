//! The programs in `examples/`, with the verdicts that their `stress.toml` expects.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Example {
    pub path: PathBuf,
    pub verdict: String,
    /// An input under 100 bytes that breaks it.
    pub fails_on: Option<String>,
}

/// The first verdict of the last key under `[expect]` that matches a program in a folder of its problem.
fn expected(program: &Path) -> Option<String> {
    let problem = program.parent()?.parent()?;
    let name = program.strip_prefix(problem).ok()?.to_str()?;
    let toml = fs::read_to_string(problem.join("stress.toml")).unwrap();
    let mut lines = toml.split_once("[expect]")?.1.lines().rev();
    lines.find_map(|line| match Vec::from_iter(line.split('"'))[..] {
        [_, key, _, verdict, ..] if fast_glob::glob_match(key, name) => Some(verdict.to_owned()),
        _ => None,
    })
}

/// The names of the folders in `examples/tasks/`.
pub fn tasks() -> Vec<String> {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tasks")).unwrap();
    let names = entries.map(|task| task.unwrap().file_name().into_string().unwrap());
    let mut names = Vec::from_iter(names);
    names.sort();
    names
}

/// The programs in these folders below `examples/`.
pub fn examples(folders: &[String]) -> Vec<Example> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let entries = folders
        .iter()
        .flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let mut paths: Vec<PathBuf> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    paths.sort();
    let example = |path: PathBuf| {
        let source = fs::read_to_string(&path).unwrap();
        let field = |name: &str| {
            source
                .lines()
                .take(6)
                .find_map(|line| Some(line.split_once(name)?.1.trim()))
        };
        Some(Example {
            verdict: expected(&path)?,
            fails_on: field("Fails on:").map(|input| {
                input
                    .split('/')
                    .map(|line| format!("{}\n", line.trim()))
                    .collect()
            }),
            path,
        })
    };
    paths.into_iter().filter_map(example).collect()
}
