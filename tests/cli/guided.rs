//! A search that learns from the clock, the answers and the programs.

use crate::support::*;

/// Searches with `stress.toml`, and gives the smallest input that fails.
fn counterexample(place: &Place, input: &str, programs: &str) -> String {
    place.write("stress.toml", format!("input = '''\n{input}\n'''"));
    let flags = "--seed 1 --for 2m --shrink-time 2m -o out";
    place.run(&format!("{programs} {flags}")).exits(1);
    let files = &place.record("out")["findings"][0]["files"];
    place.read(&format!("out/{}.in", files.as_str().unwrap()))
}

#[test]
fn a_timeout_is_reported_and_does_not_hide_a_wrong_answer() {
    let place = Place::new();
    place
        .write("stress.toml", "input = 'n in 1..1e9'\ntime-limit = '200ms'")
        .script("right", "echo 1")
        .script(
            "bad",
            "read n; while [ $n -gt 900000000 ]; do :; done; echo $((n != 40))",
        );
    let ran = place.run("-s bad -r right --seed 1 --for 2m -o out");
    ran.exits(1).warns("the search goes on");
    let failures = place.rows("out/mismatches.csv");
    assert_eq!(column(&failures, "verdict"), ["TLE", "WA"]);
    assert!(ran.out.find("WA bad") < ran.out.find("TLE bad"), "{ran:?}");
}

#[test]
fn a_small_problem_is_tried_on_every_input() {
    let place = Place::new();
    place
        .write("stress.toml", "input = 'a in 1..5, b in 1..a'")
        .script("right", "cat");
    let ran = place.run("-s right -r right");
    ran.exits(0)
        .prints("every possible input agrees (15 inputs)");
    assert!(!ran.out.contains("raise --for"), "{ran:?}");
}

#[test]
fn an_input_on_which_one_of_two_solutions_is_too_slow_does_not_agree() {
    let place = Place::new();
    place
        .write("stress.toml", "input = 'n in 1..30'\ntime-limit = '300ms'")
        .script("right", "echo 1")
        .script("slow", "read n; while [ $n = 29 ]; do :; done; echo 1");
    let ran = place.run("-s right -s slow -r right --seed 1 --shrink-time 0");
    assert!(
        !ran.exits(1).out.contains("every possible input"),
        "{ran:?}"
    );
}

#[test]
fn a_number_or_a_word_of_the_source_is_tried_and_its_input_replays() {
    for (input, literal) in [("x in 1..1e12", "73910245"), ("s[6] in \"a-z\"", "qwerty")] {
        let place = Place::new();
        let test = format!("read x; [ $x = \"{literal}\" ] && echo no || echo yes");
        place.script("bad", &test).script("right", "echo yes");
        let found = counterexample(&place, input, "-s bad -r right");
        assert_eq!(found.trim(), literal);
        let [row] = &place.rows("out/mismatches.csv")[..] else {
            panic!()
        };
        assert_eq!((&*row["generator"], &*row["seed"]), ("mutated", ""));
        let again = place.record("out")["findings"][0]["replay"].clone();
        let again = again.as_str().unwrap().strip_prefix("stress ").unwrap();
        place.run(again).exits(1).prints("expected `yes`, got `no`");
    }
}

#[test]
fn the_limits_of_number_types_are_tried_although_no_source_has_them() {
    for (sum, expected) in [
        ("65536 * 32768 - 1", "2147483647\n"),
        ("-65536 * 65536", "-4294967296\n"),
    ] {
        let place = Place::new();
        let bad = format!("read x; echo $((x != {sum}))");
        place.script("bad", &bad).script("right", "echo 1");
        let found = counterexample(&place, "x in -1e18..1e18", "-s bad -r right");
        assert_eq!(found, expected);
    }
}

