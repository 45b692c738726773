use super::{Statement, prose};
use crate::statement::{Draft, Need};

fn draft(legend: &'static str, output: &'static str) -> Draft {
    Statement {
        legend,
        output,
        ..prose(r"The only line contains $n$ ($1 \le n \le 9$).", "2")
    }
    .draft()
}

#[test]
fn limits_and_ways_to_compare_become_settings() {
    for (legend, output, expected) in [
        (
            "Time Limit: 2.5 sec / Memory Limit: 64 MiB",
            "",
            r#"time-limit="2.5s" memory-limit="64MB""#,
        ),
        (
            "",
            "The absolute or relative error may be at most $10^{-7}$.",
            "tolerance=1e-7 loose-integers=true",
        ),
        (
            "",
            "Print the area with at least 4 digits after the point.",
            "tolerance=1e-4 loose-integers=true",
        ),
        (
            "",
            "You may print each letter in any case.",
            "ignore-case=true",
        ),
        (
            "Memory limit: 65536 kilobytes",
            "In any case, print one line.",
            r#"memory-limit="65536KB""#,
        ),
        ("", "Print the answer modulo $10^9 + 7$.", ""),
    ] {
        let settings: Vec<String> = draft(legend, output)
            .settings
            .iter()
            .map(|setting| format!("{}={}", setting.key, setting.value))
            .collect();
        assert_eq!(settings.join(" "), expected);
    }
}

#[test]
fn several_answers_need_a_checker() {
    for sentence in [
        "If there are several ways, print any of them.",
        "Any valid tiling will be accepted.",
        "Construct a necklace of $n$ beads.",
    ] {
        assert!(
            matches!(draft("", sentence).need, Some(Need::Checker(_))),
            "{sentence}"
        );
    }
    assert_eq!(
        draft(
            "You may take the coins in any order.",
            "Print the least cost."
        )
        .need,
        None
    );
}

#[test]
fn an_interactive_problem_gets_no_description() {
    let draft = draft("This is an interactive problem.", "");
    assert_eq!(
        draft.need,
        Some(Need::Interactor(
            "This is an interactive problem.".to_owned()
        ))
    );
    assert!(draft.input.is_empty() && draft.samples.is_empty());
}
