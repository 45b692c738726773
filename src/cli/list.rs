//! `stress list`

use std::collections::BTreeSet;

use anyhow::Result;

use super::flags::ProblemFlag;
use crate::builtin::Solvers;
use crate::generators::{self, Builtin, Generator, Kind};
use crate::model::{Exit, Time, text};
use crate::problem::package::{Call, Package};
use crate::problem::{Options, Problem, personal_config};
use crate::report::{Align, Table};
use crate::run::{Tools, Wants, console};

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    problem: ProblemFlag,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let mut problem = Problem::load(flags.problem.problem.as_deref(), &Options::default())?;
    // Only a build shows whether a validator has generators, and their sizes.
    if problem.options.validator.is_some() && problem.rules.is_none() {
        let wants = Wants {
            structure: true,
            ..Wants::default()
        };
        problem = flags.problem.load(&Options::default(), wants)?;
    } else {
        problem.warnings.iter().for_each(console::warning);
    }
    let mut sections: Vec<String> = match &problem.solvers {
        Some(solvers) => vec![builtin(&**solvers, &problem.generators)],
        None if problem.name.is_empty() => {
            let all = generators::builtins()
                .into_iter()
                .map(|Builtin { rules, generators }| builtin(&*rules, &generators));
            all.chain([languages(&problem)]).collect()
        }
        None => match &problem.package {
            Some(package) => vec![packaged(&problem, package), languages(&problem)],
            None => vec![own(&problem), languages(&problem)],
        },
    };
    sections.extend(personal_config().map(|path| {
        let state = if path.exists() {
            ""
        } else {
            " (does not exist)"
        };
        format!("personal config\n  {}{state}\n", text::name(path))
    }));
    console::show(&sections.join("\n")).map(|()| Exit::Passed)
}

fn builtin(solvers: &dyn Solvers, generators: &[Generator]) -> String {
    let statement = solvers.statement();
    let (name, boj, summary) = (statement.name, statement.boj, statement.summary);
    let ((min, max), limits) = (statement.sizes.into_inner(), statement.limits);
    let table = indented(&families(generators));
    format!("{name} (BOJ {boj}): {summary}\n  --n {min}..{max}; {limits}\n{table}")
}

fn own(problem: &Problem) -> String {
    let mut lines = format!("{}\n", problem.name);
    if let Some(sizes) = &problem.sizes {
        lines += &format!("  --n {}..{}\n", sizes.start(), sizes.end());
    }
    let mut table = families(&problem.generators);
    for name in problem.chosen_generators.iter().map(text::name) {
        table.row([&name, "chosen", "named in the file, so that only these run"]);
    }
    lines + &indented(&table)
}

fn packaged(problem: &Problem, package: &Package) -> String {
    let mut table = Table::new(&[Align::Left]);
    let time = package
        .time_limit
        .map_or("measured".to_owned(), |it| Time(it).to_string());
    table.row(["time limit", &time]);
    table.row(["memory limit", &package.memory_limit.to_string()]);
    table.row(["tests", &package.tests.len().to_string()]);
    for name in BTreeSet::from_iter(package.generators.iter().map(Call::name)) {
        table.row(["generator", &name]);
    }
    if Tools::drawing_validator(problem).is_some() {
        table.row(["generator", "validator-random, validator-ties and so on"]);
    }
    for expected in &problem.expected {
        table.row([&expected.label, &expected.solution]);
    }
    format!("{}\n{}", problem.name, indented(&table))
}

fn families(generators: &[Generator]) -> Table {
    let mut table = Table::new(&[Align::Left]);
    table.heading(["generator", "kind", "aimed at"]);
    for generator in generators {
        let kind = match generator.kind {
            Kind::Random => "random",
            Kind::Adversarial => "adversarial",
            Kind::Hack => "hack",
            Kind::Program { .. } => "program",
        };
        table.row([&generator.name, kind, generator.aim]);
    }
    table
}

fn languages(problem: &Problem) -> String {
    let mut table = Table::new(&[Align::Left]);
    let mut languages: Vec<_> = problem.toolchain.languages.all().collect();
    languages.dedup_by_key(|language| language.name);
    for language in languages {
        let extensions = format!(".{}", language.extensions.join(" ."));
        table.row([language.name, &extensions]);
    }
    format!("languages\n{}", indented(&table))
}

fn indented(table: &Table) -> String {
    let indent = |line: &String| format!("  {line}\n");
    table.lines().iter().map(indent).collect()
}
