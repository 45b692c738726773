//! A hunt: judges the cases that [`Hunt`] chooses, and saves the slowest.

use anyhow::Result;

use super::inputs::hacks;
use super::programs::Programs;
use super::running::Running;
use super::tracing;
use crate::report::Progress;
use crate::search::{Hunt, Plan};
use crate::toolchain::Language;

pub fn run<'a>(run: &mut Running<'a>, plan: &Plan<'a>, programs: &Programs<'_>) -> Result<()> {
    let time = run.spec.time.unwrap_or_default();
    let (rules, n) = (run.problem.rules.as_deref(), *plan.sizes.range().end());
    let generators = [plan.generators.clone(), hacks(run.problem)].concat();
    let mut hunt = Hunt::new(rules, generators, n, plan.seed, time);
    // Python does most of its work inside built-in functions, where it cannot be counted.
    let mut traced = Vec::from_iter(&programs.solutions);
    traced.retain(|solution| solution.language().is_some_and(Language::is_c_or_cpp));
    let mut result = tracing::while_building(run, rules, programs, &traced, |run| {
        run.explore(&mut hunt, &Progress::start(None, Some(time)))
    });
    if result.is_ok() && run.is_passing() {
        hunt.begin_final();
    }
    // One at a time, so that they do not slow each other down.
    while result.is_ok() && run.is_passing() && hunt.allow_final_run() {
        result = run.explore(&mut hunt, &Progress::start(Some(1), None));
    }
    let limits = run.recorder.record.settings.solutions[0].limits;
    let Some((slowest, section)) = hunt.conclude(limits) else {
        return result;
    };
    run.recorder.record.sections.push(section);
    result.and_then(|()| Ok(run.recorder.folder.save_slowest(&slowest)?))
}
