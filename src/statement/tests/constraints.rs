use super::{Statement, check, drawn, listed, prose};

const ROW: &str = r"N; A_1\ \ldots\ A_N";
const EDGES: &str = r"N\ M; u_1\ v_1; \vdots; u_M\ v_M";

#[test]
fn numbers_are_read_in_all_their_spellings() {
    check(&[
        (
            drawn(
                r"A\ B\ C",
                r"$1 \le A \le 2 \times 10^{5}$; $1 \leq B \leq 30$ $000$; $|C| \lt 1\,000$",
                "1 1 0",
            ),
            "A in 1..2*10^5, B in 1..30000, C in -999..999",
        ),
        (
            drawn(
                r"A\ B\ C",
                "$A$, $B$ and $C$ are integers between $2$ and $77$ (inclusive).",
                "2 3 4",
            ),
            "A in 2..77, B in 2..77, C in 2..77",
        ),
        (
            drawn(
                r"A\ B",
                r"$A$ is a positive integer not exceeding $500$.; $B \in \{2, 4\}$",
                "2 4",
            ),
            "A in 1..500, B in 2 | 4",
        ),
        (
            prose(
                r"The only line contains a real number $p$ ($0 \le p \le 2$) with at most three digits after the decimal point.",
                "0.25",
            ),
            "p in 0.000..2.000",
        ),
    ]);
}

#[test]
fn a_strict_bound_of_a_decimal_moves_by_its_last_place() {
    check(&[(
        drawn(
            "p",
            r"$0 < p < 1$; $p$ has at most $2$ decimal places.",
            "0.5",
        ),
        "p in 0.01..0.99",
    )]);
}

#[test]
fn a_comma_joins_names_or_separates_relations() {
    check(&[
        (
            drawn(
                r"a\ b\ c\ d",
                r"$1 \le a, b, c, d \le 9, a \le b, c \le d$",
                "5 6 1 2",
            ),
            "a in 1..9, b in a..9, c in 1..9, d in c..9",
        ),
        (
            drawn(r"n\ x\ y", r"$1 \le n \le 9, 0 \le x, y \le n$", "5 0 2"),
            "n in 1..9, x in 0..n, y in 0..n",
        ),
    ]);
}

#[test]
fn a_value_is_bounded_through_later_ones() {
    check(&[
        (
            drawn(r"K\ N", r"$1 \le K < N \le 90$", "1 2"),
            "K in 1..89, N in K+1..90",
        ),
        (
            drawn(r"X\ Y", r"$0 \le X, Y$; $X + Y \le 30$", "1 2"),
            "X in 0..30, Y in 0..30; require X+Y <= 30",
        ),
        (
            drawn(
                ROW,
                r"$1 \le N \le 9$; $A_i = -1$ or $1 \le A_i \le N$",
                "2/-1 2",
            ),
            "N in 1..9; A[N] in -1..N; require A[i] == -1 or 1 <= A[i] and A[i] <= N",
        ),
    ]);
}

#[test]
fn a_fraction_is_not_rounded_the_wrong_way() {
    check(&[
        (
            drawn(r"N\ K", r"$3 \le N \le 90$; $1 \le K < \frac{N}{2}$", "5 2"),
            "N in 3..90, K in 1..(N-1)/2",
        ),
        (
            drawn(r"N\ K", r"$3 \le N \le 90$; $N/2 \le K \le N$", "5 3"),
            "N in 3..90, K in (N+1)/2..N",
        ),
    ]);
}

