//! Learns at what size a brute force becomes too slow, so that it is not waited for again and again.
//!
//! A *miss* is a case on which the reference went over its time or memory limit. Its time may depend
//! on a generator's values as much as on the size, so each generator has its own ceiling. A generator
//! may pass a size at which another one missed, but only by doubling its largest finished size.

use std::collections::HashMap;
use std::fmt;
use std::mem::discriminant;
use std::sync::Mutex;
use std::time::Duration;

use crate::model::{ByteSize, Row, Verdict, text};
use crate::mutex::lock;

/// After this many misses on tiny cases, a generator's tiny cases are skipped too.
const MAX_TINY_MISSES: u32 = 3;
/// Up to this `n`, the reference's time comes from starting and from large values, not from `n`.
const TRIVIAL: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    /// For a case that has no `n`.
    Bytes(u64),
    N(u64),
}

impl Size {
    fn of(row: &Row) -> Self {
        row.n
            .map_or(Self::Bytes(row.input_bytes.unwrap_or(0)), |n| {
                Self::N(n as u64)
            })
    }

    fn amount(self) -> u64 {
        let (Self::N(amount) | Self::Bytes(amount)) = self;
        amount
    }

    /// A miss at a known `n` tells more than one at a number of bytes, and a smaller one tells more.
    fn tells_more_than(self, other: Self) -> bool {
        match (self, other) {
            (Self::N(_), Self::Bytes(_)) => true,
            (Self::Bytes(_), Self::N(_)) => false,
            _ => self < other,
        }
    }

    pub fn is_at_least(self, other: Self) -> bool {
        discriminant(&self) == discriminant(&other) && self >= other
    }

