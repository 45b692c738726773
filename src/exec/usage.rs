//! The CPU time and memory that a program has used.

use std::time::Duration;

use super::{Cap, Caps};
use crate::model::ByteSize;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: ByteSize,
}

impl Usage {
    /// Combines two processes. CPU times are added. Memory is not, because related processes share
    /// pages.
    #[cfg(unix)]
    pub fn and(self, other: Self) -> Self {
        Self {
            cpu: self.cpu + other.cpu,
            memory: self.memory.max(other.memory),
        }
    }

    /// The higher of two readings of the same program.
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
        }
    }

    /// The cap that is exceeded after `wall` has elapsed, if any. Time spent waiting for a free
    /// core does not count toward the wall-clock cap.
    pub fn exceeded_cap(
        self,
        caps: Caps,
        wall: Duration,
        time_without_core: impl FnOnce() -> Duration,
    ) -> Option<Cap> {
        if self.memory > caps.memory {
            Some(Cap::Memory)
        } else if self.cpu > caps.cpu {
            Some(Cap::Cpu)
        } else if wall > caps.wall && wall > caps.wall + time_without_core() {
            Some(Cap::Wall)
        } else {
            None
        }
    }
}
