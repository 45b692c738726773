//! The bar on stderr, with rate, time left and failures so far. Hidden off a terminal.

use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    /// For a run that ends after `cases` or after `time`, whichever comes first.
    pub fn start(cases: Option<u64>, time: Option<Duration>) -> Self {
        const WIDTH: usize = 24;
        let started = Instant::now();
        let done = move |state: &ProgressState| {
            let by_cases = cases.map_or(0.0, |cases| state.pos() as f64 / cases as f64);
            let by_time = time.map_or(0.0, |time| started.elapsed().div_duration_f64(time));
            by_cases.max(by_time).min(1.0)
        };
        let count = if time.is_none() && cases.is_some() {
            "{human_pos}/{human_len}"
        } else {
            "{human_pos}"
        };
        let template = format!("{{done}} {count} cases, {{rate}}/s, ETA {{left}}, {{msg}} failed");
        let style = ProgressStyle::with_template(&template)
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .with_key(
                "done",
                move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                    let filled = (done(state) * WIDTH as f64) as usize;
                    let _ = write!(out, "{}{}", "█".repeat(filled), "░".repeat(WIDTH - filled));
                },
            )
            .with_key(
                "rate",
                move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                    let rate = state.pos() as f64 / started.elapsed().as_secs_f64();
                    let _ = write!(out, "{rate:.0$}", usize::from(rate < 10.0));
                },
            )
            .with_key(
                "left",
                move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                    let _ = match done(state) {
                        0.0 => out.write_str("?"),
                        done => write!(
                            out,
                            "{:.0} s",
                            started.elapsed().as_secs_f64() * (1.0 - done) / done
                        ),
                    };
                },
            );
        let bar = ProgressBar::new(cases.unwrap_or(u64::MAX))
            .with_style(style)
            .with_message("0");
        if !bar.is_hidden() {
            // The bar's own ticker panics if no thread can be started. Here it only moves less often.
            let weak = bar.downgrade();
            let _ = thread::Builder::new().spawn(move || {
                while weak.upgrade().is_some_and(|bar| {
                    bar.tick();
                    !bar.is_finished()
                }) {
                    thread::sleep(Duration::from_millis(100));
                }
            });
        }
        Self { bar }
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
