//! Checkers in both protocols.

use crate::support::*;

/// Any multiple of the answer is right.
const TESTLIB: &str = r#"read got <$2; read answer <$3; [ $((got % answer)) = 0 ] && exit 0; echo "$got for $(cat $1)" >&2; exit 1"#;
const KATTIS: &str = r#"read got; read answer <$2; [ $((got % answer)) = 0 ] && exit 42; echo "$got for $(cat $1)" >${3}judgemessage.txt; exit 43"#;

#[test]
fn a_checker_decides_and_its_message_is_shown() {
    let place = Place::with_sum_test();
    place.script("testlib", TESTLIB).script("kattis", KATTIS);
    for checker in ["--checker testlib", "--checker kattis --protocol kattis"] {
        place.assert_verdict(&format!("-s 'echo 9' {checker}"), "AC", "");
        place.assert_verdict(&format!("-s 'echo 8' {checker}"), "WA", "8 for 1 2");
        place.assert_verdict(&format!("-s false {checker}"), "RE", "exit code 1");
    }
}

#[test]
fn a_checker_that_breaks_is_named_with_its_exit_code() {
    let place = Place::with_sum_test();
    for (body, flags, detail) in [
        (
            "echo no answer >&2; exit 3",
            "",
            "the checker check broke with exit code 3: no answer",
        ),
        ("kill -SEGV $$", "", "SIGSEGV"),
        ("exit 42", "", "try --protocol kattis"),
        ("exit 0", "--protocol kattis", "exit code 0"),
        (
            "echo 'Traceback (most recent call last):' >&2; exit 1",
            "",
            "broke with exit code 1",
        ),
    ] {
        place.script("check", body).assert_verdict(
            &format!("-s 'echo 3' --checker check {flags}"),
            "FAIL",
            detail,
        );
    }
}

#[test]
fn a_checker_must_accept_the_right_answer() {
    let place = Place::with_sum_test();
    place.script("nine", "read got <$2; [ $got = 9 ] || exit 2");
    place.assert_verdict(
        "-s 'echo 8' --checker nine",
        "FAIL",
        "rejects the answer of the test's file",
    );
    place.assert_verdict(
        "-s 'echo 8' --checker nine --hint-answers",
        "WA",
        "rejected by the checker nine",
    );
    std::fs::remove_file(place.path("t/1.out")).unwrap();
    place.assert_verdict(
        "-s 'echo 9' -r 'echo 3' --checker nine",
        "FAIL",
        "rejects the answer of the reference echo 3",
    );
}

#[test]
fn a_checker_judges_alone_only_where_no_test_has_an_answer() {
    let place = Place::new();
    place
        .write("t/1.in", "")
        .script("nine", "read got <$2; [ $got = 9 ]");
    place.assert_verdict("-s 'echo 8' --checker nine", "WA", "");
    place.write("t/2.in", "").write("t/2.out", "9");
    assert_eq!(
        column(
            &place.rows_of("judge t -s 'echo 9' --checker nine", 0),
            "verdict"
        ),
        ["RAN", "AC"]
    );
}

#[test]
fn a_cms_checker_gives_a_score() {
    let place = Place::with_sum_test();
    place.script("check", "[ $(cat $2) = 3 ] && [ $4 = extra ] && read got <$3 && [ $got = 3 ] && echo 1.0 || echo $got; echo translate:partial >&2");
    for (output, verdict, detail) in [
        ("3", "AC", "score 1"),
        ("0.5", "WA", "score 0.5: partial"),
        ("0", "WA", "score 0"),
        ("what", "FAIL", "printed no score"),
    ] {
        place.assert_verdict(
            &format!("-s 'echo {output}' --checker './check extra' --protocol cms"),
            verdict,
            detail,
        );
    }
}

#[test]
fn a_partial_score_and_a_further_pass_are_not_accepted() {
    let place = Place::with_sum_test();
    for (body, flags, verdict, detail) in [
        (
            "echo 'partially correct (0) bad' >&2",
            "",
            "WA",
            "partially correct (0)",
        ),
        (
            "echo 'partially correct (30) so so' >&2; exit 30",
            "",
            "WA",
            "so so",
        ),
        ("echo 'got NameError' >&2; exit 1", "", "WA", "NameError"),
        ("echo 'points 0 bad' >&2; exit 7", "", "WA", "points 0"),
        ("echo 'points 5' >&2; exit 7", "", "FAIL", "partial score"),
        (
            "echo 1 >$3/nextpass.in; exit 42",
            "--protocol kattis",
            "FAIL",
            "several passes",
        ),
    ] {
        place.script("check", body);
        place.assert_verdict(
            &format!("-s 'echo 3' --checker check --hint-answers {flags}"),
            verdict,
            detail,
        );
        place.assert_verdict(
            &format!("-s 'echo 3' --interactor check {flags}"),
            verdict,
            detail,
        );
    }
}

#[test]
fn a_kattis_checkers_own_words_follow_the_paths() {
    let place = Place::with_sum_test();
    place.script(
        "check",
        r#"[ -f $1 ] && [ -d $3 ] && [ "$4 $5" = 'float_tolerance 1e-6' ] && exit 42"#,
    );
    for start in ["./check", "sh check"] {
        place.assert_verdict(
            &format!("-s 'echo 3' --protocol kattis --checker '{start} float_tolerance 1e-6'"),
            "AC",
            "",
        );
    }
}

#[test]
#[cfg_attr(
    not(all(has = "g++", has = "python3", has = "node", has = "javac")),
    ignore = "needs g++, python3, node and javac"
)]
fn a_checker_that_dies_gives_the_same_verdict_in_every_language() {
    let place = Place::with_sum_test();
    // Each parses the output, which may throw, and asserts that it is 3.
    for (checker, source) in [
        (
            "c.cpp",
            "#include <cassert>\n#include <fstream>\nint main(int, char **a) { std::string s; std::ifstream(a[2]) >> s; assert(stoi(s) == 3); }",
        ),
        (
            "c.py",
            "import sys\nassert int(open(sys.argv[2]).read()) == 3",
        ),
        (
            "c.js",
            "require('assert')(JSON.parse(require('fs').readFileSync(process.argv[3], 'utf8')) == 3)",
        ),
        (
            "c.rs",
            "fn main() { let s = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap(); assert!(s.trim().parse::<u8>().unwrap() == 3) }",
        ),
        (
            "C.java",
            "class C { public static void main(String[] a) throws Exception { int n = new java.util.Scanner(new java.io.File(a[1])).nextInt(); assert n == 3; } }",
        ),
    ] {
        place.write(checker, source);
        for (output, verdict) in [("4", "WA"), ("four", "FAIL")] {
            let row = place.assert_verdict(
                &format!("-s 'echo {output}' --checker {checker}"),
                verdict,
                "",
            );
            let detail = &row["detail"];
            assert!(
                detail.starts_with(&format!("the output is `{output}`; "))
                    && !detail.contains("Traceback"),
                "{detail}"
            );
        }
    }
}
