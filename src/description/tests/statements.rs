//! The inputs of real problems, each with an input that its statement allows and one that it does
//! not. In those inputs, a slash ends a line.

pub struct Statement {
    pub name: &'static str,
    pub description: &'static str,
    pub valid: &'static str,
    pub invalid: &'static str,
}

const fn statement(
    name: &'static str,
    description: &'static str,
    [valid, invalid]: [&'static str; 2],
) -> Statement {
    Statement {
        name,
        description,
        valid,
        invalid,
    }
}

pub const STATEMENTS: [Statement; 20] = [
    statement(
        "Codeforces: a word without long palindromes",
        "t in 1..10\nrepeat t\n n in 1..1000, k in 1..n",
        ["2/5 5/7 1", "1/3 4"],
    ),
    statement(
        "Codeforces: replacements from either end",
        "t in 1..2000\nrepeat t\n n in 1..50, m in 1..50\n a[n] in 1..m",
        ["1/2 7/7 1", "1/2 6/7 1"],
    ),
    statement(
        "Codeforces: a value that appears three times",
        "t in 1..1e4\nrepeat t\n n in 1..2e5\n a[n] in 1..n\nrequire sum(n) <= 2e5",
        ["2/1/1/2/2 2", "1/2/2 3"],
    ),
    statement(
        "Codeforces: luxurious numbers in a range",
        "t in 1..10_000\nrepeat t\n l in 1..10^18, r in l..10^18",
        ["1/5 1000000000000000000", "1/5 4"],
    ),
    statement(
        "Codeforces: two subsequences with one OR",
        "t in 1..1e5\nrepeat t\n n in 1..1e5\n repeat n\n  k in 1..1e5, p[k] in 1..2e5 distinct\nrequire sum(k) <= 1e5",
        ["1/2/2 9 4/1 4", "1/1/2 4 4"],
    ),
    statement(
        "AtCoder: AC in substrings",
        "n in 1..1e5, q in 1..1e5\ns[n] in \"ACGT\"\nrepeat q\n l in 1..n, r in l..n",
        ["3 1/GAC/1 3", "3 1/GAB/1 3"],
    ),
    statement(
        "AtCoder: the score of solved problems",
        "n in 1..100, m in 1..n\na[n] in 1..100\nb[m] in 1..n sorted distinct",
        ["3 2/5 5 5/2 3", "3 2/5 5 5/3 2"],
    ),
    statement(
        "AtCoder: sets without multiples",
        "n in 1..6e5, m in 1..3e5\nrequire m <= n <= 2*m\na[n] in 1..2*m sorted distinct",
        ["3 2/1 2 4", "1 2/4"],
    ),
    statement(
        "AtCoder: three transceivers",
        "a in 1..100, b in 1..100, c in 1..100, d in 1..100",
        ["1 100 7 7", "1 101 7 7"],
    ),
    statement(
        "AtCoder: doublets in a row",
        "n in 3..100\nd[n][2] in 1..6",
        ["3/1 1/2 6/3 3", "3/1 1/2 6 3/3"],
    ),
    statement(
        "AtCoder: a window on two painted diagonals",
        "n in 1..1e18, a in 1..n, b in 1..n\np in 1..n, q in p..n, r in 1..n, s in r..n\nrequire (q-p+1) * (s-r+1) <= 3e5",
        ["1000 1 1/1 300 1 1000", "1000 1 1/1 301 1 1000"],
    ),
    statement(
        "AtCoder: a game on segments",
        "n in 1..1e5\nrepeat n\n l in -1e5..1e5, r in l+1..1e5",
        ["1/-3 -2", "1/-3 -3"],
    ),
    statement(
        "CSES: Array Description",
        "n in 1..1e5, m in 1..100\nx[n] in 0..m",
        ["2 4/0 4", "2 4/0 5"],
    ),
    statement(
        "CSES: a topological order",
        "n in 1..1e5, m in 1..2e5\ngraph n, m acyclic: a, b",
        ["3 2/3 1/1 2", "2 2/2 1/1 2"],
    ),
    statement(
        "CSES: shortest routes from the capital",
        "n in 1..1e5, m in 1..2e5\ngraph n, m rooted: a, b, c in 1..1e9",
        ["2 1/1 2 9", "2 1/2 1 9"],
    ),
    statement(
        "CSES: children on an excursion",
        "n in 1..1e5, m in 0..1e5\ngraph n, m: a, b",
        ["4 0", "4 1/1 5"],
    ),
    statement(
        "CSES: a labyrinth",
        "n in 1..1000, m in 1..1000\ng[n][m] in \".#\" once \"AB\"",
        ["2 2/A#/.B", "2 2/AB/.B"],
    ),
    statement(
        "BOJ 15663",
        "n in 1..8, m in 1..n\na[n] in 1..10000",
        ["2 2/6 6", "2 3/6 6"],
    ),
    statement(
        "BOJ 10818",
        "n in 1..1e6\na[n] in -1e6..1e6",
        ["2/-1000000 3", "2/-1000001 3"],
    ),
    statement(
        "BOJ: finding numbers",
        "n in 1..1e5\na[n] in -2^31..2^31-1\nm in 1..1e5\nx[m] in -2^31..2^31-1",
        ["1/-2147483648/1/0", "1/2147483648/1/0"],
    ),
];

/// The parts of the language that those statements leave out.
pub const FORMS: [Statement; 28] = [
    statement(
        "brackets",
        r#"s[1..1e5] in "()[]" balanced"#,
        ["([])()", "([)]"],
    ),
    statement(
        "equal sums",
        "t in 1..100\nrepeat t\n n in 1..1e5\n a[n] in -5..1e9\n b[n] in -5..1e9\n require sum(a) == sum(b)\nrequire sum(n) <= 1e5",
        ["1/2/1 4/2 3", "1/2/1 4/2 4"],
    ),
    statement(
        "a count of letters",
        "n in 1..1e5, k in 0..n\ns[n] in \"01\"\nrequire count(s == \"1\") == k",
        ["3 2/101", "3 2/100"],
    ),
    statement(
        "primes",
        "p in 1..1e18, a, b in 1..1e9\nrequire prime(p) and gcd(a, b) == 1",
        ["7 4 9", "7 6 9"],
    ),
    statement(
        "a range of decimals",
        "l in 0.0..9.9, r in l..9.99",
        ["1.5 1.5", "1.5 1.49"],
    ),
    statement(
        "a stack that never runs dry",
        "q in 1..1e5\nrepeat q\n either\n  op in 1, x in 1..9\n or\n  op in 2\n require count(op == 2) <= count(op == 1)",
        ["2/1 5/2", "2/2/1 5"],
    ),
    statement(
        "decimals",
        "x in -1.5..1.00, y in 0.001..2",
        ["-0.05 2", "0.005 1"],
    ),
    statement(
        "words",
        "q in 1..1000\nrepeat q\n either\n  op in \"add\", x in 1..9\n or\n  op in \"top\" | \"pop\"\nrequire count(op == \"top\") >= 1",
        ["2/add 3/top", "2/add 3/pop"],
    ),
    statement(
        "tests of trees",
        "t in 1..1000\nrepeat t\n n in 2..2e5, q in 1..2e5\n tree n: u, v\n repeat q\n  either\n   op in 1..1, x in 1..n\n  or\n   op in 2..2, x in 1..n, y in 1..n\n   require x != y\nrequire sum(n) <= 2e5\nrequire sum(q) <= 2e5",
        ["1/2 1/2 1/2 1 2", "1/2 1/2 1/2 1 1"],
    ),
    statement(
        "a permutation",
        "n in 1..2e5\np[n] in 1..n distinct",
        ["3/2 3 1", "3/2 3 2"],
    ),
    statement(
        "a derangement",
        "n in 2..1000\np[n] in 1..n distinct\nrequire p[i] != i",
        ["3/2 3 1", "3/2 1 3"],
    ),
    statement("parents", "n in 1..2e5\np[n-1] in 1..i", ["3/1 2", "3/2 1"]),
    statement(
        "a tree from zero",
        "n in 1..1e5\ntree n from 0: u, v\nrequire u < v",
        ["3/0 2/1 2", "3/0 2/2 1"],
    ),
    statement(
        "a simple graph",
        "n in 1..1e5, m in 0..2e5\ngraph n, m simple connected: u, v, w in 0..9",
        ["3 2/1 2 0/3 2 9", "3 3/1 2 0/3 2 9/2 1 1"],
    ),
    statement(
        "a simple digraph",
        "n in 2..300, m in 1..n*(n-1)\ngraph n, m simple directed: u, v",
        ["2 2/1 2/2 1", "2 2/1 2/2 2"],
    ),
    statement(
        "unwritten lengths",
        "t in 1..1e4\nrepeat t\n s[1..2e5] in \"()\"\n a[1..3] in -1 | 1\nrequire sum(len(s)) <= 2e5",
        ["1/(()/1 -1", "1/(()/1 0"],
    ),
    statement(
        "a sum of areas",
        "t in 1..1e4\nrepeat t\n n in 1..2e5, m in 1..2e5\n a[n][m] in 0..1\nrequire sum(n*m) <= 2e5",
        ["1/1 2/0 1", "1/1 2/0 2"],
    ),
    statement(
        "an exact sum",
        "n in 1..1e5, s in n..1e9\na[n] in 1..1e9\nrequire sum(a) == s",
        ["2 5/1 4", "2 5/1 3"],
    ),
    statement(
        "parity",
        "n in 2..1e5\nrequire n % 2 == 0\na[n] in -9..9\nrequire a % 2 == 1 or a == 0",
        ["2/-3 0", "2/-3 2"],
    ),
    statement(
        "neighbours",
        "n in 1..1e5\na[n] in 0..1e9\nrequire abs(a[i+1] - a[i]) <= 1",
        ["3/5 6 5", "3/5 6 8"],
    ),
    statement(
        "bounds by element",
        "n in 1..1e5\na[n] in 1..1e9 descending\nb[n] in a[i]..1e9\nk in 1..sum(a)",
        ["2/4 3/4 3/7", "2/4 3/4 3/8"],
    ),
    statement(
        "a symmetric matrix",
        "n in 1..200\nd[n][n] in 0..1e6\nrequire d[i][j] == d[j][i] and d[i][i] == 0",
        ["2/0 4/4 0", "2/0 4/5 0"],
    ),
    statement(
        "open corners",
        "n in 1..500, m in 1..500\ng[n][m] in \"#.\"\nrequire g[1][1] == \".\" and g[n][m] == \".\"",
        ["2 2/.#/#.", "2 2/../.#"],
    ),
    statement(
        "distinct points",
        "n in 1..1e5\nrepeat n\n x in -1e9..1e9, y in -1e9..1e9\n require distinct(x, y)",
        ["2/1 2/1 3", "2/1 2/1 2"],
    ),
    statement(
        "a sorted column",
        "n in 1..1e5\nrepeat n\n day in 1..1e5 sorted distinct, c[1] in \"LR\"",
        ["2/1 L/3 R", "2/3 L/1 R"],
    ),
    statement(
        "a triangle",
        "n in 1..500\nrepeat n\n a[i] in 0..99",
        ["2/1/2 3", "2/1 2/3"],
    ),
    statement(
        "a power of two",
        "n in 0..16\na[2^n] in 0..2^63-1",
        ["1/9223372036854775807 0", "1/9223372036854775808 0"],
    ),
    statement(
        "a joint sum",
        "t in 1..1e4\nrepeat t\n n in 1..1e5, m in 1..1e5\n a[n] in 1..9\n b[m] in 1..9\n require max(a) >= min(b)\nrequire sum(n) + sum(m) <= 1e5",
        ["1/1 1/2/2", "1/1 1/1/2"],
    ),
];

pub fn all() -> impl Iterator<Item = &'static Statement> {
    STATEMENTS.iter().chain(&FORMS)
}
