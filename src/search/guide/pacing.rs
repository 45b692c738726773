//! How much time quick and slow cases have had, and how long a quick case may take.

use std::time::Duration;

/// Small cases of most programs take a few milliseconds, but a busy machine or a JVM's compiler can
/// add this much.
pub const MIN_SLACK: Duration = Duration::from_millis(100);
/// After this many quick cases in a row were too slow, there seem to be no faster ones.
const MISSES_BEFORE_MORE_SLACK: u32 = 4;

/// The times are those of all workers together.
#[derive(Default)]
pub struct Spent {
    pub quick: Duration,
    pub slow: Duration,
    pub slow_running: usize,
    /// The shorter of the last two slow times, since one slow generator says little about the next.
    pub next_slow: Duration,
    last_slow: Option<Duration>,
}

impl Spent {
    pub fn finish_slow(&mut self, time: Duration) {
        self.slow_running -= 1;
        self.slow += time;
        self.next_slow = self.last_slow.replace(time).unwrap_or(time).min(time);
    }
}

/// A *miss* is a quick case that used up its slack.
pub struct Slack {
    pub time: Duration,
    pub misses: u32,
    misses_in_a_row: u32,
}

impl Slack {
    pub const FIRST: Self = Self {
        time: MIN_SLACK,
        misses: 0,
        misses_in_a_row: 0,
    };

    pub fn miss(&mut self) {
        self.misses = self.misses.saturating_add(1);
        self.misses_in_a_row += 1;
        if self.misses_in_a_row == MISSES_BEFORE_MORE_SLACK {
            (self.time, self.misses_in_a_row) = (self.time.saturating_mul(2), 0);
        }
    }

    /// A quick case has finished in this time.
    pub fn finish(&mut self, time: Duration) {
        self.misses_in_a_row = 0;
        if time < self.time / 8 {
            self.time = (self.time - self.time / 8).max(MIN_SLACK);
        }
    }
}
