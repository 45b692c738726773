//! How many programs may start warm. Each of them has a server on every worker.

use super::setup::Setup;
use super::solution::Solution;
use crate::exec::{self, ServerKind};

/// All servers of solutions and the reference together take about this much memory.
const MAX_MEGABYTES: usize = 2048;
/// A solution and its reference are always worth the memory.
const ALWAYS_WARM: usize = 2;

const OPEN_FILES_PER_SERVER: usize = 5;
/// The open files that we need apart from those of the servers.
const OPEN_FILES: usize = 24;
const OPEN_FILES_PER_WORKER: usize = 12;
/// A generator or a validator needs files for its folder and for cold runs too.
const OPEN_FILES_PER_INPUT_PROGRAM: usize = OPEN_FILES_PER_SERVER + 3;

/// Stops the warm starts of the programs that do not fit. Returns whether any program may be warm.
pub fn apply(setup: &Setup<'_>, solutions: &[Solution], jobs: usize) -> bool {
    let files = exec::raise_open_file_limit().min(1 << 20) as usize;
    let reserved = OPEN_FILES_PER_WORKER
        + setup.input_programs * OPEN_FILES_PER_INPUT_PROGRAM
        + setup.checkers().count() * OPEN_FILES_PER_SERVER;
    let Some(spare) = (files.saturating_sub(OPEN_FILES) / jobs).checked_sub(reserved) else {
        return false;
    };
    let programs = setup.reference.iter().chain(solutions);
    let starts = programs.filter_map(|solution| Some(&solution.program()?.warm));
    let (mut count, mut megabytes) = (0, 0);
    for warm in starts {
        let total = match warm.recipe().map(|recipe| recipe.kind) {
            Some(ServerKind::Forks) => megabytes + jobs * 32,
            Some(ServerKind::Jvm) => megabytes + jobs * 128,
            None => continue,
        };
        let has_memory = count < ALWAYS_WARM || total <= MAX_MEGABYTES;
        match has_memory && count < spare / OPEN_FILES_PER_SERVER {
            true => (count, megabytes) = (count + 1, total),
            false => warm.stop(),
        }
    }
    true
}
