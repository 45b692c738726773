//! Chooses the heap size for a runtime with a garbage collector.
//!
//! Such a runtime fills its heap before it collects garbage. So the heap must be smaller than the
//! memory limit, to leave room for the runtime itself. A program that runs out of this heap is run
//! again with [`Heap::Larger`], and is then judged by its resident memory.

use super::template::Values;
use crate::exec::{self, SYSTEM, System};
use crate::model::ByteSize;

/// A JVM with its JIT compilers running takes about 45 MB outside the heap. .NET takes less.
const RUNTIME_MB: u64 = 48;
/// Node's young generation is not included in the heap size that it is given.
const NODE_YOUNG_MB: u64 = 48;

/// Works on every JDK from 8 on. The JVM's own warnings would otherwise go to stdout.
const JVM_FLAGS: &str = "-Xss{stack_mb}m -Xmx{heap_mb}m -Xms{start_mb}m -Xmn{young_mb}m \
    -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:-UsePerfData \
    -XX:+DisplayVMOutputToStderr -Xlog:disable -Xlog:all=warning:stderr \
    -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US -DONLINE_JUDGE=1 -DBOJ=1";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heap {
    WithinLimit,
    /// Twice the memory limit.
    Larger,
}

impl Heap {
    /// Sets the placeholders for sizes, and `{jvm}`.
    pub fn set_sizes(self, values: &mut Values, memory: ByteSize, has_assertions: bool) {
        let limit = memory.as_mb().max(16);
        let heap_mb = |runtime: u64| match self {
            Self::Larger => 2 * limit,
            Self::WithinLimit => limit.saturating_sub(runtime).max(limit / 2),
        };
        let young_mb = limit / if self == Self::Larger { 32 } else { 8 };
        let stack = memory.min(exec::stack_ceiling());
        // Java's `main` runs in a new thread. The ceiling on macOS and Windows is only for the
        // first thread.
        let thread_stack = match SYSTEM {
            System::Linux => stack,
            _ => memory,
        };
        for (name, size) in [
            ("memory_mb", memory.as_mb().max(8)),
            ("heap_mb", heap_mb(RUNTIME_MB)),
            ("node_heap_mb", heap_mb(RUNTIME_MB + NODE_YOUNG_MB)),
            ("start_mb", (limit / 4).min(256)),
            ("young_mb", young_mb.clamp(1, 128)),
            // The JVM refuses a stack above 1 GB.
            ("stack_mb", thread_stack.as_mb().clamp(1, 1024)),
            // V8 must notice a stack overflow before the system does.
            ("safe_stack_kb", stack.as_kb().min(1 << 20) / 10 * 9),
        ] {
            values.set(name, size.to_string());
        }
        values.set("heap_hex", format!("{:x}", heap_mb(RUNTIME_MB) << 20));
        let mut jvm = values.command(JVM_FLAGS).words;
        jvm.extend(has_assertions.then(|| "-ea".into()));
        values.set_list("jvm", jvm);
    }
}
