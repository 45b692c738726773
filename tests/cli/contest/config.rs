//! The personal `config.toml`.

use serde_json::json;

use crate::support::*;

const CONFIG: &str = "../config/config.toml";

#[test]
fn a_flag_overrides_the_problem_file_which_overrides_the_config() {
    let place = Place::new();
    place.write("t/1.in", "1\n").write("t/1.out", "Yes\n");
    place.write("a.sh", "echo YES").write(
        CONFIG,
        "time-limit = '3s'\nmemory-limit = '100MB'\noutput-limit = '1MB'\nignore-case = true\n\
         [languages.shell]\nextensions = ['sh']\nrun = 'sh {source}'",
    );
    place.assert_verdict("-s a.sh", "AC", "");
    place.write(
        "stress.toml",
        "time-limit = '4s'\nmemory-limit = '200MB'\nignore-case = false",
    );
    place.assert_verdict("-s a.sh --time-limit 5s", "WA", "");
    let settings = &place.record("out")["settings"];
    let expected = json!({
        "solution": ["a.sh"],
        "time-limit": ["5s"],
        "memory-limit": ["200MB"],
        "output-limit": ["1MB"],
        "languages": ["shell: sh '{source}'"],
    });
    assert_eq!(settings["options"], expected);
    assert!(
        settings["config"]
            .as_str()
            .unwrap()
            .ends_with("config/config.toml")
    );
    place.write(
        "stress.toml",
        "[languages.mine]\nextensions = ['sh']\nrun = 'cat {source}'",
    );
    assert_eq!(place.judge("-s a.sh")["got"], "echo YES");

    place.write(CONFIG, "time-limit = '9s'");
    let ran = place.run("--resume --out out");
    ran.exits(2).warns("a setting in config.toml changed");
    let ran = place.run("-p lights -n 3 --runs 1 -s true");
    ran.exits(1).prints("(the problem's)");
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn personal_flags_and_headers_reach_only_c_and_cpp() {
    let place = Place::with_sum_test();
    let home = place.path("../home");
    place
        .write("../home/library/one.h", "#define ONE 1")
        .write(
            "../home/.config/stress-judge/config.toml",
            "include = '~/library'\ncompile-flags = '-DTWO=2'",
        )
        .write(
            "a.c",
            "#include <one.h>\n#include <stdio.h>\nint main() { printf(\"%d\", ONE + TWO); }",
        )
        .set("STRESS_CONFIG_DIR", "")
        .set("XDG_CONFIG_HOME", "");
    let ran = place.command("judge t -s a.c").env("HOME", home).output();
    Ran::from(ran.unwrap()).exits(0).prints("PASSED");

    let place = Place::with_sum_test();
    place.write(CONFIG, "compile-flags = '-std=c++20'");
    place.write("a.rs", "fn main() { println!(\"3\") }");
    place.assert_verdict("-s a.rs", "AC", "");
}

#[test]
fn a_mistake_in_the_config_is_shown_with_its_place() {
    let place = Place::with_sum_test();
    for (text, message) in [
        (
            "solution = 'a.cpp'",
            "`solution` cannot be the same for all problems",
        ),
        (
            "input = 'n in 1..9'",
            "move it to the problem's stress.toml",
        ),
        ("compile_flags = '-O3'", "did you mean `compile-flags`?"),
        ("include = ['gone']", "there is no folder"),
        ("compile-flags = '-DA\u{a0}-DB'", "no-break space"),
        ("time-limit = 'soon'", "give a time"),
    ] {
        let ran = place
            .write(CONFIG, format!("\n{text}"))
            .run("judge t -s cat");
        ran.exits(2).warns("config/config.toml:2:").warns(message);
    }
}

#[test]
fn the_example_in_the_manual_loads() {
    let page = include_str!("../../../docs/config.md");
    let example = page.split("```").find_map(|it| it.strip_prefix("toml"));
    let place = Place::new();
    place
        .write(CONFIG, example.unwrap())
        .write("ac-library/a.h", "");
    let ran = place.set("HOME", place.path("").display()).run("list");
    ran.exits(0)
        .prints("  python  ")
        .prints("config/config.toml\n");
}
