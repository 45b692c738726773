//! The statement's samples.

use super::{WRONG_FROM_50, add_keys, mark_unfinished};
use crate::support::*;

const HASH: &str = "0123456789abcdef0123456789abcdef";
/// Is wrong only if the input has the numbers 41 and 59, in this order.
const WRONG_ON_SAMPLE: &str = "read n; read a; s=0; for x in $a; do s=$((s + x)); done
    case $a in *'41 59'*) s=0;; esac; echo $s";

fn with_sample() -> Place {
    let place = Place::with_sum_problem();
    place
        .script("wrong", WRONG_ON_SAMPLE)
        .write("test/sample-1.in", "4\n3 41 59 7\n")
        .write("test/sample-1.out", "110\n");
    place
}

#[test]
fn the_layout_of_each_tool_is_found() {
    let prob = r#"{"tests": [{"input": "", "output": ""}, {"input": "2\r\n1 2", "output": "4"}]}"#;
    let (old, new) = (
        format!(".cph/.sum_{HASH}.prob"),
        format!(".cph/sum_{HASH}.prob"),
    );
    let pair = |input, answer| vec![(input, "2\n1 2\n"), (answer, "4\n")];
    for (files, name) in [
        (pair("samples/1.in", "samples/1.out"), "samples/1.in"),
        (
            pair("test/sample-1.in", "test/sample-1.out"),
            "test/sample-1.in",
        ),
        (pair("in1.txt", "ans1.txt"), "in1.txt"),
        (vec![(old.as_str(), prob)], &format!("{old}#2")),
        (vec![(new.as_str(), prob)], &format!("{new}#2")),
    ] {
        let place = Place::with_sum_problem();
        for (file, content) in files {
            place.write(file, content);
        }
        let ran = place.run("sum sum --runs 1");
        ran.exits(2).warns("expected `4`, got `3`");
        ran.warns(&format!(
            "the reference sum fails the sample {name} with WA"
        ));
        assert!(!place.path("reports").exists());
        place.run("sum sum --runs 1 --samples none").exits(0);
    }
}

#[test]
fn files_that_are_not_this_problems_samples_are_left_alone() {
    let place = Place::with_sum_problem();
    for file in [
        "test/1.in",
        "test/1.out",
        "test/sample-a.in",
        "in1.txt",
        "out1.txt",
    ] {
        place.write(file, "something else\n");
    }
    let other = r#"{"tests": [{"input": "x", "output": "y"}]}"#;
    place.write(&format!(".cph/.sum_2_{HASH}.prob"), other);
    place.run("sum sum --runs 1").exits(0).never_says("sample");

    place.write("test/sample-1.in", "x\n");
    place.write("b.toml", place.read("stress.toml"));
    place.run("sum sum --runs 1 -p b.toml").exits(0);
    place.run("-p lights -n 3 --runs 1").exits(0);
    place
        .script("talk", "read x")
        .run("'echo 1' --interactor talk --runs 1")
        .exits(0);
    place.write(&format!(".cph/.sum_{HASH}.prob"), "{");
    let ran = place.run("sum sum --runs 1");
    ran.exits(0).warns("is not a file of cph");
}

#[test]
fn the_description_must_accept_a_sample() {
    let place = Place::with_sum_problem();
    place.write("given/1.in", "2\n1 101\n");
    add_keys(&place, "samples = 'given'");
    let ran = place.run("sum sum");
    ran.exits(2).warns("given/1.in:2: ").warns("101");
    ran.warns("correct `input` in stress.toml");
    place
        .run("sum sum --samples gone")
        .exits(2)
        .warns("cannot read gone");
    // Without an answer file, the reference gives the answer.
    place
        .write("given/1.in", "2\n1 100\n")
        .script("wrong", WRONG_FROM_50);
    let ran = place.run("wrong sum --shrink-time 0");
    ran.exits(1).prints("the sample given/1.in");
}

#[test]
fn a_reference_is_not_blamed_for_being_slow_or_for_another_right_answer() {
    let place = with_sample();
    place.script(
        "slow",
        "read n; [ $n = 4 ] && while :; do :; done; (echo; cat) | $HERE/sum",
    );
    let ran = place.run("sum slow -n 2 --runs 1");
    ran.exits(0)
        .prints("slow is too slow or too large for the sample test/sample-1.in");
    ran.prints("sum passes the sample test/sample-1.in");

    place.script("near", "echo $($HERE/sum).0000001");
    add_keys(&place, "unread = ['An error of 1e-6 is accepted.']");
    let ran = place.run("near near --runs 1");
    ran.exits(2)
        .warns("--tolerance")
        .warns("- An error of 1e-6");
    place.run("near near --runs 1 --tolerance 1e-6").exits(0);
    place.script("check", "[ $(cut -d. -f1 $2) = $(cut -d. -f1 $3) ]");
    place.run("near near --runs 1 --checker check").exits(0);
    let ran = place.run("sum sum --checker false");
    ran.exits(2)
        .warns("on the sample test/sample-1.in, the checker false rejects");
}

#[test]
fn a_search_ends_at_a_failed_sample_and_shrinks_it() {
    let place = with_sample();
    let rows = without_measurements(place.rows_of("wrong sum -s sum --seed 1 --for 1ms", 1));
    assert_eq!(column(&rows, "case")[..2], ["sample-1", "1"]);
    assert_eq!(rows[0]["generator"], "test/sample-1.in");
    assert_eq!(
        place.read("out/failures/wrong-sample-1.min.in"),
        "2\n41 59\n"
    );
    mark_unfinished(&place, "out");
    let ran = place.run("--resume --out out");
    ran.exits(1).prints("the sample test/sample-1.in, shrunk");
    let resumed = without_measurements(place.rows("out/results.csv"));
    assert_eq!(resumed[..2], rows[..2]);
}

#[test]
fn a_failed_sample_changes_no_row_of_a_fixed_run_and_survives_resume_and_merge() {
    let place = with_sample();
    let run = "wrong sum --runs 6 --seed 1";
    let rows = without_measurements(place.rows_of(&format!("{run} --samples none"), 0));
    assert_eq!(rows.len(), 6);
    let check = |command: &str, folder: &str| {
        let ran = place.run(&format!("{command} --out {folder}"));
        ran.exits(1)
            .prints("wrong fails the sample test/sample-1.in");
        assert_eq!(
            without_measurements(place.rows(&format!("{folder}/results.csv"))),
            rows
        );
        let input = format!("{folder}/failures/wrong-sample-1.min.in");
        assert_eq!(place.read(&input), "2\n41 59\n");
        assert!(
            place
                .read(&format!("{folder}/junit.xml"))
                .contains("<failure")
        );
        place
            .run(&format!("judge {input} -s sum"))
            .exits(0)
            .prints("PASSED");
    };
    check(run, "whole");
    mark_unfinished(&place, "whole");
    check("--resume", "whole");
    for shard in 1..=2 {
        place
            .run(&format!("{run} --shard {shard}/2 --out {shard}"))
            .exits(1);
    }
    check("merge 1 2", "merged");

    place.run("sum sum --runs 1 --out whole --force").exits(0);
    assert!(!place.path("whole/failures").exists());
    place.write("test/sample-1.out", "110 \n");
    let ran = place.run("--resume --out whole");
    ran.exits(2).warns("the set of samples changed");
}