    pub fn is_tiny(self) -> bool {
        matches!(self, Self::N(..=8) | Self::Bytes(..=64))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::N(n) => write!(f, "n = {}", text::grouped(n)),
            Self::Bytes(bytes) => write!(f, "an input of {}", ByteSize(bytes)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Miss {
    pub size: Size,
    pub verdict: Verdict,
}

/// The reference's results on one generator.
#[derive(Default)]
struct History {
    largest_finished: u64,
    /// Cases of this size or larger are skipped.
    ceiling: Option<u64>,
    misses: u32,
}

#[derive(Default)]
struct State {
    smallest_miss: Option<Miss>,
    largest_finished: Option<Size>,
    slowest_trivial: Option<Duration>,
    generators: HashMap<String, History>,
}

#[derive(Default)]
pub struct ReferenceBudget(Mutex<State>);

impl ReferenceBudget {
    /// How much of its time `limit` the reference gets on a case. `largest` is the size that a timed
    /// search grows to.
    ///
    /// Waiting for a brute force delays the large cases that show a slow solution. A reference
    /// that can do the largest size within its limit needs only a part of that time for a smaller `n`.
    /// So it gets `limit × 2n / largest`, plus twice its time on a trivial case for starting.
    pub fn time_allowed(&self, row: &Row, limit: Duration, largest: Option<usize>) -> Duration {
        let state = lock(&self.0);
        // A reference that has missed once will miss again, so each miss must cost little.
        let max = limit / if state.smallest_miss.is_some() { 8 } else { 1 };
        match (row.n, largest, state.slowest_trivial) {
            (Some(n), Some(largest), Some(trivial)) if n > TRIVIAL => {
                // An input may be long for a small `n`, and one miss rules out most larger cases.
                let share = (2.0 * n as f64 / largest.max(1) as f64).max(0.25);
                max.min(limit.mul_f64(share) + 2 * trivial)
            }
            _ => max,
        }
    }

    /// Whether the reference should be run on this case.
    pub fn covers(&self, row: &Row) -> bool {
        let (state, size) = (lock(&self.0), Size::of(row));
        let history = state.generators.get(&row.generator);
        let largest_finished = history.map_or(0, |history| history.largest_finished);
        let is_big_step = size.amount() > 2 * largest_finished && !size.is_tiny();
        let is_likely_miss = is_big_step
            && state
                .smallest_miss
                .is_some_and(|miss| size.is_at_least(miss.size));
        let ceiling = history.and_then(|history| history.ceiling);
        !is_likely_miss && ceiling.is_none_or(|ceiling| size.amount() < ceiling)
    }

    /// Takes the reference's time on a case, or its verdict after a miss.
    pub fn record(&self, row: &Row, result: Result<Duration, Verdict>) {
        let (mut state, size) = (lock(&self.0), Size::of(row));
        if row.n.is_some_and(|n| n <= TRIVIAL) {
            state.slowest_trivial = state.slowest_trivial.max(result.ok());
        }
        if result.is_ok() {
            state.largest_finished = state.largest_finished.max(Some(size));
        }
        if let Err(verdict) = result
            && state
                .smallest_miss
                .is_none_or(|miss| size.tells_more_than(miss.size))
        {
            state.smallest_miss = Some(Miss { size, verdict });
        }
        let history = state.generators.entry(row.generator.clone()).or_default();
        if result.is_ok() {
            history.largest_finished = history.largest_finished.max(size.amount());
            return;
        }
        history.misses += 1;
        if !size.is_tiny() || history.misses >= MAX_TINY_MISSES {
            let halfway = (history.largest_finished + size.amount()) / 2 + 1;
            history.ceiling = Some(
                halfway
                    .min(size.amount())
                    .min(history.ceiling.unwrap_or(u64::MAX)),
            );
        }
    }

    pub fn smallest_miss(&self) -> Option<Miss> {
        lock(&self.0).smallest_miss
    }

    pub fn largest_finished(&self) -> Option<Size> {
        lock(&self.0).largest_finished
    }

    /// Whether the reference has been run, and has finished no case.
    pub fn has_only_missed(&self) -> bool {
        let state = lock(&self.0);
        state.smallest_miss.is_some() && state.largest_finished.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case(generator: &str, n: usize) -> Row {
        Row {
            generator: generator.into(),
            n: Some(n),
            ..Row::blank("", Verdict::Ac)
        }
    }

    #[test]
    fn one_miss_spares_every_generator_that_size_and_leaves_small_cases_compared() {
        let budget = ReferenceBudget::default();
        budget.record(&case("b", 600), Ok(Duration::ZERO));
        assert!(budget.covers(&case("a", 100_000)));
        budget.record(&case("a", 1000), Err(Verdict::Tle));
        let covered = [
            ("a", 400),
            ("a", 600),
            ("b", 1100),
            ("b", 100_000),
            ("c", 1000),
            ("c", 5),
        ];
        assert_eq!(
            covered.map(|(generator, n)| budget.covers(&case(generator, n))),
            [true, false, true, false, false, true]
        );
        assert_eq!(
            budget.smallest_miss().unwrap().size.to_string(),
            "n = 1,000"
        );
    }

    #[test]
    fn a_tiny_case_with_huge_values_does_not_end_all_comparing() {
        let budget = ReferenceBudget::default();
        for miss in 1..=MAX_TINY_MISSES {
            budget.record(&case("huge", 2), Err(Verdict::Tle));
            assert_eq!(budget.covers(&case("huge", 2)), miss < MAX_TINY_MISSES);
        }
        assert!(budget.covers(&case("ties", 8)));
    }

    #[test]
    fn a_growing_search_waits_in_proportion_to_the_size_and_less_after_a_miss() {
        let budget = ReferenceBudget::default();
        let waits = |largest| {
            [4, 20, 65, 25_000, 100_000].map(|n| {
                let time = budget.time_allowed(&case("a", n), Duration::from_secs(4), largest);
                (time.as_secs_f64() * 1e3).round() as u64
            })
        };
        assert_eq!(waits(Some(100_000)), [4000; 5]);
        for (n, milliseconds) in [(4, 30), (2, 10), (5, 900)] {
            budget.record(&case("b", n), Ok(Duration::from_millis(milliseconds)));
        }
        assert_eq!(waits(Some(100_000)), [4000, 1060, 1060, 2060, 4000]);
        assert_eq!(waits(None), [4000; 5]);
        budget.record(&case("b", 30), Err(Verdict::Tle));
        assert_eq!(waits(Some(100_000)), [500; 5]);
    }
}
