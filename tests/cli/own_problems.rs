//! A user's own problem: from a `stress.toml`, or from three programs.

use std::thread::sleep;
use std::time::Duration;

use crate::support::*;

const ARRAY: &str = "input = \"\"\"\nn in 1..1e5\na[n] in 0..9\n\"\"\"\n";

/// `count` counts the numbers of an array, and `skip7` leaves out the sevens.
fn place() -> Place {
    let place = Place::new();
    place
        .script("count", "read n; wc -w")
        .script("skip7", "read n; tr -d 7 | wc -w");
    place.script("gen", r#"awk -v s=$1 -v most=${2:-30} 'BEGIN { srand(s); n = 1 + int(rand() * most); print n; for (i = 1; i <= n; i++) printf "%d%s", rand() * 10, i < n ? " " : "\n" }'"#);
    place.script(
        "valid",
        r#"read n; [ "$n" -ge 2 ] && [ "$(wc -w)" = "$n" ] || { echo bad count >&2; exit 3; }"#,
    );
    place
}

fn minimal(place: &Place) -> String {
    place.read(&format!(
        "out/{}.in",
        place.record("out")["findings"][0]["files"]
            .as_str()
            .unwrap()
    ))
}

#[test]
#[cfg_attr(
    not(all(has = "g++", has = "python3")),
    ignore = "needs g++ and python3"
)]
fn init_passes_as_it_stands_and_overwrites_nothing() {
    let place = Place::new();
    place.run("").exits(2).warns("stress init");
    place.run("init").exits(0);
    place
        .run("-n 1..50 --runs 50")
        .exits(0)
        .prints("no mismatch");
    place.write(
        "sol.cpp",
        place
            .read("sol.cpp")
            .replace("long long sum", "int sum")
            .replace("%lld", "%d"),
    );
    place.run("").exits(1).prints("WA sol.cpp");
    place.run("init").exits(2).warns("exists already");
    place
        .write("other/brute.py", "mine")
        .run("init other")
        .exits(0)
        .prints("left your other/brute.py");
    assert_eq!(place.read("other/brute.py"), "mine");
}

#[test]
fn every_command_works_on_a_described_problem_from_another_folder() {
    let place = place();
    place.write(
        "p/stress.toml",
        format!("solution = '../skip7'\nreference = 'sh ../count'\ntime-limit = 3\n{ARRAY}"),
    );
    let ran = place.run("-p p --seed 1 --for 5m -o out");
    assert_eq!(minimal(&place), "1\n7\n");
    assert_eq!(place.rows("out/results.csv")[0]["problem"], "p");
    place
        .run(
            ran.exits(1)
                .prints("3 s")
                .out
                .lines()
                .find_map(|line| line.trim().strip_prefix("again  stress "))
                .unwrap(),
        )
        .exits(1);
    place
        .run("-p p/stress.toml -s count -n 4 --runs 12 --time-limit 4s")
        .exits(0)
        .prints("largest")
        .prints("4 s");
    place
        .run("list -p p")
        .exits(0)
        .prints("--n 1..100000")
        .prints("ties");
    place
        .write("a.in", place.run("gen -p p -g random -n 30 --seed 1").out)
        .write("b.in", "2\n1 10\n");
    place
        .run("validate -p p a.in b.in")
        .exits(1)
        .prints("a.in: valid")
        .prints("b.in:2:");
    assert_eq!(place.run("solve -p p a.in").exits(0).out, "30\n");
    assert_eq!(place.run("shrink -p p a.in").exits(1).out, "1\n7\n");
    place.run("gen -p p -n 5 --runs 4 -o t").exits(0);
    assert_eq!(
        column(&place.rows_of("judge t -p p -s count", 0), "reference"),
        [""; 4]
    );
    place
        .run("gate -p p -n 9 --runs 2 -g ties -s count --baseline count --threshold 99x")
        .exits(0)
        .prints("\nties ");
    place
        .run("hunt -p p -n 9 -s count --for 300ms")
        .exits(0)
        .prints("slowest.in takes");
    assert_eq!(place.litter(), [""; 0]);
}

