use super::*;

const CHECKER: &str = r#"[ "$(cat "$2")" = "$(cat "$3")" ]"#;

const POLYGON: &str = r#"<problem>
<judging input-file="" output-file=""><testset name="tests">
<time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" group="1" points="10"/>
<test method="generated" cmd="gen 3 4" group="2"/>
<test method="generated" cmd="many" from-file="7" group="2"/></tests>
<groups><group name="1" points-policy="each-test"/>
<group name="2" points="90" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group></groups>
</testset></judging>
<files><executables><executable><source path="files/gen.sh"/></executable>
<executable><source path="files/many.sh"/></executable></executables></files>
<assets><checker><source path="check.sh"/></checker>
<validators><validator><source path="files/val.sh"/><testset><input-path-pattern>files/v/%02d</input-path-pattern>
<tests><test verdict="invalid"/><test verdict="valid"/></tests></testset></validator></validators>
<solutions><solution tag="wrong-answer"><source path="solutions/doubles.sh"/></solution>
<solution tag="main"><source path="solutions/right.sh"/></solution></solutions>
</assets></problem>"#;

fn polygon() -> Place {
    let place = with_shell();
    place
        .write("p/problem.xml", POLYGON)
        .write("p/tests/01", "2 2\r\n")
        .write("p/files/gen.sh", "echo $1 $((${3:-0} % 5 + $2))")
        .write("p/files/many.sh", "echo 5 5 >7")
        .write(
            "p/files/val.sh",
            r#"read a b; [ "$2" = tests -o -z "$2" ] && [ "$b" -ge 0 ]"#,
        )
        .write("p/files/v/01", "1 -1\n")
        .write("p/files/v/02", "1 1\r\n")
        .write("p/check.sh", CHECKER)
        .write("p/solutions/right.sh", RIGHT)
        .write("p/solutions/doubles.sh", DOUBLES);
    place
}

#[test]
fn polygon_tests_are_generated_answered_by_the_main_solution_and_scored() {
    let place = polygon();
    verify(&place, "p")
        .exits(0)
        .prints("2 files accepted or rejected as stated");
    assert_check(&place, "doubles.sh", "WA on 02|10|");
    let rows = place.rows_of("judge p -s p/solutions/right.sh", 0);
    assert_eq!(column(&rows, "expected"), ["4", "7", "10"]);
    place.write("low.sh", "read a b; echo $((b > 5 ? 0 : a + b))");
    place
        .run("-p p -s low.sh --seed 1")
        .exits(1)
        .prints("passes 3 tests");
}

#[test]
fn a_polygon_checker_gives_points_out_of_those_of_the_test() {
    let place = polygon();
    place.write("p/check.sh", "echo points 4 >&2; exit 7");
    let rows = place.rows_of("judge p -s p/solutions/right.sh", 1);
    assert_eq!((&*rows[0]["verdict"], &*rows[0]["share"]), ("WA", "0.4"));
    assert!(place.read("out/scores.csv").contains("right.sh,4,4,0,"));
}

