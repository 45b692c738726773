//! From a wrong program to its smallest counterexample.

use crate::support::*;

/// Takes a map with a single row for lost.
const WRONG_ON_ONE_ROW: &str =
    r#"cat >in; read n m <in; if [ "$n" = 1 ]; then echo NO; else $STRESS solve -p pirate in; fi"#;
const RIGHT: &str = "$STRESS solve -p pirate";

#[test]
fn a_search_shows_a_minimal_input_and_a_command_that_fails_again() {
    let place = Place::new();
    place.script("my try", WRONG_ON_ONE_ROW);
    let ran = place.run("-p pirate -s 'my try' --seed 1 --for 5m --time-limit 5s -o out");
    ran.exits(1)
        .prints("WA my try")
        .prints("expected `YES`, got `NO`")
        .prints("as given");
    let rows = place.rows("out/results.csv");
    assert_eq!(place.rows("out/mismatches.csv"), rows[rows.len() - 1..]);
    let files = format!("out/failures/my_try-{}", rows.len());
    let minimal = place.read(&format!("{files}.min.in"));
    assert!(minimal.starts_with("1 4\n"), "{minimal}");
    assert_eq!(
        [".min.ans", ".ans", ".out"].map(|extension| place.read(&format!("{files}{extension}"))),
        ["YES\n", "YES\n", "NO\n"]
    );
    ran.prints(
        place
            .read(&format!("{files}.min.picture.txt"))
            .lines()
            .next()
            .unwrap(),
    );
    let again = ran
        .out
        .lines()
        .find_map(|line| line.trim().strip_prefix("again  stress "))
        .unwrap();
    assert!(again.contains("--time-limit 5s"));
    place.run(again).exits(1).prints("expected `YES`, got `NO`");
    assert_eq!(place.litter(), [""; 0]);
}

#[test]
fn a_search_opens_with_the_same_cases_for_any_number_of_jobs() {
    let place = Place::new();
    place.script("bad", WRONG_ON_ONE_ROW);
    let rows = |jobs| {
        without_measurements(place.rows_of(
            &format!("-p pirate -s bad --seed 3 --for 5m --shrink-time 0 -j {jobs}"),
            1,
        ))
    };
    assert_eq!(rows(1)[..48], rows(5)[..48]);
}

#[test]
fn solutions_run_side_by_side_until_fail_fast_stops_them_all() {
    let place = Place::new();
    place.script("right", RIGHT).script("mute", "true");
    let both = "-p pirate -n 4 -s right -s mute --shrink-time 0";
    place
        .run(&format!("{both} --runs 6"))
        .exits(1)
        .prints("6 AC")
        .prints("6 WA")
        .prints("peak memory");
    assert_eq!(
        column(
            &place.rows_of(&format!("{both} --runs 6 --fail-fast"), 1),
            "verdict"
        ),
        ["AC", "WA"]
    );
    let rows = place.rows_of(&format!("{both} --for 300ms"), 1);
    assert_eq!(
        rows.iter().filter(|row| row["solution"] == "mute").count(),
        1
    );
}

#[test]
fn shrink_prints_only_the_smallest_input() {
    let place = Place::new();
    place
        .script("bad", WRONG_ON_ONE_ROW)
        .script("right", RIGHT)
        .write("big.in", "1 14\r\n.I.Y...T..I..V\r\n");
    let ran = place.run("shrink -p pirate -s bad big.in");
    assert_eq!(
        ran.exits(1).warns("shrunk from").out.len(),
        "1 4\nYTIV\n".len()
    );
    place
        .write("small.in", &ran.out)
        .run("solve -p pirate small.in")
        .prints("YES");
    place
        .run("shrink -p pirate -s right big.in")
        .exits(2)
        .warns("nothing to shrink");
}

#[test]
fn shrinking_keeps_the_verdict() {
    let place = Place::new();
    place
        .script("bad", "read n m; [ $m -ge 6 ] && exit 3; echo maybe")
        .write("big.in", "2 9\n.Y.T..I..\n....V....\n");
    assert!(
        place
            .run("shrink -p pirate -s bad big.in")
            .exits(1)
            .warns("exit code 3")
            .out
            .starts_with("1 6\n")
    );
}

/// The smallest input that `stress shrink` finds for `program`, from the number 20.
fn shrunk_from_twenty(place: &Place, program: &str) -> String {
    place
        .write("stress.toml", "input = 'n in 1..100'\n")
        .write("big.in", "20\n");
    let ran = place.run(&format!("shrink -s {program} big.in --shrink-time 5m"));
    ran.exits(1).out.clone()
}

