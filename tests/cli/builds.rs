//! Finding, compiling and caching programs.

use crate::support::*;

const PRINT: &str =
    "#include <stdio.h>\n#include \"value.h\"\nint main() { printf(\"%d\\n\", VALUE); }\n";

#[test]
fn each_reason_why_a_program_cannot_run_has_its_own_message() {
    let place = Place::with_sum_test();
    place
        .write("binary", b"\x7fELF\0")
        .write("sol.cpp", "")
        .write("sol.pas", "fun main() {}")
        .script("crlf", "");
    place
        .shell(r"printf '#!/bin/sh\r\n' >crlf; printf '\177ELF\0' >broken; chmod +x broken")
        .exits(0);
    for (program, cause) in [
        ("binary", "cannot execute binary: Permission denied"),
        ("slo.cpp", "slo.cpp: no such file; did you mean sol.cpp?"),
        ("'my try.cpp'", "my try.cpp: no such file"),
        ("'no-such-runner sol.pas'", "no command `no-such-runner`"),
        ("sol.pas", "needs one of the extensions"),
        ("crlf", "ends with CR"),
    ] {
        assert_eq!(
            place
                .run(&format!("judge t -s {program}"))
                .exits(2)
                .warns(cause)
                .out,
            ""
        );
    }
    Ran::from(
        place
            .command("judge t -s sol.cpp")
            .env("PATH", "/none")
            .output()
            .unwrap(),
    )
    .exits(2)
    .warns("needs `g++`");
    assert!(!place.path("reports").exists());
    place
        .run("judge t -s broken -o out")
        .exits(2)
        .warns("Exec format error");
    assert_eq!(place.rows("out/results.csv"), []);
}

