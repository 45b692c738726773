//! `stress gen`

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, anyhow, bail};

use super::{console, session};
use crate::config::{self, BuildFlags, CaseFlags, JudgingFlags, Lineup, ProblemFlag, Setup};
use crate::judge::{Case, Origin};
use crate::model::{Exit, text};
use crate::search::{Plan, Sizes};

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
    cases: CaseFlags,

    /// Write this many tests, with their answers, to --out
    #[arg(long, value_name = "R", value_parser = config::runs, requires = "out", allow_negative_numbers = true)]
    runs: Option<u64>,

    /// The folder for the test set
    #[arg(short, long, value_name = "DIR", requires = "runs")]
    out: Option<PathBuf>,

    /// The program that gives the answers [default: the problem's]
    #[arg(short, long, value_name = "PROG", requires = "out")]
    reference: Option<std::ffi::OsString>,

    /// Overwrite tests of the same names
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let judging = JudgingFlags {
        reference: flags.reference.clone(),
        ..flags.build.judging()
    };
    let setup = session::set_up(&flags.problem, &judging, Some(&flags.cases))?;
    let mut plan = setup.plan(&flags.cases, flags.runs);
    if let Some(folder) = &flags.out {
        return write_tests(&setup, &plan, folder, flags.force);
    }
    if let Sizes::Growing(sizes) = &plan.sizes {
        let n = USUAL_SIZE.clamp(*sizes.start(), *sizes.end());
        plan.sizes = Sizes::Drawn(n..=n);
    }
    let (seed, sizes) = (plan.seed, plan.sizes.range());
    let is_open =
        plan.generators.len() > 1 || sizes.start() < sizes.end() || flags.cases.seed.is_none();
    let turn = seed % plan.generators.len() as u64;
    plan.generators.rotate_left(turn as usize);
    let (generator, n, _) = plan.recipes().next().context("there is no generator")?;
    if is_open {
        let size = generator
            .takes_size()
            .then(|| ["-n".to_owned(), n.to_string()])
            .into_iter()
            .flatten();
        let choices = ["-g".to_owned(), generator.name.clone()]
            .into_iter()
            .chain(size)
            .chain(["--seed".to_owned(), seed.to_string()]);
        console::note(format_args!(
            "stress gen {}",
            text::command_line(setup.words.iter().cloned().chain(choices))
        ));
    }
    let input = (generator.build)(n, seed)
        .map_err(|cause| anyhow!("the generator {} {cause}", generator.name))?;
    console::data(&input.text).map(|()| Exit::Passed)
}

fn write_tests(setup: &Setup, plan: &Plan<'_>, folder: &Path, force: bool) -> Result<Exit> {
    let runs = plan.runs.unwrap_or(1);
    let width = runs.to_string().len();
    let cases = || {
        plan.recipes()
            .zip(1_u64..)
            .map(|((generator, n, seed), number)| {
                let family = if generator.is_program() {
                    String::new()
                } else {
                    format!("-{}", generator.name)
                };
                Case {
                    name: format!("{number:0width$}{family}"),
                    origin: Origin::Generated { generator, n, seed },
                }
            })
    };
    let paths = |case: &Case<'_>| {
        ["in", "ans"].map(|extension| folder.join(format!("{}.{extension}", case.name)))
    };
    if !force
        && let Some(taken) = cases()
            .flat_map(|case| paths(&case))
            .find(|path| path.exists())
    {
        bail!(
            "{} exists; add --force to overwrite it, or choose another --out",
            text::name(taken)
        );
    }
    let mut lineup = Lineup::for_answers(setup)?;
    lineup.sample(plan);
    let engine = session::build(&lineup)?;
    let cannot_write = |path: &Path| format!("cannot write {}", text::name(path));
    fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    let unanswered = AtomicU64::new(0);
    engine.answer_all(cases(), |case, input, answer| {
        unanswered.fetch_add(u64::from(answer.is_none()), Ordering::Relaxed);
        paths(case)
            .into_iter()
            .zip([Some(input), answer])
            .try_for_each(|(path, content)| match content {
                Some(content) => {
                    fs::write(&path, content.bytes()?).with_context(|| cannot_write(&path))
                }
                // An answer from an earlier set must not be taken for this input's.
                None => fs::remove_file(&path).or(Ok(())),
            })
    })?;
    if let count @ 1.. = unanswered.into_inner() {
        let cause = engine
            .reference_note()
            .unwrap_or("there is no --reference".to_owned());
        console::warning(format_args!(
            "{} without an answer: {cause}",
            text::count(count, "test")
        ));
    }
    let (tests, folder) = (text::count(runs, "test"), text::name(folder));
    console::show(&format!(
        "wrote {tests} to {folder} with seed {}\n",
        plan.seed
    ))
    .map(|()| Exit::Passed)
}
