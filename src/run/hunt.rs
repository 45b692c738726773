//! A hunt: judges the cases that [`Hunt`] chooses, and tells it how long each one took.

use std::iter;
use std::sync::Mutex;

use anyhow::Result;

use super::running::Running;
use crate::model::Row;
use crate::mutex::lock;
use crate::report::Progress;
use crate::search::{Hunt, Plan};

pub fn run<'a>(run: &mut Running<'a>, plan: &Plan<'a>) -> Result<()> {
    let time = run.spec.time.unwrap_or_default();
    let (rules, n) = (run.problem.rules.as_deref(), *plan.sizes.range().end());
    let hunt = Hunt::new(rules, plan.generators.clone(), n, plan.seed, time);
    let hunt = Mutex::new(hunt);
    let observe = &mut |row: &Row| lock(&hunt).observe(row);
    // The hunt watches the clock itself, since it must leave time for the final runs.
    let cases = &mut iter::from_fn(|| lock(&hunt).explore()).fuse();
    let mut result = run.judge(cases, None, &Progress::start(None, Some(time)), observe);
    if result.is_ok() && run.is_passing() {
        let finals = lock(&hunt).finals();
        // One at a time, so that they do not slow each other down.
        for case in finals {
            let progress = Progress::start(Some(1), None);
            result = run.judge(&mut iter::once(case), None, &progress, observe);
            if result.is_err() || !run.is_passing() {
                break;
            }
        }
    }
    let limits = run.recorder.record.settings.solutions[0].limits;
    let Some((slowest, section)) = lock(&hunt).conclude(limits) else {
        return result;
    };
    run.recorder.record.sections.push(section);
    result.and_then(|()| Ok(run.recorder.folder.save_slowest(&slowest)?))
}
