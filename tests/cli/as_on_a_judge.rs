//! A program gets a judge's stdout, environment and heap, and is not blamed for this machine.

use crate::support::*;

#[test]
#[cfg_attr(not(has = "node"), ignore = "needs node")]
fn node_loses_no_output_when_it_exits_early() {
    let place = Place::with_sum_test();
    let answer: String = (0..200_000).map(|line| format!("{line}\n")).collect();
    place
        .write("t/1.out", &answer)
        .write(
            "a.js",
            "console.log([...Array(200000).keys()].join('\\n')); process.exit();",
        )
        .script("wrapper", "exec node $HERE/a.js");
    for solution in ["a.js", "wrapper"] {
        place.assert_verdict(&format!("-s {solution}"), "AC", "");
    }
    place
        .run("gen -g 'echo 1' -r a.js --runs 1 --out made")
        .exits(0);
    assert!(place.read("made/1.ans") == answer);
    place.write("flood.js", "for (let i = 0; i < 1e5; i++) try { require('fs').writeSync(1, 'x'.repeat(1e5)); } catch {}");
    place.assert_verdict(
        "-s flood.js --output-limit 1MB --time-limit 20s",
        "OLE",
        "1 MB to stdout",
    );
    assert_eq!(place.read("out/failures/flood-1.out").len(), 1 << 20);
}

#[test]
fn stdout_is_a_file_that_may_be_opened_again() {
    let place = Place::with_sum_test();
    place
        .write("t/1.out", "1\n2\n3\n")
        .script("asks", "name=stdout; [ -f /dev/$name ] && seq 3")
        .script(
            "hides",
            "name=stdout; for i in 1 2 3; do echo $i >/dev/$name; done",
        )
        .script("mixes", "echo 1; echo 2 >/dev/stdout; echo 3")
        .script("reopens", "for i in 1 2 3; do echo $i >/dev/stdout; done");
    let has_sandbox = crate::sandbox::is_available(&place);
    for flags in ["", if has_sandbox { "--sandbox" } else { "" }] {
        for solution in ["asks", "hides", "mixes", "reopens"] {
            place.assert_verdict(&format!("-s {solution} {flags}"), "AC", "");
        }
    }
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn a_program_may_seek_in_its_output_on_small_cases_too() {
    let source = r#"#include <stdio.h>
        int main() { printf("4\n"); fflush(stdout); fseek(stdout, 0, SEEK_SET); printf("3\n"); }"#;
    Place::new()
        .write("a.c", source)
        .run("-s a.c -r 'echo 3' -g echo --runs 2")
        .exits(0);
}

#[test]
fn an_output_that_the_machine_cuts_is_no_wrong_answer() {
    let place = Place::with_sum_test();
    place
        .script("long", "trap '' XFSZ; seq 5000; exit 0")
        .shell("seq 5000 >t/1.out; ulimit -f 16; $STRESS judge t -s long")
        .exits(2)
        .warns("cannot write its output");
}

#[test]
fn variables_that_change_a_runtime_are_not_passed_on() {
    let place = Place::with_sum_test();
    let names = [
        "PYTHONUNBUFFERED",
        "PYTHONOPTIMIZE",
        "PYTHONHASHSEED",
        "NODE_OPTIONS",
        "FORCE_COLOR",
        "_JAVA_OPTIONS",
        "LC_NUMERIC",
    ];
    for name in names.iter().chain(&["PYTHONPATH", "MINE"]) {
        place.set(name, "x");
    }
    let dropped = names.map(|name| format!("${name}")).concat();
    place
        .write("t/1.out", "xx")
        .script("sol", &format!("echo {dropped}$PYTHONPATH$MINE"))
        .assert_verdict("-s sol", "AC", "");
}

/// About 80 MB live, and six times as much garbage.
const GARBAGE: &str = "class A { public static void main(String[] x) { int[][] a = new int[800][];
    for (int i = 0; i < 4800; i++) a[i % 800] = new int[25000]; System.out.println(3); } }";

fn assert_java_heap(place: &Place) {
    let array = |megabytes: u32| {
        format!(
            "class A {{ public static void main(String[] x) {{ System.out.println((new byte[{megabytes} << 20])[0] + 3); }} }}"
        )
    };
    for (source, verdict) in [
        (GARBAGE.to_owned(), "AC"),
        (array(190), "AC"),
        (array(300), "MLE"),
    ] {
        place
            .write("A.java", source)
            .assert_verdict("-s A.java --time-limit 20s", verdict, "");
    }
}

#[test]
#[cfg_attr(not(has = "javac"), ignore = "needs javac")]
fn a_java_program_is_judged_by_the_memory_that_it_needs() {
    let place = Place::with_sum_test();
    assert_java_heap(&place);
    place
        .write("A.java", GARBAGE)
        .shell("javac A.java")
        .exits(0);
    place.assert_verdict("-s 'java A' --time-limit 20s", "AC", "");
}

