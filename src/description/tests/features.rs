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
    feature(
        "1 ≤ N, M ≤ 2×10^5, 0 ≤ K < N\n$−10^9 \\le a[N] \\leq 10^{9}$ distinct\n1 ≤ l < r ≤ M + 1\nS[1..200,000] in \"ab\"\nrequire 1 <= |S|, |a| <= 2·10⁵\nrequire |a[i]| ≠ 200 000",
        &["2 1 1/-1000000000 5/1 2/ab"], &[("1 1 1", "K is 1"), ("1 1 0/5/2 2", "l is 2"), ("1 1 0/-200000/1 2/a", "breaks")], "1 1 0/0/1 2/a",
    ),
    feature(
        "0 < x < 1.00, x ≤ y ≤ 2, 1 ≤ n ≤ \\frac{\\min(10,200)}{2}",
        &["0.99 1.50 5"], &[("0 1 1", "at least 0.01"), ("1 1 1", "at most 0.99"), ("0.5 1 6", "at most 5")], "0.01 0.01 1",
    ),
    feature(
        "n in 1..1e5\nlet p = 0\nset seen\nadd 0 to seen\na[n] in -1e9..1e9\n p += a[i]\n require p not in seen\n add p to seen",
        &["3/5 -2 7"], &[("3/5 2 -2", "at a[3]")], "1/1",
    ),
    feature(
        "n in 1..1e5\nlet d = 0\ns[n] in \"()ab\"\n d += 1 if s[i] == \"(\"\n d -= s[i] == \")\"\n require d >= 0\nrequire d == 0",
        &["5/(a)()"], &[("3/a)(", "at s[2]"), ("2/(a", "breaks")], "1/a",
    ),
    feature(
        "q in 1..1e5\nlet size = 0\nrepeat q\n either\n  op in 1, x in 1..1e9\n  size += 1\n or\n  op in 2, k in 1..size\n  size -= k",
        &["3/1 7/1 8/2 2"], &[("2/1 7/2 2", "at most 1")], "1/1 1",
    ),
    feature(
        "n in 1..1e5\nlet end = 0\nrepeat n\n l in end+1..1e9, r in l..1e9\n end = r",
        &["2/3 5/6 6"], &[("2/3 5/5 6", "at least 6")], "1/1 1",
    ),
    feature(
        "t in 1..100\nrepeat t\n q in 1..1e5\n multiset bag\n repeat q\n  either\n   op in \"+\", x in 1..1e9\n   add x to bag\n  or\n   op in \"-\", x in 1..1e9\n   require x in bag\n   remove x from bag\nrequire sum(q) <= 1e5",
        &["1/4/+ 7/+ 7/- 7/- 7"], &[("1/3/+ 7/- 7/- 7", "x in bag"), ("2/1/+ 7/1/- 7", "x in bag")], "1/1/+ 1",
    ),
    feature(
        "n in 2..1e5, m in 0..1e5, q in 1..1e5\nset edges\ngraph n, m simple ordered: u, v\n add (u, v) to edges\nrepeat q\n either\n  op in 1, 1 ≤ u < v ≤ n\n  require (u, v) not in edges\n  add (u, v) to edges\n or\n  op in 2, 1 ≤ u < v ≤ n\n  require (u, v) in edges\n  remove (u, v) from edges",
        &["3 1 2/1 3/2 1 3/1 1 3"], &[("3 1 1/1 3/1 1 3", "not in edges"), ("3 1 1/1 3/2 1 2", "in edges")], "2 1 1/1 2/2 1 2",
    ),
    feature(
        "q in 1..1e5\nset names\nrepeat q\n either\n  op in 1, s[1..8] in \"a-z\"\n  add s to names\n or\n  op in 2, s[1..8] in \"a-z\"\n  require s in names",
        &["2/1 ann/2 ann"], &[("2/1 ann/2 an", "s in names")], "1/1 a",
    ),
    feature(
        "n in 1..1e5\nset used\na[n] in 1..2*n\n require a[i] not in used\n add a[i] to used\nb[n] in 1..2*n\n require b[i] not in used\n add b[i] to used",
        &["2/4 1/2 3"], &[("2/4 1/2 4", "at b[2]")], "1/1/2",
    ),
    feature(
        "n in 2..1e5\nmap degree\ntree n: u, v\n degree[u] += 1\n degree[v] += 1\nx in 1..n\nrequire degree[x] == 1",
        &["3/1 2/2 3/3"], &[("3/1 2/2 3/2", "breaks")], "2/1 2/1",
    ),
    feature(
        "n in 1..1e5\nhidden h[n+1] in 0..5e8\nb[n] in 0..1e9 = h[i] + h[i+1]\nrequire h[1] <= h[2]",
        &["2/3 1000000000"], &[("1/1000000001", "at most")], "2/3 1000000000",
    ),
    feature(
        "t in 1..100\nrepeat t\n n in 1..1e5\n a[n] in 1..1e4\n hidden take[n] in 0..1\n s in 0..1e9 = sum(a[i] * take[i])\nrequire sum(n) <= 1e5",
        &["2/1/5/5/2/3 4/7"], &[("1/1/5/-1", "at least 0")], "1/2/3 4/7",
    ),
    feature(
        "n in 1..1e5\ns[n] in \"a-z\"\nt[n] in \"a-z\" = s[n+1-i]\nlet m = 2 * n\nb[m] in 0..1",
        &["2/ab/ba/1 0 1 1"], &[("2/ab/ab/1 0 1 1", "the formula of `t`")], "1/a/a/0 0",
    ),
    feature(
        "n in 1..1e5\ns[n] in \"()[]a-c\" balanced",
        &["7/a(b[])c"], &[("3/(a]", "no match")], "1/a",
    ),
    feature(
        "n in 1..1e5\na[n] in 1..1e9\nb[n] in 1..1e9 shuffle of a",
        &["3/1 4 5/1 5 4"], &[("2/1 4/4 4", "a shuffle of a")], "1/1/1",
    ),
    feature(
        "s[1..1e5] in \"a-z\"\nt[1..1e5] in \"a-z\" subsequence of s\nu[1..1e5] in \"a-z\" substring of s",
        &["stress/tes/res"], &[("abc/ca/a", "a subsequence of s"), ("abc/a/ac", "a substring of s")], "a/a/a",
    ),
    feature(
        "s[1..1e5] in \"a-z\" matching \"(red|green)+\"\nt[1..20] in \"a-z0-9\" matching \"[^0-9]{1,2}.*(er|ist)\"",
        &["greenredgreen/a1list"], &[("redd/aer", "must match"), ("red/er", "must match")], "red/aer",
    ),
    feature(
        "n in 1..1e5\nrepeat n\n k in 1..9, s[1..50] in \"a-z,\" spaces",
        &["2/3 one, two  three/1 x"], &[("1/1 a B", "not one of its characters")], "1/1 ,",
    ),
    feature(
        "n in 1..1e5\nrepeat n\n h in 0..23 padded 2 \":\" m in 0..59 padded 2, c[1] in \"a-h\" \"\" r in 1..8, s[1..9] in \"a-z\" \"-\" p in -5..100 \"%\"",
        &["1/09:30 e4 ab--5%"],
        &[("1/9:30 e4 a-5%", "2 digits"), ("1/24:00 e4 a-5%", "h is 24"), ("1/09.30 e4 a-5%", "followed by `:`"), ("1/09:30 e 4 a-5%", "the next value"), ("1/09:30 e4 a-5", "only `%`")],
        "1/00:00 a1 a-0%",
    ),
    feature(
        "repeat 1..1e5\n a in 1..1e9 sorted, b in 1..1e9",
        &["1 2/3 4/3 6"], &[("1 2/3", "line ends"), ("3 1/2 1", "sorted"), ("", "rounds is 0")], "1 1",
    ),
    feature(
        "repeat 0..1e3 until \"0 0\"\n n, k in 0..1e3\n line\n  repeat 0..n\n   w[1..3] in \"ab\"",
        &["0 1//2 0/a bb/0 0"], &[("1 1/a", "is missing"), ("1 1/a b/0 0", "rounds is 2")], "0 0",
    ),
    feature(
        "n in 1..1e5\np[n-1] in 1..n parents\nq[n] in -1..n parents root -1\nr[n] in 0..n-1 parents root i",
        &["3/3 1/2 -1 1/1 1 1"], &[("3/3 2/2 -1 1/1 1 1", "no path from 3"), ("2/1/-1 -1/0 0", "no path"), ("2/1/-1 1/1 0", "no root")], "1//-1/0",
    ),
    feature(
        "n in 1..1e5\nmap below\nhidden p[n-1] in i+1..n\n below[p[i]] += below[i] + 1\nhidden size[n] in 1..n = below[i] + 1\nc[n] in 1..n shuffle of size",
        &["3/1 3 1"], &[("3/1 4 1", "at most 3")], "3/1 3 1",
    ),
    feature(
        "n in 1..1e5\nlists n, 0..2e5 connected: k, v",
        &["3/2 3 2/1 1/1 1"], &[("2/1 2/0", "vertex 1 lists 2"), ("2/0/0", "no path")], "1/0",
    ),
    feature(
        "n in 1..1e5, m in 0..2e5\nlists n, m acyclic from 0: k, v\nx in 0..n-1",
        &["3 2/0/2 2 0/0/1"], &[("2 1/0/0/1", "must be 1"), ("2 2/1 1/1 0/1", "a cycle")], "1 0/0/0",
    ),
    feature(
        "n in 3..1e5\npoints n convex: x, y in -1e9..1e9",
        &["4/0 0/5 0/6 7/0 5"], &[("3/0 0/0 1/1 0", "turn left"), ("5/0 0/5 3/-1 3/4 0/2 5", "more than once")], "3/0 0/1 0/0 1",
    ),
    feature(
        "n in 3..20\npoints n convex clockwise: x, y in 0..40, w in 1..9",
        &["3/0 0 5/0 2 5/2 0 5"], &[("3/0 0 1/1 1 1/2 2 1", "turn right")], "3/0 0 1/0 1 1/1 0 1",
    ),
    feature(
        "n in 1..2000\npoints n general: x, y in 0..3000",
        &["3/0 0/1 1/2 3"], &[("3/0 0/2 2/1 1", "point 3"), ("2/1 1/1 1", "point 2")], "1/0 0",
    ),
    feature(
        "n in 1..1e5\nlet last = 1e9\na[n] in 1..last\n last = a[i] - 1\nlet left = 1e6\nrepeat n\n x in 1..left\n left -= x",
        &["2/7 6/999999/1"], &[("2/7 7/1/1", "at most 6"), ("2/7 6/999999/2", "at most 1")], "1/1/1",
    ),
    feature(
        "2 ≤ n ≤ 1e5, 1 ≤ m ≤ min(n(n-1), 2n)\ngraph n, m directed simple route: u, v",
        &["4 2/1 2/2 4"], &[("3 2/1 2/3 2", "no path from 1 to 3"), ("2 3", "at most 2")], "2 1/1 2",
    ),
    feature(
        "n in 2..1e5, q in 1..n\ncomponents c\nrepeat q\n either\n  op in 1, u, v in 1..n\n  require (u, v) not in c\n  add (u, v) to c\n or\n  op in 2, u, v in 1..n\n  require (u, v) in c",
        &["3 3/1 1 2/1 3 2/2 1 3"], &[("3 3/1 1 2/1 3 2/1 1 3", "not in c"), ("3 1/2 1 3", "in c")], "2 1/1 1 2",
    ),
    feature(
        "n in 1..2000\nrepeat n\n l in 1..1e9, r in l..min(l+9, 1e9)\n require r < earlier(l) or earlier(r) < l",
        &["3/5 6/1 2/3 4"], &[("3/5 6/1 2/6 7", "round 1")], "1/1 1",
    ),
    feature(
        "n in 1..1e5\np[n] in 0..n parents root 0\na[n] in -1 | 1",
        &["3/2 0 2/1 -1 1"], &[("2/2 1/1 1", "no root"), ("1/0/0", "`-1` or `1`")], "1/0/1",
    ),
    feature(
        "n in 1..26\ns[n] in \"a-z\" distinct",
        &["4/word"], &[("4/noon", "be distinct")], "1/a",
    ),
    feature(
        "n in 1..1e5, k in 1..26\ns[n] in \"A-Z\"\nrequire s[i] < 65 + k",
        &["3 3/CAB"], &[("3 2/BCA", "at s[2]")], "1 1/A",
    ),
    feature(
        "s[1..1e5] in \"a-z\"\nt[1..1e5] in \"a-z\"\nrequire whole(s) < whole(t)",
        &["abc/b", "ab/abc"], &[("b/abc", "breaks"), ("ab/ab", "breaks")], "a/b",
    ),
    feature(
        "n in 1..1e5\nlet p = 0\na[n] in -1e9..1e9\n p += a[i]\n require p >= 0\nrequire p == 0",
        &["3/5 -2 -3"], &[("2/-1 1", "at a[1]"), ("2/2 -1", "p == 0")], "1/0",
    ),
    feature(
        "n in 1..1e5\nmultiset bag\na[n] in 1..1e9\n add a[i] to bag\n require bag[a[i]] <= 2\nk in 1..len(bag)",
        &["3/7 4 7/3"], &[("3/7 7 7/1", "at a[3]"), ("2/7 7/3", "at most 2")], "1/1/1",
    ),
    feature(
        "q in 1..1e5\nmap stock\nrepeat q\n either\n  op in 1, x in 1..1e9, k in 1..9\n  stock[x] += k\n or\n  op in 2, x in 1..1e9\n  require x in stock\n  remove x from stock",
        &["2/1 7 5/2 7"], &[("3/1 7 5/2 7/2 7", "x in stock")], "1/1 1 1",
    ),
    feature(
        "n in 1..200\ncomponents c\ng[n][n] in \"01\"\n add (i, j) to c if g[i][j] == \"1\"\nrequire len(c) == n - 1",
        &["3/010/000/010"], &[("3/010/100/001", "breaks")], "1/0",
    ),
    feature(
        "n in 1..1e5, m in 0..2e5\ngraph n, m distinct: u, v",
        &["2 3/1 1/1 2/2 2"], &[("2 2/1 1/1 1", "1 1 twice"), ("2 2/1 2/2 1", "1 2 twice"), ("1 2/1 1/1 1", "1 1 twice")], "1 0",
    ),
    feature(
        "n in 1..9, m in 1..81\ngraph n, m directed connected distinct: u, v",
        &["2 4/1 1/1 2/2 1/2 2"], &[("2 3/1 2/2 1/1 2", "1 2 twice")], "1 1/1 1",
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
