//! One small statement in each form, for tests.

pub const MARKDOWN: &str = include_str!("jars.md");

/// As a browser copies the formulas of KaTeX. In these, `~` is a zero-width space, and `⟦…⟧` is the
/// hidden copy, with a space for each line break.
const ROWS: &str = "Time Limit: 2 sec / Memory Limit: 256 MB\n\nProblem Statement\n\
    Mina has \n⟦𝑁⟧N jars. Jar \n⟦𝑖⟧i holds \n⟦𝐴 𝑖⟧A \ni\n~\n  marbles.\n\nConstraints\n\
    ⟦1 ≤ 𝑁 ≤ 2 × 1 0 5⟧1≤N≤2×10 \n5\n \n⟦0 ≤ 𝐾 ≤ 1 0 9⟧0≤K≤10 \n9\n \n\
    ⟦1 ≤ 𝐴 𝑖 ≤ 1 0 9⟧1≤A \ni\n~\n ≤10 \n9\n \nAll input values are integers.\n\
    Input\nThe input is given from Standard Input in the following format:\n\n\
    ⟦𝑁⟧N \n⟦𝐾⟧K\n⟦𝐴 1⟧A \n1\n~\n  \n⟦𝐴 2⟧A \n2\n~\n  \n⟦…⟧… \n⟦𝐴 𝑁⟧A \nN\n~\n \n\
    Output\nPrint the number of such jars.\n\n\
    Sample Input 1 Copy\nCopy\n3 4\n5 4 9\nSample Output 1 Copy\nCopy\n2\n\
    ⟦𝐴 1⟧A \n1\n~\n  is greater than \n⟦4⟧4.\n\n\
    Sample Input 2 Copy\nCopy\n1 1\n1\nSample Output 2 Copy\nCopy\n0\n";

/// As a browser copies the formulas of MathJax.
const FLAT: &str = "Hacks\nStandings\nA. Jars\ntime limit per test2 seconds\n\
    memory limit per test256 megabytes\nMina has N\n⟦𝑁⟧ jars of marbles.\n\nInput\n\
    The first line contains two integers N\n⟦𝑁⟧ and K\n⟦𝐾⟧ (1≤N≤2⋅105\n⟦1 ≤ 𝑁 ≤ 2 ⋅ 10 5⟧, \
    0≤K≤109\n⟦0 ≤ 𝐾 ≤ 10 9⟧).\n\n\
    The second line contains N\n⟦𝑁⟧ integers A1,A2,…,AN\n⟦𝐴 1 , 𝐴 2 , … , 𝐴 𝑁⟧ \
    (1≤Ai≤109\n⟦1 ≤ 𝐴 𝑖 ≤ 10 9⟧).\n\nOutput\nPrint the number of such jars.\n\nExamples\n\
    InputCopy\n3 4\n5 4 9\nOutputCopy\n2\nInputCopy\n1 1\n1\nOutputCopy\n0\n";

const TYPED: &str = "Time limit: 2 s\nMemory limit: 256 MB\n\nInput\n\
    The first line contains two integers N and K (1 <= N <= 2*10^5, 0 <= K <= 10^9).\n\
    The second line contains N integers A_1, A_2, ..., A_N (1 <= A_i <= 10^9).\n\n\
    Output\nPrint the number of such jars.\n\nSample Input\n3 4\n5 4 9\n\nSample Output\n2\n\n\
    Sample Input\n1 1\n1\n\nSample Output\n0\n";

fn copied(text: &str, has_hidden_copy: bool) -> String {
    let text = text.replace('~', "\u{200b}");
    let piece = |(place, piece): (usize, &str)| match place % 2 {
        0 => piece.to_owned(),
        _ if has_hidden_copy => piece.replace(' ', "\n") + "\n",
        _ => String::new(),
    };
    text.split(['⟦', '⟧']).enumerate().map(piece).collect()
}

/// Each form, with its name.
pub fn all() -> Vec<(&'static str, String)> {
    vec![
        ("Markdown", MARKDOWN.to_owned()),
        ("HTML with <var>", include_str!("jars-var.html").to_owned()),
        ("HTML with <div>", include_str!("jars-div.html").to_owned()),
        ("KaTeX", copied(ROWS, false)),
        ("KaTeX twice", copied(ROWS, true)),
        ("MathJax", copied(FLAT, false)),
        ("MathJax twice", copied(FLAT, true)),
        ("typed", TYPED.to_owned()),
    ]
}
