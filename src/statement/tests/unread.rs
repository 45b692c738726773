use super::{Statement, drawn, prose};

const ROW: &str = r"The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, \dots, a_n$ ($0 \le a_i \le 9$).";

fn row() -> Statement {
    prose(ROW, "2/1 2")
}

#[test]
fn a_promise_that_was_not_taken_in_is_listed() {
    let with = |input: String| Statement {
        input: input.leak(),
        ..row()
    };
    for promise in [
        "The numbers can be split into two equal halves.",
        "It is guaranteed that the row is a zigzag.",
        "No number is the sum of two others.",
        "It is guaranteed that the answer is unique.",
        "All prefix sums are distinct.",
        "If n > 5, the array is sorted.",
        "It is guaranteed that all numbers are distinct and lucky.",
    ] {
        assert_eq!(with(format!("{ROW} {promise}")).draft().unread, [promise]);
    }
    let promise = "It is guaranteed that the frog can get home.";
    assert_eq!(row().after(promise).draft().unread, [promise]);
    assert_eq!(
        Statement {
            output: promise,
            ..row()
        }
        .draft()
        .unread,
        [promise]
    );
}

#[test]
fn a_word_that_narrows_a_value_is_listed() {
    let draft = prose(
        r"The only line contains a square-free integer $n$ ($2 \le n \le 99$).",
        "6",
    )
    .draft();
    assert_eq!(
        draft.unread,
        ["The only line contains a square-free integer n (2 ≤ n ≤ 99)."]
    );
}

#[test]
fn a_rule_for_only_some_elements_is_listed() {
    for rule in [
        r"$A_i < A_{i+1}$ $(1 \le i \le N-2)$",
        r"$\sum_{i=1}^{N-1} A_i \le 9$",
        "All $2N$ numbers are distinct.",
    ] {
        let constraints = format!(r"$2 \le N \le 9$; $1 \le A_i \le 9$; {rule}").leak();
        let draft = drawn(r"N; A_1\ \ldots\ A_N", constraints, "3/1 2 3").draft();
        assert_eq!(draft.unread.len(), 1, "{rule}");
    }
}

#[test]
fn an_explanation_is_not_listed() {
    for words in [
        "If $a_i = 0$, the shelf is empty.",
        "The shelves are numbered from $1$ to $n$.",
        "Some numbers may be equal.",
        "The numbers are separated by spaces.",
    ] {
        let draft = Statement {
            input: format!("{ROW} {words}").leak(),
            ..row()
        }
        .draft();
        assert_eq!((draft.input.len(), draft.unread), (2, Vec::new()));
    }
}

#[test]
fn a_bound_that_a_sample_breaks_is_left_out_and_listed() {
    let statement = drawn(
        r"A\ B",
        r"$1 \le A \le 9$; $1 \le B \le 9$; $B \le A$",
        "2 5",
    );
    assert_eq!(statement.code(), "A in 1..9, B in 1..9");
    assert_eq!(statement.draft().unread, ["B ≤ A"]);
}

#[test]
fn what_the_statement_does_not_say_is_marked_as_a_guess() {
    let draft = drawn(r"A\ B", r"$1 \le A \le 9$", "2 55").draft();
    assert_eq!(draft.input[0].code, "A in 1..9, B in 1..100");
    assert!(draft.input[0].source.starts_with("GUESS: the bounds of B."));
    assert_eq!(draft.unread, ["These are guesses: the bounds of B."]);

    let edges = drawn(
        r"N; u_1\ v_1; \vdots; u_{N-1}\ v_{N-1}",
        r"$2 \le N \le 9$; $1 \le u_i, v_i \le N$",
        "3/1 2/2 3",
    );
    assert_eq!(
        edges.after("There are some roads.").draft().unread,
        ["These are guesses: that the edges form a tree."]
    );
}

#[test]
fn each_line_has_its_source() {
    let draft = drawn(
        r"N; A_1\ \ldots\ A_N",
        r"$1 \le N \le 9$; $N$ is even.; $0 \le A_i \le N$",
        "2/0 1",
    )
    .draft();
    let sources: Vec<&str> = draft.input.iter().map(|line| &*line.source).collect();
    assert_eq!(
        sources,
        ["N ; 1 ≤ N ≤ 9", "N is even.", "A_1 … A_N ; 0 ≤ A_i ≤ N"]
    );
}
