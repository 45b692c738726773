//! A description for each way to use the language, with inputs that it allows and inputs that it
//! does not. In those inputs, a slash ends a line.

use super::{input, leaked};
use crate::input::Rules;
use crate::input::testing::shrunk;

pub struct Feature {
    pub description: &'static str,
    valid: &'static [&'static str],
    /// Each with a part of its error.
    invalid: &'static [(&'static str, &'static str)],
    /// What the first valid input shrinks to, if every input fails.
    smallest: &'static str,
}

const fn feature(
    description: &'static str,
    valid: &'static [&'static str],
    invalid: &'static [(&'static str, &'static str)],
    smallest: &'static str,
) -> Feature {
    Feature {
        description,
        valid,
        invalid,
        smallest,
    }
}

#[rustfmt::skip]
pub const FEATURES: &[Feature] = &[
    feature(
        "n in 1..1e5\nline\n repeat n\n  s[1..10] in \"a-z\"\n  require distinct(s)\nk in 1..n\nrequire sum(len(s)) <= 5e5",
        &["3/to be or/2"], &[("2/a/b/1", "line ends"), ("2/a a/1", "repeats"), ("1/a b/1", "must end")], "1/a/1",
    ),
    feature(
        "n in 1..1e5\nline\n k in 0..n\n repeat k\n  either\n   op in \"up\", x in 1..9\n  or\n   op in \"stop\"\na[n] in \"yes\" | \"no\"",
        &["2/2 up 3 stop/yes no", "1/0/no"], &[("1/1 up/3/no", "line ends")], "1/0/no",
    ),
    feature(
        "n in 1..1e5\ns[n] in \"ab\"\nt[n] in \"ab\"\nrequire whole(s) != whole(t) and s != \"ab\"",
        &["3/aab/abb"], &[("2/aa/aa", "breaks"), ("2/ab/aa", "breaks")], "1/a/b",
    ),
    feature(
        "n, m in 1..500\ng[n][m] in \".#\"\nrequire distinct(g[i])\nrequire count(g[i][j] == \"#\") >= 1",
        &["3 2/.#/##/.."], &[("2 1/#/#", "row 2 repeats"), ("1 1/.", "breaks")], "1 1/#",
    ),
    feature(
        "n in 0..1e5\na[n] in 1..9\ns[0..1e5] in \"a-z\"\nt[0..1e5] in \"a-z\"\nk in 1..9",
        &["1/4/ab/c/3", "0///c/3", "0//c//3"], &[("0//c/3", "not one of its characters")], "0////1",
    ),
    feature(
        "a in 1..10^100, b in 0..2e1000\nrequire a != b",
        &["123456789012345678901234567890 99"], &[("0 1", "lower bound"), ("01 1", "a zero"), ("5 5", "breaks")], "1 0",
    ),
    feature(
        "a in 5..2^64-1\nb in 5..2^64-1\nrequire a <= b",
        &["70/18446744073709551615", "9/10"], &[("5/18446744073709551616", "upper bound"), ("10/9", "breaks")], "5/5",
    ),
    feature(
        "n in 2..1e5, m in 1..2e5\ngraph n, m directed simple ordered: u, v",
        &["3 2/1 3/2 3"], &[("2 1/2 1", "smaller to a larger")], "2 1/1 2",
    ),
    feature(
        "n in 2..1e5, m in 1..2e5\ngraph n, m simple connected bipartite: u, v",
        &["4 4/1 2/2 3/3 4/4 1"], &[("3 3/1 2/2 3/3 1", "odd cycle")], "2 1/1 2",
    ),
    feature(
        "n in 2..1e5, m in 1..2e5\ngraph n, m directed bipartite: u, v",
        &["3 3/1 2/2 1/1 2"], &[("2 1/1 1", "odd cycle")], "2 1/1 2",
    ),
    feature(
        "n in 1..1e5, m in 0..2e5\ngraph n, m simple strongly connected: u, v",
        &["3 3/1 2/2 3/3 1"], &[("3 3/1 2/2 3/1 3", "no path from 2 to 1")], "1 0",
    ),
    feature(
        "n in 1..1e5, m in 0..1e5\ngraph n, m forest: u, v",
        &["4 2/1 2/4 3"], &[("4 3/1 2/2 3/3 1", "closes a cycle")], "1 0",
    ),
];

#[test]
fn each_feature_takes_its_valid_inputs_and_says_why_the_others_are_not() {
    for feature in FEATURES {
        let (description, text) = (leaked(feature.description), feature.description);
        for valid in feature.valid.iter().map(|lines| input(lines)) {
            assert_eq!(description.normalize(&valid), Ok(valid), "{text}");
        }
        for (invalid, said) in feature.invalid {
            let error = description.validate(&input(invalid)).expect_err(invalid);
            assert!(error.to_string().contains(said), "{text}\n{error}");
        }
    }
}

#[test]
fn each_feature_shrinks_to_its_smallest_input() {
    for feature in FEATURES {
        let (description, text) = (leaked(feature.description), feature.description);
        let best = shrunk(&description, &input(feature.valid[0]), |_| true);
        let [best, smallest] = [best, input(feature.smallest)].map(String::from_utf8);
        assert_eq!(best, smallest, "{text}");
    }
}