#[test]
fn the_answer_of_an_interactive_polygon_test_is_what_the_interactor_leaves_of_the_main_solution() {
    let place = polygon();
    let interactor = "<interactor><source path=\"talk.sh\"/></interactor></assets>";
    place
        .write("p/problem.xml", POLYGON.replace("</assets>", interactor))
        .write("p/talk.sh", r#"cat "$1"; read got; echo "said $got" >"$2""#);
    verify(&place, "p").exits(0).prints("WA on 02");
    assert_eq!(place.rows("out/results.csv")[0]["expected"], "said 4");
}

#[test]
fn a_polygon_solution_with_a_tag_for_one_group_must_still_fail_somewhere() {
    let place = polygon();
    let tags = r#"doubles.sh"/><extra-tags><extra-tag group="1" tag="accepted"/></extra-tags>"#;
    place.write("p/problem.xml", POLYGON.replace(r#"doubles.sh"/>"#, tags));
    verify(&place, "p").exits(0);
    place.write("p/solutions/doubles.sh", RIGHT);
    verify(&place, "p --for 0.1s")
        .exits(1)
        .prints("AC on every test");
}

#[test]
fn a_broken_polygon_package_is_refused_with_the_line() {
    for (old, new, message) in [
        (
            "</tests>\n<groups>",
            "</test>\n<groups>",
            "p/problem.xml:7: ",
        ),
        (
            "\"check.sh\"",
            "\"gone.sh\"",
            "p/problem.xml:13: p/gone.sh is missing; add it",
        ),
        (
            "\"check.sh\"",
            "\"../check.sh\"",
            "p/problem.xml:13: the path ../check.sh leaves the package",
        ),
        (">1000<", ">1s<", "p/problem.xml:3: `1s` is not a number"),
        (
            "gen 3",
            "other 3",
            "p/problem.xml:6: there is no generator `other`",
        ),
    ] {
        let place = polygon();
        place.write("p/problem.xml", POLYGON.replace(old, new));
        verify(&place, "p").exits(2).warns(message);
    }
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn library_checker_programs_get_the_parameters_and_the_common_headers() {
    let place = with_shell();
    let info = "timelimit = 1.0\nchecker = 'check.sh'\nverifier = 'verify.sh'\n\
        [[tests]]\nname = 'example.in'\nnumber = 1\n[[tests]]\nname = 'large.cpp'\nnumber = 2\n\
        [[solutions]]\nname = 'doubles.sh'\nexpect = 'WA'\n[params]\nMAX = 1_000\n";
    let generator = "#include \"random.h\"\n#include \"../params.h\"\n\
        int main(int, char** words) { printf(\"%lld %s\\n\", MAX, words[1]); }";
    let right = "#include <cstdio>\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", a + b); }";
    place
        .write("common/random.h", "#include <cstdio>\n")
        .write("math/p/info.toml", info)
        .write("math/p/check.sh", CHECKER)
        .write("math/p/verify.sh", "exit 0")
        .write("math/p/gen/example_00.in", "1 1\n")
        .write("math/p/gen/large.cpp", generator)
        .write("math/p/sol/correct.cpp", right)
        .write("math/p/sol/doubles.sh", DOUBLES);
    let ran = verify(&place, "math/p -j 2");
    ran.exits(0).prints("WA on large_00");
    assert_eq!(ran.err.matches("compiling math/p/sol/correct").count(), 1);
    assert_eq!(place.rows("out/results.csv")[4]["expected"], "1001");
    assert!(!place.path("math/p/params.h").exists());
    place.write("math/p/hash.json", r#"{"large_01.in": "00"}"#);
    verify(&place, "math/p")
        .exits(1)
        .prints("differs from hash.json");
    place.write("math/p/info.toml", info.replace("1.0", "'1.0'"));
    verify(&place, "math/p")
        .exits(2)
        .warns("info.toml:1:")
        .warns("has no quotes around it");
}

#[test]
fn testcase_ac_files_get_their_roles_from_their_names() {
    let place = with_shell();
    place
        .write(
            "2424/metadata.yaml",
            "timeLimitMs: 1500\nmemoryLimitMb: 64\n",
        )
        .write("2424/sample_1.in", "1 1\n")
        .write("2424/sample_1.out", "2\n")
        .write("2424/singlegen_1.sh", "echo 4 4")
        .write("2424/generator_1.sh", "echo 3 $(($1 % 7))")
        .write("2424/correct_1.sh", RIGHT)
        .write("2424/rejected_doubles.sh", DOUBLES)
        .write(
            "2424/rejected_indented.sh",
            "read a b; echo \" $((a + b))\"",
        )
        .write("2424/notes.txt", "");
    verify(&place, "2424")
        .exits(0)
        .warns("2424/notes.txt is not used");
    assert_check(&place, "rejected_doubles.sh", "WA on generator_1.sh/0");
    assert_check(&place, "rejected_indented.sh", "WA on sample_1");
    let rows = place.rows_of("judge 2424 -s 2424/correct_1.sh", 0);
    assert_eq!(rows.len(), 102);
    let limits = &place.record("out")["settings"]["solutions"][0]["limits"];
    assert_eq!(limits["time_ms"], 1500.0);
}
