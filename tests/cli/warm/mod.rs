//! A warm start only saves time. It must not change a verdict or a saved answer.
//!
//! The programs here append `w` to the file `starts` when they run warm, and `c` when they run cold.

mod helpers;
mod jvm;
mod native;
mod python;

use crate::support::*;

/// Long enough that no warm run comes near it, even on a busy machine.
const LONG_LIMIT: &str = "--time-limit 30s";

/// Runs cases one by one. Gives their rows, and how each run of a program started.
fn rows_and_starts(place: &Place, arguments: &str, code: i32) -> (Vec<Row>, String) {
    place.write("starts", "");
    let rows = place.rows_of(&format!("{arguments} -j 1 --seed 2"), code);
    (rows, place.read("starts"))
}

/// How a solution to the sum problem starts on five cases, all of which it must pass.
#[track_caller]
fn starts_of(place: &Place, solution: &str) -> String {
    let arguments = format!("{solution} -r sum --runs 5 {LONG_LIMIT}");
    let (rows, starts) = rows_and_starts(place, &arguments, 0);
    assert_eq!(column(&rows, "verdict"), ["AC"; 5], "{solution}");
    starts
}

/// Given the argument `how`, the program must misbehave in that way when its sum is 2.
fn assert_recovers(place: &Place, program: &str, how: &str, verdicts: &[&str]) {
    place.write("stress.toml", "input = '''\nn in 1..1\na[n] in 1..4\n'''");
    let limit = if how == "loop" {
        "--time-limit 1s"
    } else {
        LONG_LIMIT
    };
    let (rows, starts) = rows_and_starts(
        place,
        &format!(
            "-s '{program} {how}' -r sum -g random --runs 6 --shrink-time 0 {limit} \
             --memory-limit 128MB --output-limit 1MB"
        ),
        1,
    );
    assert_eq!(rows[5]["verdict"], "AC", "a pass must follow the failures");
    for row in &rows {
        let allowed = if row["expected"] == "2" {
            verdicts
        } else {
            &["AC"]
        };
        assert!(allowed.contains(&row["verdict"].as_str()), "{how}: {row:?}");
    }
    assert!(starts.contains("wc"), "{how}: {starts}");
    // With a short limit, a busy machine may end the warm starts. So may a second verdict.
    if how != "loop" && verdicts.len() == 1 {
        assert_eq!(starts.matches('w').count(), 6, "{how}: {starts}");
    }
}