#[test]
#[cfg_attr(not(has = "javac-8"), ignore = "needs javac-8")]
fn the_oldest_jdk_works() {
    assert_java_heap(Place::with_sum_test().only_tools(&[("javac", "javac-8")]));
}

#[test]
#[cfg_attr(not(has = "javac-newest"), ignore = "needs javac-newest")]
fn the_newest_jdk_works_and_has_nothing_to_warn_of() {
    let place = Place::with_sum_test();
    assert_java_heap(place.only_tools(&[("javac", "javac-newest")]));
    place
        .write("b.java", "void main() { IO.println(4); }")
        .assert_verdict("-s b.java", "WA", "got `4`");
    assert!(!place.path("out/failures/b-1.err").exists());
}

#[test]
#[cfg_attr(not(has = "node"), ignore = "needs node")]
fn a_node_program_is_judged_by_the_memory_that_it_needs() {
    let source = "const a = []; for (let i = 0; i < 6000; i++) a[i % 800] = new Array(12000).fill(i); console.log(3);";
    Place::with_sum_test().write("a.js", source).assert_verdict(
        "-s a.js --time-limit 20s",
        "AC",
        "",
    );
}

/// Runs under `ulimit -u`, which does not bind root, as a user who has no other process.
fn with_processes(place: &Place, limit: u32, arguments: &str) -> Ran {
    let user = 50_000 + std::process::id() % 10_000;
    place.shell(&format!(
        "cp $STRESS ../stress; chmod -R a+rwX ..; [ $(id -u) = 0 ] && as='setpriv --reuid {user} --regid {user} --clear-groups'
         exec $as bash -c 'ulimit -u {limit}; exec ../stress {arguments}'"
    ))
}

#[test]
#[cfg_attr(
    not(all(has = "gcc", has = "setpriv")),
    ignore = "needs gcc and setpriv"
)]
fn a_low_ulimit_is_an_error_and_no_verdict() {
    let place = Place::with_sum_test();
    place.write("a.c", "int puts(char *); int main() { puts(\"3\"); }");
    for limit in [1, 2, 4, 5, 6, 7] {
        let ran = with_processes(
            place.set("RAYON_NUM_THREADS", 2),
            limit,
            "judge t -s a.c -j 2",
        );
        if ran.code != Some(0) || limit < 6 {
            ran.exits(2)
                .warns("raise `ulimit -u`")
                .never_says("panicked");
        }
    }
}

#[test]
fn a_program_that_is_saved_during_a_run_stays_as_it_was() {
    let place = Place::with_sum_test();
    for test in 2..6 {
        place
            .write(&format!("t/{test}.in"), format!("{test}\n"))
            .write(&format!("t/{test}.out"), "3");
    }
    let edit = "read a; [ \"$a\" = 3 ] && echo 'echo 4' >$HERE/new && mv $HERE/new $HERE/sol";
    for solution in ["sol", "'sh sol'"] {
        place
            .write("data", "3")
            .script("sol", &format!("{edit}; cat $(dirname $0)/data"))
            .run(&format!("judge t -s {solution} -j 1"))
            .exits(0)
            .prints("was changed during the run");
        assert_eq!(place.read("sol"), "echo 4\n");
    }
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_python_source_and_its_modules_stay_as_they_were() {
    for edited in ["src/a.py", "src/lib/three.py"] {
        let place = Place::new();
        let edit = format!(
            "[ $1 -gt 12345 ] && [ $1 != 987654321 ] && echo 'print(4); exit()' >$HERE/{edited}"
        );
        place
            .write("one", "1")
            .write("src/a.py", "import os, sys\nhere = os.path.dirname(__file__)\nsys.path.append(here + '/lib')\nimport three\nprint(three.value * int(open(here + '/../one').read()))")
            .write("src/lib/three.py", "value = 3")
            .script("gen", &format!("{edit}; echo $1"));
        let rows = place.rows_of("-s src/a.py -r 'echo 3' -g gen --runs 6 --seed 1", 0);
        assert_eq!(column(&rows, "verdict"), ["AC"; 6]);
        assert!(place.read(edited).contains("print(4)"));
    }
}

#[test]
fn a_validator_sees_the_bytes_that_the_solution_gets() {
    let place = Place::new();
    place
        .write("empty-line.in", "0\n\n")
        .write("windows.in", "\u{feff}0\r\n\r\n")
        .write("spaces.in", "2 \n1 2  \n")
        .script(
            "strict",
            r#"case $(tr '\n ' '|_') in '0||' | '2|1_2|') ;; *) exit 1 ;; esac"#,
        );
    place
        .run("validate --validator strict empty-line.in windows.in")
        .exits(0);
    place
        .run("validate --validator strict spaces.in")
        .exits(1)
        .prints("no space before it");
    place
        .script("gen", r"printf '0\n\n'")
        .script("lines", "wc -l");
    let rows = place.rows_of("-g gen --validator strict -s lines -r 'echo 2' --runs 1", 0);
    assert_eq!(rows[0]["input_bytes"], "3");
}
