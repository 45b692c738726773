//! Splits a paragraph into sentences, and writes one for people to read.

use crate::statement::page::{CODE, MATH, unmarked};
use crate::statement::pattern::pattern;

/// Splits a paragraph after each full stop.
pub fn split(paragraph: &str) -> Vec<&str> {
    let (mut sentences, mut start, mut is_marked, mut depth) = (Vec::new(), 0, false, 0);
    let is_balanced = paragraph.matches('(').count() == paragraph.matches(')').count();
    for (place, sign) in paragraph.char_indices() {
        is_marked ^= sign == MATH || sign == CODE;
        depth = (depth + i32::from(sign == '(') - i32::from(sign == ')')).max(0);
        let (before, after) = paragraph.split_at(place + sign.len_utf8());
        let is_short_form = || {
            [
                "..", "i.e.", "e.g.", "i. e.", "e. g.", " i.", "Mr.", "Mrs.", "Ms.", "Dr.", "St.",
                " Jr.",
            ]
            .iter()
            .any(|form| before.ends_with(form))
        };
        let starts_another = after.starts_with(' ')
            && !after[1..].starts_with(|next: char| next.is_lowercase() || ",)".contains(next));
        if matches!(sign, '.' | '?')
            && !is_marked
            && (depth == 0 || !is_balanced)
            && starts_another
            && !is_short_form()
        {
            sentences.push(before[start..].trim());
            start = before.len();
        }
    }
    sentences.push(paragraph[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// The text with LaTeX as plain signs.
pub fn readable(text: &str) -> String {
    let mut text = unmarked(text);
    for (latex, plain) in [
        (
            pattern!(r"\\(?:text|mathrm|texttt|textrm|operatorname|rm|mathit) ?\{([^{}]*)\}"),
            "$1",
        ),
        (
            pattern!(r"\\(left|right|displaystyle|limits)\b|\x{200b}"),
            "",
        ),
        (pattern!(r"\\le(?:qq?|qslant)?([^a-z]|$)"), "≤$1"),
        (pattern!(r"\\ge(?:qq?|qslant)?([^a-z]|$)"), "≥$1"),
        (pattern!(r"\\neq?([^a-z]|$)"), "≠$1"),
        (pattern!(r"\\lt\b"), "<"),
        (pattern!(r"\\gt\b"), ">"),
        (pattern!(r"\\[lcv]?dots"), "…"),
        (pattern!(r"\\(times|cdot)"), "×"),
        (pattern!(r"\\sum"), "∑"),
        (pattern!(r"\\(Rightarrow|implies)"), "⇒"),
        (pattern!(r"\\lbrace ?"), "{"),
        (pattern!(r" ?\\rbrace"), "}"),
        (pattern!(r"\\l(ceil|floor) ?"), "$1("),
        (pattern!(r" ?\\r(ceil|floor)"), ")"),
        (pattern!(r"\\d?frac ?\{(\w+)\} ?\{(\w+)\}"), "$1/$2"),
        (pattern!(r"\\d?frac ?\{([^{}]+)\} ?\{(\w+)\}"), "($1)/$2"),
        (pattern!(r"\\in\b"), "∈"),
        (pattern!(r" ?([_^]) ?\{(\w+)\}"), "$1$2"),
        (pattern!(r"\\([_{}%]|min|max|gcd)"), "$1"),
        (pattern!(r"(\\[ ,;]|[\s\x{a0}\x{2009}])+"), " "),
    ] {
        text = latex.replace_all(&text, plain).into_owned();
    }
    text.trim().to_owned()
}
