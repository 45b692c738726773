//! `judge --submissions`: scores and feedback for a class.

use crate::packages::with_shell;
use crate::support::*;
use crate::test_sets::zip_of;

const RIGHT: &str = "read a b; echo $((a + b))";
const DOUBLES: &str = "read a b; echo $((a + a))";

/// `DOUBLES` passes the first test of each group.
fn with_tests() -> Place {
    let place = with_shell();
    for (name, a, b) in [("easy/1", 1, 1), ("hard/1", 2, 2), ("hard/2", 2, 3)] {
        place.write(&format!("t/{name}.in"), format!("{a} {b}\n"));
        place.write(&format!("t/{name}.out"), format!("{}\n", a + b));
    }
    place
}

/// The lines of `scores.csv`, without the BOM that it must have.
#[track_caller]
fn scores(place: &Place, arguments: &str, code: i32) -> Vec<String> {
    place.rows_of(&format!("judge t {arguments}"), code);
    let text = place.read("out/scores.csv");
    text.strip_prefix('\u{feff}')
        .unwrap()
        .lines()
        .map(str::to_owned)
        .collect()
}

#[test]
fn everyone_in_a_moodle_zip_gets_a_row_and_feedback_with_nothing_of_the_others() {
    let place = with_tests();
    let inner = zip_of(&[("work/sum.sh", DOUBLES.as_bytes())]);
    let class = zip_of(&[
        (
            "Student A_1_assignsubmission_file_/sum.sh",
            RIGHT.as_bytes(),
        ),
        ("Student B_2_assignsubmission_file_/work.zip", &inner),
        ("Student B_3_assignsubmission_file_/essay.pdf", b""),
        ("Student C_4_assignsubmission_file_/work.zip", b"not a zip"),
        ("Student D_5_assignsubmission_file_/.keep", b""),
    ]);
    place.write("class.zip", class);
    let lines = scores(&place, "--submissions class.zip", 1);
    let starts = [
        "submission,total,easy,hard,note",
        "Student A,3,1,2,",
        "Student B (2),2,1,1,WA on hard/2 (work/work/sum.sh)",
        "Student B (3),0,0,0,\"CE: it holds no source file in a known language, only essay.pdf",
        "Student C,0,0,0,\"CE: cannot read work.zip as a zip",
        "Student D,0,0,0,CE: it holds no file",
    ];
    assert_eq!(lines.len(), starts.len());
    for (line, start) in lines.iter().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
    let own = "out/feedback/Student_B__2_";
    assert_eq!(
        place.list(own),
        ["WA.ans", "WA.in", "WA.out", "feedback.txt"]
    );
    let text = place.read(&format!("{own}/feedback.txt"));
    assert!(text.contains("Total: 2 of 3 points") && text.contains("expected `5`, got `4`"));
    assert_eq!(text.matches("Student").count(), 1, "{text}");
    let page = place.read("out/report.html");
    assert!(page.split("<h2>").nth(1).unwrap().starts_with("Scores"));

    let lines = scores(&place, "--submissions class.zip -s 'Student A'", 0);
    assert_eq!(
        (lines.len(), place.list("out/feedback")),
        (2, vec!["Student_A".to_owned()])
    );
}

#[test]
#[cfg_attr(
    not(all(has = "g++", has = "javac", has = "python3")),
    ignore = "needs g++, javac and python3"
)]
fn canvas_files_of_one_person_are_built_together_also_in_the_sandbox() {
    let place = with_tests();
    let main = "public class Main { public static void main(String[] w) { java.util.Scanner s = \
        new java.util.Scanner(System.in); System.out.println(Adder.add(s.nextInt(), s.nextInt())); } }";
    for (file, text) in [
        (
            "one_1_10_hw.cpp",
            "#include <cstdio>\n#include \"add.h\"\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", add(a, b)); }",
        ),
        ("one_1_11_add-1.h", "int add(int, int);"),
        (
            "one_1_12_add.cpp",
            "int add(int a, int b) { return a + b; }",
        ),
        ("two_LATE_2_20_Main-2.java", main),
        (
            "two_LATE_2_21_Adder.java",
            "public class Adder { static int add(int a, int b) { return a + b; } }",
        ),
        (
            "three_3_30_hw.py",
            "from adder import add\nprint(add(*map(int, input().split())))",
        ),
        ("three_3_31_adder.py", "def add(a, b): return a + b"),
    ] {
        place.write(&format!("class/{file}"), text);
    }
    let has_sandbox = place.run("judge t -s cat --sandbox").code == Some(1);
    for flag in ["", if has_sandbox { "--sandbox" } else { "" }] {
        let lines = scores(&place, &format!("--submissions class {flag}"), 0);
        assert_eq!(lines[1..], ["one,3,1,2,", "three,3,1,2,", "two,3,1,2,"]);
        assert_eq!(
            place.read("out/run.json").contains("--sandbox prevents"),
            flag.is_empty()
        );
    }
    place.write(
        "class/one_1_12_add.cpp",
        "int add(int a, int b) { return a; }",
    );
    assert!(scores(&place, "--submissions class", 1)[1].starts_with("one,0,"));
}

#[test]
fn a_name_stays_text_and_a_link_is_not_followed() {
    let place = with_tests();
    place
        .write("class/=1+1<script>.sh", RIGHT)
        .write("class/several/a.sh", RIGHT)
        .write("class/several/b.sh", DOUBLES)
        .write("class/linker/README.md", "");
    std::os::unix::fs::symlink("../several/a.sh", place.path("class/linker/sum.sh")).unwrap();
    let lines = scores(&place, "--submissions class", 1);
    assert_eq!(lines[1], "'=1+1<script>,3,1,2,");
    assert!(lines[2].contains("the link sum.sh, which is not followed"));
    assert!(lines[3].contains("several programs: a.sh, b.sh"));
    assert!(!place.read("out/report.html").contains("<script>"));
    assert!(scores(&place, "--submissions class --main b", 1)[3].starts_with("several,2,"));
}

