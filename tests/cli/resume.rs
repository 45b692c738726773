//! A run that is stopped at any point ends as one that never was.

use std::fs;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::support::*;

/// `bad` is wrong where the answer is 2.
const RUN: &str =
    "-p lights -s bad -s optimized -r optimized -n 2..4 --runs 150 --seed 7 --shrink-time 0";

fn place() -> Place {
    let place = Place::new();
    place.script("bad", "$STRESS solve -p lights | sed 's/^2$/1/'");
    place
}

pub fn assert_same_run(place: &Place, folder: &str, whole: &str) {
    for file in ["results.csv", "mismatches.csv"] {
        let rows = |folder: &str| without_measurements(place.rows(&format!("{folder}/{file}")));
        assert_eq!(rows(folder), rows(whole));
    }
    let files = place.list(&format!("{whole}/failures"));
    assert_eq!(place.list(&format!("{folder}/failures")), files);
    for file in files.iter().filter(|file| !file.contains(".min.")) {
        assert_eq!(
            place.read(&format!("{folder}/failures/{file}")),
            place.read(&format!("{whole}/failures/{file}"))
        );
    }
    let (record, wanted) = (place.record(folder), place.record(whole));
    assert_eq!(
        (&record["finished"], &record["totals"]["verdicts"]),
        (&true.into(), &wanted["totals"]["verdicts"])
    );
    assert_eq!(
        record["findings"][0]["files"],
        wanted["findings"][0]["files"]
    );
    assert!(
        place
            .read(&format!("{folder}/junit.xml"))
            .contains("<failure")
    );
}

/// Kills the command once its rows have passed this many bytes.
pub fn kill_at(place: &Place, arguments: &str, folder: &str, bytes: u64) {
    let child = std::cell::RefCell::new(place.command(arguments).spawn().unwrap());
    let length = || {
        place
            .path(&format!("{folder}/results.csv"))
            .metadata()
            .map_or(0, |file| file.len())
    };
    wait_until(|| length() >= bytes || child.borrow_mut().try_wait().unwrap().is_some());
    child.borrow_mut().kill().unwrap();
    child.borrow_mut().wait().unwrap();
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_the_same() {
    let place = place();
    place.run(&format!("{RUN} -o whole")).exits(1);
    let length = place.read("whole/results.csv").len() as u64;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for round in 0..4 {
        let folder = format!("cut{round}");
        let mut points: Vec<u64> = (0..10)
            .map(|_| rng.random_range(0..length))
            .chain([0, 1])
            .collect();
        points.sort();
        for bytes in points {
            kill_at(
                &place,
                &format!("{RUN} --resume -o {folder}"),
                &folder,
                bytes,
            );
            // A machine that loses power also loses the end of the file.
            if let (1, Ok(file)) = (
                round % 2,
                fs::File::options()
                    .write(true)
                    .open(place.path(&format!("{folder}/results.csv"))),
            ) {
                let is_over = place.path(&format!("{folder}/run.json")).exists()
                    && place.record(&folder)["finished"] == true;
                file.set_len(file.metadata().unwrap().len().saturating_sub(if is_over {
                    0
                } else {
                    rng.random_range(0..200)
                }))
                .unwrap();
            }
        }
        place.run(&format!("--resume --out {folder}")).exits(1);
        assert_same_run(&place, &folder, "whole");
    }
}

#[test]
fn a_run_goes_on_after_a_full_disk_and_keeps_the_rows_that_it_had() {
    let place = place();
    place.run(&format!("{RUN} -o whole")).exits(1);
    place
        .shell(&format!("ulimit -f 24; $STRESS {RUN} -o out"))
        .exits(2)
        .warns("cannot write");
    let before = place.rows("out/results.csv");
    place.shell("ulimit -f 4; $STRESS --resume -o out").exits(2);
    assert_eq!(place.rows("out/results.csv"), before);
    place.run("--resume --out out --jobs 3").exits(1);
    assert_same_run(&place, "out", "whole");
    assert_eq!(
        place.rows("out/results.csv")[..before.len() - 4],
        before[..before.len() - 4]
    );
    let rows = place.read("out/results.csv");
    place
        .run("--resume --out out")
        .exits(1)
        .prints("is finished");
    assert_eq!(place.read("out/results.csv"), rows);
}

#[test]
fn a_change_is_refused_by_name() {
    let place = place();
    place
        .script("gen", "echo 2 1; echo 1 1 1 $(($1 % 2 + 1))")
        .write("k/1.in", "2 1\n1 1 1 1\n");
    kill_at(
        &place,
        "-p lights -s bad -g gen --runs 99999 --keep k -o out",
        "out",
        500,
    );
    let rows = place.read("out/results.csv");
    place.run("-p lights -o out").exits(2).warns("add --resume");
    for (flags, change) in [
        ("--runs 5", "--runs changed from 99999 to 5"),
        ("--seed 1", "--seed changed"),
        ("-s cat", "the programs changed"),
        ("--time-limit 9s", "--time-limit 9s"),
    ] {
        place
            .run(&format!("--resume -o out {flags}"))
            .exits(2)
            .warns(change);
    }
    place
        .script("bad", "true")
        .script("gen", "echo 2 1; echo 1 1 1 1")
        .write("k/1.in", "2 1\n1 1 1 2\n");
    place
        .run("--resume -o out")
        .exits(2)
        .warns("the solution bad changed")
        .warns("the generator gen changed")
        .warns("k/1.in changed");
    assert_eq!(place.read("out/results.csv"), rows);
    place.run("--resume -o none").exits(2).warns("holds no run");
}

#[test]
fn a_judge_run_resumes_unless_its_tests_changed_and_stale_scratch_is_cleared() {
    let place = Place::new();
    for test in 1..=9 {
        place
            .write(&format!("t/{test}.in"), format!("{test}\n"))
            .write(&format!("t/{test}.out"), "1\n");
    }
    place.script(
        "sol",
        "read n; [ $n = 6 ] && [ ! -e $HERE/go ] && touch $HERE/stuck && sleep 50; echo $((n % 2))",
    );
    let mut child = place
        .command("judge t -s sol -j 1 --time-limit 20s -o out")
        .spawn()
        .unwrap();
    wait_until(|| place.path("stuck").exists());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(place.litter().len(), 1);
    place
        .write("go", "")
        .write("t/9.out", "2\n")
        .run("--resume -o out")
        .exits(2)
        .warns("the test set changed");
    place
        .write("t/9.out", "1\n")
        .run("judge t -s sol --time-limit 20s --resume -o out")
        .exits(1);
    place.run("judge t -s sol -o whole").exits(1);
    assert_same_run(&place, "out", "whole");
    assert_eq!(place.litter(), [""; 0]);
}

#[test]
fn a_whole_command_that_drops_a_flag_is_refused() {
    let place = Place::with_sum_test();
    for command in ["-p lights -n 2 --runs 3 -s 'echo 0'", "judge t -s 'echo 0'"] {
        let run = |flags: &str| place.run(&format!("{command} --resume -o out {flags}"));
        run("--checker true").exits(0);
        run("--checker true -j 1").exits(0).prints("is finished");
        run("").exits(2).warns("--checker true");
        fs::remove_file(place.path("out/results.csv")).unwrap();
        run("--checker true").exits(2).warns("results.csv");
        fs::remove_dir_all(place.path("out")).unwrap();
    }
    place.run("judge -s 'echo 3' -o out -- t").exits(0);
    place.run("--resume -o out").exits(0).prints("is finished");
}

#[test]
#[cfg_attr(
    not(all(has = "gcc", has = "python3")),
    ignore = "needs gcc and python3"
)]
fn a_change_to_a_header_or_module_in_another_folder_is_refused() {
    let place = Place::with_sum_test();
    place
        .write(
            "a.c",
            "#include <stdio.h>\n#include <k.h>\nint main() { puts(K); }",
        )
        .write(
            "d.c",
            format!("#include {:?}\n#include \"a.c\"", place.path("far/empty.h")),
        )
        .write("far/empty.h", "")
        .write("lib/k.h", "#define K \"3\"")
        .write("b.py", "from pkg.m import K\nprint(K)")
        .write("c.py", "from pkg import m\nprint(m.K)")
        .write("pkg/m.py", "K = 3")
        .run("judge t -s a.c -s b.py -s c.py -s d.c --compile-flags -Ilib -o out")
        .exits(0);
    place
        .write("far/empty.h", "// not any more")
        .run("--resume -o out")
        .exits(2)
        .warns("the solution d.c changed");
    place
        .write("lib/k.h", "#define K \"4\"")
        .write("pkg/m.py", "K = 4");
    let ran = place.run("--resume -o out");
    for name in ["a.c", "b.py", "c.py"] {
        ran.exits(2).warns(&format!("the solution {name} changed"));
    }
}