#[test]
fn stock_promises_about_rows() {
    let row = |promise: &'static str| drawn(ROW, promise, "3/1 2 3");
    check(&[
        (
            row(r"$1 \le N \le 9$; $A$ is a permutation of $(1, 2, \ldots, N)$."),
            "N in 1..9; A[N] in 1..N distinct",
        ),
        (
            row(r"$1 \le N \le 9$; $0 \le A_1 < A_2 < \dots < A_N \le 50$"),
            "N in 1..9; A[N] in 0..50 sorted distinct",
        ),
        (
            row(
                r"$1 \le N \le 9$; $0 \le A_i \le 50$ $(i = 1, 2, \ldots, N)$; $A_i \ne A_j$ if $i \ne j$.",
            ),
            "N in 1..9; A[N] in 0..50 distinct",
        ),
        (
            row(
                r"$1 \le N \le 9$; $N$ is odd.; $0 \le A_i \le 50$; At least one $A_i$ is positive.",
            ),
            "N in 1..9; require N%2 == 1; A[N] in 0..50; require 1 <= count(0 < A)",
        ),
        (
            drawn(
                r"N; A_1\ \ldots\ A_{2N}",
                r"$1 \le N \le 9$; Each of $1, 2, \ldots, N$ occurs in $A$ exactly twice.",
                "2/1 2 2 1",
            ),
            "N in 1..9; map in_A; A[2*N] in 1..N;   in_A[A[i]] += 1;   require in_A[A[i]] <= 2",
        ),
        (
            row(r"$1 \le N \le 9$; $1 \le A_i \le 50$")
            .after("You are given an array, and your task is to find two values at distinct positions."),
            "N in 1..9; A[N] in 1..50",
        ),
        (
            listed(
                "The first line has an integer $n$. The second line has $n-2$ numbers. Each number is distinct and between $1$ and $n$.",
                r"$3 \le n \le 9$",
                "4/3 1",
            ),
            "n in 3..9; a[n-2] in 1..n distinct",
        ),
        (
            listed(
                r"The first line has an integer $n$. The next line has $n$ integers $x_1, \dots, x_n$: the cards.",
                r"$1 \le n \le 9$",
                "2/2 1",
            )
            .after(r"You are given a deck that contains each number between $1 \dots n$ exactly once."),
            "n in 1..9; x[n] in 1..n distinct",
        ),
        (
            prose(
                r"The first line contains $n$ ($1 \le n \le 9$). Each of the next $n$ lines contains $n$ integers $a_{ij}$ ($1 \le a_{ij} \le 99$). It is guaranteed that all the numbers are distinct.",
                "2/1 2/3 4",
            ),
            "n in 1..9; a[n][n] in 1..99 distinct",
        ),
        (
            listed(
                "The first line has an integer $n$. Then there are $n$ lines. Each line has two integers $a$ and $b$: a lamp is lit from $a$ to $b$. You may assume that all starting and ending times are distinct.",
                r"$1 \le n \le 9$; $1 \le a < b \le 50$",
                "2/1 4/2 3",
            ),
            "n in 1..9; set used; repeat n;   a in 1..49, b in a+1..50;   require a not in used;   add a to used;   require b not in used;   add b to used",
        ),
    ]);
}

#[test]
fn words_beside_the_formulas_narrow_them() {
    check(&[
        (
            prose(
                r"The only line contains a positive integer $x$ ($|x| \le 50$).",
                "3",
            ),
            "x in 1..50",
        ),
        (
            drawn(
                ROW,
                r"$1 \le N \le 9$; $1 \le A_i \le 5$; Any two adjacent elements are different.",
                "3/1 2 3",
            ),
            "N in 1..9; A[N] in 1..5; require A[i] != A[i+1]",
        ),
        (
            drawn("N", r"$1 \le N \le 90$", "4").after("You are given an even number $N$."),
            "N in 1..90; require N%2 == 0",
        ),
        (
            drawn(r"A\ B", r"$1 \le A, B \le 9$", "1 2")
                .after("You are given integers $A$ and $B$, where $A < B$."),
            "A in 1..9, B in A+1..9",
        ),
        (
            prose(
                r"The first line contains $t$ ($1 \le t \le 9$). Each test case has one line with an integer $n$ ($1 \le n \le 9$). It is not guaranteed that the sum of $n$ over all test cases does not exceed $9$.",
                "1/2",
            ),
            "t in 1..9; repeat t;   n in 1..9",
        ),
    ]);
}

