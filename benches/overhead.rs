//! The cost of everything around a case, against the first release. Parts: `naive`, `native`, `java`,
//! `python`, `helpers`, `edit`, `memory`, `recording`.
//!
//! The first release is built from this repository's history. `FIRST_RELEASE` may name its binary.

mod support;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use support::*;

const FIRST_COMMIT: &str = "ffedff0";
const OURS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/programs/overhead");
const NUMBERS: &str = "input = '''\nn in 1..1000\na[n] in 1..100\n'''";
/// Each rate is measured for about this long.
const SECONDS: f64 = 4.0;

struct Bench {
    place: Place,
    first_release: PathBuf,
}

fn main() {
    let bench = Bench {
        place: Place::new(),
        first_release: env::var_os("FIRST_RELEASE").map_or_else(build_first_release, PathBuf::from),
    };
    // `python3` may be a slow wrapper script, whose time would hide that of the cases.
    let folder =
        (bench.place).shell("python3 -c 'import os, sys; print(os.path.dirname(sys.executable))'");
    let path = format!("{}:{}", folder.out.trim(), env::var("PATH").unwrap());
    bench.place.set("PATH", path);
    let parts = [
        ("naive", naive as fn(&Bench)),
        ("native", native),
        ("java", java),
        ("python", python),
        ("helpers", helpers),
        ("edit", edit),
        ("memory", memory),
        ("recording", recording),
    ];
    for (_, part) in parts.into_iter().filter(|(name, _)| is_selected(name)) {
        part(&bench);
    }
}

fn build_first_release() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(FIRST_COMMIT);
    fs::create_dir_all(&folder).unwrap();
    let script = format!(
        "git -C \"$0\" archive {FIRST_COMMIT} | tar -x && cargo build --release --locked --target-dir target"
    );
    let arguments = ["-c", &script, env!("CARGO_MANIFEST_DIR")];
    seconds(Command::new("sh").args(arguments).current_dir(&folder));
    folder.join("target/release/stress")
}

impl Bench {
    fn time(&self, binary: &Path, arguments: &str, runs: usize) -> f64 {
        let arguments = format!("{arguments} --runs {runs} --seed 1 --jobs 2 --out out --force");
        seconds((self.place.program(binary)).args(shlex::split(&arguments).unwrap()))
    }

    /// Measures cases a second over a whole command, after compiling and finding a number of runs.
    fn rate<'a>(&'a self, binary: &'a Path, arguments: &'a str) -> impl Fn() -> f64 + 'a {
        self.time(binary, arguments, 1);
        let (mut runs, mut time) = (5, 0.0);
        while time < SECONDS / 4.0 {
            runs *= 3;
            time = self.time(binary, arguments, runs);
        }
        let runs = (runs as f64 * SECONDS / time) as usize;
        move || runs as f64 / self.time(binary, arguments, runs)
    }

    fn compare(&self, what: &str, arguments: &str, target: f64) {
        let now = self.rate(STRESS.as_ref(), arguments);
        let [now, before] = side_by_side(3, [&now, &self.rate(&self.first_release, arguments)]);
        println!("       {what}, cases a second: {now:.0} now, {before:.0} before");
        at_least(&format!("{what}: now ÷ before"), now / before, target);
    }
}

fn naive(bench: &Bench) {
    for (problem, n) in PROBLEMS {
        let (runs, target) = match problem {
            "commute" => (500, 2.0),
            _ => (120, 1.0),
        };
        let arguments = format!("--problem {problem} --n {n}");
        let time = |binary: &Path| bench.time(binary, &arguments, runs);
        let [now, before] = side_by_side(
            3,
            [&|| time(STRESS.as_ref()), &|| time(&bench.first_release)],
        );
        println!("       {problem}, {runs} cases: {now:.1} s now, {before:.1} s before");
        at_least(&format!("{problem}: before ÷ now"), before / now, target);
    }
}

