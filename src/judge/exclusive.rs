//! Lets one program run alone, so that other work cannot be the reason that it is slow.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, RwLock};
use std::time::{Duration, Instant};

use super::error::Error;
use crate::exec;
use crate::mutex::lock;

/// Says whether some work is no longer needed.
pub type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// A thread must not take it twice: a waiting `alone` would block the second time.
#[derive(Default)]
pub struct ExclusiveLock {
    lock: RwLock<()>,
    /// How many threads wait in `alone`.
    waiting: AtomicUsize,
    time_alone: Mutex<Duration>,
}

impl ExclusiveLock {
    /// Does work that may run beside other work, but not beside a run that is alone.
    ///
    /// To wait for a program could take a whole time limit. So `work` is told to cancel when a
    /// thread wants to be alone, and is then called again.
    pub fn shared<T>(
        &self,
        cancelled: Cancelled<'_>,
        mut work: impl FnMut(Cancelled<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            let _guard = self.lock.read();
            match work(&|| cancelled() || self.waiting.load(Ordering::Relaxed) > 0) {
                Err(Error::Cancelled) if !cancelled() && !exec::interrupted() => {}
                result => return result,
            }
        }
    }

    pub fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let _guard = self.lock.write();
        self.waiting.fetch_sub(1, Ordering::Relaxed);
        let (started, result) = (Instant::now(), work());
        *lock(&self.time_alone) += started.elapsed();
        result
    }

    /// For how long all other work has been stopped so far.
    pub fn time_alone(&self) -> Duration {
        *lock(&self.time_alone)
    }
}
