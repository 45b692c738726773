//! Programs without flags.

use super::WRONG_FROM_50;
use crate::support::*;

#[test]
fn programs_without_flags_mean_the_same_as_with_them() {
    let place = Place::with_sum_problem();
    place
        .script("wrong", WRONG_FROM_50)
        .script("gen", "echo 1; echo $(($1 % 100 + 1))");
    let rows = |programs: &str| {
        let arguments = format!("{programs} --runs 6 --seed 1 --shrink-time 0");
        let rows = without_measurements(place.rows_of(&arguments, 1));
        (rows, place.record("out")["findings"][0]["replay"].clone())
    };
    let expected = rows("-s wrong -r sum -g gen");
    for programs in [
        "wrong sum gen",
        "run wrong sum gen",
        "-r sum wrong -g gen",
        "wrong -j 1 sum -g gen",
    ] {
        assert_eq!(rows(programs), expected, "{programs}");
    }
    let replay = expected.1.as_str().unwrap();
    place.run(&replay["stress ".len()..]).exits(1).prints("WA");
    let rows = place.rows_of("sum sum -s wrong --runs 1 -g largest --shrink-time 0", 1);
    assert_eq!(column(&rows, "solution"), ["sum", "wrong"]);
}

#[test]
fn a_run_without_flags_resumes() {
    let place = Place::with_sum_problem();
    let rows = without_measurements(place.rows_of("sum sum --runs 5", 0));
    for command in ["", "sum sum --runs 5"] {
        super::mark_unfinished(&place, "out");
        let ran = place.run(&format!("{command} --resume --out out"));
        ran.exits(0).prints("5 cases");
        assert_eq!(without_measurements(place.rows("out/results.csv")), rows);
    }
}

#[test]
fn a_word_that_is_no_program_is_explained() {
    let place = Place::with_sum_problem();
    place.write("reports/a", "");
    for (arguments, message) in [
        ("judg t -s sum", "did you mean `judge`?"),
        ("inti --checker", "did you mean `init`?"),
        ("reports out", "did you mean `report`?"),
        ("xyzzy", "the commands are run, judge"),
        ("lights", "stress -p lights"),
        ("-j 1 judge t", "the command must come first"),
        ("sun.cpp sum", "sun.cpp: no such file"),
        ("-s sum sum sum", "its own -s"),
        ("sum sum -r sum", "cannot be used with"),
        ("", "`stress sol.cpp brute.py`"),
    ] {
        place.run(arguments).exits(2).warns(message);
    }
    // A command wins over a file of the same name.
    place.script("list", "exit 1");
    place.run("list").exits(0).prints("languages");
}