fn native(bench: &Bench) {
    let small = |problem: &str, file: &str| {
        format!("-p {problem} -n 5 -s '{EXAMPLES}/{problem}/right/{file}'")
    };
    bench.compare("C", &small("lights", "recursive.c"), 2.0);
    bench.compare("C++", &small("lights", "plain.cpp"), 2.0);
    bench.compare("Rust", &small("pirate", "segments.rs"), 2.0);

    let place = &bench.place;
    place.write("stress.toml", NUMBERS);
    let lights = |file: &str| format!("{EXAMPLES}/lights/right/{file}");
    for (compiler, problem, source) in [
        ("gcc", "lights", lights("recursive.c")),
        ("g++", "stress.toml", format!("{OURS}/sum.cpp")),
        // It has 10,000 global vectors. The bare loop constructs them once, and we do so for each case.
        ("g++", "lights", lights("plain.cpp")),
    ] {
        let script = format!(
            "rm -rf cases && $STRESS gen -p {problem} -n 5 --runs 240 --seed 1 --out cases && \
             {compiler} -O2 -static '{source}' -x c '{OURS}/fork_loop.c' -Wl,--wrap=main -o loop"
        );
        place.shell(&script).exits(0);
        let two_loops = "./loop 10000 cases/*.in & ./loop 10000 cases/*.in && wait $!";
        let bare = || 20_000.0 / seconds(place.program("sh").args(["-c", two_loops]));
        let arguments = format!("-p {problem} -n 5 -s '{source}'");
        let [bare, ours] = side_by_side(5, [&bare, &bench.rate(STRESS.as_ref(), &arguments)]);
        let name = source.rsplit('/').next().unwrap();
        println!("       {name}, cases a second: {ours:.0} now, {bare:.0} in a bare fork loop");
        at_most(&format!("{name}: bare loop ÷ now"), bare / ours, 1.5);
    }
}

fn java(bench: &Bench) {
    let buffered = format!("-p commute -n 10 -s '{EXAMPLES}/commute/right/row_differences.java'");
    bench.compare("Java", &buffered, 30.0);
    let scanner = format!("-p lights -n 5 -s '{OURS}/Lights.java'");
    bench.compare("Java with Scanner", &scanner, 30.0);
}

fn python(bench: &Bench) {
    bench.place.write("stress.toml", NUMBERS);
    for tool in ["python3", "pypy3"] {
        for n in [10, 500] {
            let arguments = format!("-n {n} -s \"{tool} '{OURS}/sum.py'\" -r '{OURS}/sum.cpp'");
            bench.compare(&format!("{tool}, n = {n}"), &arguments, 1.0);
        }
    }
}

fn helpers(bench: &Bench) {
    bench.place.write("stress.toml", NUMBERS);
    for (extension, target) in [("py", 5.0), ("cpp", 1.0)] {
        for role in ["generator", "validator", "checker", "interactor"] {
            let mut arguments = format!("-n 10 -s '{OURS}/sum.cpp'");
            arguments += &format!(" --{role} '{OURS}/{role}.{extension}'");
            if role != "interactor" {
                arguments += &format!(" -r '{OURS}/sum.cpp'");
            }
            bench.compare(&format!("{role}.{extension}"), &arguments, target);
        }
    }
}

/// The time of a run after each edit, once the header has been precompiled.
fn edit(bench: &Bench) {
    let source = fs::read_to_string(format!("{EXAMPLES}/lights/right/plain.cpp")).unwrap();
    let edits = Cell::new(0);
    let run = |binary: &Path, first_lines: &str| {
        edits.set(edits.get() + 1);
        let edit = format!("int edit = {};\n", edits.get());
        let text = format!("{first_lines}#include <bits/stdc++.h>\n{source}{edit}");
        bench.place.write("edited.cpp", text);
        bench.time(binary, "-p lights -n 5 -s edited.cpp", 20)
    };
    let pragmas = "#pragma GCC optimize(\"O3,unroll-loops\")\n#pragma GCC target(\"popcnt\")\n";
    for (what, lines) in [("pragmas", pragmas), ("a macro", "#define NDEBUG\n")] {
        let runs: [&dyn Fn() -> f64; 3] = [
            &|| run(STRESS.as_ref(), lines),
            &|| run(STRESS.as_ref(), ""),
            &|| run(&bench.first_release, lines),
        ];
        side_by_side(2, runs);
        let [with, without, before] = side_by_side(5, runs);
        println!("       {what}: {with:.2} s now, {before:.2} s before, {without:.2} s without");
        at_most(&format!("{what}: with ÷ without"), with / without, 1.3);
    }
}