#[test]
fn shrinking_keeps_the_signal_or_the_exit_code() {
    for (first, second) in [("kill -ABRT $$", "kill -SEGV $$"), ("exit 3", "exit 4")] {
        let place = Place::new();
        let body = format!("read n; [ $n -ge 15 ] && {first}; [ $n = 1 ] && {second}; echo ok");
        place.script("bad", &body);
        assert_eq!(shrunk_from_twenty(&place, "bad"), "15\n", "{first}");
    }
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn shrinking_keeps_the_exception_or_the_exit_code_of_a_warm_python() {
    for crash in [
        "print(([0] * 15)[n] // (n - 1))",
        "raise SystemExit(3 if n >= 15 else 4)",
    ] {
        let place = Place::new();
        place.write("bad.py", format!("n = int(input())\n{crash}\n"));
        assert_eq!(shrunk_from_twenty(&place, "bad.py"), "15\n", "{crash}");
    }
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn shrinking_starts_again_cold_if_its_result_fails_only_warm() {
    let place = Place::new();
    let program = "import sys\nassert int(input()) < (5 if '__warm__' in sys.modules else 15)\n";
    place.write("bad.py", program);
    assert_eq!(shrunk_from_twenty(&place, "bad.py"), "15\n");
}

#[test]
fn a_slow_case_is_shown_with_its_generator_and_not_shrunk() {
    let place = Place::new();
    place.script("slow", "while :; do :; done");
    let ran = place.run("-p pirate -s slow -n 700 -g uniform --time-limit 100ms -o out");
    ran.exits(1)
        .prints("TLE")
        .prints("(uniform, n 700")
        .never_says("shrunk");
    assert_eq!(
        place.record("out")["findings"][0]["files"],
        "failures/slow-1"
    );
}

#[test]
fn a_loop_that_never_ends_is_shrunk() {
    let place = Place::new();
    place.script("hang", "while :; do :; done");
    place
        .run("-p pirate -s hang -n 20 -g uniform --time-limit 200ms --shrink-time 5m -o out")
        .exits(1);
    assert!(place.read("out/failures/hang-1.min.in").len() <= "2 2\n.T\nVY\n".len());
}

#[test]
fn a_found_bug_stays_a_test_and_the_users_files_stay_as_they_are() {
    let place = Place::new();
    place
        .script("bad", WRONG_ON_ONE_ROW)
        .script("right", RIGHT)
        .write("kept/notes.in", "mine");
    place
        .run("-p pirate -s bad --seed 1 --for 5m --keep kept")
        .exits(1)
        .warns("kept/notes.in:1");
    let kept = place.list("kept");
    assert_eq!(kept.len(), 3);
    let rows = place.rows_of("-p pirate -s bad -n 30 --keep kept", 1);
    assert_eq!(
        (column(&rows, "generator"), column(&rows, "verdict")),
        (vec!["kept"], vec!["WA"])
    );
    assert_eq!(
        (place.list("kept"), place.read("kept/notes.in")),
        (kept, "mine".into())
    );
    assert_eq!(
        place
            .rows_of("-p pirate -s right -n 5 --runs 2 --keep kept", 0)
            .len(),
        3
    );
}

#[test]
fn a_wrong_or_broken_reference_is_blamed_instead_of_the_solution() {
    let place = Place::new();
    place
        .script("right", RIGHT)
        .script("liar", "echo maybe")
        .script("crash", "echo oops >&2; exit 7");
    for (reference, detail) in [
        (
            "liar",
            "the reference liar says `maybe`, but the naive solver",
        ),
        ("crash", "the reference crash got RE: exit code 7: oops"),
    ] {
        let rows = place.rows_of(&format!("-p pirate -s right -r {reference}"), 2);
        assert_eq!(column(&rows, "verdict"), ["FAIL"]);
        assert!(rows[0]["detail"].contains(detail), "{rows:?}");
    }
}

#[test]
fn a_failure_that_does_not_repeat_is_called_flaky() {
    let place = Place::with_sum_test();
    place.script(
        "once",
        "if mkdir $HERE/seen 2>/dev/null; then echo 4; else echo 3; fi",
    );
    place.assert_verdict("-s once", "WA", "flaky");
    place.script("always", "echo 4");
    assert!(!place.judge("-s always")["detail"].contains("flaky"));
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_warm_interpreter_changes_no_verdict() {
    let place = Place::new();
    let right = std::fs::read_to_string(format!("{EXAMPLES}/lights/right/two_marks.py")).unwrap();
    let log = "import os, sys\nopen(os.environ['HERE'] + '/' + str('__warm__' in sys.modules), 'a').write('x')\n";
    place.write("right.py", format!("{log}{right}"));
    place.rows_of("-p lights -s right.py -n 5 --runs 20", 0);
    assert_eq!(
        (place.read("True").len(), place.read("False").len()),
        (20, 1)
    );

    place.write(
        "fussy.py",
        format!("import sys\nassert '__warm__' not in sys.modules\n{right}"),
    );
    place.rows_of("-p lights -s fussy.py -n 5 --runs 5", 0);
    for (ending, verdict) in [
        ("raise SystemExit(3)", "RE"),
        ("import atexit; atexit.register(print, 1)", "WA"),
        ("while 1: pass", "TLE"),
    ] {
        place.write("late.py", format!("{right}\n{ending}\n"));
        assert_eq!(
            place.rows_of(
                "-p lights -s late.py -n 5 --time-limit 1s --shrink-time 0",
                1
            )[0]["verdict"],
            verdict
        );
    }
    place
        .write("t/1.in", "2 1\n1 1 1 2\n")
        .assert_verdict("-p lights -s right.py", "AC", "");
    assert_eq!(place.read("False"), "xx", "judge starts cold");
}
