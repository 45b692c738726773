//! A failure names its likely cause and the remedy.

use crate::support::*;

#[test]
#[cfg_attr(
    not(all(has = "gcc", has = "python3")),
    ignore = "needs gcc and python3"
)]
fn a_program_that_opens_named_files_is_told_the_flag_that_makes_it_work() {
    let place = Place::with_sum_test();
    let c = |opening: &str| {
        format!(
            "#include <stdio.h>\n#define TASK \"add\"\nint main() {{ int a = 0, b = 0; {opening}; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }}"
        )
    };
    let python = |input: &str, output: &str| {
        format!(
            "name = 'x' + 'y'\nprint(sum(map(int, open({input}).read().split())), file=open({output}, 'w'))"
        )
    };
    for (file, source, flag) in [
        (
            "a.c",
            c(r#"freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout)"#),
            "sum",
        ),
        (
            "b.c",
            c(r#"freopen("input.txt", "r", stdin)"#),
            "input.txt,output.txt",
        ),
        (
            "c.c",
            c(r#"freopen(TASK ".INP", "r", stdin); freopen(TASK ".OUT", "w", stdout)"#),
            "add.INP,add.OUT",
        ),
        (
            "d.c",
            c(r#"freopen("output.txt", "w", stdout)"#),
            "input.txt,output.txt",
        ),
        ("e.py", python("name + '.in'", "name + '.out'"), "xy"),
        (
            "f.py",
            python("'./in.txt'", "'result.txt'"),
            "in.txt,result.txt",
        ),
    ] {
        let row = place.write(file, source).judge(&format!("-s {file}"));
        assert!(
            row["detail"].contains(&format!("add --io {flag},")),
            "{row:?}"
        );
        place.assert_verdict(&format!("-s {file} --io {flag}"), "AC", "");
    }
    place
        .run("-g 'echo 1' -s d.c -r a.c")
        .exits(2)
        .prints("--io sum");
    place
        .run("-g 'echo 1' -s a.c --runs 1")
        .exits(0)
        .prints("--io sum");
    place
        .write("zero.c", c(r#"freopen("input.txt", "r", stdin)"#))
        .write("chatty.py", "import os\nsize = os.path.exists('in.txt') and os.path.getsize('in.txt')\nopen('out.txt', 'w').write(str(size))\nprint('done')");
    for (program, flag) in [
        ("zero.c", "--io input.txt,"),
        ("chatty.py", "--io in.txt,out.txt"),
    ] {
        place
            .run(&format!("-g 'echo 1' -s {program} -r {program}"))
            .exits(2)
            .prints(flag);
    }
    // These work on stdin and stdout as they are.
    place
        .write("if.c", c(r#"if (fopen("a.inp", "r")) freopen("a.inp", "r", stdin), freopen("a.out", "w", stdout)"#))
        .write("log.c", c(r#"fputs("started", fopen("debug.txt", "w"))"#));
    for program in ["if.c", "log.c"] {
        place
            .run(&format!("-g 'echo 1' -s {program} -r {program} --runs 5"))
            .exits(0)
            .never_says("--io");
    }
    place.write(
        "off.c",
        c("\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\nreturn 0"),
    );
    place.run("judge t -s off.c").exits(1).never_says("--io");
}

#[test]
fn a_comparison_that_would_accept_is_named() {
    let place = Place::with_sum_test();
    for (answer, output, flags, hint) in [
        ("YES", "Yes", "", Some("--ignore-case")),
        ("0.000000", "-0.000000", "", Some("--tolerance 1e-9")),
        ("0.333333", "0.3333333", "", Some("--tolerance 1e-6")),
        (
            "1",
            "1.000000001",
            "--tolerance 1e-6",
            Some("--loose-integers"),
        ),
        ("a\nb", "A B", "", Some("--compare tokens --ignore-case")),
        ("1  2", "1 2", "--compare exact", Some("--compare lines")),
        ("1000000000", "1000000001", "", None),
        ("0.5", "0.6", "", None),
    ] {
        let solution = format!("-s 'echo {output}'");
        let row =
            place
                .write("t/1.out", answer)
                .assert_verdict(&format!("{solution} {flags}"), "WA", "");
        let given = row["detail"].split_once("hint: ").map(|(_, hint)| hint);
        assert_eq!(
            given,
            hint.map(|flags| format!("{flags} accepts this output"))
                .as_deref()
        );
        if let Some(hint) = hint {
            place.assert_verdict(&format!("{solution} {flags} {hint}"), "AC", "");
        }
    }
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn python_habits_are_named() {
    let place = Place::with_sum_test();
    for (source, verdict, hint) in [
        ("print 3", "CE", "Python 2"),
        ("raw_input()", "RE", "Python 2"),
        ("import pypyjit", "RE", "pypy3"),
        (
            "f = lambda n: n and f(n - 1)\nf(5000)",
            "RE",
            "setrecursionlimit",
        ),
    ] {
        place
            .write("a.py", source)
            .assert_verdict("-s a.py", verdict, hint);
    }
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn void_main_is_named_if_the_output_is_right() {
    let place = Place::with_sum_test();
    let source =
        |output: u32| format!("#include <stdio.h>\nvoid main() {{ printf(\"%d\", {output}); }}");
    place
        .write("a.c", source(3))
        .assert_verdict("-s a.c", "RE", "not `void main`");
    place
        .write("a.c", source(4))
        .run("judge t -s a.c")
        .exits(1)
        .never_says("hint");
}

#[test]
fn an_answer_file_that_the_reference_contradicts_is_doubted() {
    let place = Place::with_sum_test();
    place.assert_verdict("-s 'echo 4' -r 'expr 2 + 2'", "WA", "may be out of date");
    // A program that agrees with itself is no second opinion.
    place
        .run("judge t -s 'echo 4' -r 'echo 4'")
        .exits(1)
        .never_says("out of date");
}

#[test]
fn a_file_that_is_no_program_gets_its_own_remedy() {
    let place = Place::with_sum_test();
    for (file, content, remedy) in [
        ("a.pas", "begin end.", "[languages]"),
        ("class.zip", "PK\x03\x04\0", "unpack it"),
        ("a.jar", "PK\x03\x04\0", "java -jar"),
    ] {
        place
            .write(file, content)
            .run(&format!("judge t -s {file}"))
            .exits(2)
            .warns(remedy)
            .never_says("chmod");
    }
}
