//! `stress gen`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use super::flags::{BuildFlags, ProblemFlag};
use crate::model::{Exit, text};
use crate::problem::{Options, values};
use crate::run::{self, CaseOptions, console};
use crate::search::Sizes;

/// Small enough to read.
const USUAL_SIZE: usize = 10;

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The size, or a range to draw it from [default: 10; for a test set, from tiny to the limit]")))]
pub struct Flags {
    #[command(flatten)]
    problem: ProblemFlag,

    #[command(flatten)]
    build: BuildFlags,

    #[command(flatten)]
    cases: CaseOptions,

    /// Write this many tests, with their answers, to --out
    #[arg(long, value_name = "R", value_parser = values::runs, requires = "out", allow_negative_numbers = true)]
    runs: Option<u64>,

    /// The folder for the test set
    #[arg(short, long, value_name = "DIR", requires = "runs")]
    out: Option<PathBuf>,

    /// The program that gives the answers [default: the problem's]
    #[arg(short, long, value_name = "PROG", requires = "out")]
    reference: Option<std::ffi::OsString>,
    /// A program that exits with 0 if its input is valid; with testlib.h, it makes inputs too
    #[arg(long, value_name = "PROG")]
    validator: Option<std::ffi::OsString>,

    /// Overwrite tests of the same names
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let options = Options {
        reference: flags.reference.clone(),
        validator: flags.validator.clone(),
        ..flags.build.options()
    };
    let wants = run::Wants {
        cases: Some(&flags.cases),
        ..Default::default()
    };
    let problem = flags.problem.load(&options, wants)?;
    let mut plan = run::plan(&problem, &flags.cases, flags.runs);
    if let Some(folder) = &flags.out {
        return run::write_tests(&problem, &plan, folder, flags.force);
    }
    if let Sizes::Growing(sizes) = &plan.sizes {
        let n = USUAL_SIZE.clamp(*sizes.start(), *sizes.end());
        plan.sizes = Sizes::Drawn(n..=n);
    }
    let (seed, sizes) = (plan.seed, plan.sizes.range());
    // If anything was left to chance, print the command that gives this input again.
    let has_choices =
        plan.generators.len() > 1 || sizes.start() < sizes.end() || flags.cases.seed.is_none();
    let turn = seed % plan.generators.len() as u64;
    plan.generators.rotate_left(turn as usize);
    let (generator, n, _) = plan.recipes().next().context("there is no generator")?;
    if has_choices {
        let mut words = problem.flags.clone();
        words.extend(["-g".to_owned(), generator.name.clone()]);
        if generator.takes_size() {
            words.extend(["-n".to_owned(), n.to_string()]);
        }
        let flags = text::command_line(words);
        console::note(format_args!("stress gen {flags} --seed {seed}"));
    }
    let input = (generator.build)(n, seed)
        .map_err(|cause| anyhow!("the generator {} {cause}", generator.name))?;
    if generator.takes_size() && input.n < n {
        console::warning(format_args!(
            "this input has n = {}, because few inputs with n = {n} meet the rules",
            input.n
        ));
    }
    console::data(&input.text).map(|()| Exit::Passed)
}
