//! Whether the work must stop: the user has asked for that, or its result is no longer needed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

pub static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CANCELLED: AtomicBool = AtomicBool::new(false);

pub fn interrupted() -> bool {
    user_interrupted() || CANCELLED.load(Ordering::Relaxed)
}

pub fn user_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Stops the work as Ctrl-C does, until [`clear_cancel`] is called.
pub fn cancel() {
    CANCELLED.store(true, Ordering::Relaxed);
}

pub fn clear_cancel() {
    CANCELLED.store(false, Ordering::Relaxed);
}

/// Lets `work` run programs after an interrupt, so that results can be saved. A second interrupt
/// stops it.
pub fn despite_interrupt<T>(work: impl FnOnce() -> T) -> T {
    let flags = [&**INTERRUPTED, &CANCELLED];
    let were_set = flags.map(|flag| flag.swap(false, Ordering::Relaxed));
    let result = work();
    for (flag, was_set) in flags.into_iter().zip(were_set) {
        flag.fetch_or(was_set, Ordering::Relaxed);
    }
    result
}
