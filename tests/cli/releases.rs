//! What users stored with earlier releases.

use crate::support::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The fixture must never be changed to make this pass.
#[test]
fn a_folder_and_a_problem_file_of_format_1_open() {
    let place = Place::new();
    place
        .shell(&format!("cp -r '{ROOT}/tests/fixtures/format-1/.' ."))
        .exits(0);
    place.run("report run").exits(0);
    assert!(
        place.read("run/summary.md").contains("FAILED")
            && place.read("run/report.html").contains("sh skip7.sh")
    );
    let failed = place.rows("run/mismatches.csv").len();
    assert_eq!(
        place.rows_of("judge run/failures --shrink-time 0", 1).len(),
        failed + 1
    );
    place
        .run("-s count.sh -n 4 --runs 3")
        .exits(0)
        .prints("2 s, 64 MB");
}

#[test]
fn completions_name_the_commands() {
    Place::new()
        .run("completions bash")
        .exits(0)
        .prints("merge")
        .prints("--shard");
}

/// Otherwise a run of that release could not be resumed. The hash is the one that it stored.
#[test]
fn the_settings_of_a_problem_file_have_the_hash_of_format_1() {
    let place = Place::with_sum_test();
    let languages = r#"
        [languages.a]
        extensions = ["a1"]
        run = "sh {source}"
        [languages.b]
        extensions = ["b1"]
        build = "cp {source} {out}/b"
        run = "sh {out}/b""#;
    place
        .write("stress.toml", languages)
        .judge("-s 'echo 3' --io sum");
    assert_eq!(
        place.record("out")["fingerprints"]["a setting in stress.toml"],
        "f6eca728f84e3555"
    );
}
