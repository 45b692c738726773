//! Generators, validators, checkers and interactors.

use super::native::{LOG, READ_SUM};
use super::{LONG_LIMIT, rows_and_starts};
use crate::support::*;

const PYTHON_LOG: &str = "import os, random, sys
warm = '__warm__' in sys.modules
with open(os.environ['HERE'] + '/starts', 'a') as log: log.write('w' if warm else 'c')
";

/// Runs ten cases with a right solution, which must pass. Gives the inputs' hashes and the starts.
fn passing_run(place: &Place, flags: &str) -> (String, String) {
    let arguments = format!("-s sum -r sum --runs 10 {LONG_LIMIT} {flags}");
    let (rows, starts) = rows_and_starts(place, &arguments, 0);
    assert_eq!(column(&rows, "verdict"), ["AC"; 10], "{flags}");
    (column(&rows, "input_hash").join(" "), starts)
}

fn assert_mostly_warm(place: &Place, role: &str, file: &str) {
    let (_, starts) = passing_run(place, &format!("--{role} {file}"));
    assert!(starts.ends_with(&"w".repeat(9)), "{role}: {starts}");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn helpers_in_python_start_warm() {
    let place = Place::with_sum_problem();
    for (role, code) in [
        (
            "generator",
            "print(1, int(sys.argv[1]) % 100 + 1, sep='\\n')",
        ),
        ("validator", "assert int(input()) == len(input().split())"),
        (
            "checker",
            "sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
        ),
        (
            "interactor",
            "print('2\\n3 4', flush=True)\nsys.exit(input() != '7')",
        ),
    ] {
        place.write("helper.py", format!("{PYTHON_LOG}{code}"));
        assert_mostly_warm(&place, role, "helper.py");
    }
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn helpers_in_c_start_warm_and_get_their_own_arguments() {
    let place = Place::with_sum_problem();
    for (role, code) in [
        (
            "generator",
            r#"printf("1\n%d\n", atoi(argv[2]) % 100 + atoi(argv[1]));"#,
        ),
        (
            "validator",
            &format!("{READ_SUM} return s < atoi(argv[1]);"),
        ),
        (
            "checker",
            r#"int a = 0, b = 1; fscanf(fopen(argv[3], "r"), "%d", &a); fscanf(fopen(argv[4], "r"), "%d", &b); return a != b;"#,
        ),
        (
            "interactor",
            r#"int a = 0; puts("2\n3 4"); fflush(stdout); scanf("%d", &a); return a != 7;"#,
        ),
    ] {
        let main = format!("int main(int argc, char **argv) {{ log_start(); {code} }}");
        place.write("helper.c", format!("{LOG}{main}"));
        assert_mostly_warm(&place, role, "'helper.c 1'");
    }
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_helper_that_is_wrong_only_warm_changes_no_row() {
    let place = Place::with_sum_problem();
    for (role, code) in [
        (
            "generator",
            "print(1, (int(sys.argv[1]) + warm) % 100 + 1, sep='\\n')",
        ),
        (
            "generator",
            "assert not warm\nprint(1, int(sys.argv[1]) % 100 + 1, sep='\\n')",
        ),
        ("validator", "assert not warm"),
        ("checker", "sys.exit(warm)"),
        (
            "interactor",
            "print('1\\n3', flush=True)\ninput()\nsys.exit(warm)",
        ),
    ] {
        let flags = format!("--{role} helper.py");
        place.write("helper.py", format!("{PYTHON_LOG}{code}"));
        let (inputs, starts) = passing_run(&place, &flags);
        assert!(starts.ends_with(&"c".repeat(9)), "{code}: {starts}");
        place.write("helper.py", format!("{PYTHON_LOG}warm = False\n{code}"));
        assert_eq!(inputs, passing_run(&place, &flags).0, "{code}");
    }
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn no_failure_rests_on_an_input_that_only_a_warm_run_makes_or_accepts() {
    let place = Place::with_sum_problem();
    // The first warm run is compared with a cold one, so these go wrong only later.
    let is_late = "late = warm and open(log.name).read().count('w') > 1\n";
    let print = "print(1, 100 if late else int(sys.argv[1]) % 99 + 1, sep='\\n')";
    place
        .write("generator.py", format!("{PYTHON_LOG}{is_late}{print}"))
        .write(
            "validator.py",
            format!("{PYTHON_LOG}{is_late}assert late or '100' not in sys.stdin.read().split()"),
        )
        .script(
            "no-100",
            r#"tee input | grep -qw 100 || "$HERE/sum" <input"#,
        );
    for flags in ["-g generator.py", "--validator validator.py -n 20"] {
        let arguments = format!("-s no-100 -r sum --runs 30 {flags}");
        let (_, starts) = rows_and_starts(&place, &arguments, 0);
        assert!(starts.matches('w').count() > 1, "{flags}: {starts}");
    }
    place
        .script("wrong", "echo 0")
        .write("case.in", "3\n5 6 7\n")
        .write(
            "validator.py",
            format!("{PYTHON_LOG}{is_late}assert late or input() != '1'"),
        )
        .write("starts", "");
    let ran = place.run("shrink case.in -s wrong -r sum --validator validator.py");
    assert_eq!(ran.exits(1).out, "2\n1 1\n");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_generator_without_a_seed_starts_warm_and_keeps_its_failures() {
    let place = Place::with_sum_problem();
    let print = "print(20)\nprint(*(random.randint(1, 99) + warm for _ in range(19)), 1 + warm)";
    place
        .write("generator.py", format!("{PYTHON_LOG}{print}"))
        .script("no-2", r#"tee input | grep -q ' 2$' || "$HERE/sum" <input"#);
    let arguments = "-s no-2 -r sum -g generator.py --runs 6 --shrink-time 0";
    let (rows, _) = rows_and_starts(&place, arguments, 1);
    assert_eq!(column(&rows[1..], "verdict"), ["WA"; 5]);
    let inputs: std::collections::HashSet<_> = column(&rows, "input_hash").into_iter().collect();
    assert_eq!(inputs.len(), 6);
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn a_generator_whose_forks_repeat_one_input_starts_cold() {
    let place = Place::with_sum_problem();
    for (seed, last_starts) in [("is_warm() ? 1 : getpid()", "ccccc"), ("getpid()", "wwwww")] {
        let main = format!(
            r#"#include <unistd.h>
int main(void) {{ log_start(); srand({seed}); puts("9");
for (int i = 9; i--;) printf("%d%c", 1 + rand() % 99, i ? ' ' : '\n'); }}"#
        );
        place.write("generator.c", format!("{LOG}{main}"));
        let (_, starts) = passing_run(&place, "-g generator.c");
        assert!(starts.ends_with(last_starts), "{seed}: {starts}");
    }
}
