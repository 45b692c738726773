//! C, C++ and Rust, whose server is linked into the program.

use super::{LONG_LIMIT, assert_recovers, rows_and_starts, starts_of};
use crate::support::*;

pub const LOG: &str = r#"#include <stdio.h>
#include <stdlib.h>
static int is_warm(void) { return getenv("STRESS_WARM") != 0; }
static void log_start(void) {
    char path[4096];
    sprintf(path, "%s/starts", getenv("HERE"));
    FILE *file = fopen(path, "a");
    fputc(is_warm() ? 'w' : 'c', file);
    fclose(file);
}
"#;
pub const READ_SUM: &str =
    r#"int n, x, s = 0; scanf("%d", &n); while (n-- && scanf("%d", &x)) s += x;"#;

fn c_program(globals: &str, after_reading: &str) -> String {
    format!(
        "{LOG}{globals}\nint main(int argc, char **argv) {{ log_start(); {READ_SUM}\n{after_reading}\nprintf(\"%d\\n\", s); }}"
    )
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn each_run_has_its_own_globals_constructors_and_destructors() {
    let place = Place::with_sum_problem();
    let source = "#include <iostream>
int runs, sum;
int n = [] { std::ios::sync_with_stdio(false); int n; std::cin >> n; return n; }();
struct Late { ~Late() { std::cout << sum * runs; } } late;
int main() { log_start(); runs++; for (int x; n-- && std::cin >> x;) sum += x; exit(0); }";
    place.write("a.cpp", format!("{LOG}{source}"));
    assert_eq!(starts_of(&place, "-s a.cpp"), "wwwww");
    assert_eq!(starts_of(&place, "-s a.cpp --sanitize"), "wwwww");
}

#[test]
fn rust_starts_warm() {
    let place = Place::with_sum_problem();
    let source = r#"use std::{env, io::Write};
fn main() {
    let mut log = std::fs::File::options().append(true).open(env::var("HERE").unwrap() + "/starts").unwrap();
    log.write_all(if env::var("STRESS_WARM").is_ok() { b"w" } else { b"c" }).unwrap();
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("{}", text.split_whitespace().skip(1).map(|x| x.parse::<i32>().unwrap()).sum::<i32>());
}"#;
    assert_eq!(starts_of(place.write("a.rs", source), "-s a.rs"), "wwwww");
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn a_crash_a_loop_or_a_flood_gets_its_verdict_and_later_cases_go_on() {
    let place = Place::with_sum_problem();
    let helpers = "#include <string.h>
int deep(int n) { volatile char frame[999]; frame[0] = n; return n < 999999 ? deep(n + 1) + frame[0] : 0; }
char *volatile block;";
    let acts = r#"#define ON(how) if (s == 2 && !strcmp(argv[1], how))
ON("exit") exit(3);
ON("crash") *block = 1;
ON("loop") for (;;) block = 0;
ON("recursion") s += deep(0);
ON("flood") for (x = 0; x < 9999999; x++) puts("flood");
ON("memory") for (x = 0; x < 300; x++) memset(block = malloc(1 << 20), 1, 1 << 20);"#;
    place.write("a.c", c_program(helpers, acts));
    for (how, verdicts) in [
        ("exit", &["RE"][..]),
        ("crash", &["RE"]),
        ("loop", &["TLE"]),
        ("recursion", &["MLE", "RE"]),
        ("flood", &["OLE"]),
        ("memory", &["MLE"]),
    ] {
        assert_recovers(&place, "a.c", how, verdicts);
    }
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn a_program_that_cannot_be_forked_runs_cold() {
    let place = Place::with_sum_problem();
    for (globals, action, starts) in [
        (
            "int read(void) { return 1; } int wait, open, write;",
            "",
            "wwwww",
        ),
        ("int fork[9], readv;", "", "ccccc"),
        (
            "#include <unistd.h>",
            "if (!fork()) _exit(sleep(20));",
            "wccccc",
        ),
        ("", "s += is_warm();", "wccccc"),
    ] {
        place.write("a.c", c_program(globals, action));
        assert_eq!(starts_of(&place, "-s a.c"), starts, "{globals} {action}");
    }
    let without_server = "-s a.c --compile-flags -Wl,--wrap=readv";
    assert_eq!(starts_of(&place, without_server), "ccccc");
    assert!(place.litter().is_empty());
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn a_bug_that_shows_only_cold_is_shrunk_cold() {
    let place = Place::with_sum_problem();
    place
        .write("a.c", c_program("", "s += !is_warm();"))
        .write("big.in", "3\n50 60 70\n");
    let ran = place.run("shrink big.in -s a.c -r sum");
    assert_eq!(ran.exits(1).out, "1\n1\n");
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn some_warm_passes_are_checked_cold() {
    let place = Place::with_sum_problem();
    place
        .write("right.c", c_program("", ""))
        .write("hidden.c", c_program("", "s += !is_warm();"));
    let flags = format!("-r sum --shrink-time 0 {LONG_LIMIT}");
    let (_, starts) = rows_and_starts(&place, &format!("-s right.c --runs 70 {flags}"), 0);
    let warm_stretches: Vec<usize> = starts.split('c').map(str::len).collect();
    assert_eq!(warm_stretches, [16, 48, 6]);
    let (rows, _) = rows_and_starts(&place, &format!("-s hidden.c --runs 20 {flags}"), 1);
    assert_eq!(column(&rows[15..], "verdict"), ["WA"; 5]);
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn a_local_variable_without_a_value_is_not_0_in_a_warm_run() {
    let place = Place::with_sum_problem();
    let source = r#"#include <stdio.h>
int main(void) { volatile int a[200]; int zeros = 0;
for (int i = 0; i < 200; i++) zeros += a[i] == 0;
printf("%d", zeros); }"#;
    place.write("a.c", source);
    let (rows, _) = rows_and_starts(&place, &format!("-s a.c --runs 2 {LONG_LIMIT}"), 0);
    assert_eq!(column(&rows, "got"), ["0"; 2]);
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn only_the_cheap_cases_of_a_search_start_warm() {
    let place = Place::with_sum_test();
    place
        .write(
            "stress.toml",
            "input = '''\nn in 1..1e5\na[n] in 1000..2000\n'''",
        )
        .write("short.toml", "input = '''\nn in 1..100\na[n] in 1..9\n'''")
        .write("a.c", c_program("", ""));
    for (arguments, expected) in [
        ("-n 5000 --runs 2", "ww"),
        ("-n 99999 --runs 2", "cc"),
        ("-p short.toml -n 99 --runs 2", "ww"),
        ("-p short.toml -n 100 --runs 2", "cc"),
    ] {
        let arguments = format!("{arguments} -s a.c {LONG_LIMIT}");
        assert_eq!(
            rows_and_starts(&place, &arguments, 0).1,
            expected,
            "{arguments}"
        );
    }
    place.write("t/1.in", "1\n3\n");
    for command in [
        "judge t",
        "hunt -n 5 --for 200ms",
        "gate -n 5 -g random --baseline a.c",
    ] {
        place.write("starts", "");
        place
            .run(&format!("{command} -p short.toml -s a.c --out out --force"))
            .exits(0);
        let starts = place.read("starts");
        assert!(
            starts.contains('c') && !starts.contains('w'),
            "{command}: {starts}"
        );
    }
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn a_warm_run_stays_in_the_sandbox() {
    let place = Place::with_sum_test();
    let source = r#"#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(void) { chdir(getenv("HERE")); printf("%d %d", !!getenv("STRESS_WARM"), !!fopen("t/1.out", "r")); }"#;
    let got = |flag: &str| {
        let arguments = format!("-g 'echo' -s a.c --runs 2 {LONG_LIMIT} {flag}");
        place.write("a.c", source).rows_of(&arguments, 0)[1]["got"].clone()
    };
    assert_eq!(got(""), "1 1");
    if crate::sandbox::is_available(&place) {
        assert_eq!(got("--sandbox"), "1 0");
    }
}
