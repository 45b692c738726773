//! Locks that ignore poison.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic on another thread reaches the caller when that thread is joined, so poison adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
