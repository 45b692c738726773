use std::io::Write;
use std::os::unix::fs::symlink;

use super::*;

/// Both numbers have one digit, and are at most its argument.
const VALIDATOR: &str = r#"line=$(cat); case $line in [0-9]" "[0-9]) ;; *) exit 43;; esac
for x in $line; do [ $x -le ${1:-9} ] || exit 43; done; exit 42"#;

fn add_test(place: &Place, name: &str, a: u32, b: u32) {
    place.write(&format!("p/data/{name}.in"), format!("{a} {b}\n"));
    place.write(&format!("p/data/{name}.ans"), format!("{}\n", a + b));
}

fn package(yaml: &str) -> Place {
    let place = with_shell();
    place
        .write("p/problem.yaml", yaml)
        .write("p/input_validators/v.sh", VALIDATOR)
        .write("p/submissions/accepted/right.sh", RIGHT);
    add_test(&place, "sample/1", 2, 2);
    add_test(&place, "secret/a/1", 3, 3);
    add_test(&place, "secret/b/1", 1, 7);
    place
}

const CURRENT: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 0.2}\n";

#[test]
fn each_solution_gets_its_verdict_and_the_package_is_not_changed() {
    let place = package("limits:\n  time_resolution: 0.2\n");
    place
        .write("p/submissions/wrong_answer/doubles.sh", DOUBLES)
        .write("p/submissions/run_time_error/folder/main.sh", "exit 3")
        .write("p/submissions/time_limit_exceeded/endless.sh", ENDLESS)
        .write("p/submissions/accepted/unknown.xyz", "");
    let listing = || place.shell("find p -printf '%p %T@\\n'").out;
    let before = listing();
    verify(&place, "p")
        .exits(0)
        .prints("4 solutions as expected")
        .prints("the margin is over")
        .warns("language is unknown: p/submissions/accepted/unknown.xyz");
    assert_check(&place, "wrong_answer/doubles.sh", "WA on secret/b/1");
    assert_check(&place, "fastest too slow", "over 200%");
    assert!(!place.read("out/junit.xml").contains("<failure"));
    assert_eq!(listing(), before);
}

#[test]
fn an_unexpected_verdict_fails_and_is_shown_with_a_command_that_repeats_it() {
    let place = package(CURRENT);
    place.write("p/submissions/accepted/doubles.sh", DOUBLES);
    verify(&place, "p").exits(1).prints("expected `8`, got `2`");
    assert!(place.read("out/junit.xml").contains("<failure"));
    let replay = place.record("out")["findings"][0]["replay"].clone();
    let replay = replay.as_str().unwrap().strip_prefix("stress ").unwrap();
    place.run(replay).exits(1).prints("WA");
}

#[test]
fn a_slow_solution_that_is_also_wrong_fails_only_in_the_current_version() {
    for (yaml, code) in [(CURRENT, 1), ("limits: {time_limit: 0.2}", 0)] {
        let place = package(yaml);
        let source = format!("read a b; if [ $a = 2 ]; then {ENDLESS}; fi; exit 1");
        place.write("p/submissions/time_limit_exceeded/a.sh", source);
        verify(&place, "p").exits(code);
    }
}

#[test]
fn a_slow_solution_of_a_legacy_package_may_also_print_too_much() {
    let place = package("limits: {time_limit: 0.2, output: 1}");
    let source =
        format!("read a b; if [ $a = 2 ]; then head -c 9000000 /dev/zero; else {ENDLESS}; fi");
    place.write("p/submissions/time_limit_exceeded/a.sh", source);
    verify(&place, "p").exits(0);
    assert!(place.read("out/results.csv").contains(",OLE,"));
}

#[test]
fn a_wrong_solution_that_passes_every_test_gives_a_new_test() {
    let place = package(CURRENT);
    add_test(&place, "secret/b/1", 7, 7);
    place.write("p/submissions/wrong_answer/doubles.sh", DOUBLES);
    verify(&place, "p")
        .exits(1)
        .prints("gets WA on out/new-tests/doubles.in");
    assert_eq!(place.read("out/new-tests/doubles.ans"), "1\n");
    place.shell("cp out/new-tests/* p/data/secret/").exits(0);
    verify(&place, "p").exits(0);
}

