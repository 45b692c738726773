//! Turns a panic into an error message.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// Is `Some` inside `catch_panic`, and then receives the message of a panic.
    #[allow(clippy::missing_const_for_thread_local, reason = "a false alarm for MinGW")]
    static CAUGHT: Cell<Option<String>> = const { Cell::new(None) };
}

/// An error has the message and the place of the panic.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    CAUGHT.set(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let message = CAUGHT.take().unwrap_or_default();
    result.map_err(|_| message)
}

/// A caught panic goes into its row, so it must not also be printed across the progress bar.
pub fn silence_caught_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match CAUGHT.take() {
            Some(_) => CAUGHT.set(Some(panic.to_string().replace('\n', " "))),
            None => print(panic),
        }));
    });
}
