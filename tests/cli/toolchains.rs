//! Language versions, libraries and projects, as people use them.

use crate::support::*;

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn each_version_of_cpp_builds_without_a_flag() {
    let place = Place::with_sum_test();
    for (file, source) in [
        ("20.cpp", "#include <bit>\nint three = std::popcount(7u);"),
        (
            "23.cpp",
            "#include <utility>\nenum class E { a = 3 }; int three = std::to_underlying(E::a);",
        ),
        (
            "only-17.cpp",
            "int concept = 1, requires = 2, three = concept + requires;",
        ),
        (
            "only-20.cpp",
            "#include <bit>\nusing namespace std; int byteswap = 7, three = popcount(0u + byteswap);",
        ),
        (
            "only-14.cpp",
            "#include <cstddef>\nusing namespace std; int byte = 3, three = byte;",
        ),
    ] {
        place.write(
            file,
            format!("#include <cstdio>\n{source}\nint main() {{ printf(\"%d\", three); }}"),
        );
        place.assert_verdict(&format!("-s {file}"), "AC", "");
    }
    place
        .run("judge t -s 23.cpp")
        .exits(0)
        .never_says("compiling");
    place.write(
        "typo.cpp",
        "#include <bit>\nint a = std::popcount(7u);\nint main() { return b; }",
    );
    place.assert_verdict("-s typo.cpp", "CE", "typo.cpp:3");
}

