//! Writes generated inputs and their answers as a test set.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail};

use super::console;
use super::programs::{JudgeUse, Programs, plan_probes};
use crate::judge::{Case, Origin, SlowReference};
use crate::model::{Exit, text};
use crate::problem::Problem;
use crate::search::Plan;

pub fn write_tests(problem: &Problem, plan: &Plan<'_>, folder: &Path, force: bool) -> Result<Exit> {
    let runs = plan.runs.unwrap_or(1);
    let width = runs.to_string().len();
    let cases = || {
        plan.origins().zip(1_u64..).map(|(origin, number)| {
            let mut name = format!("{number:0width$}");
            if let Origin::Generated { generator, .. } = origin
                && !generator.is_program()
            {
                name = format!("{name}-{}", generator.name);
            }
            Case { name, origin }
        })
    };
    let paths = |case: &Case<'_>| {
        ["in", "ans"].map(|extension| folder.join(format!("{}.{extension}", case.name)))
    };
    let mut all_paths = cases().flat_map(|case| paths(&case));
    if !force && let Some(taken) = all_paths.find(|path| path.exists()).map(text::name) {
        bail!("{taken} exists; add --force to overwrite it, or choose another --out");
    }
    let usage = JudgeUse {
        slow_reference: SlowReference::IsSkipped,
        probes: plan_probes(plan),
        ..JudgeUse::default()
    };
    let judge = Programs::only_reference(problem)?.build(usage)?;
    let cannot_write = |path: &Path| format!("cannot write {}", text::name(path));
    fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    let unanswered = AtomicU64::new(0);
    judge.answer_all(cases(), |case, input, answer| {
        unanswered.fetch_add(u64::from(answer.is_none()), Ordering::Relaxed);
        for (path, content) in paths(case).into_iter().zip([Some(input), answer]) {
            match content {
                Some(text) => {
                    fs::write(&path, text.bytes()?).with_context(|| cannot_write(&path))?
                }
                // An answer from an earlier test set must not be taken for this input's.
                None => drop(fs::remove_file(&path)),
            }
        }
        anyhow::Ok(())
    })?;
    for (generator, n) in judge.sizes_not_reached() {
        console::warning(format_args!(
            "{generator} reached only n = {n}, because few larger inputs meet the rules"
        ));
    }
    let notes = problem.driver.iter().flat_map(|driver| driver.notes());
    notes.for_each(console::warning);
    if let count @ 1.. = unanswered.into_inner() {
        let (tests, cause) = (text::count(count, "test"), judge.reference_note());
        let cause = cause.as_deref().unwrap_or("there is no --reference");
        console::warning(format_args!("{tests} without an answer: {cause}"));
    }
    let (tests, folder, seed) = (text::count(runs, "test"), text::name(folder), plan.seed);
    console::show(&format!("wrote {tests} to {folder} with seed {seed}\n"))?;
    Ok(Exit::Passed)
}
