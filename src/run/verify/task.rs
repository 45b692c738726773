//! What `stress verify` is asked to do with each package.

use std::path::Path;
use std::time::Duration;

use crate::problem::{Options, Problem};
use crate::run::spec::{CommandKind, RunSpec, SpeedOptions};

pub struct Verify {
    pub options: Options,
    pub speed: SpeedOptions,
    /// Every solution runs on every test, also when its result is already known.
    pub runs_all: bool,
    /// For each search.
    pub search_time: Option<Duration>,
}

impl Verify {
    pub(super) fn spec(&self, command: CommandKind, package: &Path) -> RunSpec {
        RunSpec {
            command,
            problem: Some(Problem::name_of(package)),
            options: self.options.clone(),
            speed: self.speed,
            ..RunSpec::default()
        }
    }
}
