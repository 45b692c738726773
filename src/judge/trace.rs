//! Reads what the traced variants of programs recorded.
//!
//! A traced program writes [`FILE`] in its folder when it exits. That holds `i64` numbers in the
//! machine's byte order. The first is its work, which is the number of blocks of code that it ran.
//! Then come records of four numbers:
//!
//! - for a block: its site, 0, how often it ran, and 0;
//! - for a comparison: its site, its outcomes as bits (less, equal, greater), and the two nearest
//!   operands that were not equal. If there were none, both are 0.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub(super) const FILE: &str = "stress-trace";
const EQUAL: i64 = 2;

/// What the traced programs did on one input.
#[derive(Default)]
pub struct Trace {
    pub work: u64,
    /// Each stands for an event: a block that ran about so often, or an outcome of a comparison.
    pub features: Vec<u64>,
    pub near_misses: Vec<NearMiss>,
}

/// A comparison whose operands were never equal.
#[derive(Clone, Copy)]
pub struct NearMiss {
    /// The feature that equal operands would give.
    pub feature: u64,
    pub operands: [i64; 2],
}

impl Trace {
    pub(super) fn add(&mut self, program: usize, file: &[u8]) {
        let numbers = file.as_chunks().0.iter().copied().map(i64::from_ne_bytes);
        let numbers: Vec<i64> = numbers.collect();
        let Some((&work, records)) = numbers.split_first() else {
            return;
        };
        self.work = self.work.saturating_add(work as u64);
        for &[site, outcomes, left, right] in records.as_chunks().0 {
            let hasher = BuildHasherDefault::<DefaultHasher>::new();
            let feature = |event: i64| hasher.hash_one((program, site, event));
            if outcomes == 0 {
                (self.features).push(feature(-i64::from(left.clamp(1, 16).ilog2())));
                continue;
            }
            let seen = [1, EQUAL, 4].into_iter().filter(|bit| outcomes & bit != 0);
            self.features.extend(seen.map(feature));
            if outcomes & EQUAL == 0 {
                let (feature, operands) = (feature(EQUAL), [left, right]);
                self.near_misses.push(NearMiss { feature, operands });
            }
        }
    }
}