#[test]
fn a_program_that_names_its_stdin_does_not_change_with_ours() {
    let place = Place::with_sum_test();
    place
        .script("sum", "# read from /dev/stdin\necho 3")
        .write("one", "1")
        .write("two", "2");
    let command = "$STRESS judge t -s 'sum /dev/stdin' --resume -o out";
    place.shell(&format!("{command} <one")).exits(0);
    place
        .shell(&format!("{command} <two"))
        .exits(0)
        .prints("is finished");
}

#[test]
fn resuming_from_another_folder_shows_the_command_and_the_remedy() {
    let place = Place::with_sum_test();
    place.script("sum", "echo 3");
    place.run("judge t -s ./sum -o out").exits(0);
    place
        .shell("cd out; $STRESS --resume -o .")
        .exits(2)
        .warns("`stress judge t -s ./sum`")
        .warns("from the folder where it began");
}

#[test]
fn a_run_resumes_from_its_stored_settings_however_the_flags_are_spelled() {
    let place = Place::new();
    place
        .write("stress.toml", "input = 'n in 1..9'\nreference = 'cat'")
        .run("-s cat --runs 7 --time-limit 1.5 --shrink-time=0 -oout")
        .exits(0);
    let mut record = place.record("out");
    record["finished"] = false.into();
    // Without the command line, only the stored spec can give the settings.
    record["arguments"] = serde_json::json!([]);
    for flags in [
        "-o out -j1",
        "-oout -j=2 --shrink-time=1s",
        "--out=out --jobs 1",
    ] {
        place
            .write("out/run.json", record.to_string())
            .run(&format!("--resume {flags}"))
            .exits(0)
            .prints("7 cases");
    }
}
