//! What `report.html`, `summary.md` and `junit.xml` say, and when they are written.

mod made_up;
mod support;

use std::fs;

use made_up::{REPORTS, Row, Run};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;
use support::Place;

const TINY_RUN: &str = "-p lights -n 2..9 --runs 20 --seed 1 -o out";

#[cfg(unix)]
fn reports_in(folder: &std::path::Path) -> [String; 3] {
    REPORTS.map(|name| fs::read_to_string(folder.join(name)).unwrap())
}

/// The names of the JUnit tests that hold an element `kind`.
fn tests_with(kind: &str, junit: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(junit).unwrap();
    let elements = document
        .descendants()
        .filter(|node| node.has_tag_name(kind));
    elements
        .map(|node| node.parent().unwrap().attribute("name").unwrap().to_owned())
        .collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

#[cfg(unix)]
#[test]
fn a_failing_run_writes_reports_that_its_moved_folder_gives_again() {
    let place = Place::new();
    let (out, moved) = (place.path("out"), place.path("moved"));
    place.run(&format!("{TINY_RUN} -s 'echo 1'")).exits(1);
    let reports = reports_in(&out);
    for report in &reports {
        assert_has(report, "shrunk from");
        assert_has(report, "entered in this order");
        assert_has(report, ".min.in -s ");
    }
    assert_has(&reports[0], "<mark>2</mark>");

    fs::rename(&out, &moved).unwrap();
    REPORTS
        .iter()
        .for_each(|name| fs::remove_file(moved.join(name)).unwrap());
    place.run("report moved").exits(0);
    assert_eq!(reports_in(&moved), reports);
}

#[cfg(unix)]
#[test]
fn what_a_program_prints_on_an_oddly_named_test_comes_back_as_text() {
    let place = Place::new();
    fs::create_dir(place.path("t")).unwrap();
    for file in ["t/a,\"b.in", "t/a,\"b.ans"] {
        fs::write(place.path(file), "1\n").unwrap();
    }
    place
        .run(r#"judge t -o out -s "printf '\033[31m\000]]><b>'""#)
        .exits(1);
    let [page, _, junit] = reports_in(&place.path("out"));
    assert_has(&page, r"<mark>\u{1b}[31m\u{0}]]&gt;&lt;b&gt;</mark>");
    assert_eq!(tests_with("failure", &junit), ["a,\"b"]);
}

#[test]
fn force_replaces_the_reports_of_a_run_but_never_a_users_own() {
    let forced = format!("{TINY_RUN} --force");
    for name in REPORTS {
        let place = Place::new();
        let file = place.path("out").join(name);
        fs::create_dir(place.path("out")).unwrap();
        fs::write(&file, "mine").unwrap();
        place
            .run(&forced)
            .exits(2)
            .warns(&format!("{name} that stress did not write"));
        assert_eq!(fs::read_to_string(&file).unwrap(), "mine");

        fs::remove_file(&file).unwrap();
        place.run(TINY_RUN).exits(0);
        fs::write(&file, "stale").unwrap();
        place.run(&forced).exits(0);
        assert_has(&fs::read_to_string(&file).unwrap(), "lights");
    }
}

#[test]
fn a_report_that_cannot_be_written_costs_nothing_else() {
    let place = Place::new();
    let out = place.path("out");
    place.run(TINY_RUN).exits(0);
    fs::remove_file(out.join("report.html")).unwrap();
    fs::create_dir(out.join("report.html")).unwrap();
    place
        .run(&format!("{TINY_RUN} --force"))
        .exits(0)
        .warns("report.html: ");
    let rows = fs::read_to_string(out.join("results.csv")).unwrap();
    assert_eq!(rows.lines().count(), 21);
    assert!(out.join("junit.xml").is_file());
}

#[test]
fn the_figures_are_those_of_the_rows() {
    let [page, summary, _] = Run::quadratic(100).reports();
    assert_has(
        &summary,
        "| `snake` | 100 AC | 100 | 2.5 ms | 9.03 ms | 10 ms | n^2.0 | 50 MB | 95 MB | 100 MB |",
    );
    assert_has(&summary, "|\n| `100` | AC | 10 ms |");
    assert_has(&page, "median ~ n^2.0");
    assert_has(&page, "limit 2 s");
}

#[test]
fn a_program_that_is_named_twice_has_two_scores() {
    let rows = ["AC", "WA"].map(|verdict| Row {
        verdict,
        ..Row::numbered(1)
    });
    let [_, summary, _] = Run::of("runs", &["a.cpp"; 2], rows.into_iter()).reports();
    assert_has(&summary, "| `a.cpp` | 1 AC |");
    assert_has(&summary, "| `a.cpp` | **1 WA** |");
}

#[test]
fn a_row_without_a_seed_shows_its_n_alone() {
    let row = Row {
        verdict: "WA",
        ..Row::numbered(7)
    };
    let run = Run::of("runs", &["a.cpp"], [row].into_iter());
    let rows = run.read("results.csv").replace(",1234567890,", ",,");
    run.write("results.csv", rows);
    run.add_finding("a.cpp", "7", "failures/a");
    run.edit(|record| {
        record["findings"][0]["generator"] = "snake".into();
        record["findings"][0]["n"] = 7.into();
    });
    let reports = run.reports();
    for report in &reports {
        assert_has(report, "case 7 (snake, n 7)");
        assert!(!report.contains("seed"), "{report}");
    }
    assert_has(&reports[2], "first on case 7 (n 7)");
}

#[cfg(unix)]
#[test]
fn a_failure_without_a_seed_is_run_again_from_its_saved_input() {
    let place = Place::with_sum_problem();
    // The validator refuses the size that is asked for, so a smaller input is built.
    place.script("small", "read n; [ $n -le 5 ]");
    let cases = "-g random --validator small -n 20 --runs 1 --seed 1 --shrink-time 0s";
    let ran = place.run(&format!("-s 'echo 0' -r sum {cases} -o first"));
    let row = &place.rows("first/results.csv")[0];
    assert_eq!(row["seed"], "");
    ran.exits(1)
        .prints(&format!("case 1 (random, n {})", row["n"]));

    let record = place.record("first");
    let again = record["findings"][0]["replay"].as_str().unwrap();
    ran.prints(again);
    let replayed = &place.rows_of(again.strip_prefix("stress ").unwrap(), 1)[0];
    for column in ["input_hash", "verdict", "expected"] {
        assert_eq!(replayed[column], row[column]);
    }
}

#[test]
fn hostile_text_stays_text() {
    let run = Run::hostile();
    let [page, summary, junit] = run.reports();
    for report in [&page, &summary, &junit] {
        assert!(!report.contains(['\0', '\x1b', '\u{ffff}']));
    }
    assert!(!page.contains("<b>") && !page.contains("<script"));
    assert_has(&page, r"&lt;/script&gt;]]&gt;\u{1b}[31m\u{0}");
    assert_eq!(tests_with("failure", &junit).len(), 3);

    let mut whole_cells = 0;
    for event in Parser::new_ext(&summary, Options::ENABLE_TABLES) {
        match event {
            Event::Html(tag) => assert!(tag.contains("details>"), "{tag}"),
            Event::InlineHtml(_) | Event::Start(Tag::Image { .. } | Tag::Link { .. }) => {
                panic!("{event:?}")
            }
            Event::Code(code) => {
                whole_cells += usize::from(code.ends_with("|```\"&amp;![i](i.png)가"))
            }
            _ => {}
        }
    }
    assert!(whole_cells >= 6, "{summary}");

    assert!(
        run.command()
            .arg("--plots")
            .arg(run.path())
            .output()
            .unwrap()
            .status
            .success()
    );
    let svg = run.read("s0.svg");
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .all(|node| !node.has_tag_name("b"))
    );
}

#[test]
fn plots_replace_only_plots() {
    let run = Run::quadratic(9);
    let export = || {
        run.command()
            .arg("--plots")
            .arg(run.path())
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!([export(), export()], [Some(0); 2]);
    run.write("s0.svg", "<svg>mine</svg>");
    assert_eq!(
        (export(), run.read("s0.svg").as_str()),
        (Some(2), "<svg>mine</svg>")
    );
}

#[test]
fn a_difference_deep_in_an_output_is_the_part_shown() {
    let run = Run::quadratic(1);
    run.add_finding("a.cpp", "1", "failures/a");
    let output = |word| format!("{}{}{word}\n0\n", "0\n".repeat(5000), "7 ".repeat(900));
    run.write("failures/a.ans", output("right"));
    run.write("failures/a.out", output("wrong").replace('\n', " \r\n"));
    let [page, ..] = run.reports();
    assert_has(&page, "from line 4998");
    assert_has(&page, "7 right</mark>");
    assert_has(&page, "7 wrong</mark>");
    assert_eq!(page.matches("<mark>").count(), 2);
}

#[test]
fn a_finding_cannot_show_a_file_from_outside_its_folder() {
    let (run, other) = (Run::quadratic(1), Run::quadratic(1));
    other.write("private.in", "not for the page");
    let name = other.path().file_name().unwrap().display();
    run.add_finding("a.cpp", "1", &format!("../{name}/private"));
    assert!(!run.reports().concat().contains("not for the page"));
}

#[test]
fn a_failure_without_a_picture_gets_no_room_for_one() {
    for (picture, is_shown) in [("S*G\n", true), ("This input has no picture.\n", false)] {
        let run = Run::judged(1, 1, |_, _| true);
        run.write("failures/a.in", "1\n");
        run.write("failures/a.picture.txt", picture);
        run.add_finding("class/student-0.cpp", "test-0", "failures/a");
        for report in run.reports() {
            assert_eq!(report.contains(picture.trim()), is_shown, "{report}");
        }
    }
}

#[test]
fn reports_stay_small_whatever_fails_and_is_printed() {
    let run = Run::judged(150, 400, |_, _| true);
    for extension in ["in", "ans", "out", "err", "picture.txt"] {
        run.write(
            &format!("failures/a.{extension}"),
            ("\"\0".repeat(500) + "\n").repeat(1500),
        );
    }
    (0..40).for_each(|place| {
        run.add_finding(
            &format!("class/student-{place}.cpp"),
            "test-0",
            "failures/a",
        )
    });
    let [page, summary, junit] = run.reports();
    assert!(page.len() < 2 << 20 && summary.len() < 65_536 && junit.len() < 500_000);
    assert_has(&summary, "60,000 WA");
    assert_eq!(tests_with("failure", &junit).len(), 150);
}

#[test]
fn stored_tests_are_junit_tests_and_a_late_failure_keeps_its_place_in_the_table() {
    let [_, summary, junit] =
        Run::judged(2, 3, |solution, test| (solution, test) == (1, 2)).reports();
    assert_has(&summary, "| `test-2` | AC 9 µs | **WA 9 µs** |");
    assert_eq!(tests_with("failure", &junit), ["test-2"]);

    let [page, ..] = Run::judged(2, 3000, |_, test| test == 2500).reports();
    assert_has(&page, "<th><code>test-2500</code></th>");
    assert_has(&page, "500 of 3,000 tests");
}

#[test]
fn a_failed_check_fails_the_run_and_an_inconclusive_one_is_skipped_loudly() {
    let with = |status: &str| {
        let run = Run::quadratic(3);
        let checks = json!([
            {"name": "comb", "status": "passed", "cells": []},
            {"name": "snake", "status": status, "cells": ["1.5×"]},
        ]);
        let section =
            json!({"title": "Gate", "headline": "Hm.", "columns": ["ratio"], "checks": checks});
        run.edit(|record| record["sections"] = json!([section]));
        run.reports()
    };
    for (status, word, element) in [
        ("failed", "FAILED", "failure"),
        ("inconclusive", "INCONCLUSIVE", "skipped"),
    ] {
        let [page, summary, junit] = with(status);
        assert_has(&page, &format!("<h1><strong>{word}"));
        assert_has(&page, "<main><section><h2>Gate");
        assert_has(summary.lines().next().unwrap(), word);
        assert_has(&summary, &format!("| `snake` | **{word}** | 1.5× |"));
        assert_eq!(tests_with(element, &junit), ["snake"]);
    }
}

#[test]
fn a_run_that_was_interrupted_or_has_no_rows_is_not_green() {
    let [_, summary, junit] = Run::quadratic(0).reports();
    assert_has(&summary, "ERROR lights\n\nNo case ran.");
    assert_eq!(tests_with("error", &junit), ["is complete"]);

    let run = Run::quadratic(3);
    run.edit(|record| {
        record["finished"] = false.into();
        record["ending"] = "interrupted".into();
    });
    let [_, summary, junit] = run.reports();
    assert_has(&summary, "INTERRUPTED lights\n\n3 cases");
    assert_eq!(tests_with("error", &junit), ["is complete"]);
}
