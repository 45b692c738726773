//! A pass says what was checked, in the terminal and in every report.

use crate::support::*;

#[track_caller]
fn assert_reported(place: &Place, warning: &str, junit_mark: &str) {
    for file in ["run.json", "report.html", "junit.xml"] {
        assert!(
            place.read(&format!("out/{file}")).contains(warning),
            "{file}"
        );
    }
    assert!(
        place
            .read("out/summary.md")
            .replace('\\', "")
            .contains(warning)
    );
    assert!(place.read("out/junit.xml").contains(junit_mark));
}

#[test]
fn a_reference_that_never_prints_is_named() {
    let place = Place::with_sum_problem();
    place.script("same", "cmp $2 $3");
    for solution in ["sum", "true", "sum --checker same"] {
        let rows = place.rows_of(&format!("-s {solution} -r true"), 2);
        assert_eq!(rows[0]["verdict"], "FAIL");
        assert!(rows[0]["detail"].contains("the reference true printed nothing"));
    }
    place
        .run("gen -r true --runs 2 --out made")
        .exits(2)
        .warns("printed nothing");
}

#[test]
fn an_answer_that_is_sometimes_empty_still_judges() {
    let place = Place::with_sum_problem();
    place.script("rare", "read n; [ $n -lt 12 ] || echo many");
    place
        .run("-s rare -r rare --runs 60")
        .exits(0)
        .prints("PASSED");
    place
        .run("-s 'echo many' -r rare -o out")
        .exits(1)
        .prints("WA");
    let replay = place.record("out")["findings"][0]["replay"]
        .as_str()
        .unwrap()
        .replacen("stress", "", 1);
    std::fs::remove_file(place.path("stress.toml")).unwrap();
    place.run(&replay).exits(1).prints("WA");
}

#[test]
fn empty_inputs_and_outputs_are_no_plain_pass() {
    let place = Place::with_sum_test();
    place
        .run("-g true -s 'echo 1' -r 'echo 1'")
        .exits(2)
        .warns("the generator true prints nothing");
    place
        .run("-g echo -s true -r true --checker true --runs 2")
        .exits(2)
        .never_says("PASSED");
    place
        .write("t/1.out", "\n")
        .run("judge t -s true -o out")
        .exits(0)
        .prints("UNCHECKED");
    assert_reported(&place, "every accepted output is empty", "<skipped");
    place.write("t/1.in", "").write("t/1.out", "hi");
    place
        .run("judge t -s 'echo hi'")
        .exits(0)
        .prints("every input is empty");
}

#[test]
fn a_reference_that_never_finishes_is_an_error() {
    let place = Place::with_sum_problem();
    place.script("hog", "echo MemoryError >&2; exit 1");
    place
        .run("-s 'echo 1' -r hog --runs 3 -o out")
        .exits(2)
        .prints("ERROR");
    assert_reported(&place, "the reference hog finished no case", "<error");
    let gate = "gate -r hog --baseline sum -g random --runs 3 --threshold 100x";
    place
        .run(&format!("{gate} -s 'echo 0'"))
        .exits(1)
        .prints("WA echo 0");
    place
        .run(&format!("{gate} -s sum"))
        .exits(0)
        .prints("the baseline's instead");
}

#[test]
fn a_run_without_answers_keeps_its_exit_code_but_has_not_passed() {
    let place = Place::with_sum_problem();
    place
        .run("-s sum --runs 3 -o out")
        .exits(0)
        .prints("UNCHECKED")
        .never_says("PASSED");
    assert!(
        place
            .read("out/junit.xml")
            .contains("the output was not compared")
    );
    assert!(!place.read("out/report.html").contains("PASSED"));
}

#[test]
fn a_checker_or_an_interactor_that_accepts_anything_gets_a_warning() {
    let place = Place::with_sum_test();
    place
        .script("scores", "cmp -s $2 $3 && echo 1.0 || echo 0.0")
        .script("not-empty", "[ -s $2 ]")
        .script("right", "cmp $2 $3");
    for (flag, warning) in [
        ("--checker scores", "try --protocol cms"),
        ("--checker not-empty", "accepts a garbled output"),
        ("--interactor true", "accepts an empty output"),
    ] {
        place
            .run(&format!("judge t -s 'echo 4' {flag} -o out --force"))
            .exits(0)
            .prints(warning);
        assert_reported(&place, warning, "<skipped");
    }
    place
        .run("judge t -s 'echo 3' --checker right")
        .exits(0)
        .never_says("warning");
}