#[test]
fn each_edition_of_rust_builds_without_a_flag() {
    let place = Place::with_sum_test();
    for source in [
        "fn main() { if let Some(a) = Some(3) && a > 0 { println!(\"{a}\") } }",
        "fn main() { let gen = 3; println!(\"{gen}\") }",
        "fn main() { println!(\"{}\", match 1 { 0...2 => 3, _ => 0 }) }",
    ] {
        place
            .write("a.rs", source)
            .assert_verdict("-s a.rs", "AC", "");
    }
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_library_beside_the_source_is_found_and_a_missing_one_gets_a_place() {
    let place = Place::with_sum_test();
    place.write("src/a.cpp", "#include <cstdio>\n#include <library/all>\n#include <one.h>\nint main() { printf(\"%d\", one + two); }");
    place.assert_verdict(
        "-s src/a.cpp",
        "CE",
        "put the folder library beside the source",
    );
    place
        .write("src/library/all", "#include <library/two.hpp>")
        .write("src/library/two.hpp", "int two = 2;")
        .assert_verdict("-s src/a.cpp", "CE", "put one.h beside the source");
    place
        .write("src/one.h", "int one = 1;")
        .write("src/cstdio", "no header");
    place.assert_verdict("-s src/a.cpp", "AC", "");
    if crate::sandbox::is_available(&place) {
        place.assert_verdict("-s src/a.cpp --sandbox", "AC", "");
    }
}

/// With a BOM, and in UTF-16.
fn as_windows_saves(text: &str) -> [Vec<u8>; 2] {
    let text = format!("\u{feff}{text}");
    [
        text.clone().into(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}

#[test]
fn a_rust_source_finds_its_modules_however_it_is_saved() {
    let place = Place::with_sum_test();
    place
        .write("one.rs", "pub const A: u8 = 1;")
        .write("two/mod.rs", "pub const A: u8 = 2;");
    for saved in
        as_windows_saves("mod one;\nmod two;\nfn main() { println!(\"{}\", one::A + two::A) }")
    {
        place
            .write("a.rs", saved)
            .assert_verdict("-s a.rs", "AC", "");
    }
}

#[test]
#[cfg_attr(not(has = "node"), ignore = "needs node")]
fn a_javascript_source_finds_its_modules_however_it_is_saved() {
    let place = Place::with_sum_test();
    place
        .write("src/one.js", "exports.a = 1")
        .write("two/index.js", "exports.a = 2");
    for saved in as_windows_saves("console.log(require('./one').a + require('../two').a)") {
        place
            .write("src/a.js", saved)
            .assert_verdict("-s src/a.js", "AC", "");
    }
}

#[test]
fn a_binary_of_a_cargo_project_is_built_by_cargo() {
    let place = Place::with_sum_test();
    let package =
        |name: &str| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    place
        .write(
            "p/Cargo.toml",
            package("mine") + "[dependencies]\ntwo = { path = '../two' }",
        )
        .write("p/src/lib.rs", "pub const A: u8 = 1;")
        .write(
            "p/src/bin/sol.rs",
            "fn main() { println!(\"{}\", mine::A + two::A) }",
        )
        .write("p/loose.rs", "fn main() { println!(\"3\") }")
        .write("two/Cargo.toml", package("two"))
        .write("two/src/lib.rs", "pub const A: u8 = 2;");
    place.assert_verdict("-s p/src/bin/sol.rs", "AC", "");
    place
        .write("p/src/lib.rs", "")
        .run("--resume -o out")
        .exits(2)
        .warns("sol.rs changed");
    place.assert_verdict("-s p/loose.rs", "AC", "");
    place
        .write("p/src/lib.rs", "pub const A: u8 = 2;")
        .assert_verdict("-s p/src/bin/sol.rs", "WA", "got `4`");
    place.write("p/src/lib.rs", "").assert_verdict(
        "-s p/src/bin/sol.rs",
        "CE",
        "cannot find value",
    );
    place
        .write("p/src/lib.rs", "broken")
        .write("p/src/bin/alone.rs", "fn main() { println!(\"3\") }");
    place.assert_verdict("-s p/src/bin/alone.rs", "AC", "");
    assert!(!place.path("p/target").exists());
}

#[test]
#[cfg_attr(not(all(has = "gcc", has = "git")), ignore = "needs gcc and git")]
fn a_baselines_include_folders_come_from_its_commit() {
    let place = Place::new();
    place
        .write("t/1.in", "1\n")
        .write("include/f.h", "#define F 3")
        .write("sol.c", "#include <stdio.h>\n#include <f.h>\n#include <untracked.h>\nint main() { printf(\"%d\", F); }")
        .shell("git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm a")
        .exits(0);
    place
        .write("include/f.h", "#define F 4")
        .write("include/untracked.h", "");
    let gate = "gate --tests t -s sol.c --baseline HEAD:sol.c";
    for flags in [
        "-Iinclude".to_owned(),
        format!("-isystem {}", place.path("include").display()),
    ] {
        place
            .run(&format!("{gate} --compile-flags '{flags}'"))
            .exits(1)
            .prints("expected `3`, got `4`");
    }
    place
        .set("CPATH", "include")
        .run(gate)
        .exits(1)
        .prints("expected `3`, got `4`");
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn commands_that_judge_nothing_take_compile_flags() {
    let place = Place::new();
    place
        .write(
            "a.c",
            "#include <stdio.h>\nint main() { printf(\"%d\", N); }",
        )
        .write("in", "1");
    place
        .run("gen -g a.c --compile-flags -DN=7")
        .exits(0)
        .prints("7");
    place
        .run("validate in --validator a.c --compile-flags -DN=7")
        .exits(0);
    place
        .write("stress.toml", "reference = 'a.c'")
        .run("solve in --compile-flags -DN=7")
        .exits(0)
        .prints("7");
}

#[test]
fn a_generators_last_option_does_not_take_the_seed_by_mistake() {
    let place = Place::new();
    place
        .script("marked", r#"printf '%s\n' "$*" # testlib.h"#)
        .script("strict", "[ $1 = -n=3 ] && echo $@")
        .script("plain", "echo $@");
    for (generator, arguments) in [
        ("marked -n 3 -sorted", "-n 3 -sorted=true"),
        ("marked -n3", "-n=3"),
        ("marked -n -3", "-n -3"),
        ("marked --seed", "--seed"),
        ("strict -n3", "-n=3"),
        ("plain --sorted", "--sorted"),
    ] {
        let ran = place.run(&format!("gen -g './{generator}' --seed 5"));
        assert_eq!(
            ran.exits(0).out.trim().rsplit_once(' ').unwrap().0,
            arguments
        );
    }
}

#[test]
#[cfg_attr(not(all(has = "gcc", has = "git")), ignore = "needs gcc and git")]
fn a_baseline_is_never_built_with_a_header_that_has_changed() {
    let place = Place::new();
    let commit = "git init -q && git add . 2>/dev/null && git -c user.name=a -c user.email=a@example.org commit -qm a";
    let source = |header: &str| {
        format!("#include <stdio.h>\n#include \"{header}\"\nint main() {{ printf(\"%d\", F); }}")
    };
    place
        .write("t/1.in", "1\n")
        .write("submodule/f.h", "#define F 3")
        .write("relative.c", source("submodule/f.h"))
        .write(
            "absolute.c",
            source(&place.path("submodule/f.h").to_string_lossy()),
        )
        .shell(&format!("(cd submodule && {commit}) && {commit}"))
        .exits(0);
    place.write("submodule/f.h", "#define F 4");
    let gate = |file: &str| place.run(&format!("gate --tests t -s {file} --baseline HEAD:{file}"));
    gate("relative.c").exits(1).prints("expected `3`, got `4`");
    gate("absolute.c")
        .exits(2)
        .warns("would be built with today's submodule/f.h");
}
