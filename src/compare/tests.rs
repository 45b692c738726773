use std::io::BufReader;

use super::comparison::{Comparison, Layout};
use super::difference::Difference;
use super::tokens::Tokens;

const LINES: Comparison = Comparison {
    layout: Layout::Lines,
    ignore_case: false,
    tolerance: None,
    relative_tolerance: None,
    loose_integers: false,
};
const TOKENS: Comparison = Comparison {
    layout: Layout::Tokens,
    ..LINES
};
const EXACT: Comparison = Comparison {
    layout: Layout::Exact,
    ..LINES
};
const CLOSE: Comparison = Comparison {
    tolerance: Some(1e-6),
    ..LINES
};

/// Returns the difference, or an empty string. Also checks that the buffer size does not matter.
fn differ(comparison: Comparison, answer: &str, output: &str) -> String {
    let whole = comparison
        .difference(answer.as_bytes(), output.as_bytes())
        .unwrap();
    let in_pieces = comparison.difference(
        BufReader::with_capacity(3, answer.as_bytes()),
        BufReader::with_capacity(5, output.as_bytes()),
    );
    let place = |difference: &Difference| (difference.line, difference.column);
    assert_eq!(
        whole.as_ref().map(place),
        in_pieces.unwrap().as_ref().map(place)
    );
    whole
        .map(|difference| difference.to_string())
        .unwrap_or_default()
}

#[test]
fn only_the_exact_mode_rejects_a_carriage_return_and_it_shows_it() {
    assert_eq!(differ(LINES, "3\r\n4\r\n", "3\n4\n"), "");
    assert_eq!(differ(LINES, "3\n4\n", "3\r\n4\r\n"), "");
    assert_eq!(differ(LINES, "\u{feff}3\n", "3"), "");
    assert_eq!(differ(EXACT, "3\n4\n", "3\n4\n"), "");
    assert_eq!(
        differ(EXACT, "3\n44\r\n", "3\n44\n"),
        r"line 2, column 3: expected `\r\n`, got `\n` (compared exactly)"
    );
    assert!(differ(EXACT, "3\n", "3").contains("got the end of the output"));
}

#[test]
fn space_within_lines_and_trailing_blank_lines_do_not_count() {
    assert_eq!(differ(LINES, "1 2\n3\n", " 1 \t2 \n3 \n\n\n"), "");
}

#[test]
fn spaces_count_in_their_mode_but_a_line_break_is_as_good_as_one() {
    let spaces = Comparison {
        layout: Layout::Spaces,
        ..LINES
    };
    assert_eq!(differ(spaces, "1 2\n *\n", "1 \r\n2\n *  \n\n"), "");
    assert!(differ(spaces, " *\n**\n", "*\n**\n").contains("must have 1 spaces"));
    assert_ne!(differ(spaces, "1 2", "1  2"), "");
}

#[test]
fn the_absolute_and_the_relative_tolerance_can_differ() {
    let only = |tolerance, relative| Comparison {
        tolerance: Some(tolerance),
        relative_tolerance: Some(relative),
        ..LINES
    };
    assert_eq!(differ(only(0.01, 0.0), "0.0", "0.005"), "");
    assert_ne!(differ(only(0.01, 0.0), "100.0", "100.5"), "");
    assert_eq!(differ(only(0.0, 0.01), "100.0", "100.5"), "");
    assert_ne!(differ(only(0.0, 0.01), "0.0", "0.005"), "");
}

#[test]
fn a_different_layout_is_named_as_such() {
    for (answer, output) in [("7 8 9\n", "7\n8\n9\n"), ("YES\n", "\nYES\n")] {
        let difference = differ(LINES, answer, output);
        assert!(difference.starts_with("line 2, column 1: only the layout differs"));
        assert!(difference.contains("compared as lines"));
        assert_eq!(differ(TOKENS, answer, output), "");
    }
    assert!(!differ(LINES, "7 8 9\n", "7\n8\n0\n").contains("layout"));
}

#[test]
fn a_difference_has_its_place_and_context() {
    assert_eq!(
        differ(LINES, "0\n1 2 3 4 5 6\n", "0\n1 2 3 4  7 6\n"),
        "line 2, column 10: expected `5`, got `7` after `2 3 4`"
    );
    assert_eq!(
        differ(LINES, "1\n", ""),
        "line 1, column 1: expected `1`, got the end of the output"
    );
    assert_eq!(
        differ(LINES, "1\n", "1\n2"),
        "line 2, column 1: expected the end of the output, got `2`"
    );
}

