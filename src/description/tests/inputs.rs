//! Reading and shrinking inputs.

use super::{input, leaked, statements};
use crate::description::constructs::KEYWORDS;
use crate::input::Rules;
use crate::input::testing::{candidates, shrunk};

#[test]
fn each_statement_takes_its_valid_input_and_refuses_the_other() {
    for statement in statements::all() {
        let (description, name) = (leaked(statement.description), statement.name);
        assert_eq!(
            description.validate(&input(statement.valid)),
            Ok(()),
            "{name}"
        );
        assert!(
            description.validate(&input(statement.invalid)).is_err(),
            "{name}"
        );
    }
}

/// No word is reserved, so a new keyword cannot change a description that has it as a name.
#[test]
fn a_word_of_the_language_can_be_a_name() {
    let others = "to from if not until padded spaces matching shuffle subsequence substring of \
                  parents root whole earlier convex clockwise general strongly bipartite forest \
                  ordered route distinct frac times le";
    let keywords = KEYWORDS.iter().map(|(keyword, _)| *keyword);
    // Each `@` stands for the name.
    let uses = [
        ("@ in 1..9\na[@] in 1..@ sorted", "2/1 2", "2/1 3"),
        ("@, x in 1..9\nrequire @ < x", "1 2", "2 2"),
        (
            "x in 1..9, @ in x..9\nrequire x != @ or @ == 9",
            "1 2",
            "2 2",
        ),
        ("@[2] in 1..9\nrequire @[1] - @[2] == min(@)", "4 2", "4 3"),
        (
            "@ [1..3] in \"ab\"\nrequire len(@) > count(@ == \"a\")",
            "ab",
            "aa",
        ),
        ("@ in 1..9\nrepeat @:\n x in -@..@", "2/-2/2", "2/1"),
        (
            "repeat 2\n @ in 1..9\n require distinct(@)\nrequire sum(@) < 9",
            "1/2",
            "2/2",
        ),
        ("either\n @ in \"@\"\nor\n @ in 1 | 2", "@", "3"),
        (
            "@ in 1..9\ngraph @, @ simple: u, v",
            "3/1 2/2 3/3 1",
            "3/1 2/2 3/2 1",
        ),
        ("tree 2: @, v\n require @ < v", "1 2", "2 1"),
        ("tree 2: u, v, @ in 1..9\nrequire @ > u", "1 2 2", "2 1 2"),
    ];
    for name in keywords.chain(others.split_whitespace()) {
        for (text, valid, invalid) in uses {
            let [text, valid, invalid] = [text, valid, invalid].map(|text| text.replace('@', name));
            let (description, valid) = (leaked(&text), input(&valid));
            assert_eq!(description.normalize(&valid), Ok(valid), "{text}");
            assert!(description.validate(&input(&invalid)).is_err(), "{text}");
        }
    }
}

/// These look like a grouped number, `|x|`, a product, a long integer or a comparison of whole words.
#[test]
fn plain_spellings_are_not_taken_for_pasted_ones() {
    let edges = ["1 101"; 100].join("/");
    for (text, valid, invalid) in [
        ("x in 1..max(2,100)", "100", "101"),
        ("x in 1..min(2^9,100,200)", "100", "101"),
        ("graph 101,100: u, v", &edges[..], "1 2"),
        ("x in 1|2|300", "300", "3"),
        ("x in 1..9\nrequire x<2||x>8", "9", "5"),
        (
            "n in 1..9\nrepeat(n)\n x in 1..9\n require(x)<(n)",
            "2/1/1",
            "2/1/2",
        ),
        ("max in 1..9, x in 1..max(max, 3)", "2 3", "2 4"),
        (
            "x in 0..2^63-1\nrequire x % 2 == 1",
            "9223372036854775807",
            "2",
        ),
        ("x in 0..10^30/10^29\nrequire x + 1 > 5", "10", "11"),
        (
            "s[2] in \"ab\"\nt[2] in \"ab\"\nrequire s != t",
            "ab/ba",
            "ab/aa",
        ),
        ("s[2] in \"ab\"\nrequire s != \"a\"", "bb", "ba"),
        ("s[2] in \"$|=\" # $", "$=", "$a"),
        (
            "repeat 2\n g[2][1] in 0..1\n require distinct(g)",
            "0/0/1/1",
            "0/1/0/1",
        ),
    ] {
        let description = leaked(text);
        assert_eq!(description.validate(&input(valid)), Ok(()), "{text}");
        assert!(description.validate(&input(invalid)).is_err(), "{text}");
    }
}

