//! The core run and its folder.

use std::collections::HashSet;
use std::process::Stdio;

use sha2::{Digest, Sha256};

use crate::support::*;

const HEADER: &str = "case,problem,generator,n,seed,input_hash,input_bytes,solution,verdict,time_ms,wall_ms,memory_kb,reference,reference_ms,expected,got,detail,points,share\n";

#[test]
fn the_solvers_agree_at_the_limits_and_the_folder_says_so() {
    for (problem, n) in [("commute", "3000"), ("pirate", "700"), ("lights", "100")] {
        let place = Place::new();
        let ran = place.run(&format!("--problem {problem} --n {n} --runs 12 --seed 5"));
        ran.exits(0)
            .prints("speed-up")
            .prints("PASSED 12 cases")
            .prints("seed   5");
        assert_eq!(ran.err, "", "there is no bar off a terminal");
        assert!(!ran.out.contains('\x1b'));
        let [folder] = place.list("reports").try_into().unwrap();
        ran.prints(&folder);
        assert!(folder.starts_with(problem));
        let rows = place.rows(&format!("reports/{folder}/results.csv"));
        assert_eq!(
            column(&rows, "case"),
            (1..=12).map(|case| case.to_string()).collect::<Vec<_>>()
        );
        for row in &rows {
            let cells = ["n", "verdict", "solution", "reference", "memory_kb"]
                .map(|name| row[name].as_str());
            assert_eq!(cells, [n, "AC", "optimized", "naive", ""]);
            assert_eq!(row["expected"], row["got"]);
            assert_eq!(row["time_ms"].split_once('.').unwrap().1.len(), 3);
        }
        assert_eq!(
            place.read(&format!("reports/{folder}/mismatches.csv")),
            HEADER
        );
        let record = place.record(&format!("reports/{folder}"));
        assert_eq!(
            (&record["format"], &record["seed"], &record["finished"]),
            (&1.into(), &5.into(), &true.into())
        );
        assert_eq!(record["totals"]["verdicts"]["AC"], 12);
    }
}

#[test]
fn rows_are_the_same_for_any_number_of_jobs() {
    let place = Place::new();
    let rows = |jobs| {
        without_measurements(place.rows_of(
            &format!("-p pirate -n 2..60 --runs 400 --seed 9 -j {jobs}"),
            0,
        ))
    };
    let alone = rows(1);
    assert_eq!(alone, rows(2));
    assert_eq!(alone, rows(9));
    assert_eq!(
        column(&alone, "seed")
            .into_iter()
            .collect::<HashSet<_>>()
            .len(),
        400
    );
}

#[test]
fn a_drawn_seed_is_recorded_and_gives_the_same_cases_again() {
    let place = Place::new();
    let first = without_measurements(place.rows_of("-p 11967 -n 9 --runs 5", 0));
    let seed = place.record("out")["seed"].clone();
    assert_eq!(
        first,
        without_measurements(
            place.rows_of(&format!("run -p lights -n 9 --runs 5 --seed {seed}"), 0)
        )
    );
    assert_ne!(
        first,
        without_measurements(place.rows_of("-p lights -n 9 --runs 5", 0))
    );
}

#[test]
fn gen_prints_the_input_of_a_row() {
    let place = Place::new();
    for problem in ["commute", "pirate", "lights"] {
        for row in place.rows_of(&format!("-p {problem} -n 2..40 --runs 12"), 0) {
            let ran = place.run(&format!(
                "gen -p {problem} -g {} -n {} --seed {}",
                row["generator"], row["n"], row["seed"]
            ));
            let hash: String = Sha256::digest(&ran.exits(0).out)[..8]
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect();
            assert_eq!(
                (hash, ran.out.len().to_string()),
                (row["input_hash"].clone(), row["input_bytes"].clone())
            );
        }
    }
}

#[test]
fn gen_says_what_it_chose() {
    let place = Place::new();
    let ran = place.run("gen -p pirate -n 5..9");
    assert_eq!(
        place
            .run(ran.exits(0).err.strip_prefix("stress ").unwrap())
            .out,
        ran.out
    );
}

#[test]
fn only_the_named_generators_run() {
    let rows = Place::new().rows_of("-p commute -n 8 --runs 4 -g maze -g thin", 0);
    assert_eq!(
        column(&rows, "generator")
            .into_iter()
            .collect::<HashSet<_>>(),
        ["maze", "thin"].into()
    );
}

#[test]
fn a_search_that_passes_names_what_never_ran_at_full_size() {
    let place = Place::new();
    place.script("slow", "sleep 0.2; $STRESS solve -p lights");
    place
        .run("-p lights -s slow --for 50ms")
        .exits(0)
        .prints("slow never ran at full size on")
        .prints("uniform");
}