#[test]
fn tests_are_validated_with_the_arguments_of_their_group() {
    let place = package("");
    place.write("p/data/secret/b/testdata.yaml", "input_validator_flags: 5");
    verify(&place, "p")
        .exits(1)
        .prints("p/data/secret/b/1.in: the validator");
    assert_eq!(
        column(&place.rows("out/results.csv"), "case"),
        ["sample/1", "secret/a/1"]
    );
    place.write("p/input_validators/v.sh", "exit 0");
    verify(&place, "p --time-limit 1s")
        .exits(1)
        .prints("takes 42");
}

#[test]
fn inputs_and_outputs_that_are_meant_to_be_invalid_must_be_rejected_and_are_not_run() {
    let place = package(CURRENT);
    add_test(&place, "invalid_output/1", 1, 1);
    place
        .write("p/data/invalid_output/1.out", "3\n")
        .write("p/data/invalid_input/crlf.in", "1 1\r\n");
    verify(&place, "p")
        .exits(0)
        .prints("2 files accepted or rejected as stated");
    assert_eq!(place.rows("out/results.csv").len(), 3);
    place
        .write("p/data/invalid_output/1.out", " 2")
        .write("p/data/invalid_input/fine.in", "1 1\n");
    verify(&place, "p").exits(1);
    assert_check(
        &place,
        "p/data/invalid_input/fine.in",
        "no validator rejects it|failed",
    );
    assert_check(&place, "p/data/invalid_output/1.in", "is accepted|failed");
}

#[test]
fn the_default_comparison_ignores_case_and_takes_the_flags_of_each_group() {
    let place = package("limits: {time_limit: 1}\nvalidator_flags: float_absolute_tolerance 0.1");
    for test in ["sample/1", "secret/a/1", "secret/b/1"] {
        place.write(&format!("p/data/{test}.ans"), "Yes 100\n");
    }
    place
        .write(
            "p/data/secret/b/testdata.yaml",
            "output_validator_flags: case_sensitive",
        )
        .write("near.sh", "echo YES; echo 100.05")
        .write("far.sh", "echo Yes 100.5");
    let verdicts =
        |name| column(&place.rows_of(&format!("judge p -s {name}"), 1), "verdict").join(" ");
    assert_eq!(verdicts("near.sh"), "AC AC WA");
    assert_eq!(verdicts("far.sh"), "WA WA WA");
}

#[test]
fn legacy_groups_give_points_and_a_linked_test_runs_once() {
    let place = package("type: scoring");
    place
        .write(
            "p/data/testdata.yaml",
            "on_reject: continue\ngrader_flags: ignore_sample",
        )
        .write(
            "p/data/secret/testdata.yaml",
            "grader_flags: accept_if_any_accepted",
        )
        .write(
            "p/data/secret/a/testdata.yaml",
            "accept_score: 30\ngrader_flags: min",
        )
        .write(
            "p/data/secret/b/testdata.yaml",
            "accept_score: 70\ngrader_flags: min",
        )
        .write("p/submissions/partially_accepted/doubles.sh", DOUBLES);
    for end in ["in", "ans"] {
        symlink(
            format!("../a/1.{end}"),
            place.path(&format!("p/data/secret/b/2.{end}")),
        )
        .unwrap();
    }
    verify(&place, "p").exits(0).prints("4 tests valid");
    assert_check(&place, "partially_accepted/doubles.sh", "|30|");
    assert_eq!(place.rows_of("judge p", 1).len(), 6);
    let scores = place.read("out/scores.csv");
    assert!(
        scores.contains("total,a,b,note\np/submissions/accepted/right.sh,100,30,70,"),
        "{scores}"
    );
}

