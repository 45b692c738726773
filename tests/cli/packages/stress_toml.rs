use super::*;

fn with_solutions(toml: &str) -> Place {
    let place = with_shell();
    place
        .write("stress.toml", toml)
        .write("right.sh", RIGHT)
        .write("wrong/doubles.sh", DOUBLES)
        .write("wrong/crashes.sh", "exit 1");
    place
}

#[test]
fn expected_verdicts_and_points_are_checked_on_the_tests() {
    let toml = |points| {
        format!(
            "tests = 't'\n[groups.1]\npoints = 30\n[groups.2]\npoints = 70\n\
             [expect]\n'right.sh' = 'AC'\n'wrong/*' = ['RE', 'WA']\n'wrong/doubles.sh' = {points}"
        )
    };
    let place = with_solutions(&toml(30));
    place.write("t/1.in", "1 1\n").write("t/1.out", "2\n");
    place.write("t/2.in", "1 2\n").write("t/2.out", "3\n");
    verify(&place, "")
        .exits(0)
        .prints("3 solutions as expected");
    place.write("stress.toml", toml(100));
    verify(&place, "").exits(1);
    assert_check(&place, "wrong/doubles.sh", "100 points|30 points");
}

#[test]
fn without_tests_a_search_judges_each_solution() {
    let toml = |verdict| {
        format!(
            "reference = 'right.sh'\ninput = 'a in 1..9, b in 1..9'\n\
             [expect]\n'right.sh' = 'AC'\n'wrong/doubles.sh' = '{verdict}'"
        )
    };
    let place = with_solutions(&toml("WA"));
    verify(&place, "--for 0.5s")
        .exits(0)
        .prints("WA on out/new-tests/doubles.in");
    place.write("stress.toml", toml("RE"));
    verify(&place, "--for 0.5s").exits(1);
}

#[test]
fn a_mistake_in_the_new_keys_names_its_line() {
    for (toml, message) in [
        (
            "[expect]\n'right.sh' = 'OK'",
            "stress.toml:2:14: `OK` is not a verdict",
        ),
        ("[expect]\nright.sh = 'AC'", "a path must be in quotes"),
        (
            "[expect]\n'gone/*' = 'AC'",
            "stress.toml:2:1: no solution matches",
        ),
        (
            "[groups.a]\nneeds = ['b']",
            "stress.toml:2:9: there is no group `b`",
        ),
        (
            "\nproblem = 'comute'",
            "stress.toml:2: unknown problem `comute`; did you mean",
        ),
        ("name = 'a'", "list them under [expect]"),
    ] {
        verify(&with_solutions(toml), "").exits(2).warns(message);
    }
}
