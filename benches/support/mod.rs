//! Measures whole processes side by side, and prints each figure beside its target.

#![allow(dead_code)]

#[path = "../../tests/support/examples.rs"]
pub mod examples;
#[path = "../../tests/support/mod.rs"]
mod place;

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub use place::*;

pub const PROBLEMS: [(&str, usize); 3] = [("commute", 3000), ("pirate", 700), ("lights", 100)];
pub const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/programs");

/// Whether the words after `cargo bench --bench NAME --` select this part. None selects all.
pub fn is_selected(part: &str) -> bool {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .collect();
    words.is_empty() || words.iter().any(|word| part.contains(word.as_str()))
}

pub fn at_least(what: &str, value: f64, target: f64) {
    report(what, value, "at least", target, value >= target);
}

pub fn at_most(what: &str, value: f64, target: f64) {
    report(what, value, "at most", target, value <= target);
}

fn report(what: &str, value: f64, bound: &str, target: f64, is_met: bool) {
    let outcome = if is_met { "met   " } else { "MISSED" };
    println!("{outcome} {what}: {value:.2} ({bound} {target})");
}

/// Wall seconds of a command that must succeed.
pub fn seconds(command: &mut Command) -> f64 {
    let started = Instant::now();
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let elapsed = started.elapsed().as_secs_f64();
    assert!(
        output.status.success(),
        "{command:?}: {:?}",
        Ran::from(output)
    );
    elapsed
}

/// The median of each measurement. They take turns, so that other load falls on all alike.
pub fn side_by_side<const K: usize>(
    rounds: usize,
    measurements: [&dyn Fn() -> f64; K],
) -> [f64; K] {
    let rounds: Vec<[f64; K]> = (0..rounds)
        .map(|_| measurements.map(|measure| measure()))
        .collect();
    std::array::from_fn(|place| median(rounds.iter().map(|round| round[place])))
}

/// Wall seconds, and the peak resident megabytes of the process itself.
pub fn seconds_and_megabytes(command: &mut Command) -> (f64, f64) {
    seconds_and_megabytes_of_exit(command, 0)
}

pub fn seconds_and_megabytes_of_exit(command: &mut Command, code: i32) -> (f64, f64) {
    let started = Instant::now();
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::inherit())
        .spawn()
        .unwrap();
    let mut kilobytes = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim()
                .strip_suffix(" kB")?
                .parse()
                .ok()
        });
        kilobytes = peak.unwrap_or(kilobytes);
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(child.wait().unwrap().code(), Some(code), "{command:?}");
    (started.elapsed().as_secs_f64(), kilobytes / 1024.0)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn sum(rows: &[Row], name: &str) -> f64 {
    rows.iter()
        .map(|row| row[name].parse::<f64>().unwrap())
        .sum()
}

/// Builds a C++ file into the place, as people do by hand.
pub fn compile(place: &Place, source: &str, name: &str) {
    seconds(place.program("g++").args(["-O2", source, "-o", name]));
}

pub fn require(tool: &str, install: &str) {
    assert!(
        which::which(tool).is_ok(),
        "this benchmark needs `{tool}` on the PATH: {install}"
    );
}