#[test]
fn stock_promises_about_words() {
    check(&[
        (
            drawn(
                "S",
                "$S$ is a string of length between $2$ and $30$ consisting of `x` and `y`.",
                "xy",
            ),
            r#"S[2..30] in "xy""#,
        ),
        (
            drawn(
                r"S; c",
                "$S$ is a length-$3$ string consisting of digits.; $c$ is a lowercase English letter.",
                "012/q",
            ),
            r#"S[3] in "0-9"; c[1] in "a-z""#,
        ),
        (
            drawn(
                "S",
                r"$1 \le N \le 40$; $|S| = N$; Each character of $S$ is `L` or `R`.",
                "LR",
            ),
            r#"S[1..40] in "LR""#,
        ),
        (
            prose(
                r"The first line contains an integer $n$ ($1 \le n \le 50$) — the length of the song. The second line contains a string $s$ consisting of lowercase Latin letters.",
                "3/abc",
            ),
            r#"n in 1..50; s[n] in "a-z""#,
        ),
        (
            prose(
                r"The first line contains two integers $n$ and $k$ ($1 \le n \le 50$, $1 \le k \le 26$). The second line contains a string of length $n$. It consists of the first $k$ letters of the alphabet.",
                "3 2/ABA",
            ),
            r#"n in 1..50, k in 1..26; s[n] in "A-Z"; require s[i] < k+65"#,
        ),
        (
            prose(
                r"The first line contains a string $s$ ($1 \le |s| \le 20$). The second line contains a string $t$ ($1 \le |t| \le 20$). Both strings consist of lowercase letters. It is guaranteed that $t$ is a subsequence of $s$.",
                "abc/ac",
            ),
            r#"s[1..20] in "a-z"; t[1..20] in "a-z" subsequence of s"#,
        ),
        (
            listed(
                "The only line has a string of $n$ characters.",
                r"$1 \le n \le 70$",
                "RGGB",
            )
            .after("You are given a string consisting of characters R, G, and B."),
            r#"s[1..70] in "BGR""#,
        ),
        (
            drawn(
                "S",
                "$S$ is a string of length $4$ with one `p`, two `q` and one `r`.",
                "qpqr",
            ),
            r#"S[4] in "pqr"; require count(S[i] == "p") == 1; require count(S[i] == "q") == 2; require count(S[i] == "r") == 1"#,
        ),
        (
            drawn(
                "S; T",
                r"$1 \le |S|, |T| \le 9$; $S$ and $T$ consist of digits.; $S$ and $T$ have the same length.",
                "01/22",
            ),
            r#"S[1..9] in "0-9"; T[len(S)] in "0-9""#,
        ),
        (
            listed(
                "The only line has a 6-character string of characters `+` and `-`.",
                "",
                "++-+--",
            ),
            r#"s[6] in "+-""#,
        ),
        (
            listed(
                "The first line has a string that contains $n$ characters between A–Z. The second line has a string that contains $m$ characters between A–Z.",
                r"$1 \le n, m \le 30$",
                "AB/CDE",
            ),
            r#"s[1..30] in "A-Z"; s2[1..30] in "A-Z""#,
        ),
        (
            listed(
                "The first line has a string of length $n$, and the second line has a key of length $m$. Both of them consist of characters a–z.",
                r"$1 \le n \le 30$; $1 \le m \le 5$",
                "abc/de",
            ),
            r#"s[1..30] in "a-z"; s2[1..5] in "a-z""#,
        ),
        (
            listed(
                "The first line has a bit string consisting of $n$ bits. The next line has an integer $k$: the number of codes. Finally, there are $k$ lines that describe the codes. Each code is unique and consists of characters a–z.",
                r"$1 \le n, k \le 30$; the total length of the codes is at most $99$",
                "0110/2/ab/c",
            ),
            r#"s[1..30] in "01"; k in 1..30; repeat k;   s2[1..99] in "a-z";   require distinct(s2); require sum(len(s2)) <= 99"#,
        ),
        (
            listed(
                "The first line has two integers $n$ and $m$. Then there are $n$ lines of $m$ characters describing the pond. Each character is `.` (water), `o` (leaf), or `F` (frog). There is exactly one `F` in the input.",
                r"$1 \le n, m \le 9$",
                "2 3/.oF/o..",
            ),
            r#"n in 1..9, m in 1..9; s[n][m] in "o." once "F""#,
        ),
    ]);
}

