//! `stress list`

use anyhow::Result;

use super::{console, session};
use crate::builtin::Solvers;
use crate::config::{JudgingFlags, ProblemFlag, Setup};
use crate::generators::{self, Builtin, Generator, Kind};
use crate::model::{Exit, text};
use crate::report::{Align, Table};

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    problem: ProblemFlag,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let setup = session::set_up(&flags.problem, &JudgingFlags::default(), None)?;
    let sections: Vec<String> = match &setup.solvers {
        Some(solvers) => vec![builtin(&**solvers, &setup.generators)],
        None if setup.name.is_empty() => {
            let all = generators::builtins()
                .into_iter()
                .map(|Builtin { rules, generators }| builtin(&*rules, &generators));
            all.chain([languages(&setup)]).collect()
        }
        None => vec![own(&setup), languages(&setup)],
    };
    console::show(&sections.join("\n")).map(|()| Exit::Passed)
}

fn builtin(solvers: &dyn Solvers, generators: &[Generator]) -> String {
    let statement = solvers.statement();
    let (least, most) = statement.sizes.into_inner();
    let title = format!(
        "{} (BOJ {}): {}",
        statement.name, statement.boj, statement.summary
    );
    format!(
        "{title}\n  --n {least}..{most}; {}\n{}",
        statement.limits,
        indented(&families(generators))
    )
}

fn own(setup: &Setup) -> String {
    let sizes = setup
        .sizes
        .iter()
        .map(|sizes| format!("  --n {}..{}\n", sizes.start(), sizes.end()));
    let mut table = families(&setup.generators);
    for program in setup.named_generators() {
        table.row([
            &text::name(program),
            "chosen",
            "named in the file, so that only these run",
        ]);
    }
    format!(
        "{}\n{}{}",
        setup.name,
        sizes.collect::<String>(),
        indented(&table)
    )
}

fn families(generators: &[Generator]) -> Table {
    let mut table = Table::new(&[Align::Left]);
    table.heading(["generator", "kind", "aimed at"]);
    for generator in generators {
        let kind = match generator.kind {
            Kind::Random => "random",
            Kind::Adversarial => "adversarial",
            Kind::Program { .. } => "program",
        };
        table.row([&generator.name, kind, generator.aim]);
    }
    table
}

fn languages(setup: &Setup) -> String {
    let mut table = Table::new(&[Align::Left]);
    let mut languages: Vec<_> = setup.languages().all().collect();
    languages.dedup_by_key(|language| language.name);
    for language in languages {
        table.row([
            language.name.to_owned(),
            format!(".{}", language.extensions.join(" .")),
        ]);
    }
    format!("languages\n{}", indented(&table))
}

fn indented(table: &Table) -> String {
    table
        .lines()
        .iter()
        .map(|line| format!("  {line}\n"))
        .collect()
}
