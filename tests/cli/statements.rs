//! `stress init STATEMENT`.

use crate::support::*;

const STATEMENT: &str = "\
Time limit: 1 s

Print the largest of the numbers.

Input
The first line contains an integer n (1≤n≤105).
The second line contains n integers a1,a2,…,an (−109≤ai≤109).

Output
Print the answer.

Sample Input 1
3
2 5 4
Sample Output 1
5
";

fn with_statement(text: &str) -> Place {
    let place = Place::new();
    place.write("p.txt", text);
    place
}

#[test]
fn two_commands_lead_from_a_statement_to_a_minimal_counterexample() {
    let place = with_statement(STATEMENT);
    let ran = place.run("init p.txt");
    ran.exits(0)
        .prints("wrote 1 sample in samples/\nwrote stress.toml\n");
    ran.prints("  n in 1..10^5\n  a[n] in -10^9..10^9\n");
    ran.prints("reads 105 as 10^5, 109 as 10^9.")
        .prints("`stress sol.cpp brute.py`");
    assert_eq!(place.read("samples/1.in"), "3\n2 5 4\n");
    assert_eq!(place.read("samples/1.out"), "5\n");
    assert!(place.read("stress.toml").contains("reads 105 as 10^5"));

    let largest = |start| {
        format!(
            "awk 'NR == 2 {{ m = {start}; for (i = 1; i <= NF; i++) if ($i > m) m = $i; print m }}'"
        )
    };
    place
        .script("sol", &largest("0"))
        .script("brute", &largest("$1"));
    let ran = place.run("./sol ./brute --seed 1 --out out");
    ran.exits(1).prints("passes the sample");
    let inputs = place.shell("find out -name '*.in' -exec cat {} +");
    assert!(
        inputs.out.contains("1\n-1\n"),
        "{}\n{}",
        inputs.out,
        ran.out
    );
}

#[test]
fn a_pasted_statement_gives_the_same_files_as_a_saved_one() {
    let (saved, pasted) = (with_statement(STATEMENT), with_statement(STATEMENT));
    saved.run("init p.txt").exits(0);
    pasted
        .shell("\"$STRESS\" init - < p.txt")
        .exits(0)
        .never_says("Paste");
    for file in ["stress.toml", "samples/1.in", "samples/1.out"] {
        assert_eq!(saved.read(file), pasted.read(file));
    }
}

#[test]
fn a_missing_statement_is_not_taken_for_a_new_folder() {
    let place = Place::new();
    for name in ["a.html", "a.HTM", "a.md", "a.txt", "a.pdf"] {
        place
            .run(&format!("init {name}"))
            .exits(2)
            .warns("does not exist");
    }
    place
        .run("init https://judge.invalid/1")
        .exits(2)
        .warns("does not download");
    assert_eq!(place.list(""), [""; 0]);
    place
        .run("init round.1")
        .exits(0)
        .prints("wrote round.1/sol.cpp");
}

#[test]
fn a_problem_file_is_refused_before_anything_is_read() {
    let place = with_statement(STATEMENT);
    place.write("stress.toml", "mine");
    let ran = place.shell("{ \"$STRESS\" init - --checker; echo \"exit $?\"; cat; } < p.txt");
    ran.warns("stress.toml exists already")
        .prints(&format!("exit 2\n{STATEMENT}"));
    assert_eq!(place.list(""), ["p.txt", "stress.toml"]);
    assert_eq!(place.read("stress.toml"), "mine");
}

#[test]
fn the_samples_of_another_problem_are_not_mixed_in() {
    for name in ["1.in", "1.out", "2.in"] {
        let place = with_statement(STATEMENT);
        place.write(&format!("samples/{name}"), "other\n");
        let ran = place.run("init p.txt --checker");
        ran.exits(2)
            .warns(&format!("samples/{name} is not from this statement"));
        assert_eq!(place.list(""), ["p.txt", "samples"]);
        assert_eq!(place.list("samples"), [name]);
    }
}

#[test]
fn a_second_draft_keeps_the_samples_that_were_corrected_or_added() {
    let place = with_statement(STATEMENT);
    place
        .write("samples/1.in", "3\r\n2 5 4")
        .write("samples/1.out", "corrected");
    place.write("samples/2.in", "1\n1\n");
    place
        .run("init p.txt")
        .exits(0)
        .prints("left your samples/ as it is");
    assert_eq!(place.read("samples/1.out"), "corrected");
}

#[test]
fn the_samples_of_other_tools_check_a_statement_that_has_none() {
    let place = with_statement(STATEMENT.split("Sample").next().unwrap());
    place.write("test/sample-1.in", "2\r\n7 8\r\n");
    let ran = place.run("init p.txt");
    ran.exits(0)
        .prints("a[n] in -10^9..10^9")
        .never_says("no sample");
    assert_eq!(place.list(""), ["p.txt", "stress.toml", "test"]);
}