#[test]
fn groups_come_from_the_file_and_take_a_part_of_the_points_from_a_checker() {
    let place = with_tests();
    place.write("class/a.sh", DOUBLES);
    assert!(scores(&place, "--submissions class --all-or-nothing", 1)[1].starts_with("a,1,1,0,"));
    let groups =
        "[groups.first]\ntests = 'easy'\npoints = 10\nneeds = 'hard'\n[groups.hard]\npoints = 90";
    place.write("stress.toml", groups);
    assert!(scores(&place, "--submissions class", 1)[1].starts_with("a,45,0,45,"));
    assert!(
        place
            .read("out/feedback/a/feedback.txt")
            .contains("needs all tests of hard")
    );
    let replay = place.record("out")["findings"][0]["replay"].clone();
    place
        .run(&replay.as_str().unwrap()["stress ".len()..])
        .exits(1);
    for checker in ["'sh cms.sh' --protocol cms", "'sh testlib.sh'"] {
        place
            .write("cms.sh", "cmp -s $2 $3 && echo 1 || echo 0.5")
            .write(
                "testlib.sh",
                "cmp -s $2 $3 && exit 0; echo points 0.5 >&2; exit 7",
            );
        let lines = scores(
            &place,
            &format!("--submissions class --checker {checker}"),
            1,
        );
        assert!(lines[1].starts_with("a,67.5,0,67.5,"), "{lines:?}");
    }
}

#[test]
fn other_files_beside_a_solution_neither_replace_it_nor_cost_points() {
    let place = with_tests();
    let old = zip_of(&[("sum.sh", DOUBLES.as_bytes())]);
    for person in ["damaged", "environment", "older", "target"] {
        place.write(&format!("class/{person}/sum.sh"), RIGHT);
    }
    place
        .write("class/README.md", "")
        .write("class/damaged/old.zip", "")
        .write("class/environment/env/pyvenv.cfg", "")
        .write("class/environment/env/main.sh", "")
        .write("class/older/v1.zip", old)
        .write("class/two_7_1_task-1.sh", RIGHT)
        .write("class/two_7_2_task-2.sh", DOUBLES);
    let lines = scores(&place, "--submissions class --main task-1", 1);
    let totals = Vec::from_iter(
        lines[1..]
            .iter()
            .map(|line| line.split(',').nth(1).unwrap()),
    );
    assert_eq!(totals, ["3", "3", "0", "3", "3"], "{lines:#?}");
    assert!(lines[3].contains("sum.sh, v1/sum.sh"));
    place
        .run("judge t --submissions class -s olde")
        .exits(2)
        .warns("did you mean `older`");
}

#[test]
fn a_test_without_an_answer_is_an_error_since_it_costs_points() {
    let place = with_tests();
    place
        .write("class/a.sh", RIGHT)
        .write("t/hard/3.in", "1 1\n");
    assert!(scores(&place, "--submissions class", 2)[1].contains("not judged on hard/3"));
}

#[test]
fn a_language_can_have_a_factor_for_its_limits() {
    let place = with_tests();
    place
        .write("class/a.sh", RIGHT)
        .write("stress.toml", "time-factor = { shell = 2.5 }");
    scores(
        &place,
        "--submissions class --time-limit 1s --memory-factor sh=2",
        0,
    );
    let limits = &place.record("out")["settings"]["solutions"][0]["limits"];
    assert_eq!(
        (&limits["time_ms"], &limits["memory_bytes"]),
        (&2500.0.into(), &(512 << 20).into())
    );
    let ran = place.run("judge t --submissions class --time-factor pyton=2");
    ran.exits(2).warns("did you mean `Python`?");
}

#[test]
fn shards_and_a_resumed_run_give_the_scores_of_a_whole_one() {
    let place = with_tests();
    place
        .write("class/a.sh", RIGHT)
        .write("class/b.sh", DOUBLES)
        .write("class/c.txt", "");
    let whole = scores(&place, "--submissions class", 1).join("\n");
    let assert_whole = |folder: &str| {
        assert!(place.read(&format!("{folder}/scores.csv")).contains(&whole));
        assert_eq!(place.list(&format!("{folder}/feedback/b")).len(), 4);
    };
    for shard in [1, 2] {
        place
            .run(&format!(
                "judge t --submissions class --shard {shard}/2 --out s{shard}"
            ))
            .exits(1);
        assert!(!place.path(&format!("s{shard}/scores.csv")).exists());
    }
    place.run("merge s1 s2 --out merged").exits(1);
    assert_whole("merged");
    let cut = "sed -i 's/\"finished\": true/\"finished\": false/' out/run.json; \
        sed -i '6,$d' out/results.csv; rm -r out/scores.csv out/feedback";
    place.shell(cut).exits(0);
    place.run("--resume --out out").exits(1);
    assert_whole("out");
}

#[test]
fn a_sheet_that_the_teacher_made_is_not_replaced() {
    let place = with_tests();
    place
        .write("class/a.sh", RIGHT)
        .write("out/scores.csv", "mine");
    let ran = place.run("judge t --submissions class --out out --force");
    ran.exits(2).warns("a scores.csv that stress did not write");
    assert_eq!(place.read("out/scores.csv"), "mine");
}