#[test]
fn a_mistake_in_the_file_gets_line_column_caret_and_a_suggestion() {
    let place = Place::new();
    for (file, place_and_cause, caret) in [
        (
            "name = 'a'\ntime_limit = '1s'",
            "stress.toml:2:1: unknown key `time_limit`",
            "\n  ^^^^^^^^^^ did you mean `time-limit`?",
        ),
        (
            "time-limit = 'fast'",
            "stress.toml:1:14:",
            "^^^^^^ give a time",
        ),
        // `true` is also a program, and it accepts every output.
        (
            "checker = true",
            "stress.toml:1:11: expected a number, or text",
            "^^^^ give one",
        ),
        (
            "solution = ['a', false]",
            "stress.toml:1:18: expected a number, or text",
            "^^^^^",
        ),
        (
            "reference = []",
            "stress.toml:1:13: expected a number, or text",
            "^^",
        ),
        (
            "sanitize = 'yes'",
            "stress.toml:1:12: expected a boolean",
            "^^^^^ write true or false",
        ),
        ("time-limit = 1s", "stress.toml:1:1", "text goes in quotes"),
        ("```toml\nn = 5\n```", "stress.toml:1:", "came with pasting"),
        ("solution = “a.cpp”", "stress.toml:1:", "came with pasting"),
        (
            "input = '''\nlen in 1..5\na[lne] in 1..9\n'''",
            "stress.toml:3:3:",
            "\n    ^^^ did you mean `len`?",
        ),
        (
            "input = \"\"\"\nn in 1..5\ns[m] in \\\"ab\\\"\n\"\"\"",
            "stress.toml:3:3:",
            "\n    ^",
        ),
        ("input = 'n in 9..1'", "stress.toml:1:", "^"),
        (
            "[languages.x]\nextensions = ['x']\nrun = 'x {file}'",
            "stress.toml:3:7: unknown name {file}",
            "^",
        ),
    ] {
        for saved in [
            file.to_owned(),
            format!("\u{feff}{}", file.replace('\n', "\r\n")),
        ] {
            place
                .write("stress.toml", saved)
                .run("list")
                .exits(2)
                .warns(place_and_cause)
                .warns(caret);
        }
    }
}

#[test]
fn the_file_may_add_and_override_a_language() {
    let place = Place::with_sum_test();
    let languages = "[languages.Backward]\nextensions = ['rev']\nbuild = 'sh build {source} {out}/a'\nrun = 'sh {out}/a'\n[languages.python]\nrun = 'cat {source}'";
    place
        .write("stress.toml", languages)
        .write("build", "tac \"$1\" >\"$2\"; sh -n \"$2\"")
        .write("a.py", "3");
    place.assert_verdict("-s a.py", "AC", "");
    place
        .write("a b.rev", "echo $x\nx=3\n")
        .assert_verdict("-s 'a b.rev'", "AC", "");
    place
        .write("build", "echo no >&2; exit 1")
        .assert_verdict("-s 'a b.rev'", "CE", "no");
}

#[test]
fn three_programs_need_no_file_and_only_generated_inputs_are_shown() {
    let place = place();
    let ran = place.run("-s skip7 -r count -g gen --seed 1 --for 5m -o out");
    ran.exits(1)
        .prints("the shortest generated")
        .prints("distinct among");
    let (row, input) = (&place.rows("out/mismatches.csv")[0], minimal(&place));
    assert_eq!((row["n"].as_str(), row["generator"].as_str()), ("", "gen"));
    assert_eq!(
        place.read(&format!("out/failures/skip7-{}.in", row["case"])),
        place.shell(&format!("./gen {}", row["seed"])).out
    );
    let (count, numbers) = input.split_once('\n').unwrap();
    assert!(count.parse() == Ok(numbers.split(' ').count()) && numbers.contains('7'));
    place
        .script("sized", "echo $2; seq $2")
        .rows_of("-s count -r 'head -1' -g sized -n 3..5 --runs 9", 0);
}

