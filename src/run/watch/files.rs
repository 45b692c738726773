//! The files that a run depends on. They are found even if some are missing or broken.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::problem::{Problem, personal_config, test_set};
use crate::run::spec::RunSpec;
use crate::toolchain::ProgramSource;

/// The files that the user has named, and the others: what those include, and the personal config.
pub fn of(spec: &RunSpec) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let problem = Problem::load(spec.problem.as_deref(), &spec.options);
    let problem = problem.unwrap_or_else(|_| Problem {
        options: spec.options.clone(),
        ..Problem::default()
    });
    let (languages, flags) = (&problem.toolchain.languages, problem.all_compile_words());
    let (mut named, mut others) = (Vec::new(), Vec::from_iter(personal_config()));
    for program in programs(spec, &problem) {
        let path = Path::new(&program);
        match ProgramSource::parse(&program, languages) {
            Ok(source) => {
                named.extend(source.main_file());
                others.extend(source.files(&flags).into_iter().map(|(file, _)| file));
            }
            Err(_) if path.is_dir() => {
                let files = test_set::files_below(path).unwrap_or_default();
                named.extend(
                    files
                        .into_iter()
                        .filter(|it| languages.of_file(it).is_some()),
                );
            }
            // The user may be about to create it. A built-in name is neither.
            Err(_) if path.exists() || path.extension().is_some() => named.push(path.to_owned()),
            Err(_) => others.push(path.to_owned()),
        }
    }
    named.extend(Problem::file_named(spec.problem.as_deref()));
    named.dedup();
    (named, others)
}

fn programs(spec: &RunSpec, problem: &Problem) -> Vec<OsString> {
    let options = &problem.options;
    let generators = match &spec.cases.generators[..] {
        [] => problem.chosen_generators.clone(),
        given => given.iter().map(OsString::from).collect(),
    };
    let others = [
        &options.reference,
        &options.checker,
        &options.interactor,
        &options.validator,
    ];
    let programs = options.solution.iter().chain(others.into_iter().flatten());
    programs.cloned().chain(generators).collect()
}
