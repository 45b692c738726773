//! When to replace a warm server whose runs all share something random, such as Python's hash seed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Up to this many runs, servers are replaced often.
const EARLY: u64 = 60;

/// A new server takes about as long as twenty small cases. So the gaps grow: the first 60 runs use
/// 11 servers, and the first 10,000 use 15.
#[derive(Default)]
pub struct Renewal {
    runs: AtomicU64,
}

impl Renewal {
    /// Counts a run of one program, on any worker.
    pub fn is_due(&self) -> bool {
        let run = self.runs.fetch_add(1, Relaxed) + 1;
        let next = |&due: &u64| match due < EARLY {
            true => Some(due + (due / 2).max(1)),
            false => due.checked_mul(4),
        };
        std::iter::successors(Some(1), next).find(|&due| due >= run) == Some(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn servers_are_replaced_often_at_first_and_rarely_later() {
        let servers = |runs: usize| {
            let renewal = Renewal::default();
            1 + (1..runs).filter(|_| renewal.is_due()).count()
        };
        assert_eq!([servers(60), servers(10_000)], [11, 15]);
    }
}
