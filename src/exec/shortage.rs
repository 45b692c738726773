//! Detects that the machine ran out of processes, files or memory. That is not the program's fault.

use super::low_ulimits;
use crate::model::text::contains_any;

/// What compilers, runtimes and shells print when the system refuses them a resource.
const SHORTAGE_MESSAGES: [&str; 11] = [
    "Resource temporarily unavailable",
    "Too many open files",
    "Cannot allocate memory",
    "Cannot fork",
    "pthread_create",
    "uv_thread_create",
    "native thread",
    "new OS thread",
    "start new thread",
    "Could not reserve",
    "Killed signal terminated",
];

/// The first line of `stderr` that reports a shortage, if any.
pub fn shortage_in(stderr: &str) -> Option<&str> {
    let reports_shortage = |line: &&str| contains_any(line, &SHORTAGE_MESSAGES);
    stderr.lines().find(reports_shortage).map(str::trim)
}

pub fn shortage_remedy() -> String {
    match low_ulimits().join(" and ") {
        low if low.is_empty() => "close other programs, or lower --jobs".to_owned(),
        low => format!("raise {low}, or lower --jobs"),
    }
}
