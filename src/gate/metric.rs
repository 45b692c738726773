//! The two things that a gate compares: time and memory.

use std::time::Duration;

use super::stats::Pair;
use crate::judge::Cost;
use crate::model::{ByteSize, Time};

const MEGABYTE: f64 = (1 << 20) as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// CPU time, in milliseconds.
    Time,
    /// Peak memory, in megabytes.
    Memory,
}

impl Metric {
    pub const ALL: [Self; 2] = [Self::Time, Self::Memory];

    /// Takes the costs of the new and the old program. Returns `None` if one was not measured.
    pub fn pairs(self, costs: &[[Cost; 2]]) -> Option<Vec<Pair>> {
        let value = |cost: &Cost| match self {
            // A ratio needs a time above zero.
            Self::Time => Some((cost.cpu.as_secs_f64() * 1e3).max(1e-3)),
            Self::Memory => Some(cost.memory?.0 as f64 / MEGABYTE),
        };
        let pair = |[new, old]: &[Cost; 2]| {
            let (new, old) = (value(new)?, value(old)?);
            Some(Pair { new, old })
        };
        costs.iter().map(pair).collect()
    }

    /// Two runs of the same small program can differ by this much, so it is never a regression.
    pub fn noise_floor(self) -> f64 {
        match self {
            Self::Time => 1.0,
            Self::Memory => 2.0,
        }
    }

    /// A value with its unit, such as `12 ms`.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Time => Time(Duration::from_secs_f64(value / 1e3)).to_string(),
            Self::Memory => ByteSize((value * MEGABYTE) as u64).to_string(),
        }
    }
}