#[test]
fn a_command_line_is_split_without_a_shell_and_finds_the_users_files() {
    let place = Place::with_sum_test();
    place
        .write("my script", "echo $1")
        .assert_verdict(r#"-s "sh 'my script' 3""#, "AC", "");
    assert_eq!(place.judge("-s 'echo $HOME; *'")["got"], "$HOME; *");
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn a_build_is_reused_only_while_nothing_in_it_has_changed() {
    let place = Place::with_sum_test();
    place
        .write("a.c", PRINT)
        .write("include/value.h", "#ifndef VALUE\n#define VALUE 3\n#endif");
    let judge = |flags: &str| {
        place.run(&format!(
            "judge t -s a.c --compile-flags '-Iinclude {flags}'"
        ))
    };
    judge("").exits(0).warns("compiling");
    assert_eq!(judge("").exits(0).err, "");
    judge("-DVALUE=4").exits(1).prints("got `4`");
    place.write("include/value.h", "#define VALUE 5");
    judge("").exits(1).prints("got `5`");
    // This header hides the other one, although no file of the last build has changed.
    place.write("value.h", "#define VALUE 6");
    judge("").exits(1).prints("got `6`");
    place.write("a.c", PRINT.replace(';', ""));
    judge("")
        .exits(1)
        .prints("CE a.c")
        .prints("a.c:3:")
        .prints("expected");
    assert_eq!(
        place.list(""),
        ["a.c", "include", "reports", "t", "value.h"]
    );
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn concurrent_runs_share_the_cache() {
    let place = Place::with_sum_test();
    place
        .write("a.c", PRINT)
        .write("value.h", "#define VALUE 3");
    let children: Vec<_> = (0..6)
        .map(|_| place.command("judge t -s a.c").spawn().unwrap())
        .collect();
    for child in children {
        Ran::from(child.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(
        (place.list("reports").len(), place.list("../cache").len()),
        (6, 3),
        "the program, its server and the lock"
    );
}

#[test]
fn a_changed_rust_module_is_built_again() {
    let place = Place::with_sum_test();
    place.write(
        "1 번.rs",
        "mod value;\n#[cfg(ONLINE_JUDGE)]\nfn main() { println!(\"{}\", value::VALUE) }",
    );
    place
        .write("value.rs", "pub const VALUE: u8 = 3;")
        .assert_verdict("-s '1 번.rs' --compile-flags '--edition 2024'", "AC", "");
    place
        .write("value.rs", "pub const VALUE: u8 = 4;")
        .assert_verdict(
            "-s '1 번.rs' --compile-flags '--edition 2024'",
            "WA",
            "got `4`",
        );
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn the_precompiled_header_is_used_by_later_builds() {
    let place = Place::with_sum_test();
    for (value, code, precompiles) in [(1, 1, false), (2, 1, true), (3, 0, false)] {
        place.write(
            "a.cpp",
            format!("#include <bits/stdc++.h>\nint main() {{ std::cout << {value}; }}"),
        );
        assert_eq!(
            place
                .run("judge t -s a.cpp")
                .exits(code)
                .err
                .contains("precompiling"),
            precompiles
        );
    }
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn pragmas_and_macros_before_the_precompiled_header_stay_in_force() {
    let place = Place::with_sum_test();
    // `-Ofast` assumes that no number is NaN, and `NDEBUG` turns off `assert`.
    let source = r#"#pragma GCC optimize("Ofast") // first
#ifndef LOCAL
#define NDEBUG
#endif
#include <bits/stdc++.h>
int main() { volatile double zero = 0; double x = zero / zero; assert(false); std::cout << 3 + (x != x); }"#;
    let compiler = which::which("g++").unwrap();
    place.script(
        "bin/g++",
        &format!(r#"echo "$@" >$HERE/call-$$; exec {compiler:?} "$@""#),
    );
    let path = std::env::var("PATH").unwrap();
    place.set("PATH", format!("{}:{path}", place.path("bin").display()));
    for edit in 0..2 {
        place.write("a.cpp", format!("{source} // {edit}"));
        place.assert_verdict("-s a.cpp", "AC", "");
    }
    let logs = place.list("").into_iter();
    let calls = String::from_iter(
        logs.filter(|name| name.starts_with("call-"))
            .map(|name| place.read(&name)),
    );
    assert_eq!(
        calls.matches("-include stress-preamble.h").count(),
        1,
        "{calls}"
    );
    assert_eq!(calls.matches("/main\n").count(), 2, "{calls}");
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn a_pragma_is_not_precompiled_if_a_later_header_tests_its_macro() {
    let place = Place::with_sum_test();
    place.write("mine.h", "#ifdef __FAST_MATH__\n#endif\n");
    let source = "#pragma GCC optimize(\"Ofast\")\n#include <bits/stdc++.h>
#include \"mine.h\"\nint main() { std::cout << 3; }";
    for edit in 0..2 {
        place.write("a.cpp", format!("{source} // {edit}"));
        let ran = place.run("judge t -s a.cpp");
        ran.exits(0).never_says("precompiling");
    }
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn directives_that_cannot_be_read_twice_are_not_precompiled() {
    let place = Place::with_sum_test();
    let source = "#ifdef A\n#define B\n#endif\n#define A\n#include <bits/stdc++.h>
#ifndef B\nint main() { std::cout << 3; }\n#endif";
    for edit in 0..2 {
        place.write("a.cpp", format!("{source} // {edit}"));
        place
            .run("judge t -s a.cpp")
            .exits(0)
            .never_says("precompiling");
    }
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn sanitizers_start_under_the_limit_and_show_their_report() {
    let place = Place::with_sum_test();
    let program = |body: &str| {
        format!(
            "#include <cstdio>\n#include <vector>\nint main(int n, char**) {{ {body} puts(\"3\"); }}"
        )
    };
    place.write("a.cpp", program("new int[9];")).assert_verdict(
        "-s a.cpp --sanitize --memory-limit 256MB",
        "AC",
        "",
    );
    for (body, report) in [
        (
            "volatile int x = 2147483647; x = x + n;",
            "signed integer overflow",
        ),
        (
            "int* a = new int[1]; delete[] a; printf(\"%d\", a[n - 1]);",
            "heap-use-after-free",
        ),
        (
            "std::vector<int> v(1); v.reserve(9); v[n] = 0;",
            "out-of-bounds index",
        ),
    ] {
        place
            .write("a.cpp", program(body))
            .run("judge t -s a.cpp --sanitize")
            .exits(1)
            .prints("RE a.cpp")
            .prints(report);
    }
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn one_solution_that_does_not_compile_leaves_the_others_running() {
    let place = Place::with_sum_test();
    place
        .write("class/10/a.c", "oops")
        .write("class/9/a.c", PRINT)
        .write("class/9/value.h", "#define VALUE 3")
        .write("class/.a.c", "");
    let rows = place.rows_of("judge t -s class", 1);
    assert_eq!(
        (column(&rows, "solution"), column(&rows, "verdict")),
        (vec!["class/10/a.c", "class/9/a.c"], vec!["CE", "AC"])
    );
    place
        .run("judge t -s class/9/a.c -r class/10/a.c")
        .exits(2)
        .warns("cannot use the reference class/10/a.c");
}
