//! Decides what a run's folder is called if the user names none, and whether runs share it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::programs::Programs;
use super::spec::{CommandKind, RunSpec};
use crate::problem::Problem;
use crate::store::{self, ReservedFolder};

pub struct DefaultFolder<'a> {
    problem: &'a str,
    started: &'a str,
    /// For a run that only follows up an earlier one: the name of the folder that such runs share.
    shared: Option<String>,
    /// What the run reads, and so must not replace.
    inputs: Vec<&'a Path>,
}

impl<'a> DefaultFolder<'a> {
    /// A replay of a saved failure, and a search that `is_repeated`, replace the one before them.
    pub fn new(
        spec: &'a RunSpec,
        problem: &'a Problem,
        programs: &Programs<'_>,
        started: &'a str,
        is_repeated: bool,
    ) -> Self {
        let is_judge = spec.command == CommandKind::Judge;
        let name = match problem.name.as_str() {
            "" if is_judge => "judge",
            "" => "stress",
            name => name,
        };
        let is_replay = is_judge && spec.tests.iter().all(|test| store::is_saved_failure(test));
        let ending = match (is_replay, is_repeated) {
            (true, _) => Some("again"),
            (false, true) => Some("latest"),
            (false, false) => None,
        };
        // One folder may hold the solutions of a whole contest, and no `stress.toml` to name them.
        let solutions = programs.solution_files();
        let shared = ending.map(
            |ending| match solutions.first().and_then(|it| it.file_stem()) {
                Some(solution) => format!("{name}-{}-{ending}", solution.display()),
                None => format!("{name}-{ending}"),
            },
        );
        let samples = spec.samples.iter().chain(&problem.samples);
        let inputs = spec.tests.iter().chain(samples).map(PathBuf::as_path);
        Self {
            problem: name,
            started,
            shared,
            inputs: inputs.chain(spec.keep(problem)).collect(),
        }
    }

    /// Also says whether the folder is a shared one.
    pub fn reserve(&self) -> Result<(ReservedFolder, bool)> {
        let shared = self.shared.as_ref();
        match shared.and_then(|name| ReservedFolder::reused(name, &self.inputs)) {
            Some(folder) => Ok((folder, true)),
            None => Ok((ReservedFolder::fresh(self.problem, self.started)?, false)),
        }
    }
}
