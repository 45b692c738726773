//! The progress bar, with the rate, the time left and the failures so far.
//!
//! It is drawn on stderr, and only if that is a terminal.

use std::time::{Duration, Instant};
use std::{fmt, thread};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::model::text::grouped;

const BAR_WIDTH: usize = 24;

pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    /// For a run that ends after `cases` or after `time`, whichever comes first.
    pub fn start(cases: Option<u64>, time: Option<Duration>) -> Self {
        let started = Instant::now();
        let draw = move |state: &ProgressState, out: &mut dyn fmt::Write| {
            let _ = out.write_str(&status(state.pos(), started.elapsed(), cases, time));
        };
        let style = ProgressStyle::with_template("{status}, {msg} failed")
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .with_key("status", draw);
        let bar = ProgressBar::new(cases.unwrap_or(u64::MAX))
            .with_style(style)
            .with_message("0");
        if !bar.is_hidden() {
            // indicatif has a ticker, but it panics if no thread can be started. If this thread
            // cannot be started, the bar is only redrawn less often.
            let weak = bar.downgrade();
            let _ = thread::Builder::new().spawn(move || {
                while let Some(bar) = weak.upgrade().filter(|bar| !bar.is_finished()) {
                    bar.tick();
                    thread::sleep(Duration::from_millis(100));
                }
            });
        }
        Self { bar }
    }

    /// For printing a line while the bar is shown.
    pub fn hidden_during(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    pub fn show_cases(&self, cases: u64) {
        self.bar.set_position(cases);
    }

    pub fn show_failures(&self, failures: u64) {
        self.bar.set_message(failures.to_string());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// The line after `done` cases and `elapsed` time, in a run that is limited to `cases` and `time`.
fn status(done: u64, elapsed: Duration, cases: Option<u64>, time: Option<Duration>) -> String {
    let by_cases = cases.map_or(0.0, |cases| done as f64 / cases as f64);
    let by_time = time.map_or(0.0, |time| elapsed.div_duration_f64(time));
    let fraction = by_cases.max(by_time).min(1.0);
    let filled = (fraction * BAR_WIDTH as f64) as usize;
    let bar = "█".repeat(filled) + &"░".repeat(BAR_WIDTH - filled);
    let count = match (cases, time) {
        (Some(cases), None) => format!("{}/{}", grouped(done), grouped(cases)),
        _ => grouped(done),
    };
    let seconds = elapsed.as_secs_f64();
    let rate = done as f64 / seconds;
    let decimals = usize::from(rate < 10.0);
    let left = match fraction {
        0.0 => "?".to_owned(),
        _ => format!("{:.0} s", seconds * (1.0 - fraction) / fraction),
    };
    format!("{bar} {count} cases, {rate:.decimals$}/s, ETA {left}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_follows_the_limit_that_will_be_reached_first() {
        let seconds = Duration::from_secs;
        assert_eq!(
            status(1000, seconds(2), Some(4000), None),
            "██████░░░░░░░░░░░░░░░░░░ 1,000/4,000 cases, 500/s, ETA 6 s"
        );
        assert_eq!(
            status(5, seconds(2), Some(4000), Some(seconds(4))),
            "████████████░░░░░░░░░░░░ 5 cases, 2.5/s, ETA 2 s"
        );
    }
}
