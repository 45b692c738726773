//! Tells that the machine ran out of processes, files or memory, which is no program's fault.

use super::low_ulimits;

/// What compilers, runtimes and shells print when they are refused.
const COMPLAINTS: [&str; 11] = [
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

/// The line of `stderr` that complains of a shortage, if any does.
pub fn shortage_in(stderr: &str) -> Option<&str> {
    let complains = |line: &&str| COMPLAINTS.iter().any(|words| line.contains(words));
    stderr.lines().find(complains).map(str::trim)
}

pub fn shortage_remedy() -> String {
    match low_ulimits().join(" and ") {
        low if low.is_empty() => "close other programs, or lower --jobs".to_owned(),
        low => format!("raise {low}, or lower --jobs"),
    }
}
