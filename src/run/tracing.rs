//! Builds the traced variants of programs while a search or a hunt is already running.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::programs::{NamedProgram, Programs};
use crate::judge::Judge;

/// Most bugs are found within this time, and a compiler would slow that down.
const HEAD_START: Duration = Duration::from_millis(400);

/// Does `work`. Meanwhile another thread gives the judge each variant that it can build.
pub fn while_building<T>(
    judge: &Judge<'_>,
    programs: &Programs<'_>,
    traced: &[&NamedProgram],
    work: impl FnOnce() -> T,
) -> T {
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
        let result = work();
        is_done.store(true, Relaxed);
        builder.iter().for_each(|it| it.thread().unpark());
        result
    })
}
