//! The last counterexample, and the folders of the runs that follow it.

use super::WRONG_FROM_50;
use crate::support::*;

const SEARCH: &str = "sol sum --for 1ms";

/// After a search has found `1` and `50`.
fn with_counterexample(arguments: &str) -> Place {
    let place = Place::with_sum_problem();
    place.script("sol", WRONG_FROM_50);
    place.run(&format!("sol sum --seed 1 {arguments}")).exits(1);
    place
}

#[test]
fn the_same_command_tells_whether_a_fix_worked() {
    let place = with_counterexample("--out found");
    let ran = place.run(SEARCH);
    ran.exits(1)
        .prints("sol: the last counterexample still fails");
    ran.prints("FAILED 1 case");
    // Any of our own families may draw a value of 50 or more, and `--runs 1` has a random seed.
    place.script("small", "echo 1; echo $(($1 % 49 + 1))");
    let ran = place.run(&format!("{SEARCH} -g ./small"));
    ran.exits(1).prints("the last counterexample still fails");
    for fixed in ["--seed 1 --for 1ms", "--runs 1"] {
        let ran = place.run(&format!("sol sum {fixed} --shrink-time 0 -g ./small"));
        ran.exits(0).never_says("last counterexample");
    }
    place
        .run("sum sum --for 1ms")
        .exits(0)
        .never_says("last counterexample");
    place.script("sol", "$HERE/sum");
    let ran = place.run(SEARCH);
    ran.exits(0)
        .prints("sol: the last counterexample now passes");
}

#[test]
fn a_counterexample_that_the_problem_no_longer_allows_is_skipped() {
    let place = with_counterexample("");
    place.write(
        "stress.toml",
        place.read("stress.toml").replace("100", "49"),
    );
    place
        .run(SEARCH)
        .exits(0)
        .prints("is no longer valid, and was dropped");
    place.run(SEARCH).exits(0).never_says("last counterexample");

    // With no description, another generator may mean another problem.
    std::fs::remove_file(place.path("stress.toml")).unwrap();
    place.script("gen", "echo 1; echo $(($1 % 9 + 50))");
    let search = "sol sum gen --for 1ms --shrink-time 0";
    place.run(search).exits(1).never_says("last counterexample");
    place.run(search).exits(1).prints("still fails");
    place.script("gen", "echo 1; echo $(($1 % 9 + 1))");
    place.run(search).exits(0).never_says("last counterexample");
}

#[test]
fn later_runs_share_a_folder_but_never_take_one_that_the_user_named() {
    let place = with_counterexample("--out reports/work-sol-latest");
    let named = place.read("reports/work-sol-latest/run.json");
    for _ in 0..3 {
        place.run(SEARCH).exits(1);
    }
    assert_eq!(
        place.list("reports"),
        ["work-sol-latest", "work-sol-latest-2"]
    );
    assert_eq!(place.read("reports/work-sol-latest/run.json"), named);

    // Each replay prints a command for the next, whose input is in the folder that it wrote.
    let mut ran = place.run(SEARCH);
    for _ in 0..4 {
        let (_, again) = ran.out.split_once("again  stress ").unwrap();
        ran = place.run(again.lines().next().unwrap());
        ran.exits(1).prints("1 WA");
    }
    assert_eq!(
        place.list("reports")[..2],
        ["work-sol-again", "work-sol-again-2"]
    );
    assert_eq!(place.list("reports").len(), 4);
}
