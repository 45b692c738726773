//! What a contestant uses: templates, programs without flags, samples, the last counterexample.

mod again;
mod config;
mod keys;
mod programs;
mod samples;
mod templates;
mod watch;

use crate::support::*;

/// For [`Place::with_sum_problem`]. Its smallest failing input is `1` and `50`.
const WRONG_FROM_50: &str =
    "read n; read a; s=0; for x in $a; do s=$((s + x + x / 50)); done; echo $s";

fn add_keys(place: &Place, keys: &str) {
    let text = format!("{keys}\n{}", place.read("stress.toml"));
    place.write("stress.toml", text);
}

/// As if the run had been killed after its last row.
fn mark_unfinished(place: &Place, folder: &str) {
    let mut record = place.record(folder);
    record["finished"] = false.into();
    place.write(&format!("{folder}/run.json"), record.to_string());
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn the_contest_page_works_from_an_empty_folder() {
    crate::docs::follow("docs/contest.md");
}
