//! The default search on every example, with ten seeds (or `SEEDS`). Words select examples by path
//! or by verdict. Only a bug that has a small failing input is shrunk.

mod support;

use std::time::Instant;

use support::examples::{Example, examples};
use support::*;

#[derive(Default)]
struct Score {
    /// Seconds from the first case to the failure.
    found: Vec<f64>,
    /// Seconds of the whole command once the program is built, shrinking included.
    shown: Vec<f64>,
    escapes: usize,
    other_verdicts: usize,
    late: usize,
    long: usize,
    flagged: usize,
}

fn main() {
    let seeds: u64 = std::env::var("SEEDS").map_or(10, |seeds| seeds.parse().unwrap());
    let place = Place::new();
    let mut score = Score::default();
    for (problem, _) in PROBLEMS {
        let all = examples(&["wrong", "blind", "right"].map(|kind| format!("{problem}/{kind}")));
        for example in all.iter().filter(|example| {
            is_selected(&format!("{} {}", example.path.display(), example.verdict))
        }) {
            let search = format!(
                "-p {problem} -s '{}' --out out --force",
                example.path.display()
            );
            place.run(&format!("{search} --runs 1 --shrink-time 0"));
            match example.verdict.as_str() {
                "AC" => {
                    score.flagged +=
                        usize::from(place.run(&format!("{search} --seed 1")).code != Some(0))
                }
                _ => catch(&place, example, &search, seeds, &mut score),
            }
        }
    }
    at_most(
        "searches that let a wrong example pass",
        score.escapes as f64,
        0.0,
    );
    at_most(
        "searches that gave another verdict",
        score.other_verdicts as f64,
        0.0,
    );
    at_most("right examples flagged", score.flagged as f64, 0.0);
    if !score.found.is_empty() {
        at_most("median seconds to the failure", median(score.found), 1.0);
    }
    if !score.shown.is_empty() {
        at_most(
            "median seconds to the minimal input",
            median(score.shown),
            1.0,
        );
    }
    at_most(
        "failures found later than 10 s + twice the time limit",
        score.late as f64,
        0.0,
    );
    at_most(
        "small bugs that ended at 100 bytes or more",
        score.long as f64,
        0.0,
    );
}

fn catch(place: &Place, example: &Example, search: &str, seeds: u64, score: &mut Score) {
    let (mut found, mut shown, mut sizes, mut notes) =
        (Vec::new(), Vec::new(), Vec::new(), String::new());
    for seed in 1..=seeds {
        let started = Instant::now();
        let shrinking = if example.fails_on.is_some() {
            ""
        } else {
            "--shrink-time 0"
        };
        // After a TLE or an MLE, a search would go on for the rest of its time.
        let stop = if matches!(&*example.verdict, "TLE" | "MLE") {
            "--fail-fast"
        } else {
            ""
        };
        place.run(&format!("{search} --seed {seed} {shrinking} {stop}"));
        shown.push(started.elapsed().as_secs_f64());
        let record = place.record("out");
        found.push(record["totals"]["wall_ms"].as_f64().unwrap() / 1e3);
        let mut count = |counter: &mut usize, is_so: bool, word: &str| {
            if is_so {
                *counter += 1;
                notes += &format!(" [seed {seed}: {word}]");
            }
        };
        let finding = &record["findings"][0];
        count(&mut score.escapes, finding.is_null(), "escaped");
        let Some(verdict) = finding["verdict"].as_str() else {
            continue;
        };
        let size = place
            .read(&format!("out/{}.in", finding["files"].as_str().unwrap()))
            .len();
        let limit = record["settings"]["solutions"][0]["limits"]["time_ms"]
            .as_f64()
            .unwrap()
            / 1e3;
        count(
            &mut score.other_verdicts,
            verdict != example.verdict,
            verdict,
        );
        count(
            &mut score.late,
            found[found.len() - 1] > 10.0 + 2.0 * limit,
            "late",
        );
        count(
            &mut score.long,
            example.fails_on.is_some() && example.verdict != "TLE" && size >= 100,
            "long",
        );
        sizes.push(size);
    }
    let worst = |times: &[f64]| times.iter().copied().fold(0.0, f64::max);
    println!(
        "{:3} {:54} found {:5.2} / {:5.2} s, shown {:5.2} / {:5.2} s, at most {} bytes{notes}",
        example.verdict,
        example
            .path
            .strip_prefix(EXAMPLES)
            .unwrap()
            .display()
            .to_string(),
        median(found.clone()),
        worst(&found),
        median(shown.clone()),
        worst(&shown),
        sizes.iter().max().unwrap_or(&0),
    );
    score.found.extend(found);
    score
        .shown
        .extend(shown.into_iter().filter(|_| example.fails_on.is_some()));
}
