//! What this process must set up once, before it runs programs.

use std::sync::OnceLock;

use anyhow::{Result, anyhow};

use crate::exec;

/// Rayon would start its global threads at their first use, and panic if it cannot.
pub fn threads() -> Result<()> {
    static STARTED: OnceLock<Result<(), String>> = OnceLock::new();
    let start = || {
        rayon::ThreadPoolBuilder::new()
            .build_global()
            .map_err(|error| error.to_string())
    };
    let started = STARTED.get_or_init(start).as_ref().copied();
    started.map_err(|cause| {
        anyhow!(
            "cannot start a thread: {cause}; {}",
            exec::shortage_remedy()
        )
    })
}

/// From here on, Ctrl-C stops the work in an orderly way instead of killing the process.
pub fn threads_and_signals() -> Result<()> {
    exec::catch_interrupts()?;
    threads()
}
