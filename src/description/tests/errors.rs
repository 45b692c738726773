//! Mistakes in descriptions.

use super::{input, leaked};
use crate::description::Description;

#[test]
fn a_mistake_is_pointed_at_and_explained() {
    for (text, pointed, said) in [
        ("len in 1..9\na[lne] in 1..9", "lne", "did you mean `len`?"),
        (
            "n in 1..9\nrepaet n\n x in 1..2",
            "repaet",
            "did you mean `repeat`?",
        ),
        (
            "a[3] in 1..9 distnct",
            "distnct",
            "did you mean `distinct`?",
        ),
        ("n in m..9, m in 1..9", "m", "add a `require` after it"),
        (
            "repeat 2\n x in 1..9\ny in 1..x",
            "x",
            "a block that has ended",
        ),
        ("n in 9..1", "9..1", "is empty"),
        (
            "a[3] in 1..9\nrequire count(a[i] < a[3]) == 1",
            "a[i] < a[3]",
            "one fixed element",
        ),
        ("a[2] in 1..1e19", "1e19", "overflow"),
        ("n in 1..1e10, m in 1..n*n", "n*n", "overflow"),
        ("n in -1..9^99", "9^99", "overflow"),
        ("n in 1..10^99, m in 1..n", "n", "can only be compared"),
        ("s[0..3] in \"a\", n in 1..2", "s", "must end its line"),
        ("line\n line\n  x in 1", "line", "within a `line`"),
        ("n in 1..9/0", "9/0", "divides by zero"),
        ("n in 1..1e9\na[n] in 1..9", "n", "at most 10000000"),
        ("n in 1..9\nrequire n > 9", "n > 9", "no input can meet"),
        (
            "n in 1..9\nrequire n < 3\nrequire n > 5",
            "n > 5",
            "no value of `n`",
        ),
        (
            "repeat 5\n x in 3..9\nrequire sum(x) <= 14",
            "sum(x) <= 14",
            "no input can meet",
        ),
        ("a[5] in 1..4 distinct", "a", "enough values"),
        (
            "graph 3, 4 simple: u, v",
            "graph 3, 4 simple: u, v",
            "each pair",
        ),
        ("n in 1..9\nrepeat n\nx in 1..9", "repeat n", "indent"),
        ("n in 1..9\n  x in 1..9", "x in 1..9", "indentation"),
        ("either\n x in 1..9", "either", "no `or`"),
        ("n in 1..9, n in 1..9", "n", "already a name"),
        ("s in \"a-z\"", "\"a-z\"", "needs a length"),
        ("s[2] in \"ab", "\"", "close the quote"),
        ("n in 1..1000,000", "000", "without commas"),
        ("n ≤ 100", "n ≤ 100", "between its bounds"),
        ("1 ≤ |S| ≤ 100", "1 ≤ |S|", "write a word as"),
        ("- 1 ≤ n ≤ 100", "-", "the dash of the list"),
        ("100 ≥ n ≥ 1", "≥", "between its bounds"),
        ("n = 5", "n", "`let n = 0`"),
        ("a[2] in 1..9\nx in 1..9\nrequire x in a", "a", "not a set"),
        (
            "set s\nx in 1..9\nadd x to s\nadd (x, x) to s",
            "s",
            "must have 1 value",
        ),
        (
            "set s\na[2] in 1..9\nadd a to s",
            "a",
            "indented under the row",
        ),
        (
            "let d = 0\na[2] in 1..9\n d += a[i+1]",
            "a[i+1]",
            "not known yet",
        ),
        (
            "hidden n in 1..9\na[n] in 1..9",
            "a",
            "depends on a hidden value",
        ),
        ("x in 1..9 = x + 1", "x + 1", "from itself"),
        ("n in [1, 9]", "[", "write a range as `1..100`"),
        ("n in 1-100", "1-100", "not a range"),
        ("n in 1..9\na[1..n] in 1..9", "1..n", "write `a[n]`"),
        ("n in 1..9\np[2..n] in 1..9", "2..n", "write `p[n-1]`"),
        ("s[3] in \"[a-z]\"", "\"[a-z]\"", "the brackets too"),
        ("s[3] in \"L,R\"", "\"L,R\"", "the separator too"),
        ("s[3] in a-z", "a-z", "in quotes"),
        ("n in 1..9 even", "even", "`require n % 2 == 0`"),
        ("repeat 3: x in 1..9", "x", "the next lines"),
        ("for i in 1..3", "for", "`repeat n`"),
        (
            "repeat 3\n x, y in 1..9 distinct",
            "x, y in 1..9 distinct",
            "`require distinct(x, y)`",
        ),
        ("s[3] in \"()\" balanced", "s", "an even length"),
        ("s[4] in \"(]\" balanced", "s", "whole pairs"),
        ("a[3], b[3] in 1..9", "a", "a line of its own"),
        ("s[3] in \"ab\" matching \"(a\"", "\"(a\"", "not closed"),
        ("s[3] in \"ab\" matching \"(ab)+\"", "s", "can match"),
        (
            "s[3] in \"ab\" matching \"(a{99}){2}\"",
            "\"(a{99}){2}\"",
            "fewer than 128",
        ),
        ("s[3] in \"a b\"", "\"a b\"", "spaces`"),
        ("s[3] in \"ab\" spaces, n in 1", "s", "must end its line"),
        ("a[3] in 1..9 \":\" x in 1", "a", "a single value"),
        ("x in -9..9 padded 2", "2", "not negative"),
        (
            "repeat 1..9\n x in 1\ny in 1",
            "repeat 1..9",
            "where these rounds end",
        ),
        (
            "a[3] in 1..9\nb[3] in 1..5 shuffle of a",
            "a",
            "the same range",
        ),
        ("p[3] in 1..3 parents root 0", "p", "the root's mark"),
        (
            "n in 1..1e5\npoints n general: x, y in 0..1e9",
            "n",
            "at most 5000",
        ),
        (
            "points 3 convex: x in 0..9",
            "points 3 convex: x in 0..9",
            "two numbers",
        ),
        (
            "repeat 9999\n x in 1..9\n require x != earlier(x)",
            "x != earlier(x)",
            "at most 5000",
        ),
        (
            "x in 1..9\nrequire x != earlier(x)",
            "earlier(x)",
            "in a repeat",
        ),
        (
            "graph 2, 4 distinct: u, v",
            "graph 2, 4 distinct: u, v",
            "no edge occurs twice",
        ),
        ("n in 1..", "", "the line ends"),
        ("# nothing", "", "no line of input"),
    ] {
        let error = Description::parse(text).err().expect(text);
        let words = format!("{error}; {}", error.suggestion.as_deref().unwrap_or(""));
        assert_eq!(&text[error.span.clone()], pointed, "{words}");
        assert!(words.contains(said), "{text}: {words}");
    }
}