fn memory(bench: &Bench) {
    let lights = |file: &str| format!("{EXAMPLES}/lights/right/{file}");
    for (what, source, runs) in [
        ("C++", lights("plain.cpp"), 20_000),
        ("Python", lights("two_marks.py"), 5_000),
        ("Java", format!("{OURS}/Lights.java"), 10_000),
    ] {
        let arguments = format!("-p lights -n 5 -s '{source}'");
        bench.time(STRESS.as_ref(), &arguments, 1);
        let [usual, tenfold] = [runs, 10 * runs].map(|runs| {
            let arguments = format!("{arguments} --runs {runs} --jobs 2 --out out --force");
            megabytes_of_tree(&mut bench.place.command(&arguments))
        });
        println!(
            "       {what}: {usual:.0} MB for {runs} cases, {tenfold:.0} MB for ten times that"
        );
        at_most(&format!("{what}: memory ÷"), tenfold / usual, 1.1);
    }
}

/// The peak of the total resident memory of `stress`, its launchers and their children.
fn megabytes_of_tree(command: &mut Command) -> f64 {
    fn kilobytes(pid: &str, levels: usize) -> f64 {
        let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
        let own = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        let own = own.map_or(0.0, |it| it.trim_end_matches("kB").trim().parse().unwrap());
        let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter();
        let lists = (threads.flatten().flatten().filter(|_| levels > 0))
            .map(|thread| fs::read_to_string(thread.path().join("children")).unwrap_or_default());
        let children = lists.collect::<String>();
        let children = children.split_whitespace();
        own + children.map(|pid| kilobytes(pid, levels - 1)).sum::<f64>()
    }
    let (mut child, mut peak) = (command.spawn().unwrap(), 0.0_f64);
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(kilobytes(&child.id().to_string(), 2));
        thread::sleep(Duration::from_millis(50));
    }
    assert!(child.wait().unwrap().success(), "{command:?}");
    peak / 1024.0
}

/// Both built-in solvers take microseconds on the smallest case. So a run of them on one job is an
/// upper bound for what the rows, the progress bar and the reports cost.
fn recording(bench: &Bench) {
    require("script", "it is part of util-linux");
    let in_terminal = |arguments: &str, runs: usize, jobs: usize| {
        let command = format!("$STRESS {arguments} --runs {runs} -j {jobs} --out out --force");
        let mut script = bench.place.program("script");
        script.env("TERM", "xterm");
        let started = Instant::now();
        let ran = Ran::from(
            script
                .args(["-qec", &command, "/dev/null"])
                .output()
                .unwrap(),
        );
        let core_seconds = started.elapsed().as_secs_f64() * jobs as f64;
        ran.exits(0).prints("ETA");
        1e6 * core_seconds / runs as f64
    };
    let fastest = format!("-p lights -n 5 -s '{EXAMPLES}/lights/right/recursive.c'");
    bench.time(STRESS.as_ref(), &fastest, 1);
    let [row, case] = side_by_side(
        3,
        [&|| in_terminal("-p lights -n 2", 100_000, 1), &|| {
            in_terminal(&fastest, 20_000, 2)
        }],
    );
    println!(
        "       microseconds of a core: at most {row:.1} for a row, {case:.0} for a case in C"
    );
    at_most("recording's share", row / case, 0.1);
}
