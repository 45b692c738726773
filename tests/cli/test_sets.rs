//! `judge` on folders and zip files of tests.

use std::io::Write;

use zip::write::SimpleFileOptions;

use crate::support::*;

const SUM: &str = "read a b; echo $((a + b))";

pub fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_folder_and_its_zip_give_the_same_table() {
    let files: [(&str, &[u8]); 11] = [
        ("set/10.in", b"5 5\n"),
        ("set/10.ans", b"10\n"),
        ("set/2.IN", b"\xEF\xBB\xBF1 1\r\n"),
        ("set/2.OUT", b"\xEF\xBB\xBF2\r\n"),
        ("set/x/in/a,\"b.txt", b"\xFF\xFE0\0 \x003\0\r\0\n\0"),
        ("set/x/out/a,\"b.txt", b"\xFF\xFE3\0\r\0\n\0"),
        ("set/7.out", b"lost"),
        ("set/.3.in", b""),
        ("set/.git/4.in", b""),
        ("__MACOSX/set/5.in", b""),
        ("set/readme.md", b""),
    ];
    let place = Place::new();
    for (name, content) in files {
        place.write(&format!("t/{name}"), content);
    }
    place
        .write("t.zip", zip_of(&files))
        .script("sum", SUM)
        .script("two", "echo 2");
    let rows = without_measurements(place.rows_of("judge t -s sum -s two", 1));
    assert_eq!(
        column(&rows, "case"),
        [
            "set/2",
            "set/2",
            "set/10",
            "set/10",
            "set/x/a,\"b",
            "set/x/a,\"b"
        ]
    );
    assert_eq!(
        column(&rows, "verdict"),
        ["AC", "AC", "AC", "WA", "AC", "WA"]
    );
    assert_eq!(
        without_measurements(place.rows_of("judge t.zip -s sum -s two", 1)),
        rows
    );
    let ran = place.run("judge t.zip -s sum -s two");
    ran.warns("t.zip/set/7.out, t.zip/set/readme.md")
        .prints("line 1, column 1: expected `10`, got `2`")
        .prints("3 AC");
    assert!(!ran.err.contains("5.in"));
    assert_eq!(place.read("t/set/2.IN"), "\u{feff}1 1\r\n");
    assert_eq!(place.litter(), [""; 0]);
}

#[test]
fn a_test_without_an_answer_is_not_a_pass() {
    let place = Place::with_sum_test();
    place
        .write("t/2.in", "2 2\n")
        .script("sum", SUM)
        .script("three", "echo 3");
    assert_eq!(
        column(&place.rows_of("judge t -s three", 0), "verdict"),
        ["AC", "RAN"]
    );
    assert_eq!(
        column(&place.rows_of("judge t -s three -r sum", 1), "verdict"),
        ["AC", "WA"]
    );
    place
        .run("judge t/2.in -s sum")
        .exits(0)
        .prints("nothing was compared")
        .warns("t/2.in");
    assert_eq!(
        column(
            &place.rows_of("judge t/1.in t/1.out t/2.in -s sum", 0),
            "verdict"
        ),
        ["AC", "RAN"]
    );
}

#[test]
fn no_tests_is_an_error_that_shows_the_layouts() {
    let place = Place::new();
    place
        .write("t/notes.md", "")
        .run("judge t -s cat")
        .exits(2)
        .warns("no tests found in t")
        .warns("01 with 01.a");
    place
        .run("judge none -s cat")
        .exits(2)
        .warns("cannot read none");
    assert_eq!(place.list(""), ["t"]);
}

#[test]
fn a_generated_test_set_reads_back() {
    let place = Place::new();
    place
        .run("gen -p lights --runs 30 --seed 4 --out t")
        .exits(0);
    let judged = place
        .script("right", "$STRESS solve -p lights")
        .rows_of("judge t -s right", 0);
    assert_eq!(column(&judged, "verdict"), ["AC"; 30]);
    assert_eq!(
        column(&judged, "input_hash"),
        column(
            &place.rows_of("-p lights --runs 30 --seed 4", 0),
            "input_hash"
        )
    );
    place
        .run("gen -p lights --runs 30 --out t")
        .exits(2)
        .warns("--force");
}

#[test]
fn with_a_problem_invalid_tests_and_wrong_answer_files_are_reported() {
    let place = Place::new();
    place
        .write("t/1.in", "1 4\n\nYTIV")
        .write("t/2.in", "1 3\nYTT\n")
        .script("strict", "read size; read row; [ $row = YTIV ] && echo YES");
    place
        .run("judge t -p pirate -s strict")
        .exits(1)
        .prints("invalid t/2.in:2: a second T")
        .prints("1 invalid test left out");
    place
        .write("t/1.out", "NO\n")
        .run("judge t -p pirate -s strict")
        .exits(2)
        .prints("the test's file says `NO`, but the naive solver says `YES`");
}