#[test]
fn a_sample_is_mutated() {
    let place = Place::new();
    place
        .write("samples/1.in", "3591827 1\n")
        .write("samples/1.out", "1\n")
        .script("right", "echo 1")
        .script("bad", "read a b; echo $((a / 7 != 513118 || b == 1))");
    let found = counterexample(&place, "a, b in 1..1e9", "-s bad -r right");
    assert_eq!(found, "3591826 2\n");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_value_that_python_compares_is_tried() {
    let place = Place::new();
    let program = "x = int(input())\nprint(int(x != sum(i**3 for i in range(99))))\n";
    place.write("bad.py", program).script("right", "echo 1");
    let found = counterexample(&place, "x in 1..1e12", "-s bad.py -r right");
    assert_eq!(found, "23532201\n");
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_value_that_the_reference_compares_in_cpp_is_tried() {
    let place = Place::new();
    let program = r#"#include <cstdio>
int main() {
    long long x, sum = 0;
    scanf("%lld", &x);
    for (volatile int i = 0; i < 99; i = i + 1) sum += i * i * i;
    printf("%d\n", x != sum);
}"#;
    place.write("right.cpp", program).script("bad", "echo 1");
    let found = counterexample(&place, "x in 1..1e12", "-s bad -r right.cpp");
    assert_eq!(found, "23532201\n");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_traced_program_that_fails_gives_no_verdict() {
    let place = Place::with_sum_problem();
    let program =
        "assert '_stress_visit' not in dir()\ninput()\nprint(sum(map(int, input().split())))";
    place.write("right.py", program);
    place.run("-s right.py -r sum --for 2s").exits(0);
}

#[test]
fn a_failure_is_shown_before_it_is_shrunk() {
    let place = Place::with_sum_problem();
    place.script("bad", "echo 0");
    let ran = place.run("-s bad -r sum --seed 1 -o out");
    ran.exits(1).warns("out/failures/bad-1.in");
}

#[test]
fn a_range_of_sizes_may_start_below_the_smallest_size() {
    let place = Place::new();
    place
        .write("stress.toml", "input = '''\nn in 3..50\na[n] in 1..9\n'''")
        .script("right", "cat");
    let rows = place.rows_of("-s right -r right --n 1..8 --runs 60 --seed 1", 0);
    let sizes = rows.iter().map(|row| row["n"].parse::<u32>().unwrap());
    assert_eq!((sizes.clone().min(), sizes.max()), (Some(3), Some(8)));
}

#[test]
fn a_number_of_runs_gives_the_same_generated_cases_for_any_solution() {
    let place = Place::with_sum_problem();
    place.script("other", "echo 73");
    let rows = |name, code| place.rows_of(&format!("-s {name} -r sum --runs 150 --seed 1"), code);
    let (right, wrong) = (rows("sum", 0), rows("other", 1));
    assert_eq!(column(&right, "input_hash"), column(&wrong, "input_hash"));
    assert!(!column(&right, "seed").contains(&""));
}

#[test]
fn a_reference_that_crashes_on_large_cases_does_not_hide_a_wrong_answer() {
    let place = Place::new();
    place
        .write(
            "stress.toml",
            "input = '''\nn in 1..9999, x in 1..1e9\na[n] in 1..9\n'''",
        )
        .script("right", "read n x; [ $n -lt 49 ] || exit 3; echo 1")
        .script("bad", "read n x; echo $((x != 73910245))");
    let ran = place.run("-s bad -r right --seed 1 --for 2m --shrink-time 0 -o out");
    ran.exits(2)
        .prints("WA bad")
        .prints("the reference right got RE");
}

#[test]
fn a_timeout_at_the_largest_size_does_not_hide_a_wrong_answer_at_a_middle_size() {
    let place = Place::new();
    let input = "input = '''\nn in 1..9999\na[n] in 1..9\n'''\ntime-limit = '200ms'";
    place
        .write("stress.toml", input)
        .script("right", "echo 1")
        .script(
            "bad",
            "read n; while [ $n -gt 1200 ]; do :; done; echo $((n < 800 + 7))",
        );
    let ran = place.run("-s bad -r right --seed 1 --for 2m --shrink-time 0");
    ran.exits(1).prints("WA bad");
}
