//! `stress verify`: checks that the tests of a package are valid, and that each solution gets the
//! verdict that is expected of it.

mod margin;
mod one;
mod search;
mod self_tests;
mod solutions;
mod task;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

pub use task::Verify;

use super::output::Output;
use super::{console, start};
use crate::exec;
use crate::model::{Exit, text};
use crate::problem::FILE_NAME;
use crate::problem::package::packages_in;
use crate::report::Table;
use crate::store;
use crate::toolchain::paths;

/// Each path is a package, a `stress.toml`, or a folder with any number of them.
pub fn verify(paths: &[PathBuf], task: &Verify, output: &Output) -> Result<Exit> {
    start::threads_and_signals()?;
    let mut packages = Vec::new();
    for path in paths {
        ensure!(
            path.exists(),
            "{} does not exist; name a package, or a folder of them",
            text::name(path)
        );
        let found = if path.is_dir() {
            packages_in(path)
        } else {
            vec![path.clone()]
        };
        if found.is_empty() {
            bail!(
                "{} holds no package: no problem.yaml, problem.xml, info.toml, metadata.yaml or {FILE_NAME}",
                text::name(path)
            );
        }
        packages.extend(found);
    }
    if let ([only], [path]) = (&packages[..], paths)
        && only == path
    {
        return one::verify(only, task, output);
    }
    let (mut table, mut worst, mut taken) = (Table::default(), Exit::Passed, HashSet::new());
    for package in &packages {
        console::show(&format!("──── {} ────\n", text::name(package)))?;
        let name = text::take_free(&folder_name(package), '-', &mut taken);
        let output = Output {
            folder: output.folder.as_ref().map(|it| it.join(name)),
            ..output.clone()
        };
        let exit = one::verify(package, task, &output).unwrap_or_else(|error| {
            console::error(format_args!("{error:#}"));
            Exit::Error
        });
        if exec::interrupted() {
            return Ok(Exit::Interrupted);
        }
        let word = match exit {
            Exit::Passed => "PASSED",
            Exit::Failed => "FAILED",
            Exit::Error | Exit::Interrupted => "ERROR",
        };
        table.row([word.to_owned(), text::name(package)]);
        worst = worst.max(exit);
        console::show("\n")?;
    }
    let title = text::count(packages.len() as u64, "package");
    console::show(&format!(
        "──── {title} ────\n{}\n",
        table.lines().join("\n")
    ))?;
    Ok(worst)
}

fn folder_name(package: &Path) -> String {
    store::file_safe(&paths::file_name(&paths::resolved(package)))
}
