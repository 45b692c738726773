//! The keys `unread` and `keep`.

use super::{WRONG_FROM_50, add_keys};
use crate::support::*;

#[test]
fn unread_sentences_are_shown_as_text_with_each_counterexample() {
    let place = Place::with_sum_problem();
    place.script("wrong", WRONG_FROM_50);
    add_keys(
        &place,
        r#"unread = ["a_i <b>is</b> odd & `x` ]]>", "No \u001b[31m\uffff\n  colour."]"#,
    );
    let ran = place.run("wrong sum --seed 1 --out out");
    ran.exits(1).prints("may break these sentences");
    ran.prints("- a_i <b>is</b> odd & `x` ]]>\n");
    ran.prints("- No \\u{1b}[31m").prints(" colour.\n");
    let html = place.read("out/report.html");
    assert!(html.contains("<li>a_i &lt;b&gt;is&lt;/b&gt; odd &amp; `x` ]]&gt;</li>"));
    let markdown = place.read("out/summary.md");
    assert!(markdown.contains("> - `` a_i <b>is</b> odd & `x` ]]> ``\n"));
    let xml = place.read("out/junit.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let mut texts = xml.descendants().filter_map(|node| node.text());
    assert!(texts.any(|text| text.contains("- a_i <b>is</b> odd & `x` ]]>\n")));

    place.write("big.in", "2\n90 90\n");
    let ran = place.run("shrink big.in -s wrong -r sum");
    ran.exits(1).warns("- a_i <b>is</b> odd");
    place.run("sum sum --runs 2").exits(0).never_says("odd");
}

#[test]
fn the_key_keep_starts_from_the_files_folder_and_the_flag_overrides_it() {
    let place = Place::with_sum_problem();
    place.script("wrong", WRONG_FROM_50).write(
        "a/stress.toml",
        "keep = 'found'\ninput = '''\nn in 1..2\na[n] in 1..100'''",
    );
    place.run("wrong sum -p a --seed 1").exits(1);
    assert_eq!(place.list("a/found").len(), 2);
    let rows = place.rows_of("sum sum -p a --runs 1", 0);
    assert_eq!(rows[0]["generator"], "kept");
    assert_eq!(
        place.rows_of("sum sum -p a --runs 1 --keep other", 0).len(),
        1
    );
}
