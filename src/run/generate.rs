//! Writes generated inputs and their answers as a test set.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail};

use super::console;
use super::programs::{JudgeUse, Programs, plan_samples};
use crate::judge::{Case, Origin, SlowReference};
use crate::model::{Exit, text};
use crate::problem::Problem;
use crate::search::Plan;

pub fn write_tests(problem: &Problem, plan: &Plan<'_>, folder: &Path, force: bool) -> Result<Exit> {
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
    let usage = JudgeUse {
        slow_reference: SlowReference::IsSkipped,
        samples: plan_samples(plan),
        ..JudgeUse::default()
    };
    let judge = Programs::only_reference(problem)?.build(usage)?;
    let cannot_write = |path: &Path| format!("cannot write {}", text::name(path));
    fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    let unanswered = AtomicU64::new(0);
    judge.answer_all(cases(), |case, input, answer| {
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
    for (generator, n) in judge.sizes_not_reached() {
        console::warning(format_args!(
            "{generator} reached only n = {n}, because few larger inputs meet the rules"
        ));
    }
    if let count @ 1.. = unanswered.into_inner() {
        let cause = judge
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
