//! `gate`, on differences far too large for the clock to matter. Its statistics have unit tests.

use crate::support::*;

/// Uses exactly `MS` of CPU time and touches `MB` of memory.
const BURN: &str = "#include <stdio.h>\n#include <time.h>\nchar a[MB << 20];\nint main() { for (int i = 0; i < MB << 20; i += 4096) ((volatile char*)a)[i] = 1; while (clock() < MS * 1000); puts(\"3\"); }";

fn burner(milliseconds: u32, megabytes: u32) -> String {
    BURN.replace("MS", &milliseconds.to_string())
        .replace("MB", &megabytes.to_string())
}

fn statuses(place: &Place) -> Vec<String> {
    let sections = place.record("out")["sections"].as_array().unwrap().clone();
    sections
        .iter()
        .map(|section| section["checks"][0]["status"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn three_times_the_work_or_memory_is_a_regression() {
    let place = Place::with_sum_test();
    place
        .write("old.c", burner(30, 8))
        .write("slow.c", burner(90, 8))
        .write("large.c", burner(30, 24));
    let gate = |flags: &str| {
        place.run(&format!(
            "gate --tests t --baseline old.c -o out --force {flags}"
        ))
    };
    gate("-s old.c")
        .exits(0)
        .prints("within +25% of old.c")
        .prints("interval");
    gate("-s slow.c --threshold 4x").exits(0);
    gate("-s large.c").exits(1).prints("larger than old.c");
    assert_eq!(statuses(&place)[1], "failed");
    gate("-s slow.c")
        .exits(1)
        .prints("slower than old.c by more than +25% on 1");
    assert_eq!(statuses(&place), ["failed", "passed"]);
    assert!(place.read("out/junit.xml").contains("<failure"));
}

#[test]
fn each_generator_gets_its_own_row_and_a_wrong_program_gets_none() {
    let place = Place::new();
    place
        .script("right", "exec $STRESS solve -p lights")
        .script("wrong", "echo 1");
    let gate = |new: &str| {
        place.run(&format!("gate -p lights -n 4 --runs 5 -g hub -g snake -s {new} --baseline right --threshold 100x -o out --force"))
    };
    gate("right").exits(0).prints("\nhub ").prints("\nsnake ");
    gate("wrong").exits(1).prints("WA wrong");
    assert_eq!(statuses(&place), [""; 0]);
}

#[test]
fn without_a_reference_the_baseline_gives_the_answers() {
    let place = Place::new();
    place
        .script("gen", "echo $1")
        .run("gate -g gen -s 'echo junk' --baseline cat --runs 2 --shrink-time 0")
        .exits(1)
        .prints("WA echo junk");
}

#[test]
fn a_broken_baseline_is_an_error() {
    let place = Place::with_sum_test();
    place.write("old.rs", "oops");
    for (baseline, cause) in [
        ("false", "false got RE on test 1"),
        ("'echo 4'", "got WA"),
        ("old.rs", "does not compile"),
        ("none.c", "no such file"),
    ] {
        place
            .run(&format!("gate --tests t -s 'echo 3' --baseline {baseline}"))
            .exits(2)
            .warns("baseline")
            .warns(cause);
    }
    place
        .run("gate --tests t -s true --baseline true --threshold 25")
        .exits(2)
        .warns("25% more, or 25x");
}

#[test]
#[cfg_attr(not(all(has = "gcc", has = "git")), ignore = "needs gcc and git")]
fn a_baseline_from_git_is_built_with_its_own_headers() {
    let place = Place::with_sum_test();
    place
        .write("src/a.c", "#include \"../all.h\"")
        .write("all.h", burner(10, 1));
    place.shell("git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm a").exits(0);
    place.write("all.h", burner(60, 1));
    place
        .shell("cd src; $STRESS gate --tests ../t -s a.c --baseline HEAD:./a.c -o ../../gated")
        .exits(1)
        .prints("slower than HEAD:./a.c")
        .warns("compiling HEAD:./a.c");
    place
        .run("gate --tests t -s src/a.c --baseline HEAD~:src/a.c")
        .exits(2)
        .warns("no revision `HEAD~`");
    place
        .run("gate --tests t -s src/a.c --baseline HEAD:b.c")
        .exits(2)
        .warns("HEAD has no file b.c");
    assert_eq!(place.shell("git status --short").out, " M all.h\n");
}

#[test]
fn a_kept_answer_outranks_a_baseline_that_stands_in_for_a_reference() {
    let place = Place::new();
    place
        .script("gen", "echo $1")
        .write("k/bug.in", "\u{feff}7\r\n")
        .write("k/bug.ans", "8\n");
    let gate = "gate -g gen -s cat --baseline cat --runs 2 --keep k --shrink-time 0";
    let rows = place.rows_of(gate, 1);
    assert_eq!(
        [
            &rows[0]["expected"],
            &rows[0]["got"],
            &rows[0]["input_bytes"]
        ],
        ["8", "7", "2"]
    );
    assert!(
        place
            .read("out/summary.md")
            .contains("may be the one that is wrong")
    );
    place.rows_of(&format!("{gate} -r cat --threshold 100x"), 0);
}

#[test]
fn the_reports_say_why_a_baseline_is_broken() {
    let place = Place::with_sum_test();
    place.rows_of("gate --tests t -s 'echo 3' --baseline false", 2);
    for report in ["summary.md", "junit.xml", "report.html"] {
        assert!(
            place
                .read(&format!("out/{report}"))
                .contains("false got RE on test 1"),
            "{report}"
        );
    }
}
