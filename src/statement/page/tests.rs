//! Pages are tested by the drafts that they give.

use super::examples::{self, MARKDOWN};
use crate::statement::error::StatementError;
use crate::statement::{Draft, MAX_BYTES};

fn draft(text: &str) -> Draft {
    Draft::of_statement(text.as_bytes(), Vec::new()).unwrap()
}

fn code(draft: &Draft) -> String {
    let lines: Vec<_> = draft.input.iter().map(|line| &*line.code).collect();
    lines.join("\n")
}

fn samples(draft: &Draft) -> Vec<(&str, Option<&str>)> {
    let samples = draft.samples.iter();
    samples
        .map(|it| (&*it.input, it.answer.as_deref()))
        .collect()
}

/// A copied statement of two numbers, with a bound on the second.
fn with_bound(legend: &str, bound: &str) -> Draft {
    draft(&format!(
        "{legend}\n\nInput\nThe only line contains two integers n and x (2≤n≤20, 1≤x{bound}).\n\n\
         Output\nPrint the answer.\n\nExample\nInputCopy\n3 2\nOutputCopy\n1\n"
    ))
}

#[test]
fn every_form_gives_the_same_draft() {
    for (form, text) in examples::all() {
        let draft = draft(&text);
        assert_eq!(
            code(&draft),
            "N in 1..2*10^5, K in 0..10^9\nA[N] in 1..10^9",
            "{form}"
        );
        let expected = [("3 4\n5 4 9\n", Some("2\n")), ("1 1\n1\n", Some("0\n"))];
        assert_eq!(samples(&draft), expected, "{form}");
        let settings: Vec<_> = draft.settings.iter().map(|it| &it.value).collect();
        assert_eq!(settings, ["\"2s\"", "\"256MB\""], "{form}");
        assert_eq!(draft.to_check(), [""; 0], "{form}");
        assert_eq!(
            draft.flat_note().is_some(),
            form.starts_with("MathJax"),
            "{form}"
        );
    }
}

#[test]
fn the_encoding_and_the_line_ends_do_not_matter() {
    for (form, text) in examples::all() {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [windows.as_bytes(), &utf16] {
            let saved = Draft::of_statement(bytes, Vec::new()).unwrap();
            assert_eq!(saved.toml(&[]), draft(&text).toml(&[]), "{form}");
            assert_eq!(saved.samples, draft(&text).samples, "{form}");
        }
    }
}

#[test]
fn a_flattened_power_is_restored_and_named() {
    for (bound, read, note) in [
        ("≤105", "x in 1..10^5", "105 as 10^5"),
        ("≤1018", "x in 1..10^18", "1018 as 10^18"),
        ("<230", "x in 1..2^30-1", "230 as 2^30"),
    ] {
        // None of these shows that the exponents were kept.
        for legend in [
            "",
            "Here ^ is XOR, and _ is a gap.",
            "It costs $2, or $3 at night.",
        ] {
            let draft = with_bound(legend, bound);
            assert!(code(&draft).ends_with(read), "{legend} {}", code(&draft));
            assert!(draft.flat_note().unwrap().contains(note));
        }
    }
    assert!(code(&with_bound("", "≤n(n−1)2")).ends_with("/2"));
}

#[test]
fn an_exponent_on_a_line_of_its_own_is_read() {
    for bound in ["≤2×10\n5\n", "≤2×10 \n5\n "] {
        assert!(code(&with_bound("", bound)).ends_with("x in 1..2*10^5"));
    }
}

#[test]
fn a_number_that_may_be_a_power_is_listed() {
    for (legend, bound, meant) in [
        ("", "≤230", "2^30"),
        ("", "≤2n", "2^n"),
        ("", "≤1020", "10^20"),
        ("Print it modulo 10^9+7.", "≤105", "10^5"),
    ] {
        let listed = with_bound(legend, bound).to_check().join("\n");
        assert!(
            listed.contains(&format!("may say {meant}.")),
            "{bound}: {listed}"
        );
    }
    for bound in ["≤100", "≤1000", "≤1024", "≤255", "≤200"] {
        let draft = with_bound("", bound);
        assert_eq!((draft.to_check(), draft.flat_note()), (Vec::new(), None));
    }
}

#[test]
fn answers_pair_with_inputs_by_number() {
    let fence = |label: &str, text: &str| format!("```{label}\n{text}\n```\n");
    let text = [
        "## Input\n\nA string.\n\n## Output\n\nA sign.\n".to_owned(),
        fence("input1", "a&lt;b"),
        fence("input2", "b"),
        fence("output1", "&gt;"),
        fence("output2", "<&lt;"),
        fence("output2", "another way"),
    ];
    let expected = [("a<b\n", Some(">\n")), ("b\n", Some("<&lt;\n"))];
    assert_eq!(samples(&draft(&text.join("\n"))), expected);
}

#[test]
fn equal_lines_of_a_sample_are_not_taken_for_a_doubled_formula() {
    for (form, text) in examples::all()
        .iter()
        .filter(|(form, _)| form.ends_with("twice"))
    {
        let draft = draft(&text.replace("Copy\n0\n", "Copy\n7\n7\n"));
        assert_eq!(samples(&draft)[1].1, Some("7\n7\n"), "{form}");
    }
}

#[test]
fn constraints_are_found_under_a_wrong_heading() {
    for heading in ["Problem Statement", "Bounds"] {
        let renamed = draft(&MARKDOWN.replace("Constraints", heading));
        assert_eq!(code(&renamed), code(&draft(MARKDOWN)));
    }
}

#[test]
fn what_is_no_statement_is_refused() {
    let error = |bytes: &[u8]| Draft::of_statement(bytes, Vec::new()).err().unwrap();
    assert_eq!(error(b"%PDF-1.7\n"), StatementError::Pdf);
    assert_eq!(error(b" \r\n"), StatementError::Empty);
    assert_eq!(error(b"\x89PNG\r\n\x1a\n\0\0"), StatementError::Binary);
    assert_eq!(error(b"MIME-Version: 1.0\n"), StatementError::WebArchive);
    assert_eq!(error(b"<h1>Sign in</h1>"), StatementError::NoStatement);
    let trimmed = "Input\nA\ni\n\u{200b}\n is a number.";
    assert_eq!(error(trimmed.as_bytes()), StatementError::Trimmed);
    let too_large = vec![b'a'; MAX_BYTES.0 as usize + 1];
    assert_eq!(error(&too_large), StatementError::TooLarge(MAX_BYTES));
    assert!(matches!(error(&too_large[1..]), StatementError::TooLong(_)));
    for nested in [
        "<div>".repeat(5000),
        format!("# Jars\n{}", ">".repeat(5000)),
    ] {
        assert!(matches!(
            error(nested.as_bytes()),
            StatementError::TooDeep(_)
        ));
    }
    for (form, text) in examples::all() {
        assert_eq!(
            error(text.repeat(2).as_bytes()),
            StatementError::Several(2),
            "{form}"
        );
    }
}
