//! Java and Kotlin, whose cases share one JVM.

use super::{LONG_LIMIT, assert_recovers, starts_of};
use crate::support::*;

/// It prints its sum in the way that its argument names.
const PROGRAM: &str = r#"package 풀이;
import java.io.*;
import java.util.*;
public class Sum {
    static int sum, runs;
    static final Scanner in = new Scanner(new FileInputStream(FileDescriptor.in));
    static class Counter { static int runs; }
    static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }
    static void print() { System.out.println(sum * ++runs * ++Counter.runs); }

    public static void main(String[] how) throws Exception {
        try (Writer log = new FileWriter(System.getenv("HERE") + "/starts", true)) {
            log.write(System.getenv("STRESS_WARM") == null ? "c" : "w");
        }
        for (int n = in.nextInt(); n > 0; n--) sum += in.nextInt();
        in.close();
        if (System.setProperty("seen", "") != null || !String.format("%.1f", 0.5).equals("0.5")) return;
        Locale.setDefault(Locale.GERMANY);
        boolean fails = sum == 2;
        switch (how[0]) {
            case "descriptor":
                try (PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) { out.print(sum); }
                return;
            case "thread":
                new Thread(null, () -> { deep(1000000); print(); System.exit(0); }, "", 1 << 28).start();
                return;
            case "finally":
                try { print(); System.exit(0); } catch (Throwable caught) { print(); } finally { print(); }
                return;
            case "unflushed": print(); System.out.write('7'); return;
            case "halt": print(); Runtime.getRuntime().halt(0);
            case "daemon": new Timer(true).schedule(new TimerTask() { public void run() {} }, 99999); break;
            case "exit": if (fails) System.exit(3); break;
            case "crash": sum += 1 / (sum - 2) * 0; break;
            case "loop": while (fails) runs = 0; break;
            case "recursion": if (fails) deep(-1); break;
            case "flood": for (int i = 0; fails && i < 9999; i++) System.out.println(new char[999]); break;
            case "memory": if (fails) sum = new long[99999999].length; break;
        }
        print();
    }
}"#;

fn place() -> Place {
    let place = Place::with_sum_problem();
    place.write("a.java", PROGRAM);
    place
}

fn assert_clean_runs(place: &Place) {
    for how in ["plain", "descriptor", "thread", "finally", "unflushed"] {
        let starts = starts_of(place, &format!("-s 'a.java {how}'"));
        assert_eq!(starts, "wwwww", "{how}");
    }
}

#[test]
#[cfg_attr(not(has = "javac"), ignore = "needs javac")]
fn each_run_has_its_own_fields_streams_and_threads() {
    assert_clean_runs(&place());
}

#[test]
#[cfg_attr(not(has = "javac-8"), ignore = "needs javac-8")]
fn the_oldest_jdk_starts_warm() {
    assert_clean_runs(place().only_tools(&[("javac", "javac-8")]));
}

#[test]
#[cfg_attr(not(has = "javac-newest"), ignore = "needs javac-newest")]
fn the_newest_jdk_starts_warm_but_not_its_new_kinds_of_main() {
    let place = place();
    assert_clean_runs(place.only_tools(&[("javac", "javac-newest")]));
    place.write("b.java", "void main() { IO.println(IO.readln()); }");
    let rows = place.rows_of("-s b.java -n 7 --runs 3", 0);
    assert_eq!(column(&rows, "got"), ["7"; 3]);
}

#[test]
#[cfg_attr(not(has = "javac"), ignore = "needs javac")]
fn a_crash_a_loop_or_a_flood_gets_its_verdict_and_later_cases_go_on() {
    let place = place();
    for (how, verdicts) in [
        ("exit", &["RE"][..]),
        ("crash", &["RE"]),
        ("loop", &["TLE"]),
        ("recursion", &["MLE", "RE"]),
        ("flood", &["OLE"]),
    ] {
        assert_recovers(&place, "a.java", how, verdicts);
    }
    assert_recovers(&place, "a.java", "memory", &["MLE"]);
}

#[test]
#[cfg_attr(not(has = "javac"), ignore = "needs javac")]
fn a_program_that_reaches_past_its_run_starts_cold() {
    let place = place();
    for how in ["halt", "daemon"] {
        let starts = starts_of(&place, &format!("-s 'a.java {how}'"));
        assert_eq!(starts, "wccccc", "{how}");
    }
    let hook = "Runtime.getRuntime().addShutdownHook(new Thread(() -> print())); return;";
    place.write(
        "a.java",
        PROGRAM.replace("print(); Runtime.getRuntime().halt(0);", hook),
    );
    assert_eq!(starts_of(&place, "-s 'a.java halt'"), "ccccc");
}

#[test]
#[cfg_attr(not(has = "javac"), ignore = "needs javac")]
fn it_starts_warm_in_the_sandbox_and_with_an_interactor() {
    let place = Place::with_sum_test();
    let source = r#"class A { public static void main(String[] x) {
        System.out.println(new java.util.Scanner(System.in).next() + System.getenv("STRESS_WARM")); } }"#;
    place.write("a.java", source).script(
        "ask",
        r#"echo warm=; read reply; echo $reply >$2; [ "$reply" ]"#,
    );
    let mut arguments = format!("-s a.java -g 'echo warm=' --runs 3 {LONG_LIMIT}");
    if crate::sandbox::is_available(&place) {
        arguments += " --sandbox";
    }
    for flag in ["", "--interactor ask"] {
        let rows = place.rows_of(&format!("{arguments} {flag}"), 0);
        assert_eq!(column(&rows, "got"), ["warm=1"; 3], "{flag}");
    }
}

#[test]
#[cfg_attr(not(has = "kotlinc"), ignore = "needs kotlinc")]
fn kotlin_starts_warm() {
    let place = Place::with_sum_problem();
    let source = r#"var sum = 0
fun main() {
    java.io.File(System.getenv("HERE") + "/starts").appendText(if (System.getenv("STRESS_WARM") == null) "c" else "w")
    readln()
    readln().split(' ').forEach { sum += it.toInt() }
    println(sum)
    kotlin.system.exitProcess(0)
}"#;
    assert_eq!(starts_of(place.write("a.kt", source), "-s a.kt"), "wwwww");
}
