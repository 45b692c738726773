//! What one run of a program gave.

use std::time::Duration;

use crate::exec::End;
use crate::model::{ByteSize, Content};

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
    pub memory: Option<ByteSize>,
    pub output: Content,
    pub stderr: Vec<u8>,
    /// What the program and an interactor sent to each other.
    pub transcript: Vec<u8>,
}
