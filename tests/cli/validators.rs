//! A testlib validator as the only source of inputs. There is no real `testlib.h` here.

use std::collections::BTreeSet;

use crate::support::*;

/// Short forms of the calls.
const START: &str = r#"#include "testlib.h"
#define I inf.readInt
#define S inf.readSpace();
#define E inf.readEoln();
int main(int argc, char **argv) {
registerValidation(argc, argv);
"#;

fn source(body: &str) -> String {
    format!("{START}{body}\ninf.readEof();\n}}\n")
}

/// The tests share a build cache, since each would compile our header's other half.
fn with_validator(body: &str) -> Place {
    let place = Place::new();
    let cache = concat!(env!("CARGO_TARGET_TMPDIR"), "/validators");
    place
        .set("STRESS_CACHE_DIR", cache)
        .write("v.cpp", source(body));
    place
}

/// Small and full-size inputs must meet a description of the same rules.
#[track_caller]
fn assert_draws(body: &str, description: &str, largest: usize) {
    let place = with_validator(body);
    place.write("p/stress.toml", format!("input = '''\n{description}\n'''"));
    let generate = "gen --validator v.cpp --seed 1";
    place
        .run(&format!("{generate} -n 1..12 --runs 45 -o t"))
        .exits(0);
    let inputs = place
        .list("t")
        .into_iter()
        .map(|it| place.read(&format!("t/{it}")));
    let distinct = BTreeSet::from_iter(inputs).len();
    assert!(distinct >= 30, "{distinct} inputs from {body}");
    for family in ["random", "ties", "largest"] {
        let ran = place.run(&format!("{generate} -n {largest} -g {family}"));
        ran.exits(0).never_says("warning");
        assert!(ran.out.len() > largest, "{family}: {}", ran.out);
        place.write(&format!("t/large-{family}.in"), &ran.out);
    }
    place.run("validate -p p t").exits(0);
    let beyond = place.run(&format!("{generate} -n {}", largest + 1));
    beyond.exits(2).warns(&format!("from 1 to {largest}"));
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn rows_are_distinct_or_sorted_also_if_that_is_checked_at_the_end() {
    assert_draws(
        "int n = I(1, 20000); E auto p = inf.readInts(n, 1, n); E auto a = inf.readLongs(n, 1, 1000000000000); E
        ensure(std::set<int>(p.begin(), p.end()).size() == p.size());
        for (int i = 1; i < n; i++) ensure(a[i - 1] < a[i]);",
        "n in 1..20000\np[n] in 1..n distinct\na[n] in 1..1e12 distinct sorted",
        20000,
    );
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_graph_is_simple_and_connected() {
    assert_draws(
        "int n = I(2, 5000); S int m = I(n - 1, std::min(n * (n - 1) / 2, 20000)); E
        std::set<std::pair<int, int>> edges; std::vector<int> up(n + 1); int parts = n;
        auto top = [&](int v) { while (up[v]) { if (up[up[v]]) up[v] = up[up[v]]; v = up[v]; } return v; };
        while (m--) { int u = I(1, n); S int v = I(1, n); E
            ensure(u != v);
            ensure(edges.insert(std::minmax(u, v)).second);
            u = top(u), v = top(v); if (u != v) up[u] = v, parts--; }
        ensure(parts == 1);",
        "n in 2..5000, m in 1..20000\ngraph n, m simple connected: u, v",
        20000,
    );
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_grid_has_its_width_and_its_marks() {
    assert_draws(
        r#"int n = I(1, 300); S int m = I(2, 300); E std::string all;
        while (n--) { auto row = inf.readLine("[.#SG]+"); ensure((int)row.size() == m); all += row; }
        ensure(std::count(all.begin(), all.end(), 'S') == 1);
        ensure(std::count(all.begin(), all.end(), 'G') == 1);"#,
        "n in 1..300, m in 2..300\ng[n][m] in \".#\" once \"SG\"",
        300,
    );
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn tests_share_a_total_and_a_rule_without_a_trick_is_repaired() {
    assert_draws(
        "int total = 0;
        for (int t = I(1, 100), first = (inf.readEoln(), 0); t > first; t--) {
            int n = I(1, 5000); E ensure((total += n) <= 5000);
            while (n--) { int a = I(1, 1000); S int b = I(1, 1000); E ensure((a + b) % 3 != 0); } }",
        "t in 1..100\nrepeat t\n  n in 1..5000\n  repeat n\n    a in 1..1000, b in 1..1000\n    require (a + b) % 3 != 0\nrequire sum(n) <= 5000",
        5000,
    );
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_loop_ends_with_the_file_or_with_its_last_line() {
    for (condition, last) in [("!inf.eof()", ""), ("true", "-1 -1\n")] {
        let place = with_validator(&format!(
            "int lines = 0; while ({condition}) {{ int a = I(-1, 1000000); S int b = I(-1, 1000000); E
            if (a == -1 && b == -1) break; ensure(++lines <= 700); }}"
        ));
        let ran = place.run("gen --validator v.cpp -g random -n 700 --seed 1");
        assert_eq!(
            ran.exits(0).out.strip_suffix(last).unwrap().lines().count(),
            700
        );
    }
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_rule_on_values_is_not_taken_for_the_limit_of_a_loop() {
    let place = with_validator(
        r#"while (!inf.eof()) { auto word = inf.readLine("[a-z]"); ensure(word[0] % 3 || word[0] % 5 == 4); }"#,
    );
    let ran = place.run("gen --validator v.cpp -g random -n 1000 --seed 1");
    assert_eq!(ran.exits(0).out.lines().count(), 1000);
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_matrix_is_symmetric_whether_or_not_its_side_is_read() {
    for side in ["9", "I(9, 30); E"] {
        let place = with_validator(&format!(
            "int n = {side}; std::vector<std::vector<int>> a; while ((int)a.size() < n) {{ a.push_back(inf.readInts(n, 0, 999)); E }}
            for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) ensure(a[i][j] == a[j][i]);"
        ));
        let ran = place.run("gen --validator v.cpp -g random --seed 1");
        assert!(BTreeSet::from_iter(ran.exits(0).out.split_whitespace()).len() > 30);
    }
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn one_function_may_read_both_a_count_and_its_items() {
    assert_draws(
        "auto read = [](int low, int high, char after) __attribute__((noinline)) { int x = I(low, high); inf.readChar(after); return x; };
        int n = read(1, 3000, '\\n');
        for (int i = 1; i <= n; i++) read(1, 1000000000, i < n ? ' ' : '\\n');",
        "n in 1..3000\na[n] in 1..1e9",
        3000,
    );
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn wide_and_narrow_ranges_are_drawn_to_their_ends() {
    let place = with_validator(
        "inf.readUnsignedLong(10000000000000000000ULL, 18446744073709551615ULL); S
        inf.readStrictDouble(0, 1e15, 6, 6); S inf.readStrictDouble(0.0000001, 0.0000009, 9, 9); E",
    );
    for (family, input) in [
        (
            "largest",
            "18446744073709551615 1000000000000000.000000 0.000000900\n",
        ),
        ("smallest", "10000000000000000000 0.000000 0.000000100\n"),
    ] {
        let ran = place.run(&format!(
            "gen --validator v.cpp -n 1000 -g {family} --seed 1"
        ));
        assert_eq!(ran.exits(0).out, input);
    }
    place.write("stress.toml", "validator = 'v.cpp'");
    place.run("list").exits(0).prints("largest");
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_pattern_that_testlib_refuses_is_refused() {
    let place = with_validator("inf.readToken(argv[1]); E");
    place.write("1.in", "a\n");
    for pattern in [
        "(0|1)+",
        "[0-9]+(.[0-9]+)?",
        "(a|b)c",
        "a|",
        "[a-z]{,10}",
        "[a-z",
        "a{3,2}",
    ] {
        let ran = place.run(&format!("validate --validator \"v.cpp '{pattern}'\" 1.in"));
        assert!(
            (ran.out + &ran.err).contains("cannot be parsed"),
            "{pattern}"
        );
    }
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn our_header_checks_as_strictly_as_testlib() {
    let place = with_validator(
        r#"I(-5, 50, "n"); S inf.readStrictDouble(0, 9, 1, 2, "x"); S inf.readToken("[a-c]{1,2}.?|-(yes|no)", "w"); E
        inf.readLine("[x-z\\ ]* !", "text");"#,
    );
    for (input, error) in [
        ("0 0.5 ab.\n!\n", ""),
        ("-5 9.00 -no\nx y !\n", ""),
        ("51 0.5 a\n!\n", "n is `51`, but must be from -5 to 50"),
        ("07 0.5 a\n!\n", "must be an integer"),
        ("-0 0.5 a\n!\n", "must be an integer"),
        ("99999999999999999999 0.5 a\n!\n", "must be from"),
        ("1  0.5 a\n!\n", "x has white space before it"),
        ("1 0.500 a\n!\n", "required notation"),
        ("1 1 a\n!\n", "required notation"),
        ("1 9.01 a\n!\n", "must be from"),
        ("1 0.5 abc\n!\n", "w is `abc`, but must match"),
        ("1 0.5 ax\n!\n", "must match"),
        (
            "1 0.5 a \n!\n",
            "line 1: the end of the line must come next",
        ),
        ("1 0.5 a\n!", "line 2: the end of the line must come next"),
        ("1 0.5 a\n!\n\n", "line 3: the input must end here"),
    ] {
        let ran = place
            .write("1.in", input)
            .run("validate --validator v.cpp 1.in");
        ran.exits(i32::from(!error.is_empty()));
        assert!((ran.out + &ran.err).contains(error), "{input:?}");
    }
    place.run("gen --validator v.cpp --runs 60 -o t").exits(0);
}

fn counterexample(place: &Place, search: &str) -> String {
    place.rows_of(&format!("{search} --seed 1"), 1);
    let record = place.record("out");
    place.read(&format!(
        "out/{}.in",
        record["findings"][0]["files"].as_str().unwrap()
    ))
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_failure_shrinks_to_a_valid_minimum() {
    let tree = std::fs::read_to_string(format!("{EXAMPLES}/tasks/tree-distances/validator.cpp"));
    let permutations = source(
        "int t = I(1, 9); E while (t--) { int n = I(1, 99); E auto p = inf.readInts(n, 1, n); E
        ensure(std::set<int>(p.begin(), p.end()).size() == p.size()); }",
    );
    let grid = source(
        r#"int n = I(1, 50); S int m = I(1, 50); E while (n--) inf.readLine(format("[.#]{%d}", m));"#,
    );
    for (validator, large, fails, least) in [
        (
            tree.unwrap(),
            "-n 40",
            "NR > 1 && NF == 3 && $3 > 7 { c++ } END { print (c > 1) }",
            "3 1\n1 2 8\n1 3 8\n1 1\n",
        ),
        (
            permutations,
            "-n 30",
            "NF > 2 && $1 > $2 { c = 1 } END { print c + 0 }",
            "1\n3\n2 1 3\n",
        ),
        (
            grid,
            "-n 30",
            "NR > 2 && /#[.]#/ { c = 1 } END { print c + 0 }",
            "2 3\n...\n#.#\n",
        ),
    ] {
        let place = with_validator("");
        place
            .write("v.cpp", validator)
            .script("right", "echo 0")
            .script("wrong", &format!("awk '{fails}'"));
        let search = format!("-s wrong -r right --validator v.cpp -g random {large} --runs 20");
        assert_eq!(
            counterexample(&place, &search).len(),
            least.len(),
            "{least}"
        );
    }
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_file_is_read_and_loses_items_together_with_their_indices() {
    let place = with_validator(
        "int n = I(1, 99); E auto p = inf.readInts(n, 1, n); E
        ensure(std::set<int>(p.begin(), p.end()).size() == p.size());",
    );
    let wrong = "awk 'NR == 2 { print ($1 > $2 && $2 > $3 && $3 > $4 && NF > 3) }'";
    place.script("right", "echo 0").script("wrong", wrong);
    let ran = place
        .write("1.in", "9\n9 7 4 2 1 8 3 6 5\n")
        .run("shrink 1.in -s wrong -r right --validator v.cpp");
    assert_eq!(ran.exits(1).out, "4\n4 3 2 1\n");
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn the_real_header_has_the_last_word() {
    let place = with_validator("I(1, 1000); E");
    let stricter = "#ifndef _TESTLIB_H_\n#include <cstdio>\n#include <cstdlib>
        struct { int readInt(int, int) { int x; if (scanf(\"%d\", &x) != 1 || x % 10 == 7) exit(3); return x; }
        void readEoln() {} void readEof() {} } inf; void registerValidation(int, char **) {}\n#endif";
    place.write("testlib.h", stricter).script("right", "echo 0");
    place.script("sevens", "read x; echo $((x % 10 == 7))");
    place
        .run("-s sevens -r right --validator v.cpp --runs 200 --seed 1")
        .exits(0);
    place.script("large", "read x; echo $((x > 6))");
    assert_eq!(
        counterexample(&place, "-s large -r right --validator v.cpp"),
        "8\n"
    );
}

const RARE: &str = r#"auto word = inf.readLine("[a-z]{8}"); unsigned hash = 0; for (char c : word) hash = hash * 31 + c;
    ensuref(hash == 1216985755, "the word must be the password");
    I(1, 100); E"#;

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_rule_that_cannot_be_met_is_named_and_a_sample_helps() {
    let place = with_validator(RARE);
    let ran = place.run("gen --validator v.cpp");
    ran.exits(2)
        .warns("v.cpp:8: the word must be the password")
        .warns("samples/1.in");
    place.write("samples/1.in", "password\r\n5\r\n");
    place
        .run("gen --validator v.cpp --runs 15 -n 3 --seed 1 -o t")
        .exits(0);
    let inputs = BTreeSet::from_iter(
        place
            .list("t")
            .iter()
            .map(|it| place.read(&format!("t/{it}"))),
    );
    assert!(
        inputs.len() > 5 && inputs.iter().all(|it| it.starts_with("password\n")),
        "{inputs:?}"
    );
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_validator_that_misbehaves_is_bounded_and_explained() {
    for (body, message) in [
        ("I(1, rnd.next(9)); E", "rnd"),
        ("I(1, 9); E *(volatile int *)0 = 1;", "SIGSEGV"),
        (
            "for (volatile long i = 0; i < 60000000000; i = i + 1) {}",
            "more than 1 s of CPU time",
        ),
        (
            "for (int i = 0; i < 100000000; i++) I(1, 1), inf.readEoln();",
            "the input does not end",
        ),
        ("I(1, 9); E return 0;", "without inf.readEof()"),
    ] {
        with_validator(body)
            .run("gen --validator v.cpp")
            .exits(2)
            .warns(message);
    }
    let noisy = with_validator(r#"for (int i = 0; i < 10000; i++) puts("noise"); I(7, 7); E"#);
    assert_eq!(noisy.run("gen --validator v.cpp").exits(0).out, "7\n");
    let other = Place::new();
    let ran = other.script("v", "exit 0").run("gen --validator v");
    ran.exits(2).warns("includes testlib.h");
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_size_that_is_never_reached_is_named() {
    let place = with_validator(
        r#"int n = I(1, 500, "n"); E while (n--) { I(0, 9); E }
        int k = I(1, 400, "k"); E std::set<int> seen; while (k--) { ensure(seen.insert(I(1, 80)).second); E }"#,
    );
    let ran = place.run("gen --validator v.cpp -n 500 --runs 15 --seed 1 -o t");
    ran.exits(0)
        .warns("v.cpp allows k up to 400, but no input that it made had more than");
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_packages_validator_adds_cases_and_its_generators_go_on_without_it() {
    let place = with_validator("");
    place.write(
        "stress.toml",
        "problem = 'p'\n[languages.shell]\nextensions = ['sh']\nrun = 'sh {source}'",
    );
    place
        .write("p/correct.sh", "echo 0")
        .write("p/generator.sh", "echo password; echo $(($1 % 9 + 1))");
    let generators = |validator: &str| {
        place.write("p/validator.cpp", source(validator));
        let ran = place.run("-s p/correct.sh --runs 32 --seed 1 -o out --force");
        ran.exits(0);
        let rows = place.rows("out/results.csv");
        (
            BTreeSet::from_iter(rows.iter().map(|row| row["generator"].clone())),
            ran.err,
        )
    };
    let (names, _) = generators(r#"inf.readLine("[a-z]+"); I(1, 100); E"#);
    assert!(
        names.contains("generator.sh") && names.contains("validator-ties"),
        "{names:?}"
    );
    let (names, warning) = generators(RARE);
    assert!(
        names.len() == 1 && warning.contains("must be the password"),
        "{names:?} {warning}"
    );
}
