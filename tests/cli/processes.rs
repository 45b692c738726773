//! Limits, measurements, and processes that a program leaves behind.

use crate::support::*;

fn megabytes(row: &Row) -> u64 {
    row["memory_kb"].parse::<u64>().unwrap() / 1024
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_huge_test_does_not_count_as_the_programs_memory() {
    let place = Place::new();
    place
        .write("t/1.in", "")
        .write("t/1.out", "")
        .write("empty.cpp", "int main() {}");
    std::fs::File::create(place.path("t/1.in"))
        .unwrap()
        .set_len(300 << 20)
        .unwrap();
    assert!(megabytes(&place.assert_verdict("-s empty.cpp --memory-limit 64MB", "AC", "")) < 10);
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn memory_is_measured_and_running_out_of_it_is_not_a_crash() {
    let place = Place::with_sum_test();
    let touch =
        "for (long i = 0; i < SIZE; i += 4096) ((volatile char*)&a[0])[i] = 1; puts(\"3\");";
    let program = |size: &str, global: &str, local: &str| {
        format!(
            "#include <cstdio>\n#include <cassert>\n#include <vector>\n#define SIZE ({size})\n{global}\nint main() {{ {local} {touch} }}"
        )
    };
    place.write(
        "vector.cpp",
        program("400 << 20", "", "std::vector<char> a(SIZE);"),
    );
    place.write("global.cpp", program("400 << 20", "char a[SIZE];", ""));
    place.write(
        "assert.cpp",
        program("1", "char a[SIZE];", "assert(1 > 2);"),
    );
    place.write(
        "hundred.cpp",
        program("100 << 20", "char a[900 << 20];", ""),
    );
    place.assert_verdict("-s vector.cpp --memory-limit 64MB", "MLE", "64 MB");
    place.assert_verdict("-s global.cpp --memory-limit 64MB", "MLE", "64 MB");
    assert!(
        place.assert_verdict("-s assert.cpp --memory-limit 64MB", "RE", "SIGABRT")["detail"]
            .contains("1 > 2")
    );
    assert!((100..110).contains(&megabytes(&place.assert_verdict(
        "-s hundred.cpp",
        "AC",
        ""
    ))));
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn the_stack_follows_the_memory_limit() {
    let place = Place::with_sum_test();
    place.write("deep.c", "#include <stdio.h>\nint go(int d) { volatile int pad[20]; pad[0] = d; if (d) go(d - 1); return pad[0]; }\nint main() { go(1000000); puts(\"3\"); }");
    assert!(megabytes(&place.assert_verdict("-s deep.c", "AC", "")) > 64);
    place
        .shell("ulimit -Hs 16384; $STRESS judge t -s deep.c")
        .exits(1)
        .warns("the stack cannot follow the memory limit past 16 MB");
}

/// Starts a child that spins for at most a minute, and one that leaves its session.
const WRAPPER: &str = "
timeout 60 sh -c 'echo $$ >>$HERE/pids; while :; do :; done' &
setsid sh -c 'echo $$ >>$HERE/pids; exec sleep 60' &
wait";

fn survivors(place: &Place) -> usize {
    place
        .read("pids")
        .lines()
        .filter(|pid| is_alive(pid))
        .count()
}

#[test]
fn a_timeout_ends_the_whole_tree_and_counts_its_time() {
    let place = Place::with_sum_test();
    place.script("wrapper", WRAPPER).assert_verdict(
        "-s wrapper --time-limit 300ms",
        "TLE",
        "CPU time",
    );
    assert_eq!(survivors(&place), 0);
}

#[test]
fn nothing_outlives_an_interrupted_or_killed_run() {
    for name in ["INT", "TERM", "KILL"] {
        let place = Place::with_sum_test();
        let child = place
            .script("wrapper", WRAPPER)
            .write("pids", "")
            .command("judge t -s wrapper --time-limit 50s")
            .spawn()
            .unwrap();
        wait_until(|| survivors(&place) == 2);
        signal(name, child.id());
        let ran = Ran::from(child.wait_with_output().unwrap());
        if name == "KILL" {
            wait_until(|| survivors(&place) == 0);
        } else {
            ran.exits(130);
            assert_eq!((survivors(&place), place.litter().len()), (0, 0));
        }
    }
}

#[test]
fn a_child_that_holds_stdout_is_killed_and_does_not_delay_the_verdict() {
    let place = Place::with_sum_test();
    // On macOS, an orphan that has left its group cannot be found.
    let setsid = if cfg!(feature = "imitate-macos") {
        ""
    } else {
        "setsid"
    };
    place.script(
        "leaver",
        &format!(
            "sleep 60 & echo $! >$HERE/pids; {setsid} sleep 60 & echo $! >>$HERE/pids; echo 3"
        ),
    );
    place.assert_verdict("-s leaver", "AC", "");
    assert_eq!(survivors(&place), 0);
}

#[test]
fn a_sleeping_program_is_reported_as_idle() {
    Place::with_sum_test().assert_verdict("-s 'sleep 3600' --time-limit 50ms", "TLE", "idle");
}

#[test]
fn an_endless_loop_stops_at_the_default_limit_and_the_batch_continues() {
    let place = Place::with_sum_test();
    place
        .write("t/2.in", "2 2\n")
        .write("t/2.out", "4\n")
        .script("loop", "read a b; while [ $a = 1 ]; do :; done; echo 4");
    let rows = place.rows_of("judge t -s loop", 1);
    assert_eq!(column(&rows, "verdict"), ["TLE", "AC"]);
    assert!(rows[0]["detail"].contains("2 s"));
}

#[test]
fn a_first_timeout_runs_again_and_that_run_decides() {
    let place = Place::with_sum_test();
    place.script(
        "once",
        "if mkdir $HERE/seen 2>/dev/null; then while :; do :; done; fi; echo 3",
    );
    place.assert_verdict("-s once --time-limit 200ms", "AC", "");
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn verdicts_near_the_limit_do_not_depend_on_the_jobs() {
    let place = Place::new();
    place.write("burn.c", "#include <stdio.h>\n#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC * 0.08); puts(\"3\"); }");
    for test in 0..32 {
        place
            .write(&format!("t/{test}.in"), "")
            .write(&format!("t/{test}.out"), "3");
    }
    for jobs in [
        1,
        2 * std::thread::available_parallelism().unwrap().get(),
        64,
    ] {
        assert_eq!(
            column(
                &place.rows_of(
                    &format!("judge t -s burn.c --time-limit 100ms -j {jobs}"),
                    0
                ),
                "verdict"
            ),
            ["AC"; 32]
        );
    }
}

#[test]
fn endless_output_is_bounded() {
    let place = Place::with_sum_test();
    place
        .script("stderr", "yes >&2")
        .script("file", "exec yes >big");
    for (program, stream) in [
        ("yes", "64 MB to stdout"),
        ("stderr --output-limit 1MB", "stderr"),
        ("file --output-limit 1MB", "a file"),
    ] {
        assert!(
            place.assert_verdict(&format!("-s {program} --time-limit 20s"), "OLE", stream)["got"]
                .len()
                < 100
        );
        let sizes = place.list("out/failures").into_iter().map(|name| {
            place
                .path(&format!("out/failures/{name}"))
                .metadata()
                .unwrap()
                .len()
        });
        assert!(sizes.sum::<u64>() < 65 << 20);
    }
    assert!(
        place
            .run("judge t -s yes --output-limit 1MB")
            .exits(1)
            .out
            .len()
            < 3000
    );
    assert_eq!(place.litter(), [""; 0]);
}

#[test]
fn stderr_is_kept_separate_and_shown_as_text() {
    let place = Place::with_sum_test();
    place
        .script("debug", "echo dbg >&2; echo 3")
        .assert_verdict("-s debug", "AC", "");
    place.script(
        "loud",
        r"seq 100000 >&2; printf '\033[31mlast\0' | tee /dev/stderr; exit 9",
    );
    let ran = place.run("judge t -s loud -o loud-out");
    ran.exits(1).prints("exit code 9").prints(r"\u{1b}[31mlast");
    assert!(!ran.out.contains(['\x1b', '\0']));
    assert!(place.read("loud-out/failures/loud-1.err").len() < 20_000);
}

#[test]
fn each_run_gets_an_empty_folder_and_a_real_file_on_stdin() {
    let place = Place::with_sum_test();
    for test in 2..6 {
        place
            .write(&format!("t/{test}.in"), "1 2\n")
            .write(&format!("t/{test}.out"), "3\n");
    }
    place.script(
        "messy",
        "ls -A; mkdir -p a/b; touch .c; [ -f /dev/stdin ] && read a b </dev/stdin; echo $((a + b))",
    );
    place.script("wrecker", "echo 3; rmdir $PWD");
    assert_eq!(
        column(
            &place.rows_of("judge t -s messy -s wrecker -j 1", 0),
            "verdict"
        ),
        ["AC"; 10]
    );
    assert_eq!(place.list(""), ["messy", "out", "t", "wrecker"]);
}

#[test]
fn limits_need_no_privilege_and_the_summary_says_how_they_work() {
    let place = Place::with_sum_test();
    // Root drops all its capabilities for this test. Other users have none.
    let script = "[ $(id -u) = 0 ] && drop='setpriv --bounding-set=-all --inh-caps=-all'; $drop $STRESS judge t -s loop --time-limit 100ms";
    place
        .script("loop", "while :; do :; done")
        .shell(script)
        .exits(1)
        .prints("TLE")
        .prints("are polled");
}

#[test]
fn a_program_that_kills_its_launcher_does_not_end_the_batch() {
    let place = Place::with_sum_test();
    place
        .script("killer", "kill -9 $PPID; sleep 1")
        .script("right", "echo 3");
    assert_eq!(
        column(
            &place.rows_of("judge t -s killer -s right -j 1", 2),
            "verdict"
        ),
        ["FAIL", "AC"]
    );
}
