//! What `stress report` costs, from a small run to a million rows.

#[path = "../tests/made_up/mod.rs"]
mod made_up;
mod support;

use made_up::{REPORTS, Row, Run};
use support::{at_most, seconds, seconds_and_megabytes};

fn main() {
    measure("100 rows", &generated(100));
    measure("100,000 rows", &generated(100_000));
    measure("1,000,000 rows", &generated(1_000_000));
    let judged = Run::judged(100, 10_000, |solution, test| (solution + test) % 7 == 0);
    measure("100 solutions × 10,000 tests", &judged);
}

/// Four solutions on twelve generators, with times scattered over two orders of magnitude to fill the plots.
fn generated(rows: u64) -> Run {
    let solutions = ["a.cpp", "b.py", "c.rs", "d.java"];
    let scatter = |value: u64| value.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 33;
    let rows = (0..rows).map(|row| {
        let (case, solution) = (row / 4 + 1, solutions[row as usize % 4]);
        let n = 2 + scatter(case) % 3000;
        Row {
            generator: format!("family-{}", case % 12),
            n,
            solution: solution.into(),
            verdict: if scatter(row).is_multiple_of(10) {
                "WA"
            } else {
                "AC"
            },
            microseconds: 500 + n * n * (1 + scatter(row) % 100) / 500,
            ..Row::numbered(case)
        }
    });
    Run::of("runs", &solutions, rows)
}

fn measure(name: &str, run: &Run) {
    // Time and memory are measured in separate runs, since a small run ends before the first poll.
    let time = seconds(&mut run.command());
    let (_, megabytes) = seconds_and_megabytes(&mut run.command());
    let kb = REPORTS.map(|report| run.file(report).metadata().unwrap().len().div_ceil(1024));
    println!(
        "{name}: {:.0} ms, {megabytes:.1} MB; KB of {REPORTS:?}: {kb:?}",
        time * 1e3
    );
    at_most("seconds", time, 5.0);
    at_most("MB of page", kb[0] as f64 / 1024.0, 2.0);
}
