//! `stress init --checker` and `stress init --interactive`.

use crate::support::*;

#[test]
fn beside_a_problem_file_only_the_template_is_written() {
    let place = Place::new();
    place.write("stress.toml", "input = 'n in 1..9'");
    let ran = place.run("init --checker");
    ran.exits(0).prints("\nchecker = \"check.py\"\n");
    place.write("interact.py", "mine");
    let ran = place.run("init --interactive");
    ran.exits(0).prints("left your interact.py as it is");
    ran.prints("\ninteractor = \"interact.py\"\n");
    assert_eq!(place.list(""), ["check.py", "interact.py", "stress.toml"]);
    assert_eq!(place.read("interact.py"), "mine");
    assert_eq!(place.read("stress.toml"), "input = 'n in 1..9'");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn the_checker_rejects_nonsense_and_blames_a_brute_force_that_is_beaten() {
    let place = Place::new();
    place.run("init --checker").exits(0);
    place
        .write("t/1.in", "3\n1 5 6\n")
        .write("t/1.out", "2 3\n");
    place.assert_verdict("-s 'echo two'", "WA", "expected two positions");
    place.assert_verdict("-s 'echo 1 2'", "WA", "differ by 4, but 1 is possible");
    place.write("t/1.out", "1 2\n");
    place.assert_verdict("-s 'echo 2 3'", "FAIL", "the brute force");
}

#[test]
#[cfg_attr(
    not(all(has = "g++", has = "python3")),
    ignore = "needs g++ and python3"
)]
fn both_examples_pass_as_they_stand() {
    for flag in ["--checker", "--interactive"] {
        let place = Place::new();
        place.run(&format!("init {flag}")).exits(0);
        let ran = place.run("--runs 8");
        ran.exits(0).prints("PASSED").never_says("warning");
    }
}

#[test]
#[cfg_attr(
    not(all(has = "g++", has = "python3")),
    ignore = "needs g++ and python3"
)]
fn their_pages_work_from_an_empty_folder() {
    crate::docs::follow("docs/checkers.md");
    crate::docs::follow("docs/interactive.md");
}