#[test]
fn a_validator_or_a_description_lets_the_input_be_cut() {
    let place = place();
    place.script("long", "echo 8; echo 1 2 $(($1 % 7)) 7 5 6 3 4");
    place.rows_of("-s skip7 -r count -g long --validator valid", 1);
    assert_eq!(minimal(&place), "2\n0 7\n");
    place
        .write("stress.toml", ARRAY)
        .rows_of("-s skip7 -r count -g long", 1);
    assert_eq!(minimal(&place), "1\n7\n");
    place.rows_of("-s skip7 -r count --validator valid -n 6 --seed 1", 1);
    assert!(minimal(&place).starts_with("2\n"));
}

#[test]
fn a_generator_that_breaks_or_prints_an_invalid_input_is_named() {
    let place = place();
    place
        .script("crash", "exit 4")
        .script("short", "echo 5; echo $1");
    for (flags, detail) in [
        ("-g crash", "the generator crash got RE"),
        ("-g short --validator valid", "bad count"),
        ("-g short -p lights", "printed an invalid input"),
    ] {
        let rows = place.rows_of(&format!("-s skip7 -r count {flags}"), 2);
        assert!(
            rows[0]["verdict"] == "FAIL" && rows[0]["detail"].contains(detail),
            "{rows:?}"
        );
    }
}

#[test]
fn a_generator_that_ignores_its_seed_or_is_not_repeatable_gets_a_warning() {
    let place = place();
    place
        .script("same", "echo 1; echo 5")
        .script("clock", "echo 1; echo 7$$");
    place
        .run("-s count -r count -g same --runs 9")
        .exits(0)
        .warns("same ignores its seed")
        .prints("1 distinct among 9");
    place
        .run("-s 'echo 0' -r cat -g clock --shrink-time 0 -o out")
        .exits(1)
        .warns("clock is not repeatable");
    assert_eq!(
        place.read("out/failures/echo_0-1.in"),
        place.read("out/failures/echo_0-1.ans")
    );
    assert_eq!(
        place.run("-s count -r count -g gen --runs 2").exits(0).err,
        ""
    );
}

