//! How often `gate` raises an alarm while another process keeps a core busy.
//! Parts: `same`, `all`, `one`, `default`.

mod support;

use std::process::{Child, Stdio};

use support::*;

/// Ends with the benchmark, or at the latest after an hour.
struct Load(Child);

impl Drop for Load {
    fn drop(&mut self) {
        signal("TERM", self.0.id());
        self.0.wait().unwrap();
    }
}

fn main() {
    let place = Place::new();
    compile(&place, &format!("{PROGRAMS}/busy.cpp"), "busy");
    let per_round = place
        .write("t/1.in", "2 1\n1 1 1 2\n")
        .judge("-s './busy 20 1'")["time_ms"]
        .parse::<f64>()
        .unwrap()
        / 20.0;
    let program = |milliseconds: f64, slowdown: f64| {
        format!("'./busy {} {slowdown}'", milliseconds / per_round)
    };
    let spin = [
        "3600",
        "sh",
        "-c",
        "while :; do head -c 20000000 /dev/zero | sort >/dev/null; done",
    ];
    let _load = Load(
        place
            .program("timeout")
            .args(spin)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );

    // The search for wrong answers does not affect an alarm, so it gets only one case.
    let alarms = |gates: u64, new: String| {
        let old = program(15.0, 1.0);
        let runs = (1..=gates).map(|seed| place.run(&format!("gate -p lights -n 30 --runs 1 --seed {seed} -s {new} --baseline {old} -o out --force")));
        let (mut alarms, mut inconclusive) = (0.0, 0);
        for ran in runs {
            assert!(
                matches!(ran.code, Some(0 | 1)) && ran.out.contains("no mismatch"),
                "{ran:?}"
            );
            alarms += f64::from(u8::from(ran.code == Some(1)));
            inconclusive += usize::from(ran.code == Some(0) && ran.out.contains("INCONCLUSIVE"));
        }
        println!("       {inconclusive} of {gates} inconclusive");
        alarms
    };
    if is_selected("same") {
        at_most(
            "alarms in 100 gates of a 15 ms program against itself",
            alarms(100, program(15.0, 1.0)),
            0.0,
        );
    }
    if is_selected("all") {
        at_least(
            "alarms in 20 gates with 1.5× everywhere",
            alarms(20, program(15.0, 1.5)),
            19.0,
        );
    }
    if is_selected("one") {
        // The slow program knows the family's inputs by their lengths.
        let mut caught = 0.0;
        for seed in 1..=20 {
            let gate = format!("gate -p lights -n 30 --runs 1 --seed {seed}");
            let rows = place.rows_of(
                &format!("{gate} -s optimized --baseline optimized --threshold 1000x"),
                0,
            );
            let family = rows[1 + seed % 12]["generator"].clone();
            let lengths = rows
                .iter()
                .filter(|row| row["generator"] == family)
                .map(|row| row["input_bytes"].clone());
            let marked = lengths.collect::<Vec<_>>().join(" ");
            let [new, old] = [1.5, 1.0]
                .map(|slowdown| format!("'./busy {} {slowdown} {marked}'", 15.0 / per_round));
            let ran = place.run(&format!("{gate} -s {new} --baseline {old} -o out --force"));
            caught += f64::from(u8::from(
                ran.code == Some(1)
                    && ran
                        .out
                        .lines()
                        .any(|line| line.starts_with(&family) && line.ends_with("FAILED")),
            ));
        }
        at_least("alarms in 20 gates with 1.5× on one family", caught, 19.0);
    }
    if is_selected("default") {
        for (what, slowdown) in [("the same", 1.0), ("1.5× slower", 1.5)] {
            let (new, old) = (program(100.0, slowdown), program(100.0, 1.0));
            let started = std::time::Instant::now();
            place
                .run(&format!("gate -p lights -s {new} --baseline {old}"))
                .exits(i32::from(slowdown > 1.0));
            at_most(
                &format!("seconds for a default gate of a 100 ms program, {what}"),
                started.elapsed().as_secs_f64(),
                30.0,
            );
        }
    }
}
