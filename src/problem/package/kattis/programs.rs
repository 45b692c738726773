//! Finds the programs in a folder of the package.

use anyhow::Result;

use crate::problem::package::root::Root;
use crate::problem::recipe::{PYTHON_2, Recipe};
use crate::toolchain::paths;

/// The programs in these folders. Headers and notes beside them are not programs.
pub fn programs_in(root: &Root, folders: &[&str]) -> Result<Vec<String>> {
    let mut programs = Vec::new();
    for folder in folders {
        for entry in root.entries(folder)? {
            let path = format!("{folder}/{entry}");
            root.program(&path)?;
            let is_other =
                ["h", "hpp", "md", "txt", "yaml"].contains(&&*paths::extension(path.as_ref()));
            programs
                .extend((root.is_folder(&path) || !is_other && entry != "README").then_some(path));
        }
    }
    Ok(programs)
}

pub fn recipe(root: &Root, path: &str) -> Result<Recipe> {
    let line = root.first_line(path);
    let is_python_2 = line.starts_with("#!") && line.contains("python2");
    Ok(Recipe {
        interpreters: if is_python_2 { PYTHON_2 } else { &[] },
        ..Recipe::of(root.program(path)?)
    })
}