#[test]
fn an_error_names_the_line_and_the_rule() {
    let row = "n in 1..9\na[n] in 1..5";
    let queries = "either\n op in 1, x in 1..5\nor\n op in 2";
    for (text, lines, said) in [
        (row, "2/1 7", "line 2: a[2] is 7, but must be at most 5"),
        (
            row,
            "2//1 x",
            "line 3: a[2] is `x`, but must be a whole number",
        ),
        (row, "2/1/2", "line 2: the line ends where a[2] should be"),
        (
            row,
            "1/1 2",
            "line 2: the line must end after a, but goes on with `2`",
        ),
        (
            row,
            "1/1/2",
            "line 3: the input must end here, but goes on with `2`",
        ),
        (
            "x in 0.0..1.0",
            "0.25",
            "line 1: x is `0.25`, but must be a number of at most 1 decimal place",
        ),
        (
            "s[4] in \"()\" balanced",
            "())(",
            "line 1: s must be balanced, but the `)` at s[3] has no match",
        ),
        (queries, "1 6", "line 1: x is 6, but must be at most 5"),
        (
            queries,
            "3",
            "line 1: no branch of `either` starts with `3`",
        ),
        (
            "s[1..2] in \"a\"",
            "aaa",
            "line 1: len(s) is 3, but must be at most 2",
        ),
        (
            "tree 3: u, v",
            "1 2/2 1",
            "line 2: the tree has no path from 1 to 3",
        ),
        (
            "a[2] in 1..5\nrequire sum(a) < 9",
            "5 4",
            "line 1: the input breaks `require sum(a) < 9`: the total is 9",
        ),
    ] {
        assert_eq!(
            leaked(text)
                .validate(&input(lines))
                .unwrap_err()
                .to_string(),
            said
        );
    }
    let truncated = |text: &[u8]| {
        leaked(row).validate(text).unwrap_err().kind == crate::input::InputErrorKind::Truncated
    };
    assert!(truncated(b"2\n") && truncated(b"2\n1") && !truncated(b"2\n1\n2"));
}

#[test]
fn normalizing_undoes_what_editors_do() {
    let description = leaked("n in 0..9, x in 0.00..1.00\na[n] in 0..9\ng[2][2] in \".#\"");
    let normalized = description.normalize(b"\xEF\xBB\xBF0\t 0.5 \r\n.#\r\n\r\n##");
    assert_eq!(normalized, Ok(input("0 0.50//.#/##")));
}

#[test]
fn a_cut_also_changes_whatever_depends_on_it() {
    for (text, from, to) in [
        (
            "n in 1..9\na[n] in 1..99\nb[n] in 1..99\nl in 1..n, r in l..n",
            "3/10 20 30/11 21 31/2 3",
            "2/20 30/21 31/1 2",
        ),
        ("n in 1..9\np[n] in 1..n distinct", "4/4 2 1 3", "3/3 1 2"),
        ("n in 1..9\np[n-1] in 1..i", "5/1 1 3 3", "4/1 2 2"),
        (
            "n in 1..9\ntree n: u, v, w in 1..99\nx in 1..n",
            "4/1 2 10/2 3 20/2 4 30/4",
            "3/1 2 20/1 3 30/3",
        ),
        (
            "n in 1..9, m in 0..9\ngraph n, m simple from 0: u, v",
            "4 4/0 1/1 2/2 3/3 1",
            "3 3/0 1/1 2/2 0",
        ),
        (
            "n in 1..9, m in 1..9\ng[n][m] in \"a-z\"",
            "2 3/abc/def",
            "2 2/ac/df",
        ),
        (
            "s[1..9] in \"a-z\"\nw[len(s)] in 1..9",
            "xyz/7 8 9",
            "xz/7 9",
        ),
        ("a in 0..1e9, b in 0..1e9", "777777 777777", "777 777"),
    ] {
        let description = leaked(text);
        assert!(
            candidates(&description, &input(from)).any(|candidate| candidate == input(to)),
            "{from} to {to}"
        );
    }
}