#[test]
fn very_long_tokens_are_compared_whole() {
    let piece = "a".repeat(1 << 16);
    assert_eq!(
        differ(LINES, &format!("{piece}b\n"), &format!("{piece}b")),
        ""
    );
    assert_eq!(differ(LINES, &format!("{piece}\n"), &piece), "");
    assert_ne!(
        differ(TOKENS, &format!("{piece}b"), &format!("{piece} b")),
        ""
    );
    let long = "a".repeat(100);
    assert_eq!(
        differ(LINES, &format!("{long}b"), &format!("{long}c")),
        "line 1, column 101: expected `…aaaaaaaaaab`, got `…aaaaaaaaaac`"
    );
}

#[test]
fn case_counts_unless_it_is_ignored() {
    assert_ne!(differ(LINES, "YES", "Yes"), "");
    assert_eq!(
        differ(
            Comparison {
                ignore_case: true,
                ..LINES
            },
            "YES ДА",
            "Yes да"
        ),
        ""
    );
    assert_eq!(
        differ(
            Comparison {
                ignore_case: true,
                ..EXACT
            },
            "YES\n",
            "Yes\n"
        ),
        ""
    );
}

#[test]
fn the_tolerance_is_absolute_or_relative_and_inclusive() {
    for (answer, output) in [
        ("0.5", "0.500001"),
        ("0.0", "-1e-6"),
        ("1000000.0", "1000001"),
        ("0.3", "0.299999"),
    ] {
        assert_eq!(differ(CLOSE, answer, output), "", "{answer} {output}");
    }
    for (answer, output) in [
        ("0.5", "0.5000011"),
        ("1000000.0", "1000001.01"),
        ("0.5", "x"),
    ] {
        assert_ne!(differ(CLOSE, answer, output), "", "{answer} {output}");
    }
    assert_ne!(differ(LINES, "0.5", "0.50"), "");
}

#[test]
fn nan_and_infinity_are_close_to_nothing() {
    for output in ["nan", "-nan", "inf", "-inf", "1e999"] {
        assert_ne!(differ(CLOSE, "2.5", output), "");
    }
}

#[test]
fn an_integer_answer_is_exact_unless_loosened() {
    let loose = Comparison {
        loose_integers: true,
        ..CLOSE
    };
    assert_ne!(differ(CLOSE, "1000000007 0.5", "1000000008 0.5"), "");
    assert_ne!(differ(CLOSE, "9007199254740993", "9007199254740992"), "");
    assert_eq!(differ(CLOSE, "2", "2.000"), "");
    assert_ne!(differ(CLOSE, "2", "2.0000001"), "");
    assert_eq!(differ(loose, "2", "2.0000001"), "");
}

#[test]
fn ignoring_case_accepts_no_other_difference() {
    for comparison in [LINES, EXACT] {
        let any_case = Comparison {
            ignore_case: true,
            ..comparison
        };
        assert_ne!(differ(any_case, "YES", "YEP"), "");
    }
    assert_ne!(differ(EXACT, "YES", "Yes"), "");
}

#[test]
fn a_token_is_shown_from_its_start_unless_much_of_it_is_right() {
    let right = "a".repeat(30);
    assert_eq!(
        differ(LINES, &format!("{right}b"), &format!("{right}c")),
        format!("line 1, column 1: expected `{right}b`, got `{right}c`")
    );
}

#[test]
fn the_margin_for_rounding_does_not_widen_a_tiny_tolerance() {
    let strict = Comparison {
        tolerance: Some(1e-12),
        ..LINES
    };
    assert_eq!(differ(strict, "0.0", "1e-12"), "");
    assert_ne!(differ(strict, "0.0", "2e-12"), "");
}

#[test]
fn the_tolerance_holds_for_every_token_but_not_for_the_tail_of_a_long_one() {
    assert_eq!(differ(CLOSE, "1 0.5\n0.5", "1 0.500001\n0.499999"), "");
    let piece = "a".repeat(1 << 16);
    assert_ne!(
        differ(CLOSE, &format!("{piece}0.5"), &format!("{piece}0.50")),
        ""
    );
}

#[test]
fn a_very_long_token_is_held_only_a_piece_at_a_time() {
    let long = vec![b'a'; (1 << 16) + 7];
    let mut tokens = Tokens::new(BufReader::with_capacity(1000, &long[..])).unwrap();
    let lengths = [(); 3].map(|()| tokens.advance().unwrap().text.len());
    assert_eq!(lengths, [1 << 16, 7, 0]);
}
