//! Builds the traced variants of programs while a search or a hunt is already running.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::programs::{NamedProgram, Programs};
use super::running::Running;
use crate::input::Rules;

/// Most bugs are found within this time, and a compiler would slow that down.
const HEAD_START: Duration = Duration::from_millis(400);

/// Does `work`. Meanwhile another thread gives the judge each variant that it can build.
///
/// A trace is used to change an input, which needs `rules`. A traced run has no interactor.
pub fn while_building<'a, T>(
    run: &mut Running<'a>,
    rules: Option<&dyn Rules>,
    programs: &Programs<'_>,
    traced: &[&NamedProgram],
    work: impl FnOnce(&mut Running<'a>) -> T,
) -> T {
    if rules.is_none() || run.problem.options.interactor.is_some() {
        return work(run);
    }
    let judge = run.judge;
    let is_done = AtomicBool::new(false);
    let cancelled = &|| is_done.load(Relaxed);
    let build = || {
        thread::park_timeout(HEAD_START);
        for program in traced.iter().take_while(|_| !cancelled()) {
            judge.add_traced(cancelled, |cancelled| {
                programs.build_traced(program, cancelled)
            });
        }
    };
    thread::scope(|scope| {
        let builder = thread::Builder::new().spawn_scoped(scope, build);
        let result = work(run);
        is_done.store(true, Relaxed);
        builder.iter().for_each(|it| it.thread().unpark());
        result
    })
}
