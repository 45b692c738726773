//! What one run of a program gave.

use std::time::Duration;

use crate::exec::End;
use crate::model::{ByteSize, Content, Limits};

pub enum Finish {
    /// A built-in solver returned its answer.
    Returned,
    /// A built-in solver panicked, or rejected its input.
    Failed(String),
    Process(End),
}

pub struct Run {
    pub finish: Finish,
    pub cpu: Duration,
    pub wall: Duration,
    /// About how much longer it would have taken without a warm start.
    pub saved_time: Duration,
    pub memory: Option<ByteSize>,
    pub output: Content,
    pub stderr: Vec<u8>,
    /// What the program and an interactor sent to each other.
    pub transcript: Vec<u8>,
}

impl Run {
    /// Whether a cold start would use more than three quarters of a limit.
    pub fn is_near(&self, limits: Limits) -> bool {
        let is_large = |memory: ByteSize| memory.0 > limits.memory.0 / 4 * 3;
        self.cpu + self.saved_time > limits.time / 4 * 3 || self.memory.is_some_and(is_large)
    }
}
