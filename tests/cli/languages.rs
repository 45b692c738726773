//! Programs as people really write them, in each language.

use crate::support::*;

/// The program must add two numbers: from a file with an awkward name, saved in CP949, in a
/// sandbox too. Without its last line it must not compile.
fn assert_language(extension: &str, source: &str) {
    let place = Place::with_sum_test();
    let name = format!("내 풀이/-문제 1_test.{extension}");
    let solution = format!("--solution='{name}'");
    place
        .write(&name, source)
        .assert_verdict(&solution, "AC", "");
    if crate::sandbox::is_available(&place) {
        for abi in [1, 6] {
            place.set("STRESS_LANDLOCK_ABI", abi).set(
                "STRESS_CACHE_DIR",
                place.path(&format!("../cache-{abi}")).display(),
            );
            place.assert_verdict(&format!("{solution} --sandbox"), "AC", "");
        }
    }
    place
        .write(
            &name,
            encoding_rs::EUC_KR.encode(&source.replace('\n', "\r\n")).0,
        )
        .assert_verdict(&solution, "AC", "");
    place
        .write(&name, source.rsplit_once('\n').unwrap().0)
        .assert_verdict(&solution, "CE", "");
    assert_eq!(place.list("내 풀이").len(), 1);
}

#[test]
#[cfg_attr(not(has = "gcc"), ignore = "needs gcc")]
fn c() {
    assert_language(
        "c",
        "// 똠방\n#include <math.h>\n#include <stdio.h>\nint main() { double a, b; scanf(\"%lf %lf\", &a, &b); printf(\"%.0f\", cbrt(pow(a + b, 3)));\n}",
    );
}

#[test]
#[cfg_attr(not(has = "g++"), ignore = "needs g++")]
fn cpp() {
    let source = "// 똠방\n#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\nint a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b);\n}";
    assert_language("cpp", source);
    let place = Place::with_sum_test();
    place.write(
        "new.cpp",
        "#include <cstdio>\nconsteval int f() { return 3; }\nint main() { printf(\"%d\", f()); }",
    );
    place.assert_verdict("-s new.cpp", "AC", "");
    place.assert_verdict("-s new.cpp --compile-flags -std=c++17", "CE", "consteval");
}

#[test]
fn rust() {
    assert_language(
        "rs",
        "// 똠방\nfn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();\nprintln!(\"{}\", line.split(' ').map(|x| x.parse::<i32>().unwrap()).sum::<i32>())\n}",
    );
}

#[test]
#[cfg_attr(not(has = "go"), ignore = "needs go")]
fn go() {
    assert_language(
        "go",
        "// 똠방\npackage main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b)\n}",
    );
}

const PYTHON: &str = "# 똠방\nimport sys\nsys.setrecursionlimit(10**6)\ndef deep(n): return n and deep(n - 1)\nprint(deep(200000) + sum(map(int, open('/dev/stdin').read().split()))\n)";

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn python() {
    assert_language("py", PYTHON);
    let place = Place::with_sum_test();
    place
        .write("a.py", "import three")
        .write("three.py", "print(3)")
        .assert_verdict("-s a.py", "AC", "");
    assert!(!place.path("__pycache__").exists());
}

#[test]
#[cfg_attr(not(has = "pypy3"), ignore = "needs pypy3")]
fn pypy() {
    assert_language("pypy", PYTHON);
    let place = Place::new();
    let source = "import sys\nassert sys.implementation.name == 'pypy'\nprint(0)";
    place
        .write("plain.py", source)
        .write("marked.py", format!("#!/usr/bin/env pypy3\n{source}"));
    for solution in ["marked.py", "'pypy3 plain.py'"] {
        place
            .run(&format!("-p pirate -s {solution} --shrink-time 0"))
            .exits(1)
            .prints("got `0`")
            .prints("5 s, 384 MB");
    }
}

#[test]
#[cfg_attr(not(has = "node"), ignore = "needs node")]
fn javascript() {
    assert_language(
        "js",
        "// 똠방\nconst deep = n => n && deep(n - 1) + 0;\nconst [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);\nconsole.log(a + b + deep(1000000)\n);",
    );
}

#[test]
#[cfg_attr(not(has = "javac"), ignore = "needs javac")]
fn java() {
    let source = "package 백준.풀이;\npublic class 더하기 {\nstatic int deep(int n) { return n == 0 ? 0 : deep(n - 1); }\npublic static void main(String[] x) { var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt() + deep(1000000)); }\n}";
    assert_language("java", source);
    let place = Place::with_sum_test();
    place.write("a.java", source);
    Ran::from(
        place
            .command("judge t -s a.java")
            .env("LC_ALL", "C")
            .output()
            .unwrap(),
    )
    .exits(0);
    place.write("a.java", "class Big { public static void main(String[] x) { System.out.println(new long[50000000].length); } }");
    place.assert_verdict("-s a.java", "MLE", "");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn a_slow_language_gets_its_allowance_unless_a_limit_is_given() {
    let place = Place::new();
    let run = |flags: &str| {
        place
            .write("a.py", "print(0)")
            .run(&format!("-p pirate -s a.py --shrink-time 0 {flags}"))
    };
    run("").prints("5 s, 288 MB (the problem's, with the allowance for Python)");
    run("--time-limit 1s --memory-limit 64MB").prints("1 s, 64 MB (as given)");
}

#[test]
#[cfg_attr(not(has = "kotlinc"), ignore = "needs kotlinc")]
fn kotlin() {
    let place = Place::with_sum_test();
    let source = "package p\nfun deep(n: Int): Int = if (n == 0) 0 else deep(n - 1) + 0\nfun main() = println(readLine()!!.split(' ').map { it.toInt() }.sum() + deep(1000000))";
    // A build takes seconds, so one serves for the sandbox too.
    let sandbox = if crate::sandbox::is_available(&place) {
        "--sandbox"
    } else {
        ""
    };
    let command = format!("judge t -s '내 풀이.kt' {sandbox}");
    place
        .write("내 풀이.kt", source)
        .run(&command)
        .exits(0)
        .prints("PASSED");
    place.run(&command).exits(0).never_says("compiling");
}

const C_SHARP: &str = "// 똠방\nusing System; using System.Linq; using System.Numerics;\nclass P { static int Deep(int n) { return n == 0 ? 0 : Math.Min(Deep(n - 1), n); }\nstatic void Main() { Console.WriteLine(new BigInteger(Console.ReadLine().Split().Sum(int.Parse) + Deep(500000))); }\n}";

#[test]
#[cfg_attr(not(has = "dotnet"), ignore = "needs dotnet")]
fn c_sharp_with_dotnet() {
    assert_language("cs", C_SHARP);
    Place::with_sum_test()
        .write(
            "top.cs",
            "Console.WriteLine(Console.ReadLine().Split().Sum(int.Parse));",
        )
        .write("own.cs", "using Mine; namespace Mine { class Queue<T> { public int V = 3; } } class P { static void Main() { System.Console.WriteLine(new Queue<int>().V); } }")
        .run("judge t -s top.cs -s own.cs").exits(0);
}

#[test]
#[cfg_attr(not(has = "mcs"), ignore = "needs mcs")]
fn c_sharp_with_mono() {
    let place = Place::with_sum_test();
    place.only_tools(&[("mcs", "mcs"), ("mono", "mono")]);
    place
        .write("a.cs", C_SHARP)
        .assert_verdict("-s a.cs", "AC", "");
    place
        .write("a.cs", "class P {")
        .assert_verdict("-s a.cs", "CE", "error CS");
}