#[test]
fn stock_promises_about_graphs() {
    let graph = |promise: &'static str| drawn(EDGES, promise, "3 2/1 2/2 3");
    let told = |input: &'static str| -> Statement {
        listed(
            input,
            r"$2 \le n \le 9$; $1 \le m \le 20$; $1 \le a, b \le n$",
            "3 2/1 2/2 3",
        )
    };
    check(&[
        (
            graph(
                r"$2 \le N, M \le 9$; $1 \le u_i, v_i \le N$; The graph is simple and connected.",
            ),
            "N in 2..9, M in 2..9; graph N, M simple connected: u, v",
        ),
        (
            graph(
                r"$2 \le N, M \le 9$; $1 \le u_i < v_i \le N$; $(u_i, v_i) \ne (u_j, v_j)$ if $i \ne j$.",
            )
            .after("You are given a graph."),
            "N in 2..9, M in 2..9; graph N, M simple ordered: u, v",
        ),
        (
            told(
                "The first line has two integers $n$ and $m$. Then there are $m$ lines. Each line has two integers $a$ and $b$: there is a ferry between $a$ and $b$. Every ferry is between two different ports, and there is at most one ferry between any two ports.",
            ),
            "n in 2..9, m in 1..20; graph n, m simple: a, b",
        ),
        (
            told(
                "The first line has two integers $n$ and $m$. Then there are $m$ lines. Each line has two integers $a$ and $b$: there is a pipe from tank $a$ to tank $b$. You can assume that there is at least one route from tank 1 to tank $n$.",
            ),
            "n in 2..9, m in 1..20; graph n, m directed route: a, b",
        ),
        (
            told(
                "The first line has two integers $n$ and $m$. Then there are $m$ lines. Each line has two integers $a$ and $b$: there is a road from town $a$ to town $b$. You can assume that it is possible to travel from Öljyjärvi to all other towns.",
            ),
            "n in 2..9, m in 1..20; graph n, m directed rooted: a, b",
        ),
        (
            prose(
                r"The first line contains an integer $n$ ($2 \le n \le 9$). Each of the next $n - 1$ lines contains three integers $u$, $v$ and $w$ ($1 \le u, v \le n$, $u \ne v$, $0 \le w \le 5$). The edges form a tree.",
                "3/1 2 0/3 2 5",
            ),
            "n in 2..9; tree n: u, v, w in 0..5",
        ),
        (
            listed(
                r"The first line has an integer $n$. After this, there are $n-1$ integers: for each folder $2, 3, \dots, n$, its parent.",
                r"$1 \le n \le 9$",
                "4/1 1 3",
            ),
            "n in 1..9; a[n-1] in 1..n parents",
        ),
    ]);
}

#[test]
fn a_rule_may_hold_for_one_line_or_for_a_part_of_a_matrix() {
    check(&[
        (
            drawn(
                r"N; v_1\ w_1; \vdots; v_N\ w_N",
                r"$1 \le N \le 9$; $0 \le v_i, w_i \le 5$; $v_1 = N$",
                "2/2 0/1 1",
            ),
            "N in 1..9; repeat N;   v in 0..5, w in 0..5;   require i != 1 or v == N",
        ),
        (
            drawn(
                r"N; D_{1,1}\ \ldots\ D_{1,N}; \vdots; D_{N,1}\ \ldots\ D_{N,N}",
                r"$1 \le N \le 9$; $1 \le D_{i,j} \le 5$ if $i \ne j$.; $D_{i,i} = 0$",
                "2/0 3/4 0",
            ),
            "N in 1..9; D[N][N] in 0..5; require i == j or 1 <= D[i][j] and D[i][j] <= 5; require D[i][i] == 0",
        ),
    ]);
}

#[test]
fn the_legend_tells_which_character_a_cell_has() {
    let grid = drawn(
        r"H; S_1; \vdots; S_H",
        r"$1 \le H \le 9$; $S_i$ is a string of length $H$ consisting of `.`, `#` and `@`.; There is exactly one home cell.; There is at least one wet cell.",
        "2/.#/@.",
    );
    check(&[(
        grid.after("A cell is dry if it is `.`, and wet if it is `#`. `@` marks the home cell."),
        r##"H in 1..9; S[H][H] in "#." once "@"; require 1 <= count(S[i][j] == "#")"##,
    )]);
}

#[test]
fn stock_promises_about_points() {
    let points =
        |promise: &'static str| drawn(r"N; x_1\ y_1; \vdots; x_N\ y_N", promise, "3/0 0/4 0/0 4");
    check(&[
        (
            points(
                r"$3 \le N \le 9$; $0 \le x_i, y_i \le 9$; $x_i \ne x_j$ or $y_i \ne y_j$ if $i \ne j$.",
            ),
            "N in 3..9; repeat N;   x in 0..9, y in 0..9;   require distinct(x, y)",
        ),
        (
            points(
                r"$3 \le N \le 9$; $0 \le x_i, y_i \le 9$; No three points are on the same line.",
            ),
            "N in 3..9; points N general: x in 0..9, y in 0..9",
        ),
        (
            points(
                r"$3 \le N \le 9$; $0 \le x_i, y_i \le 9$; The points form a strictly convex polygon in counterclockwise order.",
            ),
            "N in 3..9; points N convex: x in 0..9, y in 0..9",
        ),
    ]);
}

#[test]
fn a_rule_between_neighbouring_lines_uses_a_running_value() {
    check(&[(
        drawn(
            r"N; L_1\ R_1; \vdots; L_N\ R_N",
            r"$1 \le N \le 9$; $1 \le L_i \le R_i \le 50$; $R_i < L_{i+1}$",
            "2/1 2/4 4",
        ),
        "N in 1..9; let last_R = 0; repeat N;   L in max(last_R+1, 1)..50, R in L..50;   last_R = R",
    )]);
}
