//! Finds the program that a name means: one of a package, a submission, or a file of the user's.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::Result;

use super::definition::Problem;
use super::recipe::{Additions, Recipe};
use crate::toolchain::ProgramSource;

impl Problem {
    pub fn source(&self, argument: &OsStr, is_solution: bool) -> Result<ProgramSource> {
        let path = Path::new(argument);
        if let Some(recipe) = self.recipe(argument) {
            return self.source_from(recipe, is_solution);
        }
        let gets_files = is_solution && self.additions().is_some_and(|it| it.include.is_some());
        match path.is_dir() || path.is_file() && gets_files {
            true => self.source_from(&Recipe::of(path.to_owned()), is_solution),
            false => Ok(ProgramSource::parse(argument, &self.toolchain.languages)?),
        }
    }

    pub fn source_from(&self, recipe: &Recipe, is_solution: bool) -> Result<ProgramSource> {
        let none = Additions::default();
        recipe.source(
            &self.toolchain,
            self.additions().unwrap_or(&none),
            is_solution,
        )
    }

    /// Whether the problem knows it as one program. Any other folder holds many solutions.
    pub fn has_program(&self, argument: &OsStr) -> bool {
        self.recipe(argument).is_some() || self.expected.iter().any(|it| *it.solution == *argument)
    }

    fn recipe(&self, argument: &OsStr) -> Option<&Recipe> {
        let name = argument
            .to_str()?
            .trim_start_matches("./")
            .trim_end_matches('/');
        self.package.as_ref()?.programs.get(name)
    }

    fn additions(&self) -> Option<&Additions> {
        Some(&self.package.as_ref()?.additions)
    }
}
