//! Builds a generator or a validator.

use std::ffi::OsStr;
use std::time::Duration;

use anyhow::{Context, Result};

use super::role::Role;
use crate::judge::InputProgram;
use crate::model::text;
use crate::problem::Problem;
use crate::run::console;
use crate::toolchain::{self, Variant};

/// The largest tests of a package take longer to make and to check than a case of a search.
const PACKAGE_TIME_LIMIT: Duration = Duration::from_secs(60);

/// Also gives its entry for the problem's fingerprints.
pub fn build_input_program(
    problem: &Problem,
    argument: &OsStr,
    role: Role,
    variant: Variant,
) -> Result<(InputProgram, (String, String))> {
    let name = text::name(argument);
    let (options, languages) = (&problem.options, &problem.toolchain.languages);
    let failed = || format!("cannot use the {role} {name}");
    let source = problem.source(argument, false).with_context(failed)?;
    let hash = source.fingerprint(&problem.all_compile_words());
    let solving = options.solution.iter().chain(&options.reference);
    let solving: Vec<_> = solving
        .filter_map(|program| languages.of_file(program.as_ref()))
        .collect();
    let flags = role.flags(problem, source.language(), &solving);
    let options = toolchain::Options {
        alias: problem.has_program(argument).then_some(&name),
        commit: None,
        assertions: true,
        hidden: &[],
        flags: &flags,
        sanitize: false,
        sandbox: false,
        warm: true,
        variant,
        cancelled: &|| false,
        memory: InputProgram::LIMITS.memory,
        announce: &|doing| match variant {
            Variant::OwnTestlib => console::note(format_args!("{doing} with our own testlib.h")),
            _ => console::note(doing),
        },
    };
    let program = problem.toolchain.build(&source, &options);
    let program = program.with_context(failed)?;
    let title = format!("the {role} {name}");
    let mut program = InputProgram::new(name, program);
    if problem.has_program(argument) {
        program.limits.time = PACKAGE_TIME_LIMIT;
    }
    Ok((program, (title, hash)))
}
