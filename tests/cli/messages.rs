//! What a failure looks like.

use crate::support::*;

#[test]
fn the_place_of_a_difference_is_shown() {
    let place = Place::with_sum_test();
    let numbers = |separator: &str, wrong: bool| {
        let word = |number| match number {
            // A difference that the checker does not mind comes first.
            5 if wrong => "5.0".to_owned(),
            1477 if wrong => "oops".to_owned(),
            _ => number.to_string(),
        };
        (1..3000).map(word).collect::<Vec<_>>().join(separator)
    };
    place.script(
        "check",
        "cmp -s $2 $3 && exit; echo 'wrong answer 1477th words differ' >&2; exit 1",
    );
    for separator in ["\n", " "] {
        place
            .write("t/1.out", numbers(separator, false))
            .write("got", numbers(separator, true));
        for flags in ["--checker check", "--tolerance 1e-6"] {
            let ran = place.run(&format!("judge t -s 'cat got' {flags} -o out --force"));
            let (_, table) = ran.exits(1).out.split_once("  input  ").unwrap();
            assert!(
                table.contains("1476") && table.contains("1477") && table.contains("oops"),
                "{table}"
            );
        }
    }
    place
        .write("t/1.out", numbers("\n", false))
        .write("got", numbers("\n", true));
    place.judge("-s 'cat got' --checker check");
    assert!(place.read("out/summary.md").contains("1476\noops\n"));
}

#[test]
fn a_small_input_is_shown_whole() {
    let place = Place::with_sum_test();
    for separator in ["\n", " "] {
        let words: Vec<String> = (100..140).map(|number| format!("w{number}")).collect();
        let ran = place
            .write("t/1.in", words.join(separator))
            .run("judge t -s 'echo 4' -o out --force");
        for text in [
            ran.out,
            place.read("out/summary.md"),
            place.read("out/report.html"),
        ] {
            assert!(words.iter().all(|word| text.contains(word)), "{text}");
        }
    }
}

#[test]
fn a_failure_that_cannot_be_shrunk_is_not_said_to_be() {
    let place = Place::with_sum_problem();
    place
        .script("slow", "while :; do :; done")
        .run("-s slow -r sum -n 20 --time-limit 50ms -o out")
        .exits(1)
        .never_says("shrinking")
        .never_says("shrunk");
    assert!(!place.list("out/failures").concat().contains(".min"));
}

#[test]
fn compile_errors_are_counted_and_long_names_keep_what_differs() {
    let place = Place::with_sum_test();
    place.write(
        "stress.toml",
        "[languages.shell]\nextensions = ['sh']\nbuild = 'sh -n {source}'\nrun = 'sh {source}'",
    );
    for (number, source) in [
        (1, "("),
        (2, "("),
        (3, "("),
        (4, "echo 3"),
        (5, "echo 4"),
        (6, "echo 4"),
    ] {
        place.write(
            &format!("class/Student {number}_8812_assignsubmission_file_/main.sh"),
            source,
        );
    }
    let ran = place.run("judge t -s class -o out");
    ran.exits(1)
        .prints("1 AC, 2 WA, 3 CE")
        .never_says("…file_/main.sh");
    for text in [ran.out, place.read("out/report.html")] {
        assert!(
            text.contains("Student 4_8812_assign") && !text.contains("<code>…"),
            "{text}"
        );
    }
}
