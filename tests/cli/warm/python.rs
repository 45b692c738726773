//! Python, whose server forks an interpreter.

use super::rows_and_starts;
use crate::support::*;

const SUM: &str = "import sys\ns = sum(map(int, sys.stdin.read().split()[1:]))\n";

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn output_at_the_interpreters_shutdown_counts() {
    let place = Place::with_sum_problem();
    let late = |text: &str| {
        format!("{SUM}class Late:\n  def __del__(self): sys.stdout.write({text})\nlate = Late()\n")
    };
    place
        .write("late.py", late("str(s)"))
        .write("junk.py", late("'junk'") + "print(s)");
    let rows = place.rows_of("-s sum -r late.py --runs 10", 0);
    assert_eq!(column(&rows, "verdict"), ["AC"; 10]);
    let rows = place.rows_of("-s junk.py -r sum --runs 4 --shrink-time 0", 1);
    assert_eq!(column(&rows, "verdict"), ["WA"; 4]);
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn no_failure_depends_on_a_warm_reference() {
    let place = Place::with_sum_problem();
    place.write(
        "brute.py",
        format!("{SUM}print(-1 if '__warm__' in sys.modules else s)"),
    );
    let rows = place.rows_of("-s sum -r brute.py --runs 10", 0);
    assert_eq!(column(&rows, "verdict"), ["AC"; 10]);
    let rows = place.rows_of("-s false -r brute.py --runs 1 --shrink-time 0", 1);
    assert_ne!(rows[0]["expected"], "-1");
    assert_eq!(
        place.read("out/failures/false-1.ans").trim(),
        rows[0]["expected"]
    );
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn on_samples_a_solution_starts_cold_and_the_reference_warm() {
    let place = Place::with_sum_problem();
    let log = "import os\nis_warm = '__warm__' in sys.modules
open(os.environ['HERE'] + '/starts', 'a').write('cw'[is_warm])\n";
    place
        .write("samples/1.in", "2\n1 2\n")
        .write("samples/1.out", "3\n")
        .write("samples/2.in", "1\n5\n")
        .write("samples/2.out", "5\n")
        .write("right.py", format!("{SUM}{log}print(s)"))
        .write("cold.py", format!("{SUM}{log}print(s + is_warm)"));
    for (programs, expected) in [
        ("-s right.py -r sum", "ccw"),
        ("-s sum -r right.py", "www"),
        ("-s sum -r cold.py", "wccc"),
    ] {
        let (_, starts) = rows_and_starts(&place, &format!("{programs} --runs 1"), 0);
        assert_eq!(starts, expected, "{programs}");
    }
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_program_that_uses_sets_runs_with_many_hash_seeds() {
    let place = Place::with_sum_problem();
    place
        .write(
            "order.py",
            "def letters(): return ''.join({*'abcdefghijklmnop'})",
        )
        .write("imports.py", "import order\nprint(order.letters())")
        .write("hashes.py", "print(hash('a'))")
        .write(
            "iterates.py",
            "print(*{'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm'})",
        );
    for solution in ["imports.py", "hashes.py", "iterates.py"] {
        let rows = place
            .set("PYTHONHASHSEED", 1)
            .rows_of(&format!("-s {solution} --runs 30 -j 1"), 0);
        let outputs: std::collections::HashSet<&str> = column(&rows, "got").into_iter().collect();
        assert!(outputs.len() >= 8, "{solution}: {outputs:?}");
    }
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_reference_that_uses_sets_keeps_its_interpreter() {
    let place = Place::with_sum_problem();
    let log = "import os\nprint(hash('a'), file=open(os.environ['HERE'] + '/hashes', 'a'))";
    place.write("brute.py", format!("{SUM}print(s)\n{log}"));
    place.rows_of("-s sum -r brute.py --runs 30 -j 1", 0);
    let hashes = place.read("hashes");
    let first = hashes.lines().next().unwrap();
    assert_eq!(hashes, format!("{first}\n").repeat(30));
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn many_warm_programs_fit_in_few_open_files() {
    let place = Place::with_sum_problem();
    for number in 0..10 {
        place.write(&format!("class/{number}.py"), format!("{SUM}print(s)"));
    }
    for files in [48, 84] {
        place
            .shell(&format!(
                "ulimit -n {files}; $STRESS -s class -r sum -j 4 --runs 8"
            ))
            .exits(0);
    }
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_warm_run_ends_when_stress_and_its_launcher_are_killed_at_once() {
    let place = Place::with_sum_problem();
    let source = "import os, resource, time
launcher = open(f'/proc/{os.getppid()}/stat').read().split()[3]
cpu = resource.getrlimit(resource.RLIMIT_CPU)[0]
open(os.environ['HERE'] + '/ids', 'w').write(f'{os.getpid()} {launcher} {cpu} ')
time.sleep(100)";
    let mut run = (place.write("ids", "").write("a.py", source))
        .command("-s a.py --runs 1 --time-limit 50s")
        .spawn()
        .unwrap();
    wait_until(|| place.read("ids").ends_with(' '));
    let ids = place.read("ids");
    let [child, launcher, cpu] = ids.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("{ids}")
    };
    assert_eq!(cpu, "53");
    signal("STOP", run.id());
    signal("KILL", launcher.parse().unwrap());
    run.kill().unwrap();
    run.wait().unwrap();
    wait_until(|| !is_alive(child));
}
