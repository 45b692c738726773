//! Whether the user has asked us to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

pub static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Lets `work` run programs after an interrupt, so that results can be saved. A second interrupt
/// stops it.
pub fn despite_interrupt<T>(work: impl FnOnce() -> T) -> T {
    let was_interrupted = INTERRUPTED.swap(false, Ordering::Relaxed);
    let result = work();
    INTERRUPTED.fetch_or(was_interrupted, Ordering::Relaxed);
    result
}