#[test]
fn shrinking_goes_on_under_an_equality() {
    let has_seven = |text: &str| {
        text.lines()
            .nth(1)
            .unwrap()
            .split(' ')
            .any(|word| word == "7")
    };
    let has_run = |text: &str| text.contains("bab");
    let nests = |text: &str| text.contains("[(");
    for (text, from, fails, to) in [
        (
            "n in 1..9, s in 1..999\na[n] in 1..99\nrequire sum(a) == s",
            "4 100/31 7 42 20",
            has_seven as fn(&str) -> bool,
            "1 7/7",
        ),
        (
            "n in 1..9\na[n] in 1..99\nrequire sum(a) == 100",
            "4/31 7 42 20",
            has_seven,
            "2/7 93",
        ),
        (
            "n in 1..9\nlet p = 0\na[n] in -99..99\n p += a[i]\n require p >= 0\nrequire p == 0",
            "5/31 7 -20 42 -60",
            has_seven,
            "2/7 -7",
        ),
        (
            "n in 1..9\na[n] in 1..99\nb[n] in 1..99\nrequire sum(a) == sum(b)",
            "3/31 7 42/11 60 9",
            has_seven,
            "1/7/7",
        ),
        (
            "n in 1..9\ns[2*n] in \"ab\"\nrequire count(s == \"a\") == n",
            "6/bbbbabbaaaaa",
            has_run,
            "2/abab",
        ),
        (
            "s[1..99] in \"ab\"\nrequire count(s == \"a\") == count(s == \"b\")",
            "aaaaababbbbb",
            has_run,
            "abab",
        ),
        (
            "s[1..99] in \"()[]\" balanced",
            "(([[([][])]]))[]",
            nests,
            "[()]",
        ),
        (
            "n in 1..9\nd[n][n] in 0..99\nrequire d[i][j] == d[j][i]",
            "3/5 40 7/40 6 13/7 13 2",
            has_seven,
            "2/0 7/7 0",
        ),
    ] {
        let best = shrunk(&leaked(text), &input(from), |candidate| {
            fails(str::from_utf8(candidate).unwrap())
        });
        assert_eq!(
            String::from_utf8(best),
            String::from_utf8(input(to)),
            "{text}"
        );
    }
}

#[test]
fn a_sum_that_only_the_bug_needs_is_kept() {
    let description = leaked("n in 1..9, x in 1..999\na[n] in 5..99");
    let fails = |text: &[u8]| {
        let words = str::from_utf8(text).unwrap().split_whitespace();
        let values: Vec<u64> = words.map(|word| word.parse().unwrap()).collect();
        values[1] == values[2..].iter().sum::<u64>()
    };
    let text = shrunk(&description, &input("5 351/91 67 83 53 57"), fails);
    assert_eq!(text, input("1 5/5"));
}

#[test]
fn a_long_row_shrinks_to_its_cause_in_few_tries() {
    let description = leaked("n in 1..1e4\na[n] in 0..1e9");
    let row: Vec<String> = (0..5000)
        .map(|place| (place * 7919 % 5003 * 100_003).to_string())
        .collect();
    let fails = |text: &[u8]| {
        let words = str::from_utf8(text).unwrap().split_whitespace().skip(1);
        let values: Vec<u64> = words.map(|word| word.parse().unwrap()).collect();
        values
            .windows(3)
            .any(|three| three[0] > three[1] && three[1] > three[2])
    };
    let (text, mut tries) = (input(&format!("5000/{}", row.join(" "))), 0);
    let text = shrunk(&description, &text, |candidate| {
        tries += 1;
        fails(candidate)
    });
    assert_eq!(text, input("3/2 1 0"));
    assert!(tries < 80, "{tries} tries");
}