#[test]
fn a_slow_reference_leaves_large_cases_to_the_solution_alone() {
    let place = place();
    place.write("stress.toml", ARRAY).script(
        "brute",
        "read n; while [ $n -gt 1000 ]; do :; done; echo $n",
    );
    place
        .script("fragile", "read n; [ $n -lt 90000 ] && echo $n")
        .script("accept", "cmp -s $2 $3");
    let flags = "-r brute -g random --runs 12 --shrink-time 0 -o out --force";
    place
        .run(&format!("-s count --checker accept {flags}"))
        .exits(0)
        .prints("brute is too slow or too large from n = ");
    for row in place.rows("out/results.csv") {
        let n: usize = row["n"].parse().unwrap();
        assert!(
            if n > 1000 {
                row["verdict"] == "RAN"
            } else {
                n > 100 || row["verdict"] == "AC"
            },
            "{row:?}"
        );
    }
    place
        .run(&format!("-s fragile {flags}"))
        .exits(1)
        .prints("RE fragile");
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn a_counted_run_waits_for_a_reference_that_keeps_to_its_limit() {
    let place = place();
    // Past n = 4 it takes a tenth of its limit, which a search would not wait for.
    let brute = "#include <stdio.h>\n#include <time.h>\nint main() { int n; scanf(\"%d\", &n);\n\
                 while (n > 4 && clock() < CLOCKS_PER_SEC / 5); printf(\"%d\\n\", n); }";
    place.write("stress.toml", ARRAY).write("brute.c", brute);
    let rows = place.rows_of("-s count -r brute.c -g random --runs 16 --seed 1", 0);
    let is_middling = |row: &Row| (5..100).contains(&row["n"].parse::<usize>().unwrap());
    assert!(rows.iter().any(is_middling));
    assert!(rows.iter().all(|row| row["verdict"] == "AC"), "{rows:?}");
}

#[test]
fn a_checker_judges_alone_without_a_reference() {
    let place = place();
    place
        .write("stress.toml", format!("checker = 'check'\n{ARRAY}"))
        .script("check", "[ $(head -1 $1) = $(cat $2) ]");
    assert_eq!(
        column(&place.rows_of("-s count -n 5 --runs 3", 0), "verdict"),
        ["AC"; 3]
    );
    place.rows_of("-s skip7 --seed 1 --for 5m", 1);
    assert_eq!(minimal(&place), "1\n7\n");
}

#[test]
fn a_count_is_tried_at_its_lower_bound() {
    let place = place();
    place
        .write("stress.toml", ARRAY.replace("1..1e5", "0..40"))
        .script("picky", "read n; [ $n != 0 ] && echo $n");
    place.rows_of("-s picky -r count --seed 1 --for 5m", 1);
    assert_eq!(minimal(&place).trim(), "0");
}

/// Runs `random` at n = 1000. Each row must have the `n` of its input, which is at most `largest`.
fn assert_rows_have_the_built_size(place: &Place, flags: &str, largest: usize) {
    let cases = "-g random -n 1000 --runs 3 --seed 1 -o out";
    place
        .run(&format!("-s count -r count {cases} {flags}"))
        .exits(0)
        .prints("random reached only n = ");
    let rows = place.rows("out/results.csv");
    assert_eq!(rows.len(), 3);
    for row in rows {
        assert_eq!(row["n"], row["expected"].trim());
        assert!(row["n"].parse::<usize>().unwrap() <= largest, "{row:?}");
    }
}

#[test]
fn a_row_has_the_built_size_if_a_rule_forces_a_smaller_input() {
    // The first rule lowers the count. Under the second one, every attempt at a long row fails.
    for (rule, largest) in [("720 % n == 0", 720), ("n < 9 or 2 * a[1] == 7", 8)] {
        let place = place();
        let input = format!("n in 1..1e5\na[n] in 0..9\nrequire {rule}");
        place.write("stress.toml", format!("input = '''\n{input}\n'''"));
        assert_rows_have_the_built_size(&place, "", largest);
    }
}

#[test]
fn a_resumed_run_names_the_sizes_that_its_earlier_part_did_not_reach() {
    let place = place();
    place.write(
        "stress.toml",
        r#"input = "n in 1..1e5\na[n] in 0..9\nrequire 720 % n == 0""#,
    );
    let note = "largest, random reached only n = ";
    let flags = "-s count -r count -g random -g largest -n 1000 --runs 2 --seed 1 -o out";
    place.run(flags).exits(0).prints(note);
    let record = place
        .read("out/run.json")
        .replace(r#""finished": true"#, r#""finished": false"#);
    place.write("out/run.json", record);
    place.run("--resume -o out").exits(0).prints(note);
}

#[test]
fn a_row_has_the_built_size_if_a_validator_forces_a_smaller_input() {
    let place = place();
    place
        .write("stress.toml", ARRAY)
        .script("short", "read n; [ $n -le 300 ]");
    assert_rows_have_the_built_size(&place, "--validator short", 300);
}

#[test]
fn an_interrupt_does_not_wait_for_a_slow_family() {
    let place = place();
    // It takes minutes to draw and check two million large primes.
    let input = "n in 1..2e6\na[n] in 2..1e18\nrequire prime(a[i])";
    place.write("stress.toml", format!("input = '''\n{input}\n'''"));
    let flags = "-s count -r count -g random -n 2000000 --runs 1 -j 1 -o out";
    let mut child = place.command(flags).spawn().unwrap();
    wait_until(|| place.path("out/results.csv").exists());
    // This gives the family time to start. The test passes even if that takes longer.
    sleep(Duration::from_millis(500));
    signal("INT", child.id());
    // The bound of a minute only keeps a broken test from hanging.
    let has_ended = (0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        child.try_wait().unwrap().is_some()
    });
    if !has_ended {
        child.kill().unwrap();
    }
    Ran::from(child.wait_with_output().unwrap())
        .exits(130)
        .prints("INTERRUPTED");
    assert_eq!(place.rows("out/results.csv").len(), 0);
}
