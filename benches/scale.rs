//! A million small cases and their merge, and a long search. Parts: `million`, `search`.

mod support;

use support::*;

const RUN: &str = "-p commute -n 6 --seed 1";

fn main() {
    let place = Place::new();
    if is_selected("million") {
        million(&place);
    }
    if is_selected("search") {
        search(&place);
    }
}

/// Both programs are traced, and the cases are mutated.
fn search(place: &Place) {
    let search = format!("-p '{EXAMPLES}/tasks/shortest-paths' --seed 1 -o out --force");
    place.run(&format!("{search} --for 10s")).exits(0);
    let [short, long] = ["2m", "10m"].map(|time| {
        let command = &mut place.command(&format!("{search} --for {time}"));
        let (_, megabytes) = seconds_and_megabytes(command);
        let cases = &place.record("out")["totals"]["cases"];
        println!("       {time}: {cases} cases, {megabytes:.1} MB");
        megabytes
    });
    at_most("peak memory, ten minutes ÷ two", long / short, 1.1);
}

fn million(place: &Place) {
    let measure = |arguments: String| seconds_and_megabytes(&mut place.command(&arguments));
    let (few, many) = (
        measure(format!("{RUN} --runs 100000 -o few")),
        measure(format!("{RUN} --runs 1000000 -o many")),
    );
    println!(
        "       100,000 cases: {:.1} s, {:.1} MB; 1,000,000: {:.1} s, {:.1} MB",
        few.0, few.1, many.0, many.1
    );
    at_most(
        "peak memory, a million ÷ a hundred thousand",
        many.1 / few.1,
        1.1,
    );
    at_most("time, a million ÷ a hundred thousand", many.0 / few.0, 11.0);

    for index in 1..=4 {
        measure(format!(
            "{RUN} --runs 1000000 --shard {index}/4 -o shard-{index}"
        ));
    }
    let (seconds, megabytes) =
        measure("merge shard-1 shard-2 shard-3 shard-4 -o merged".to_owned());
    at_most("seconds to merge a million rows", seconds, 10.0);
    at_most("peak MB to merge them", megabytes, 64.0);

    let wrong = format!(
        "-p pirate -s '{EXAMPLES}/pirate/blind/ray_stops_at_watched_cell.cpp' --runs 1000 --seed 1 --shrink-time 0"
    );
    let [usual, crowded] = [2, 64]
        .map(|jobs| without_measurements(place.rows_of(&format!("{wrong} --jobs {jobs}"), 1)));
    assert_eq!(usual.len(), crowded.len());
    at_most(
        "rows that differ between 2 jobs and 64",
        usual
            .iter()
            .zip(&crowded)
            .filter(|(usual, crowded)| usual != crowded)
            .count() as f64,
        0.0,
    );
}
