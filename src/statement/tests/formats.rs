use super::{check, drawn, listed, prose};
use crate::statement::{Draft, Sample};

#[test]
fn a_drawn_format_gives_rows_repeats_and_grids() {
    check(&[
        (
            drawn(
                r"N\ K; A_1\ A_2\ \ldots\ A_N",
                r"$1 \le K \le N \le 50$; $-9 \le A_i \le 9$",
                "2 1/4 -4",
            ),
            "N in 1..50, K in 1..N; A[N] in -9..9",
        ),
        (
            drawn(
                r"M; x_1\ y_1; .; .; x_M\ y_M",
                r"$0 \le M \le 9$; $1 \le x_i \le y_i \le 70$",
                "2/1 2/3 3",
            ),
            "M in 0..9; repeat M;   x in 1..70, y in x..70",
        ),
        (
            drawn(
                r"H\ W; c_{1,1}c_{1,2}\cdots c_{1,W}; \vdots; c_{H,1}c_{H,2}\cdots c_{H,W}",
                r"$1 \le H, W \le 8$; $2 \le c_{i,j} \le 7$",
                "2 3/234/777",
            ),
            r#"H in 1..8, W in 1..8; c[H][W] in "2-7""#,
        ),
        (
            drawn(
                r"N; D_{1,2}\ \ldots\ D_{1,N}; \vdots; D_{N-1,N}",
                r"$2 \le N \le 9$; $1 \le D_{i,j} \le 5$",
                "3/1 2/3",
            ),
            "N in 2..9; repeat N-1;   D[N-i] in 1..5",
        ),
        (
            drawn(
                r"N; P_2\ \ldots\ P_N",
                r"$2 \le N \le 9$; $1 \le P_i < i$",
                "3/1 2",
            ),
            "N in 2..9; P[N-1] in 1..i",
        ),
        (
            drawn(
                r"T; \rm{case}_1; \vdots; \rm{case}_T || N; B_1\ \ldots\ B_N",
                r"$1 \le T \le 9$; $1 \le N \le 20$; $0 \le B_i \le 3$; The sum of $N$ over all test cases is at most $40$.",
                "2/1/3/2/0 1",
            ),
            "T in 1..9; repeat T;   N in 1..20;   B[N] in 0..3; require sum(N) <= 40",
        ),
    ]);
}

#[test]
fn a_told_format_gives_rows_repeats_and_tests() {
    check(&[
        (
            prose(
                r"The first line contains $t$ ($1 \le t \le 30$) — the number of test cases. The first line of each test case contains an integer $n$ ($2 \le n \le 60$). The second line contains $n$ integers $h_1, h_2, \dots, h_n$ ($0 \le h_i < 2^{20}$) — the heights.",
                "2/2/1 2/3/0 0 7",
            ),
            "t in 1..30; repeat t;   n in 2..60;   h[n] in 0..2^20-1",
        ),
        (
            prose(
                r"There are two integers in the first line, $r$ and $c$ ($1 \le r, c \le 40$). Each of the next $r$ lines contains $c$ integers between $0$ and $6$.",
                "2 3/1 2 3/0 0 6",
            ),
            "r in 1..40, c in 1..40; a[r][c] in 0..6",
        ),
        (
            prose(
                r"The first line contains an integer $n$ ($1 \le n \le 9$). Then $n$ lines follow. The $i$-th line begins with an integer $k_i$ ($0 \le k_i \le 4$). Then $k_i$ distinct integers follow, each between $1$ and $n$.",
                "3/2 1 3/0/1 2",
            ),
            "n in 1..9; repeat n;   k in 0..4, a[k] in 1..n distinct",
        ),
        (
            prose(
                r"The first line contains an integer $n$ ($1 \le n \le 9$). The second line contains $n$ integers $k_i$ ($1 \le k_i \le 4$). The $i$-th of the next $n$ lines contains $k_i$ integers $w_{i,j}$ ($1 \le w_{i,j} \le 8$).",
                "2/2 1/5 6/7",
            ),
            "n in 1..9; k[n] in 1..4; repeat n;   w[k[i]] in 1..8",
        ),
        (
            prose(
                r"The first line contains an integer $n$ ($1 \le n \le 9$). The second line contains the sequence of prices. Each element is an integer between $1$ and $99$.",
                "3/5 6 7",
            ),
            "n in 1..9; a[n] in 1..99",
        ),
        (
            prose(
                r"The first line contains an integer $t$ ($1 \le t \le 9$) — the number of test cases. Each test case consists of three lines. Each line contains two integers $x$ and $y$ ($0 \le x, y \le 5$).",
                "1/0 1/2 3/4 5",
            ),
            "t in 1..9; repeat t;   repeat 3;     x in 0..5, y in 0..5",
        ),
        (
            prose(
                r"The only line contains two integers $p_x$ and $p_y$ ($1 \le p_x \le 5$, $1 \le p_y \le 7$).",
                "1 2",
            ),
            "px in 1..5, py in 1..7",
        ),
        (
            listed(
                "The first line has an integer $t$: the number of tests. After this, there are $t$ lines, each containing integers $p$ and $q$.",
                r"$1 \le t \le 20$; $1 \le p, q \le 10^9$",
                "2/1 2/3 4",
            ),
            "t in 1..20; repeat t;   p in 1..10^9, q in 1..10^9",
        ),
        (
            listed(
                "The input has four lines, and each of them has four characters. Each cell is either dry (`.`) or wet (`~`).",
                "",
                "..~./..../~~~~/.~.~",
            ),
            r#"s[4][4] in ".~""#,
        ),
    ]);
}