#[test]
fn current_groups_take_dependencies_scores_of_a_checker_and_stated_expectations() {
    let place = package(&format!("{CURRENT}type: scoring\nconstants: {{half: 0.5}}"));
    let checker = r#"read got; read want <"$2"; [ $got = $want ] && exit 42
[ "$4" = kind ] || exit 43; echo {{half}} >"$3/score_multiplier.txt"; exit 42"#;
    let b = "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a\noutput_validator_args: [kind]";
    let stated = |points| format!("half/*:\n  score: {points}\n  secret/a:\n    permitted: [AC]\n");
    place
        .write(
            "p/output_validator/build",
            "#!/bin/sh\n(echo '#!/bin/sh'; cat body) >run",
        )
        .write("p/output_validator/body", checker)
        .write("p/data/secret/a/test_group.yaml", "max_score: 40")
        .write("p/data/secret/b/test_group.yaml", b)
        .write("p/submissions/half/doubles.sh", DOUBLES)
        .write("p/submissions/submissions.yaml", stated(70))
        .write("only_b.sh", "echo 8");
    verify(&place, "p").exits(0);
    place.write("p/submissions/submissions.yaml", stated(71));
    verify(&place, "p").exits(1);
    assert_check(&place, "half/doubles.sh", "70 points");
    place.rows_of("judge p -s only_b.sh", 1);
    assert!(place.read("out/scores.csv").contains("only_b.sh,0,0,0,"));
}

#[test]
fn too_many_points_and_a_checker_that_breaks_on_its_own_test_fail() {
    let place = package(&format!("{CURRENT}type: scoring"));
    for group in ["a", "b"] {
        place.write(
            &format!("p/data/secret/{group}/test_group.yaml"),
            "max_score: 70",
        );
    }
    add_test(&place, "invalid_output/1", 1, 1);
    place.write("p/data/invalid_output/1.out", "x\n").write(
        "p/output_validator/check.sh",
        "read got; [ $got = x ] || exit 42",
    );
    verify(&place, "p")
        .exits(1)
        .prints("140 points in secret, but the most is 100");
    assert_check(
        &place,
        "p/data/invalid_output/1.in",
        "broke with exit code 0",
    );
}

#[test]
fn what_is_not_used_is_named() {
    let place = package("problem_format_version: 2099-01\ntype: scoring\nlimit: 1");
    place
        .write(
            "p/submissions/submissions.yaml",
            "accepted/typo.sh: {score: 1}",
        )
        .write("p/submissions/stray.sh", "")
        .write("p/data/stray.in", "")
        .write("p/data/secret/a/test_group.yaml", "max_score: 100");
    let ran = verify(&place, "p");
    for part in [
        "version is unknown",
        "did you mean `limits`",
        "typo.sh` matches no",
        "stray.sh",
        "stray.in",
        "yaml: secret/b/1",
    ] {
        ran.exits(0).warns(part);
    }
}

#[test]
fn an_interactor_gets_the_test_and_talks_with_the_solution() {
    let place = package("validation: custom interactive");
    let interactor = r#"cat "$1"; read got; read want <"$2"; [ $got = $want ] && exit 42; exit 43"#;
    place
        .write("p/output_validators/talk/talk.sh", interactor)
        .write("p/submissions/wrong_answer/doubles.sh", DOUBLES);
    verify(&place, "p").exits(0).prints("WA on secret/b/1");
    let ran = place.run("-p p -s p/submissions/accepted/right.sh");
    ran.exits(0).warns("only the tests are run");
}

