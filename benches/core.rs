//! The built-in solvers and the headline command. Parts: `solvers`, `process`, `cores`, `memory`.

mod support;

use std::collections::BTreeMap;
use std::fs::File;

use support::*;

const HEADLINE: &str = "--problem commute --n 3000 --seed 1 --out out --force";

fn main() {
    let place = Place::new();
    for (problem, n) in PROBLEMS {
        if is_selected("solvers") {
            solvers(&place, problem, n);
        }
        if is_selected("process") {
            process(&place, problem, n);
        }
    }
    if is_selected("cores") {
        cores(&place);
    }
    if is_selected("memory") {
        memory(&place);
    }
}

/// Optimized against naive, in CPU time with parsing.
fn solvers(place: &Place, problem: &str, n: usize) {
    let rows = place.rows_of(&format!("-p {problem} -n {n} --runs 120 --seed 1"), 0);
    at_least(
        &format!("{problem}: naive ÷ optimized, summed"),
        sum(&rows, "reference_ms") / sum(&rows, "time_ms"),
        10.0,
    );
    let mut families: BTreeMap<String, Vec<Row>> = BTreeMap::new();
    rows.into_iter().for_each(|row| {
        families
            .entry(row["generator"].clone())
            .or_default()
            .push(row)
    });
    let slow = families
        .iter()
        .filter(|(_, rows)| sum(rows, "reference_ms") > rows.len() as f64);
    let ratios = slow.map(|(name, rows)| (sum(rows, "reference_ms") / sum(rows, "time_ms"), name));
    let (ratio, family) = ratios
        .min_by(|left, right| left.0.total_cmp(&right.0))
        .unwrap();
    if problem != "lights" {
        at_least(
            &format!("{problem}: naive ÷ optimized on the weakest family, {family}"),
            ratio,
            2.0,
        );
    }
}

/// `stress solve` against a plain C++ solution, in wall time from start to exit.
fn process(place: &Place, problem: &str, n: usize) {
    const SEEDS: usize = 3;
    compile(
        place,
        &format!("{EXAMPLES}/{problem}/right/plain.cpp"),
        "plain",
    );
    let listing = place.run(&format!("list -p {problem}")).out;
    let families: Vec<&str> = listing
        .lines()
        .skip(3)
        .map_while(|line| line.split_whitespace().next())
        .collect();
    let input = || File::open(place.path("case.in")).unwrap();
    let mut logarithms = 0.0;
    for family in &families {
        let mut totals = [0.0; 2];
        for seed in 0..SEEDS {
            place.write(
                "case.in",
                place
                    .run(&format!(
                        "gen -p {problem} -g {family} -n {n} --seed {seed}"
                    ))
                    .out,
            );
            let plain = || seconds(place.program("./plain").stdin(input()));
            let ours = || seconds(place.command(&format!("solve -p {problem}")).stdin(input()));
            let times = side_by_side(5, [&plain, &ours]);
            totals = [0, 1].map(|side| totals[side] + 1e3 * times[side] / SEEDS as f64);
        }
        println!(
            "       {family:12} g++ {:7.2} ms   stress solve {:5.2} ms",
            totals[0], totals[1]
        );
        logarithms += (totals[0] / totals[1]).ln();
    }
    let target = match problem {
        "commute" => 10.0,
        "pirate" => 3.0,
        _ => 2.0,
    };
    at_least(
        &format!("{problem}: g++ -O2 ÷ stress solve, geometric mean"),
        (logarithms / families.len() as f64).exp(),
        target,
    );
}

fn cores(place: &Place) {
    let one = seconds(&mut place.command(&format!("{HEADLINE} --runs 500 --jobs 1")));
    let two = seconds(&mut place.command(&format!("{HEADLINE} --runs 500 --jobs 2")));
    let rows = place.rows("out/results.csv");
    let solving = (sum(&rows, "time_ms") + sum(&rows, "reference_ms")) / 1e3;
    println!("       the headline command: {one:.1} s with one job, {two:.1} s with two");
    at_most(
        "wall time ÷ (solver CPU time ÷ 2 cores)",
        two / (solving / 2.0),
        1.3,
    );
    at_least("one job ÷ two jobs", one / two, 1.7);
}

fn memory(place: &Place) {
    let peak = |runs: usize| {
        seconds_and_megabytes(&mut place.command(&format!("{HEADLINE} --runs {runs} --jobs 2"))).1
    };
    let (usual, tenfold) = (peak(500), peak(5000));
    at_most("peak MB a job, 500 runs", usual / 2.0, 80.0);
    at_most("peak MB a job, 5,000 runs", tenfold / 2.0, 80.0);
    at_most("peak at 5,000 runs ÷ peak at 500", tenfold / usual, 1.1);
}