#[test]
fn the_kinds_of_queries_become_branches() {
    let branches = "n in 1..9, q in 1..9; repeat q;   either;     op in 1, k in 1..n;   or;     op in 2, a in 1..n, b in a..n";
    let (bounds, sample) = (
        r"$1 \le n, q \le 9$; $1 \le k \le n$; $1 \le a \le b \le n$",
        "3 2/1 2/2 1 3",
    );
    check(&[
        (
            drawn(
                r"n\ q; \mathrm{query}_1; \vdots; \mathrm{query}_q || 1\ k || 2\ a\ b",
                bounds,
                sample,
            ),
            branches,
        ),
        (
            listed(
                r#"The first line has two integers $n$ and $q$. Then there are $q$ lines describing the queries. Each query is either of the form "1 $k$" or "2 $a$ $b$"."#,
                bounds,
                sample,
            ),
            branches,
        ),
        (
            prose(
                r"The first line contains two integers $n$ and $q$ ($1 \le n, q \le 9$). Each of the next $q$ lines starts with an integer $t$ ($1 \le t \le 2$). If $t = 1$, then one integer $k$ follows ($1 \le k \le n$). If $t = 2$, then two integers $a$ and $b$ follow ($1 \le a \le b \le n$).",
                sample,
            ),
            branches,
        ),
    ]);
}

#[test]
fn the_samples_decide_between_readings() {
    let (input, bounds) = (
        r"The first line has an integer $n$. Then there are $n$ integers $x_1, \dots, x_n$.",
        r"$1 \le n \le 5$; $1 \le x_i \le 9$",
    );
    check(&[
        (listed(input, bounds, "2/3 4"), "n in 1..5; x[n] in 1..9"),
        (
            listed(input, bounds, "2/3/4"),
            "n in 1..5; repeat n;   x in 1..9",
        ),
    ]);
}

#[test]
fn samples_alone_give_grids_and_words() {
    let sample = |input: &str| Sample {
        input: input.to_owned(),
        answer: None,
    };
    let draft = Draft::of_samples(vec![sample("2 3\n#..\n..#\n"), sample("1 2\n.#\n")]);
    let code: Vec<&str> = draft.input.iter().map(|line| &*line.code).collect();
    assert_eq!(code, ["n in 1..10, m in 1..10", "s[n][m] in \"#.\""]);
}

#[test]
fn samples_alone_give_a_format_whose_bounds_are_all_guesses() {
    let sample = |input: &str| Sample {
        input: input.to_owned(),
        answer: None,
    };
    let draft = Draft::of_samples(vec![
        sample("3 2\n5 60 7\n1 2\n2 3\n"),
        sample("2 1\n4 4\n1 1\n"),
    ]);
    let code: Vec<&str> = draft.input.iter().map(|line| &*line.code).collect();
    assert_eq!(
        code,
        [
            "n in 1..10, m in 1..10",
            "a[n] in 1..100",
            "repeat m",
            "  x in 1..10, y in 1..10"
        ]
    );
    assert!(
        draft
            .input
            .iter()
            .all(|line| line.source.to_lowercase().contains("guess"))
    );
    assert_eq!(
        draft.unread,
        ["The format and every bound are guesses from the samples."]
    );
}