#[test]
fn size_and_nesting_have_limits() {
    let nested: String = (0..20)
        .map(|depth| format!("{}repeat 1\n", " ".repeat(depth)))
        .collect();
    for (text, limit) in [
        (format!("n in 1..{}9", "(".repeat(500)), "16 deep"),
        (format!("n in 1..{}9", "-".repeat(500)), "16 deep"),
        (format!("n in 1..{}9", "{".repeat(500)), "16 deep"),
        (format!("n in 1..{}9", "|".repeat(500)), "16 deep"),
        (format!("n in 1..{}9", "2(".repeat(400)), "16 deep"),
        (format!("n in 1..9{}", "(1)".repeat(300)), "16 deep"),
        (format!("n in 1..{}9", "\\frac{".repeat(100)), "16 deep"),
        (
            format!("s[1] in \"a\" matching \"{}\"", "(".repeat(500)),
            "16 deep",
        ),
        (nested, "16 deep"),
        (format!("n in 1..9{}", "+1".repeat(100_000)), "1000 bytes"),
        ("require 1 < 2\n".repeat(100_000), "200 lines"),
    ] {
        let error = Description::parse(&text).err().unwrap();
        let words = format!("{error}; {}", error.suggestion.as_deref().unwrap_or(""));
        assert!(words.contains(limit), "{words}");
    }
    leaked(&format!("n in 1..9, m in 1..n{}", "+n".repeat(480)));
}

#[test]
fn a_description_saved_on_windows_reads_the_same() {
    let description = leaked(
        "\u{feff}n\tin 1..9 # rows\r\n\r\nrepeat n\r\n\ts[2] in \"#.\"\r\n    x in 1..2\r\n",
    );
    assert_eq!(description.validate(&input("2/#./1/../2")), Ok(()));
    assert!(description.validate(&input("2/#./../2")).is_err());
}

#[test]
fn sizes_follow_the_counts_and_their_rules() {
    for (text, sizes) in [
        (
            "n in 2..1000, q in 3..2e5, k in 1..1e9\na[n] in 1..9\nb[q] in 1..9",
            2..=200_000,
        ),
        (
            "t in 1..9\nrepeat t\n n in 1..1e9\n a[n] in 1..9\nrequire sum(n) <= 500",
            1..=500,
        ),
        ("s[1..100] in \"ab\"", 1..=100),
    ] {
        assert_eq!(leaked(text).sizes(), sizes, "{text}");
    }
}
