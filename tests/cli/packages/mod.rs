//! Problem packages. Every one here is for the same problem: print the sum of two numbers.

mod kattis;
mod other_formats;
mod stress_toml;

use crate::support::*;

const RIGHT: &str = "read a b; echo $((a + b))";
/// It is right only if the numbers are equal.
const DOUBLES: &str = "read a b; echo $((a + a))";
const ENDLESS: &str = "while :; do :; done";

/// A place in which `.sh` files are sources, so that few tests need a compiler.
pub fn with_shell() -> Place {
    let place = Place::new();
    let language = "[languages.shell]\nextensions = ['sh']\nrun = 'sh {source}'\n";
    place.write("../config/config.toml", language);
    place
}

/// The status and the cells of a check in the run in `out`.
#[track_caller]
fn check(place: &Place, name: &str) -> String {
    let record = place.record("out");
    let sections = record["sections"].as_array().unwrap().iter();
    let mut checks = sections.flat_map(|section| section["checks"].as_array().unwrap());
    let check = checks.find(|check| check["name"] == name);
    let check = check.unwrap_or_else(|| panic!("no {name} in {:#}", record["sections"]));
    let cells = check["cells"]
        .as_array()
        .unwrap()
        .iter()
        .chain([&check["status"]]);
    Vec::from_iter(cells.map(|cell| cell.as_str().unwrap())).join("|")
}

#[track_caller]
fn assert_check(place: &Place, name: &str, part: &str) {
    let check = check(place, name);
    assert!(check.contains(part), "{name}: {check}");
}

fn verify(place: &Place, arguments: &str) -> Ran {
    place.run(&format!("verify {arguments} --out out --force"))
}
