//! Problems from a description. Parts: `million`, `peer`, `tasks`.

mod support;

use std::fs::{self, File};
use std::time::Instant;

use support::examples::examples;
use support::*;

const ARRAY: &str = "a[n] in -1e9..1e9";

fn main() {
    let place = Place::new();
    compile(&place, &format!("{PROGRAMS}/numbers.cpp"), "numbers");
    if is_selected("million") {
        million(&place);
    }
    if is_selected("peer") {
        peer(&place);
    }
    if is_selected("tasks") {
        tasks(&place);
    }
}

fn million(place: &Place) {
    let file = |name: &str| File::create(place.path(name)).unwrap();
    let printf = || {
        seconds(
            place
                .program("./numbers")
                .args(["1", "1000000"])
                .stdout(file("plain.in")),
        )
    };
    let scanf = || {
        seconds(
            place
                .program("./numbers")
                .stdin(File::open(place.path("plain.in")).unwrap()),
        )
    };
    let sum_rule = "a[n] in 1..1e9\nrequire sum(a) <= 1e12";
    for (n, lines) in [
        (1_000_000, ARRAY),
        (1_000_000, "p[n] in 1..n distinct"),
        (500_000, "tree n: u, v"),
        (500_000, "repeat n\n  l in 1..1e9, r in l..1e9"),
        (1_000_000, sum_rule),
    ] {
        place.write(
            "p/stress.toml",
            format!("input = '''\nn in 1..1e6\n{lines}\n'''"),
        );
        let generate = || {
            seconds(
                place
                    .command(&format!("gen -p p -g random -n {n} --seed 1"))
                    .stdout(file("ours.in")),
            )
        };
        let validate = || seconds(&mut place.command("validate -p p ours.in"));
        let [printf, generate, scanf, validate] =
            side_by_side(5, [&printf, &generate, &scanf, &validate]);
        let name = lines.replace('\n', " / ");
        at_most(&format!("{name}: gen ÷ printf"), generate / printf, 3.0);
        at_most(&format!("{name}: validate ÷ scanf"), validate / scanf, 3.0);
    }
}

/// Arrays of ten numbers, with a C++ solution, reference and generator.
fn peer(place: &Place) {
    const CASES: f64 = 2000.0;
    require("stressed", "cargo install stressed");
    let source = fs::read_to_string(format!("{PROGRAMS}/numbers.cpp")).unwrap();
    place.write("sol.cpp", &source).write("brute.cpp", &source);
    place.write(
        "gen.cpp",
        source
            .replace("argc == 3", "argc == 2")
            .replace("atoi(argv[2])", "10"),
    );
    place.write(
        "p/stress.toml",
        format!("input = '''\nn in 1..1e6\n{ARRAY}\n'''"),
    );
    compile(place, "gen.cpp", "gen");
    let rate = |flags: &str| {
        CASES
            / seconds(
                &mut place.command(&format!("-s sol.cpp -r brute.cpp --runs {CASES} {flags}")),
            )
    };
    let stressed = || {
        CASES
            / seconds(place.program("stressed").args(
                format!("-s ./gen -c ./numbers ./numbers -n {CASES} --no-progress").split(' '),
            ))
    };
    rate("-g gen.cpp");
    let [described, generated, stressed] = side_by_side(
        3,
        [&|| rate("-p p -n 10"), &|| rate("-g gen.cpp"), &stressed],
    );
    println!(
        "       cases a second: described {described:.0}, same generator {generated:.0}, stressed {stressed:.0}"
    );
    at_least("with a description ÷ stressed", described / stressed, 2.0);
    at_least(
        "with the same generator ÷ stressed",
        generated / stressed,
        1.2,
    );
}

/// The default search on the six example tasks.
fn tasks(place: &Place) {
    let (mut missed, mut slowest) = (0.0, 0.0_f64);
    for task in examples::tasks() {
        let search = format!("-p '{EXAMPLES}/tasks/{task}' --seed 1 -o out --force");
        place.run(&format!("{search} --runs 100")).exits(0);
        for example in examples(&[format!("tasks/{task}/wrong")]) {
            let search = format!("{search} -s '{}'", example.path.display());
            place.run(&format!("{search} --runs 1 --shrink-time 0"));
            let started = Instant::now();
            // After a TLE or an MLE, a search would go on for the rest of its time.
            let stop = if matches!(&*example.verdict, "TLE" | "MLE") {
                "--fail-fast"
            } else {
                ""
            };
            place.run(&format!("{search} {stop}"));
            let record = place.record("out");
            let (finding, found) = (
                &record["findings"][0],
                record["totals"]["wall_ms"].as_f64().unwrap() / 1e3,
            );
            let tokens = finding["files"].as_str().map_or(0, |files| {
                place
                    .read(&format!("out/{files}.in"))
                    .split_whitespace()
                    .count()
            });
            let name = example.path.file_name().unwrap().display();
            println!(
                "       {task}/{name}: {} in {found:.1} s, {tokens} tokens after {:.1} s",
                finding["verdict"],
                started.elapsed().as_secs_f64()
            );
            missed += f64::from(u8::from(finding["verdict"] != example.verdict.as_str()));
            slowest = slowest.max(found);
        }
    }
    at_most("wrong solutions without their verdict", missed, 0.0);
    at_most("most seconds to a failure", slowest, 10.0);
}