#[test]
fn samples_alone_give_a_draft_of_guesses() {
    let place = Place::new();
    place
        .write("in1.txt", "3\n2 5 4\n")
        .write("ans1.txt", "5\n");
    place.write("in2.txt", "2\n7 8\n").write("ans2.txt", "8\n");
    let ran = place.run("init");
    ran.exits(0)
        .prints("a[n] in")
        .prints("guesses from the samples");
    ran.never_says("wrote sol.cpp");
    place.run("validate in1.txt in2.txt").exits(0);
}

#[test]
fn the_samples_of_cph_give_a_draft_too() {
    let place = Place::new();
    let tests = r#"{"tests": [{"input": "3\n2 5 4"}, {"input": "2\n7 8"}]}"#;
    place.write(".cph/.a.cpp_0f.prob", tests);
    let ran = place.run("init");
    ran.exits(0).prints("a[n] in").never_says("wrote sol.cpp");
}

#[test]
fn a_checker_or_an_interactor_is_offered_with_its_sentence() {
    for (sentence, flag, key) in [
        (
            "If there are several answers, print any of them.",
            "--checker",
            "\nchecker = \"check.py\"\n",
        ),
        (
            "This is an interactive problem.",
            "--interactive",
            "\ninteractor = \"interact.py\"\n",
        ),
    ] {
        let statement = STATEMENT.replace("Print the answer.", sentence);
        let offer = format!("`stress init {flag}`");
        let place = with_statement(&statement);
        place
            .run("init p.txt")
            .exits(0)
            .prints(sentence)
            .prints(&offer);
        let file = place.read("stress.toml");
        assert!(file.contains(sentence) && file.contains(&offer) && !file.contains(key));
        place.run("list").exits(0);

        let place = with_statement(&statement);
        let ran = place.run(&format!("init p.txt {flag}"));
        ran.exits(0)
            .prints(".py\nwrote stress.toml")
            .never_says(&offer);
        assert!(place.read("stress.toml").contains(key));
        place.run("list").exits(0);
    }
}

#[test]
fn without_a_format_the_user_is_told_what_to_add() {
    let place = with_statement("Input\nThe input is a picture of the sky.\n\nOutput\nPrint it.\n");
    let ran = place.run("init p.txt");
    ran.exits(0)
        .prints("No format was found")
        .prints("a picture of the sky");
    place.run("list").exits(0);
    place.run("gen").exits(2).warns("input");
}

#[test]
fn the_text_of_a_statement_stays_text() {
    let odd = "''' \"\"\" \\u0041 \\ \x1b[31m \x07 \x7f \u{202e} checker = \"x\"";
    let statement = STATEMENT
        .replace(
            "105).",
            &format!("105) — the {odd}.\nIt is guaranteed that the sum is {odd}."),
        )
        .replace("Print the answer.", &format!("Print any of them, {odd}."));
    let place = with_statement(&statement);
    place.set("CLICOLOR_FORCE", 1);
    let ran = place.run("init p.txt");
    ran.exits(0).prints(r"\u{1b}[31m");
    for text in [&ran.out, &place.read("stress.toml")] {
        assert!(!text.contains("\x1b[31m") && !text.contains(['\x07', '\x7f', '\u{202e}']));
    }
    place.run("validate samples/1.in").exits(0);
}

#[test]
fn bad_input_is_an_error_with_a_remedy_and_writes_nothing() {
    let files: [(Vec<u8>, &str); 7] = [
        (b"%PDF-1.7".into(), "p is a PDF; copy"),
        (Vec::new(), "p is empty; save"),
        (b"\x7fELF\0\0".into(), "p is not text; save"),
        (
            b"<p>Just a moment...</p>".into(),
            "does not look like a statement; save",
        ),
        (STATEMENT.repeat(3).into(), "p has 3 statements; save"),
        ("<b>".repeat(100_000).into(), "p nests its elements"),
        (vec![b' '; 5 << 20], "p is larger than 4 MB"),
    ];
    for (content, message) in files {
        let place = Place::new();
        place
            .write("p", content)
            .run("init p --checker")
            .exits(2)
            .warns(message);
        assert_eq!(place.list(""), ["p"]);
    }
}

#[test]
fn a_long_stream_is_read_only_up_to_the_limit() {
    let ran =
        Place::new().shell("{ head -c 50000000 /dev/zero || echo cut >&2; } | \"$STRESS\" init -");
    ran.exits(2)
        .warns("the pasted text is larger than")
        .warns("cut");
}

#[test]
#[cfg_attr(not(has = "python3"), ignore = "needs python3")]
fn the_page_on_statements_works_from_an_empty_folder() {
    crate::docs::follow("docs/statements.md");
}
