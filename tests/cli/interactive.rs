//! Interactive problems. The interactor sends two numbers and wants their sum.

use crate::support::*;

fn place() -> Place {
    let place = Place::with_sum_test();
    place.script("testlib", r#"cat $1; read got || exit 8; echo $got >$2; [ "$got" = 3 ] && exit 0; echo "bad guess $got" >&2; exit 1"#);
    place.script("kattis", r#"cat $1; read got; [ "$got" = $(cat $2) ] && ! read more && exit 42; echo "bad guess $got" >$3/judgemessage.txt; exit 43"#);
    place
}

#[test]
fn both_protocols_give_each_verdict() {
    let place = place();
    for interactor in ["testlib", "kattis --protocol kattis"] {
        for (solution, verdict, detail) in [
            ("read a b; echo $((a + b))", "AC", ""),
            ("read a b; echo 3; exec >&-; read more; exit 0", "AC", ""),
            ("read a b; echo 4", "WA", "bad guess 4"),
            ("echo 4; while :; do :; done", "WA", "bad guess 4"),
            ("true", "WA", ""),
            ("exit 5", "RE", "exit code 5"),
            ("echo 3; exit 5", "RE", "exit code 5"),
            ("while :; do :; done", "TLE", "CPU time"),
        ] {
            place.script("sol", solution).assert_verdict(
                &format!("-s sol --time-limit 300ms --interactor {interactor}"),
                verdict,
                detail,
            );
        }
    }
}

#[test]
fn a_bad_guess_is_a_wrong_answer_whoever_exits_first() {
    let place = place();
    for test in 2..=200 {
        place.write(&format!("t/{test}.in"), "1 2\n");
    }
    place
        .script("after", "read a b; echo 4; read reply || exit 9")
        .script("before", "echo 4; exit 9");
    let rows = place.rows_of("judge t -s after -s before --interactor testlib -j 4", 1);
    assert_eq!(column(&rows, "detail"), ["bad guess 4"; 400]);
    assert_eq!(
        place.read("out/failures/after-1.transcript.txt"),
        "< 1 2\n> 4\n"
    );
}

#[test]
fn a_deadlock_ends_with_a_hint_at_flushing() {
    let place = place();
    place.script("sol", "read a b; read more").assert_verdict(
        "-s sol --interactor testlib --time-limit 50ms",
        "TLE",
        "flush",
    );
}

#[test]
fn a_broken_interactor_is_not_the_solutions_fault() {
    let place = place();
    place
        .script("broken", "exit 3")
        .script("sol", "read a b || exit 1");
    place.assert_verdict(
        "-s sol --interactor broken",
        "FAIL",
        "the interactor broken broke with exit code 3",
    );
}

#[test]
fn a_checker_reads_what_the_interactor_wrote() {
    let place = place();
    place
        .script("check", "echo saw $(cat $2) >&2; exit 1")
        .assert_verdict(
            "-s 'echo 3' --interactor testlib --checker check",
            "WA",
            "saw 3",
        );
}

#[test]
fn a_flood_is_bounded() {
    let place = place();
    place.script("patient", "cat >/dev/null").assert_verdict(
        "-s yes --interactor patient --output-limit 4MB",
        "OLE",
        "",
    );
    assert!(place.read("out/failures/yes-1.transcript.txt").len() < 2 << 20);
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn the_reply_that_an_interactor_died_on_is_shown_first() {
    let place = Place::with_sum_test();
    place.write("i.py", "print('1 2', flush=True)\nassert int(input()) == 3");
    for (solution, verdict, start, end) in [
        (
            "read a; echo 4",
            "WA",
            "the solution replied `4`; ",
            "AssertionError",
        ),
        (
            "read a; echo x",
            "FAIL",
            "the solution replied `x`; the interactor",
            "'x'",
        ),
        (
            "read a",
            "FAIL",
            "the solution ended without a reply; ",
            "EOFError: EOF when reading a line",
        ),
    ] {
        let row =
            place
                .script("sol", solution)
                .assert_verdict("-s sol --interactor i.py", verdict, "");
        assert!(
            row["detail"].starts_with(start) && row["detail"].ends_with(end),
            "{row:?}"
        );
    }
}
