//! `stress verify` beside the tools of the Kattis format, and a whole class. Parts: `small`,
//! `heavy`, `class`.

mod support;

use support::*;

const VALIDATOR: &str = "#include <cstdio>\nint main() { long long a, b; char c; \
    return scanf(\"%lld %lld%c\", &a, &b, &c) == 3 && c == '\\n' && getchar() < 0 ? 42 : 43; }\n";

/// Adds two numbers, after `work` steps of other work for each unit of the first.
fn solution(work: u64, sum: &str) -> String {
    format!(
        "#include <cstdio>\nint main() {{ long long a, b; scanf(\"%lld %lld\", &a, &b); \
         volatile unsigned long long x = 1; \
         for (long long i = 0; i < a * {work}; i++) x = x * x % 1000000007 + i; \
         printf(\"%lld\\n\", {sum}); }}\n"
    )
}

/// The first number of test `i` is `i`.
fn package(place: &Place, name: &str, version: &str, tests: u64, work: u64) {
    let write = |file: &str, text: &str| place.write(&format!("{name}/{file}"), text);
    // BAPCtools remembers each one, and fails if another folder has it too.
    let uuid = format!("{:08x}-3c0e-4f6b-9d55-0c1f8a7e2b11", rand::random::<u32>());
    write(
        "problem.yaml",
        &format!("problem_format_version: {version}\nname: Sum\nuuid: {uuid}\n"),
    );
    let statement = match version {
        "legacy" => "problem_statement/problem.en.tex",
        _ => "statement/problem.en.tex",
    };
    write(statement, "\\problemname{Sum}\n");
    write("input_validators/validate.cpp", VALIDATOR);
    for test in 1..=tests {
        let group = if test == 1 { "sample" } else { "secret" };
        write(
            &format!("data/{group}/{test:04}.in"),
            &format!("{test} 1\n"),
        );
        write(
            &format!("data/{group}/{test:04}.ans"),
            &format!("{}\n", test + 1),
        );
    }
    write("submissions/accepted/one.cpp", &solution(work, "a + b"));
    write(
        "submissions/accepted/other.cpp",
        &solution(work / 2, "b + a"),
    );
    let wrong = format!("a + b + (a > {})", tests / 2);
    write("submissions/wrong_answer/late.cpp", &solution(work, &wrong));
    if work > 0 {
        let slow = solution(work, "a + b").replace("i < a", "i < (a > 9 ? 999 : 1) * a");
        write("submissions/time_limit_exceeded/slow.cpp", &slow);
    }
}

/// All three get two jobs and a limit of 1 s, and stop a slow solution at 2 s. Each of the other
/// tools reads only one version of the format.
fn beside_peers(place: &Place, part: &str, tests: u64, work: u64, target: f64) {
    require("verifyproblem", "pip install problemtools");
    require("bt", "pip install bapctools");
    let (legacy, current) = (&format!("{part}legacy"), &format!("{part}current"));
    package(place, legacy, "legacy", tests, work);
    package(place, current, "2025-09", tests, work);
    let ours = |name| seconds(&mut place.command(&format!("verify {name} -j 2 --time-limit 1s")));
    // It builds again on every run, so the time of a run with no test is taken off.
    let problemtools = |tests: &str| {
        let arguments = format!("{legacy} -j 2 -t 1 -d {tests} -p data submissions");
        let started = std::time::Instant::now();
        let mut command = place.program("verifyproblem");
        let output = command.args(arguments.split(' ')).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(tests != "." || said.contains("one.cpp (C++) OK"), "{said}");
        started.elapsed().as_secs_f64()
    };
    let bapctools = || {
        let arguments = "run -j 2 -t 1 --timeout 2 --no-bar --no-generate".split(' ');
        let mut command = place.program("bt");
        seconds(command.current_dir(place.path(current)).args(arguments))
    };
    // The first runs fill the build caches.
    let _ = (ours(legacy), ours(current), bapctools());
    let [on_legacy, whole, building, on_current, bapctools] = side_by_side(
        3,
        [
            &|| ours(legacy),
            &|| problemtools("."),
            &|| problemtools("^$"),
            &|| ours(current),
            &bapctools,
        ],
    );
    for (peer, theirs, ours) in [
        ("verifyproblem", whole - building, on_legacy),
        ("bt run", bapctools, on_current),
    ] {
        println!("  {part}: {peer} {theirs:.2} s, stress verify {ours:.2} s");
        at_least(
            &format!("{part}: {peer} ÷ stress verify"),
            theirs / ours,
            target,
        );
    }
}

fn class(place: &Place) {
    for test in 0..100 {
        place.write(&format!("tests/{test}.in"), format!("{test} 1\n"));
        place.write(&format!("tests/{test}.out"), format!("{}\n", test + 1));
    }
    // Every person has another source, so that no build is shared.
    for (size, person) in [20, 200]
        .into_iter()
        .flat_map(|size| (0..size).map(move |it| (size, it)))
    {
        let source = solution(0, &format!("a + b + (a == {person} * 3)"));
        place.write(&format!("{size}/{person}.cpp"), source);
    }
    let judge = |size: u32| {
        let script = format!("exec \"$STRESS\" judge tests --submissions {size} -j 2 2>/dev/null");
        seconds_and_megabytes_of_exit(place.program("sh").args(["-c", &script]), 1)
    };
    let [(first_few, _), (first_many, _)] = [20, 200].map(judge);
    at_most(
        "with builds, time for 200 people ÷ time for 20",
        first_many / first_few,
        11.0,
    );
    let [few, many] = side_by_side(3, [&|| judge(20).0, &|| judge(200).0]);
    println!("  100 tests: 20 people {few:.2} s, 200 people {many:.2} s");
    at_most("time for 200 people ÷ time for 20", many / few, 11.0);
    let [(_, few), (_, many)] = [20, 200].map(judge);
    println!("  peak memory: {few:.1} MB and {many:.1} MB");
    at_most("peak memory for 200 people ÷ that for 20", many / few, 1.5);
}

fn main() {
    let place = Place::new();
    if is_selected("small") {
        beside_peers(&place, "small", 500, 0, 3.0);
    }
    if is_selected("heavy") {
        beside_peers(&place, "heavy", 30, 1_500_000, 1.0);
    }
    if is_selected("class") {
        class(&place);
    }
}