#[test]
fn mistakes_are_refused_before_any_work() {
    let place = Place::new();
    for (arguments, cause) in [
        ("-p commute -n 3001", "from 2 to 3000"),
        ("-p pirate -n 0..1", "from 2 to 700"),
        ("-p lights -n 9..2", "2..9"),
        ("-p lights -n -3", "give a size"),
        ("-p comute", "did you mean `commute`?"),
        ("-p commute -g serpentin", "did you mean `serpentine`?"),
        ("-p commute --runs 0", "at least 1 run"),
        ("-p commute --runs 5 --for 1s", "cannot be used with"),
        ("-p commute --for 0s", "at least 1ms"),
        ("-p commute -j 0", "from 1 to"),
        ("--runs 5", "--problem"),
        ("-p commute --out /proc/none", "cannot write /proc/none"),
        ("-p commute -s missing.cpp", "no such file"),
    ] {
        assert_eq!(place.run(arguments).exits(2).warns(cause).out, "");
    }
    assert_eq!(place.list(""), [""; 0]);
}

#[test]
fn force_replaces_a_run_and_nothing_else() {
    let place = Place::new();
    place
        .script("bad", "echo 0")
        .write("out/notes.txt", "mine")
        .write("out/failures/bad-1.in", "mine");
    place.run("-p lights -s bad -n 3 --runs 30 -o out").exits(1);
    let failures = place.list("out/failures");
    assert_eq!(
        failures
            .iter()
            .filter(|name| name.ends_with(".ans") && !name.contains(".min"))
            .count(),
        20
    );
    assert_eq!(place.rows("out/mismatches.csv").len(), 30);
    place
        .run("-p lights -n 3 --runs 2 -o out")
        .exits(2)
        .warns("--force");
    for arguments in [
        "-p lights -s missing.cpp",
        "judge out/failures -s bad",
        "-p lights --keep out/failures",
    ] {
        place.run(&format!("{arguments} -o out --force")).exits(2);
    }
    assert_eq!(place.rows("out/results.csv").len(), 30);

    assert_eq!(place.rows_of("-p lights -n 3 --runs 2", 0).len(), 2);
    assert_eq!(place.list("out/failures"), ["bad-1.in"]);
    assert_eq!(
        [
            place.read("out/notes.txt"),
            place.read("out/failures/bad-1.in")
        ],
        ["mine"; 2]
    );
}

#[test]
fn a_file_of_the_users_is_not_taken_for_a_run() {
    let place = Place::new();
    place.write("out/results.csv", "name,mark\n");
    place
        .run("-p lights --runs 1 -o out --force")
        .exits(2)
        .warns("did not write");
    assert_eq!(place.read("out/results.csv"), "name,mark\n");
}

#[test]
fn an_interrupt_leaves_whole_rows_and_a_summary() {
    let place = Place::new();
    let child = place
        .command("-p pirate -n 50 --runs 100000000 -o out")
        .spawn()
        .unwrap();
    wait_until(|| {
        place
            .path("out/results.csv")
            .metadata()
            .is_ok_and(|file| file.len() > 5000)
    });
    place
        .run("-p pirate --runs 1 -o out --force")
        .exits(2)
        .warns("another run is writing");
    signal("INT", child.id());
    Ran::from(child.wait_with_output().unwrap())
        .exits(130)
        .prints("INTERRUPTED")
        .prints("speed-up");
    let record = place.record("out");
    assert!(place.read("out/results.csv").ends_with(",\n"));
    assert_eq!(
        record["totals"]["cases"],
        place.rows("out/results.csv").len()
    );
    assert_eq!(record["finished"], false);
}

#[test]
fn a_full_disk_ends_the_run_with_whole_rows() {
    let place = Place::new();
    let ran = place.shell("ulimit -f 16; $STRESS -p lights -n 4 --runs 100000 -o out");
    ran.exits(2)
        .warns("cannot write out/results.csv")
        .warns("free some space");
    let rows = place.rows("out/results.csv");
    assert!(rows.len() > 20 && place.read("out/results.csv").ends_with(",\n"));
    assert_eq!(place.record("out")["totals"]["cases"], rows.len());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let place = Place::new();
    for arguments in [
        "gen -p pirate -g uniform -n 700 --seed 1",
        "list",
        "-p lights -n 3 --runs 3",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(
            place
                .command(arguments)
                .stdout(Stdio::from(writer))
                .output()
                .unwrap(),
        );
        assert_eq!(ran.exits(0).err, "");
    }
}

#[test]
fn list_shows_problems_generators_and_languages() {
    Place::new()
        .run("list")
        .exits(0)
        .prints("commute (BOJ 26009)")
        .prints("serpentine")
        .prints("adversarial")
        .prints(".java");
}
