//! Learns at what size a brute force stops keeping up, so that it is not waited for again and again.
//!
//! Its cost may depend on a generator's values as much as on the size, so each generator has a
//! ceiling of its own, and may double its way past the sizes at which others were too slow.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use crate::model::{ByteSize, Row, Verdict, text};
use crate::mutex::lock;

/// How often a generator may be too slow on a tiny case before that is taken as a rule.
const STRIKES: u32 = 3;
/// Up to this `n`, the time is that of starting, and of working through large values.
const TRIVIAL: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Size {
    N(u64),
    Bytes(u64),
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

    fn words(self) -> String {
        match self {
            Self::N(n) => format!("n = {}", text::grouped(n)),
            Self::Bytes(bytes) => format!("an input of {}", ByteSize(bytes)),
        }
    }

    fn is_tiny(self) -> bool {
        matches!(self, Self::N(..=8) | Self::Bytes(..=64))
    }
}

#[derive(Default)]
struct History {
    largest_finished: u64,
    ceiling: Option<u64>,
    strikes: u32,
}

#[derive(Default)]
struct State {
    smallest_miss: Option<Size>,
    /// What the reference got there.
    miss_verdict: Option<Verdict>,
    has_finished: bool,
    slowest_trivial: Option<Duration>,
    generators: HashMap<String, History>,
}

#[derive(Default)]
pub struct Reach(Mutex<State>);

impl Reach {
    /// How much of its `limit` the reference gets on a case. `largest` is the size that a search
    /// grows to.
    ///
    /// Waiting for a brute force only takes time from the small cases that find most bugs. One that
    /// could manage the largest size needs no more than its share of the limit on a smaller one.
    pub fn patience(&self, row: &Row, limit: Duration, largest: Option<usize>) -> Duration {
        let state = lock(&self.0);
        let most = limit / if state.smallest_miss.is_some() { 8 } else { 1 };
        match (row.n, largest, state.slowest_trivial) {
            (Some(n), Some(largest), Some(trivial)) if n > TRIVIAL => {
                let share = (2.0 * n as f64 / largest.max(1) as f64).max(if n <= 64 {
                    1.0 / 40.0
                } else {
                    1.0 / 16.0
                });
                most.min(limit.mul_f64(share) + 2 * trivial)
            }
            _ => most,
        }
    }

    pub fn covers(&self, row: &Row) -> bool {
        let (state, size) = (lock(&self.0), Size::of(row));
        let history = state.generators.get(&row.generator);
        let is_leap = size.amount() > 2 * history.map_or(0, |history| history.largest_finished)
            && !size.is_tiny();
        let is_doubtful = is_leap && state.smallest_miss.is_some_and(|miss| size >= miss);
        !is_doubtful
            && history
                .and_then(|history| history.ceiling)
                .is_none_or(|ceiling| size.amount() < ceiling)
    }

    /// Takes the reference's time, or its verdict if the case was too much for it.
    pub fn record(&self, row: &Row, result: Result<Duration, Verdict>) {
        let time = result.ok();
        let (mut state, size, finished) = (lock(&self.0), Size::of(row), time.is_some());
        if row.n.is_some_and(|n| n <= TRIVIAL) {
            state.slowest_trivial = state.slowest_trivial.max(time);
        }
        state.has_finished |= finished;
        if !finished && state.smallest_miss.is_none_or(|miss| size < miss) {
            (state.smallest_miss, state.miss_verdict) = (Some(size), result.err());
        }
        let history = state.generators.entry(row.generator.clone()).or_default();
        if finished {
            history.largest_finished = history.largest_finished.max(size.amount());
            return;
        }
        history.strikes += 1;
        if !size.is_tiny() || history.strikes >= STRIKES {
            let halfway = (history.largest_finished + size.amount()) / 2 + 1;
            history.ceiling = Some(
                halfway
                    .min(size.amount())
                    .min(history.ceiling.unwrap_or(u64::MAX)),
            );
        }
    }

    /// The smallest case that was too much, in words.
    pub fn limit(&self) -> Option<String> {
        Some(lock(&self.0).smallest_miss?.words())
    }

    /// If every case was too much: the smallest in words, its verdict, and whether it is tiny.
    pub fn first_of_only_misses(&self) -> Option<(String, Verdict, bool)> {
        let state = lock(&self.0);
        let size = state.smallest_miss.filter(|_| !state.has_finished)?;
        Some((size.words(), state.miss_verdict?, size.is_tiny()))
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
        let reach = Reach::default();
        reach.record(&case("b", 600), Ok(Duration::ZERO));
        assert!(reach.covers(&case("a", 100_000)));
        reach.record(&case("a", 1000), Err(Verdict::Tle));
        let covered = [
            ("a", 400),
            ("a", 600),
            ("b", 1100),
            ("b", 100_000),
            ("c", 1000),
            ("c", 5),
        ];
        assert_eq!(
            covered.map(|(generator, n)| reach.covers(&case(generator, n))),
            [true, false, true, false, false, true]
        );
        assert_eq!(reach.limit().unwrap(), "n = 1,000");
    }

    #[test]
    fn a_tiny_case_with_huge_values_does_not_end_all_comparing() {
        let reach = Reach::default();
        for strike in 1..=STRIKES {
            reach.record(&case("huge", 2), Err(Verdict::Tle));
            assert_eq!(reach.covers(&case("huge", 2)), strike < STRIKES);
        }
        assert!(reach.covers(&case("ties", 8)));
    }

    #[test]
    fn a_growing_search_waits_in_proportion_to_the_size_and_less_after_a_miss() {
        let reach = Reach::default();
        let waits = |largest| {
            [4, 20, 65, 25_000, 100_000].map(|n| {
                let time = reach.patience(&case("a", n), Duration::from_secs(4), largest);
                (time.as_secs_f64() * 1e3).round() as u64
            })
        };
        assert_eq!(waits(Some(100_000)), [4000; 5]);
        for (n, milliseconds) in [(4, 30), (2, 10), (5, 900)] {
            reach.record(&case("b", n), Ok(Duration::from_millis(milliseconds)));
        }
        assert_eq!(waits(Some(100_000)), [4000, 160, 310, 2060, 4000]);
        assert_eq!(waits(None), [4000; 5]);
        reach.record(&case("b", 30), Err(Verdict::Tle));
        assert_eq!(waits(Some(100_000)), [500, 160, 310, 500, 500]);
    }
}