#[test]
fn every_file_that_is_left_out_is_named() {
    let place = Place::with_sum_test();
    place
        .write(
            "stress.toml",
            "[languages.shell]\nextensions = ['sh']\nrun = 'sh {source}'",
        )
        .write("class/ann.sh", "echo 3")
        .write("class/bob.pas", "begin end.")
        .write("class/eve/all.zip", "PK")
        .write("class/common.h", "")
        .write("class/fay", "#include <stdio.h>\nint main() {}")
        .script("class/dan", "echo 3")
        .write("t/9.out", "");
    place
        .run("judge t -s class -o out")
        .exits(0)
        .warns("[languages]")
        .never_says("common.h");
    for warning in [
        "class/bob.pas",
        "class/eve/all.zip; unpack",
        "class/dan",
        "class/fay",
        "t/9.out",
    ] {
        assert_reported(&place, warning, "<skipped");
    }
}

#[test]
fn a_missing_compiler_fails_only_its_own_solution() {
    let place = Place::with_sum_test();
    place
        .write(
            "stress.toml",
            "[languages.shell]\nextensions = ['sh']\nrun = 'sh {source}'",
        )
        .write("class/ann.sh", "echo 3")
        .write("class/bob.kt", "")
        .only_tools(&[("sh", "sh")]);
    for solutions in ["-s class", "-s class/bob.kt -s class/ann.sh"] {
        let rows = place.rows_of(&format!("judge t {solutions}"), 2);
        assert_eq!(column(&rows, "verdict"), ["FAIL", "AC"]);
        assert!(rows[0]["detail"].contains("needs `kotlinc`"));
    }
    place.run("report out").exits(0);
    for shard in 1..=2 {
        place
            .write("t/2.in", "")
            .run(&format!("judge t -s class --shard {shard}/2 -o s{shard}"))
            .exits(2);
    }
    place.run("merge s1 s2 -o all").exits(2);
    assert_eq!(place.rows("all/results.csv").len(), 3);
}

#[test]
fn answers_in_a_folder_of_their_own_are_found() {
    let place = Place::new();
    place
        .write("set/tests/1.in", "1 2\n")
        .write("set/answers/1.out", "3\n");
    for tests in [
        "set",
        "set/tests",
        "set/tests set/answers",
        "set/tests/1.in",
    ] {
        place
            .run(&format!("judge {tests} -s 'echo 4'"))
            .exits(1)
            .prints("expected `3`")
            .never_says("warning");
    }
}

#[test]
fn a_saved_failure_is_judged_by_todays_reference() {
    let place = Place::with_sum_problem();
    let replay = || {
        place.record("out")["findings"][0]["replay"]
            .as_str()
            .unwrap()
            .replacen("stress", "", 1)
    };
    for flags in ["", "--shrink-time 0"] {
        place
            .script("brute", "echo 0")
            .rows_of(&format!("-s sum -r brute {flags}"), 1);
        place.run(&replay()).exits(1);
        place
            .script("brute", "exec $HERE/sum")
            .run(&replay())
            .exits(0)
            .prints("PASSED");
    }
    // Without a reference, the output that failed is no answer.
    place.script("sol", "echo 1; exit 1").rows_of("-s sol", 1);
    place
        .script("sol", "echo 2")
        .run(&replay())
        .exits(0)
        .prints("RAN");
}

#[test]
fn answers_that_may_belong_to_another_folder_are_not_taken_unless_named() {
    let place = Place::new();
    place
        .write("a/1.in", "1 2\n")
        .write("b/1.in", "2 2\n")
        .write("answers/1.out", "3\n");
    place
        .run("judge b -s 'echo 4'")
        .exits(0)
        .warns("no answer to compare with");
    place.run("judge a answers -s 'echo 4'").exits(1);
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_crash_in_a_thread_is_a_crash_of_a_reference_or_a_validator() {
    let place = Place::with_sum_problem();
    place
        .write("thread.py", "import threading\ndef main():\n  print(0)\n  assert False, 'oh'\nthreading.Thread(target=main).start()")
        .write("in", "1\n1\n");
    place
        .run("-s sum -r thread.py")
        .exits(2)
        .prints("crashed in a thread: AssertionError: oh");
    place
        .run("validate in --validator thread.py")
        .exits(1)
        .prints("rejects it");
}
