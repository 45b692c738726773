//! The heap of a runtime that collects garbage.
//!
//! Such a runtime fills the heap that it is given before it collects. So the heap must leave room,
//! within the memory limit, for the runtime itself. A program that needs more than that runs again
//! with [`Heap::larger_heap`], and then its resident memory decides.

use std::ffi::OsString;

use super::template::{self, Values};
use crate::exec::{self, SYSTEM, System};
use crate::model::ByteSize;

/// A JVM with its compilers at work takes about 45 MB beside the heap, and .NET less.
const RUNTIME_MB: u64 = 48;
/// Node's young generation comes on top of the size that it is given.
const NODE_YOUNG_MB: u64 = 48;

/// Works on every JDK from 8 on. The JVM's own warnings would otherwise go to stdout.
const JVM_FLAGS: &str = "-Xss{stack_mb}m -Xmx{heap_mb}m -Xms{start_mb}m -Xmn{young_mb}m \
    -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:-UsePerfData \
    -XX:+DisplayVMOutputToStderr -Xlog:disable -Xlog:all=warning:stderr \
    -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US -DONLINE_JUDGE=1 -DBOJ=1";

#[derive(Clone, Copy)]
pub struct Heap {
    limit: ByteSize,
    is_roomy: bool,
}

impl Heap {
    pub fn within(limit: ByteSize) -> Self {
        Self {
            limit,
            is_roomy: false,
        }
    }

    pub fn larger_heap(limit: ByteSize) -> Self {
        Self {
            limit,
            is_roomy: true,
        }
    }

    /// Gives the names of sizes their values.
    pub fn fill(self, values: Values, has_assertions: bool) -> Values {
        let limit = self.limit.as_mb().max(16);
        let beside = |runtime: u64| match self.is_roomy {
            true => 2 * limit,
            false => limit.saturating_sub(runtime).max(limit / 2),
        };
        let stack = self.limit.min(exec::stack_ceiling());
        // Java's `main` runs in a thread, whose stack no system limits.
        let thread_stack = match SYSTEM {
            System::Linux => stack,
            _ => self.limit,
        };
        let sizes = [
            ("memory_mb", self.limit.as_mb().max(8)),
            ("heap_mb", beside(RUNTIME_MB)),
            ("node_heap_mb", beside(RUNTIME_MB + NODE_YOUNG_MB)),
            ("start_mb", (limit / 4).min(256)),
            (
                "young_mb",
                (limit / if self.is_roomy { 32 } else { 8 }).clamp(1, 128),
            ),
            // The JVM refuses a larger one.
            ("stack_mb", thread_stack.as_mb().clamp(1, 1024)),
            // V8 must notice an overflow before the system does.
            ("safe_stack_kb", stack.as_kb().min(1 << 20) / 10 * 9),
        ];
        let values = sizes
            .into_iter()
            .fold(values, |values, (name, size)| {
                values.with(name, size.to_string())
            })
            .with("heap_hex", format!("{:x}", beside(RUNTIME_MB) << 20));
        let jvm = template::split(JVM_FLAGS).map(|flag| values.fill(&flag));
        let jvm: Vec<OsString> = jvm.chain(has_assertions.then(|| "-ea".into())).collect();
        values.with_words("jvm", jvm)
    }
}
