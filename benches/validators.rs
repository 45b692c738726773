//! The example tasks with only their validators, beside their descriptions. Parts: `rate`, `catch`.

mod support;

use std::fs;
use std::time::Instant;

use support::examples::{examples, tasks};
use support::*;

const CASES: f64 = 1500.0;
const SEEDS: u64 = 3;

fn main() {
    let place = Place::new();
    let (mut missed, mut longer) = (0.0, 0.0);
    for task in tasks() {
        let folder = format!("{EXAMPLES}/tasks/{task}");
        let ways = [
            format!("-p '{folder}'"),
            format!("--validator '{folder}/validator.cpp' -r '{folder}/brute.py' --time-limit 1s"),
        ];
        if is_selected("rate") {
            rate(&place, &task, &folder, &ways);
        }
        for example in examples(&[format!("tasks/{task}/wrong")]) {
            let name = format!("{task}/{}", example.path.file_name().unwrap().display());
            if !is_selected(&format!("catch {name}")) {
                continue;
            }
            let [described, validated] = (ways.each_ref()).map(|way| {
                let search = format!("{way} -s '{}'", example.path.display());
                catch(&place, &search, &example.verdict)
            });
            println!(
                "       {name}: tokens {described:?} by description, {validated:?} by validator"
            );
            missed += described.len().saturating_sub(validated.len()) as f64;
            if example.verdict == "WA" && !described.is_empty() && !validated.is_empty() {
                longer += f64::from(u8::from(median(validated) > median(described)));
            }
        }
    }
    at_most("searches that only the description wins", missed, 0.0);
    at_most("bugs with a longer counterexample", longer, 0.0);
}

fn rate(place: &Place, task: &str, folder: &str, ways: &[String; 2]) {
    for reference in ["brute.py", "solution.cpp"] {
        let rate = |way: &str| {
            let way = way.replace("brute.py", reference);
            let own = if way.contains(" -r ") {
                String::new()
            } else {
                format!("-r '{folder}/{reference}'")
            };
            let run =
                format!("{way} {own} -s '{folder}/solution.cpp' -n 1..12 --runs {CASES} --seed 1");
            let started = Instant::now();
            place.run(&run).exits(0);
            CASES / started.elapsed().as_secs_f64()
        };
        // The first runs compile the programs.
        ways.iter().for_each(|way| _ = rate(way));
        let [described, validated] = side_by_side(3, [&|| rate(&ways[0]), &|| rate(&ways[1])]);
        let what =
            format!("{task} against {reference}: {validated:.0} ÷ {described:.0} cases a second");
        at_least(&what, validated / described, 0.5);
    }
}

/// For each seed that gives the verdict, the tokens of the counterexample.
fn catch(place: &Place, search: &str, verdict: &str) -> Vec<f64> {
    let stop = if verdict == "WA" { "" } else { "--fail-fast" };
    let tokens = |seed: u64| {
        place.run(&format!("{search} {stop} --seed {seed} -o out --force"));
        let record = place.record("out");
        let finding = Some(&record["findings"][0]).filter(|it| it["verdict"] == verdict)?;
        let file = place.path(&format!("out/{}.in", finding["files"].as_str()?));
        Some(fs::read_to_string(file).ok()?.split_whitespace().count() as f64)
    };
    (1..=SEEDS).filter_map(tokens).collect()
}