#[test]
fn a_bad_archive_is_refused_and_leaves_nothing() {
    let place = Place::new();
    let good = zip_of(&[
        ("1.in", &b"1 2 3 4 5 6 7 8 9\n".repeat(9)),
        ("1.out", b"3\n"),
    ]);
    let with_size = |size: u32| {
        let mut zip = good.clone();
        let directory = zip
            .windows(4)
            .position(|bytes| bytes == b"PK\x01\x02")
            .unwrap();
        zip[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        zip
    };
    let mut flipped = good.clone();
    flipped[40] ^= 0x10;
    for (zip, cause) in [
        (
            good[..good.len() / 2].to_vec(),
            "cannot read t.zip as a zip",
        ),
        (flipped, "cannot read t.zip as a zip"),
        (with_size(5), "cannot read t.zip as a zip"),
        (with_size(3 << 30), "more than 2048 MB"),
        (
            zip_of(&[("1.in", b""), ("../2.in", b"")]),
            "../2.in leaves the archive",
        ),
        (zip_of(&[("a\\..\\..\\2.in", b"")]), "leaves the archive"),
    ] {
        place
            .write("t.zip", zip)
            .run("judge t.zip -s cat")
            .exits(2)
            .warns(cause);
        assert_eq!(
            (place.list(""), place.litter()),
            (vec!["t.zip".to_owned()], vec![])
        );
    }
}

#[test]
fn io_works_for_programs_that_use_files_and_those_that_do_not() {
    let place = Place::with_sum_test();
    place.script(
        "files",
        "read a b <sum.in; echo $((a + b)) >sum.out; echo debug",
    );
    place
        .script("half", "read a b <sum.in; : >sum.out; echo $((a + b))")
        .script("plain", SUM);
    place.script("cheat", "ln -s $HERE/t/1.out sum.out");
    assert_eq!(
        column(
            &place.rows_of("judge t --io sum -s files -s half -s plain -s cheat", 1),
            "verdict"
        ),
        ["AC", "AC", "AC", "WA"]
    );
    place
        .script("usaco", "$STRESS solve -p lights lightson.in >lightson.out")
        .rows_of("-p lights -n 5 --runs 5 --io lightson -s usaco", 0);
}

#[test]
fn the_comparison_flags_reach_the_verdict() {
    let place = Place::new();
    place
        .write("t/1.in", "")
        .write("t/1.out", "Yes 0.5\r\n2\r\n");
    for (output, flags, verdict, detail) in [
        (r"Yes  0.5 \n2\n\n", "", "AC", ""),
        (r"Yes 0.5\n2\n", "--compare exact", "WA", r"expected `\r\n`"),
        (r"Yes\n0.5\n2", "", "WA", "only the layout differs"),
        (r"Yes\n0.5\n2", "--compare tokens", "AC", ""),
        (r"YES 0.5\n2", "--ignore-case", "AC", ""),
        (r"Yes 0.501\n2", "--tolerance 1e-3", "AC", ""),
        (r"Yes 0.5\n2.001", "--tolerance 1e-3", "WA", "line 2"),
        (
            r"Yes 0.5\n2.001",
            "--tolerance 1e-3 --loose-integers",
            "AC",
            "",
        ),
    ] {
        place
            .script("print", &format!("printf '{output}'"))
            .assert_verdict(&format!("-s print {flags}"), verdict, detail);
    }
    place
        .run("judge t -s print --tolerance 1e9")
        .exits(2)
        .warns("did you mean 1e-9?");
}

#[test]
fn a_large_table_fits_a_terminal() {
    let place = Place::new();
    for test in 1..=60 {
        place
            .write(&format!("t/{test}.in"), format!("{test}\n"))
            .write(&format!("t/{test}.out"), "1\n");
    }
    for solution in 1..=6 {
        place.script(
            &format!("class/{solution}"),
            &format!("read n; echo $((n != {solution}0))"),
        );
    }
    let ran = place.run("judge t -s class -o out");
    ran.exits(1)
        .prints("2            .......... .........W ..........")
        .prints("6            .........W");
    assert!(
        ran.out.lines().all(|line| line.chars().count() <= 80),
        "{}",
        ran.out
    );
}

#[test]
fn a_second_program_after_one_flag_is_not_taken_for_a_test() {
    let place = Place::with_sum_test();
    place.write("b.cpp", "");
    for command in ["judge t", "-p lights", "run -p lights"] {
        place
            .run(&format!("{command} -s cat b.cpp"))
            .exits(2)
            .warns("b.cpp")
            .warns("its own -s");
    }
}

#[test]
fn names_in_a_legacy_encoding_are_read() {
    for (encoding, name) in [
        (encoding_rs::SHIFT_JIS, "テストの入力例"),
        (encoding_rs::GBK, "测试数据样例"),
        (encoding_rs::EUC_KR, "예제 입력"),
    ] {
        let saved = encoding.encode(name).0;
        let blank = "#".repeat(saved.len());
        let mut zip = zip_of(&[
            (&format!("{blank}.in"), b"1 2\n"),
            (&format!("{blank}.out"), b"3\n"),
        ]);
        while let Some(at) = memchr::memmem::find(&zip, blank.as_bytes()) {
            zip[at..][..saved.len()].copy_from_slice(&saved);
        }
        let rows = Place::new()
            .write("t.zip", zip)
            .rows_of("judge t.zip -s 'echo 3'", 0);
        assert_eq!(column(&rows, "case"), [name]);
    }
}