#[test]
fn a_solution_runs_the_tests_and_then_a_search_and_other_commands_take_the_package() {
    let place = package("");
    place
        .write("doubles.sh", DOUBLES)
        .write("no_zero.sh", "read a b; echo $((a == 0 ? 1 : a + b))")
        .write("right.sh", RIGHT)
        .write("big.in", "9 4\n");
    let ran = place.run("-p p -s doubles.sh");
    ran.exits(1)
        .warns("it is measured once")
        .prints("the test secret/b/1");
    let ran = place.run("-p p -s no_zero.sh --seed 1");
    ran.exits(1)
        .prints("passes 3 tests")
        .prints("0 0")
        .never_says("measured once");
    assert_eq!(
        place
            .run("shrink big.in -p p -s doubles.sh")
            .exits(1)
            .out
            .len(),
        4
    );
    place.run("gen -p p --runs 2 --out made").exits(0);
    place.run("validate made -p p").exits(0);
    place.run("hunt -p p --for 0.2s").exits(0);
    let gate = place.run("gate -p p -s doubles.sh --baseline right.sh");
    gate.exits(1).prints("secret/b/1");
}

#[test]
fn a_zip_with_links_gives_the_same_rows_as_its_folder() {
    let place = package(CURRENT);
    let write_zip = |target: &str| {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(place.path("sum.zip")).unwrap());
        let options = zip::write::SimpleFileOptions::default();
        for file in place.shell("find p -type f").out.lines() {
            zip.start_file(file, options).unwrap();
            zip.write_all(place.read(file).as_bytes()).unwrap();
        }
        zip.add_symlink("p/data/secret/c", target, options).unwrap();
        zip.finish().unwrap();
    };
    write_zip("../sample");
    verify(&place, "sum.zip").exits(0).prints("4 tests valid");
    let cases = ["sample/1", "secret/a/1", "secret/b/1"];
    assert_eq!(column(&place.rows("out/results.csv"), "case"), cases);
    write_zip("../../../../outside");
    verify(&place, "sum.zip")
        .exits(2)
        .warns("the link p/data/secret/c leaves the package");
}

#[test]
fn a_broken_package_is_refused_with_the_place_and_the_remedy() {
    for (file, text, message) in [
        (
            "problem.yaml",
            "name: a\nlimits: [1\n",
            "p/problem.yaml:2: ",
        ),
        (
            "problem.yaml",
            "name: a\nlimits:\n  memory: lots",
            "p/problem.yaml:3: `memory` is \"lots\"; write a number",
        ),
        (
            "problem.yaml",
            "\nvalidation: custom",
            "p/problem.yaml:2: `validation` is \"custom\"; that needs a checker",
        ),
        (
            "problem.yaml",
            "type: multi-pass",
            "p/problem.yaml:1: multi-pass problems are not supported",
        ),
        (
            "problem.yaml",
            "validator_flags: float_tolerance",
            "choose from case_sensitive",
        ),
        (
            "data/secret/2.in",
            "1 1\n",
            "p/data/secret/2.ans is missing",
        ),
        (
            "submissions/submissions.yaml",
            "accepted:\n  required: [OK]",
            "submissions.yaml:2: `required`",
        ),
    ] {
        let place = package("");
        place.write(&format!("p/{file}"), text);
        verify(&place, "p").exits(2).warns(message);
    }
    for (target, message) in [
        ("../../../secret", "leaves the package"),
        ("..", "a folder that holds it"),
    ] {
        let place = package("");
        place.write("secret/1.in", "1 1\n");
        symlink(target, place.path("p/data/secret/link")).unwrap();
        verify(&place, "p")
            .exits(2)
            .warns("p/data/secret/link")
            .warns(message);
    }
}

#[test]
fn every_package_of_a_contest_is_verified_and_the_worst_result_counts() {
    let place = package(CURRENT);
    place
        .shell("mkdir c; cp -r p c/a; cp -r p c/b; cp -r p c/lights")
        .exits(0);
    place.write("c/b/submissions/accepted/doubles.sh", DOUBLES);
    verify(&place, "c")
        .exits(1)
        .prints("PASSED  c/a\nFAILED  c/b\nPASSED  c/lights");
    place.write("c/a/problem.yaml", "[");
    let ran = place.shell("cd c; $STRESS verify --out ../out --force");
    ran.exits(2).prints("ERROR   a\nFAILED  b\nPASSED  lights");
    assert_eq!(place.list("out"), ["a", "b", "lights"]);
}
