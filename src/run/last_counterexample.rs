//! Remembers each solution's last counterexample, so that the next search can try it first.
//!
//! It is kept in the build cache, because run folders are moved, replaced and deleted.

use std::path::Path;

use super::programs::Programs;
use super::spec::{CommandKind, RunSpec};
use crate::model::{Content, Mode, Verdict, fingerprint};
use crate::problem::Problem;
use crate::report::Counterexample;
use crate::toolchain::paths;

pub struct LastCounterexample {
    /// The solution's place on the command line.
    pub solution: usize,
    /// Or the rule that it breaks, if the description has changed since. It is then forgotten.
    pub input: Result<Content, String>,
}

/// Empty unless the run is a search whose cases are not fixed by a seed.
pub fn recall(
    spec: &RunSpec,
    problem: &Problem,
    programs: &Programs<'_>,
) -> Vec<LastCounterexample> {
    if spec.mode() != Mode::Search || spec.cases.seed.is_some() {
        return Vec::new();
    }
    let solutions = programs.solutions.iter().enumerate();
    let solutions = solutions.filter(|(_, program)| program.program_source().is_some());
    let found = solutions.filter_map(|(solution, program)| {
        let key = key(problem, &program.name);
        let input = problem.toolchain.recall(&key)?;
        let input = match &problem.rules {
            Some(rules) => rules.normalize(&input).map_err(|error| error.to_string()),
            None => Ok(input),
        };
        if input.is_err() {
            problem.toolchain.forget(&key);
        }
        let input = input.map(Content::from);
        Some(LastCounterexample { solution, input })
    });
    found.collect()
}

/// This is only a convenience, so a cache that cannot be written is not an error.
pub fn remember(spec: &RunSpec, problem: &Problem, counterexamples: &[Counterexample]) {
    if spec.command != CommandKind::Run || spec.shard.is_some() {
        return;
    }
    // In reverse, so that a solution's first counterexample is the one that stays.
    for found in counterexamples.iter().rev() {
        if let Some(Ok(input)) = found.case_files.input.as_ref().map(Content::bytes)
            && found.finding.verdict != Verdict::Fail
        {
            let key = key(problem, &found.finding.solution);
            let _ = problem.toolchain.remember(&key, &input);
        }
    }
}

/// The same for the same solution and problem, from whichever folder they are named.
fn key(problem: &Problem, solution: &str) -> String {
    let place = |path: &Path| format!("{:?}", paths::absolute(&paths::resolved(path)));
    let mut parts = vec![place(solution.as_ref())];
    let home = problem
        .file
        .as_deref()
        .or(problem.package.as_ref().map(|it| it.path.as_path()));
    parts.push(home.map_or(problem.name.clone(), place));
    // People reuse `sol.cpp` for the next problem. Without rules, only the generator shows that.
    if problem.rules.is_none() {
        let programs = problem.fingerprints.iter();
        let generators = programs.filter(|(title, _)| title.starts_with("the generator "));
        parts.extend(generators.map(|(title, hash)| format!("{title} {hash}")));
    }
    fingerprint(parts)
}
