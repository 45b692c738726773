//! Puts the formulas of a copied text back on their lines.
//!
//! MathJax ends the line after a formula, and flattens it. KaTeX starts a line before a formula,
//! and puts each index, exponent and half of a fraction on a row of its own:
//!
//! ```text
//! A_i     A␣ ⏎ i ⏎ ZERO-WIDTH SPACE ⏎ ␣
//! 10^5    10␣ ⏎ 5 ⏎ ␣
//! ```

use regex_lite::Captures;

use super::block::{MATH, unmarked};
use super::doubled::{Doubled, Signs};
use crate::statement::pattern::pattern;

/// The most lines that the formula at the start of a paragraph may take.
const MAX_LEADING_LINES: usize = 300;

/// A shorter line was not ended for lack of room.
const MIN_WRAPPED_LINE: usize = 60;

/// How the formulas of a text came out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Formulas {
    /// On one line each: typed, or flattened.
    Flat,
    FlatTwice,
    Rows,
    RowsTwice,
}

impl Formulas {
    pub fn of(text: &str) -> Self {
        // In a sample, two lines may be the same by chance, but no word or `≤` goes with them.
        let is_sure = |formula: &&Doubled| {
            let start = formula.hidden.start.min(formula.drawn.start);
            let rest = &text[formula.hidden.end.max(formula.drawn.end)..];
            text[formula.hidden.clone()].contains("\n≤\n")
                || (text[..start].trim_end_matches('\n').ends_with(' ')
                    && pattern!(r"^\n? (is|be|[a-z]{3,}) ").is_match(rest))
        };
        let count = |found: Vec<Doubled>| found.iter().filter(is_sure).count();
        let signs = Signs::of(text);
        let (katex, mathjax) = (count(signs.katex()), count(signs.mathjax()));
        let has_rows = text.contains("\n\u{200b}\n ") || pattern!(r"10 \n[−\d]+\n ").is_match(text);
        let breaks_before = pattern!(r"[a-z] \n[A-Za-z\d][ .,≤]")
            .find_iter(text)
            .count();
        match () {
            () if katex > mathjax.max(breaks_before) => Self::RowsTwice,
            () if mathjax > 1 => Self::FlatTwice,
            () if has_rows || breaks_before > text.matches("\n ").count() => Self::Rows,
            () => Self::Flat,
        }
    }

    /// The text with each paragraph on one line. It must not hold a sample.
    pub fn join(self, text: &str) -> String {
        match self {
            Self::Flat => join_after_formulas(&join_exponents(text)),
            Self::FlatTwice => join_after_formulas(&without_second_copies(text)),
            Self::Rows => join_before_formulas(&latex(text)),
            Self::RowsTwice => join_before_formulas(&without_first_copies(text)),
        }
    }

    /// The first line of the paragraph that goes through `lines[within]`.
    pub fn paragraph_start(self, lines: &[&str], within: usize) -> usize {
        match self {
            Self::Flat | Self::FlatTwice => {
                let goes_on = lines[within].starts_with([' ', ',', '.', ')']);
                within - usize::from(goes_on && within > 1)
            }
            Self::Rows => {
                let is_row = |line: &&str| line.starts_with([' ', '\u{200b}']);
                let is_base = |line: &&str| line.ends_with(' ');
                let mut start = within;
                while is_row(&lines[start])
                    && let Some(base) = lines[..start].iter().rposition(is_base)
                    && base > 0
                {
                    start = base;
                }
                let is_open = |line: &&&str| pattern!(r"[a-z][ -]$|\), ?(and )?$").is_match(line);
                start - lines[1..start].iter().rev().take_while(is_open).count()
            }
            Self::RowsTwice => {
                let first = within.saturating_sub(MAX_LEADING_LINES).max(1);
                let last = lines.len().min(within + MAX_LEADING_LINES);
                let text = lines[first..last].join("\n");
                let target: usize = lines[first..within].iter().map(|line| line.len() + 1).sum();
                let signs = Signs::of(&text);
                let reaches = |line: &usize| {
                    let formula = signs.katex_at(line - first);
                    formula.is_some_and(|formula| {
                        let has_operator = text[formula.hidden].contains(['(', '=', '+', '<', ',']);
                        let is_long = text[formula.drawn.clone()].len() > 2;
                        (has_operator && is_long) || past_rows(&text, formula.drawn.end) >= target
                    })
                };
                (first..within).find(reaches).unwrap_or(within)
            }
        }
    }
}

/// KaTeX draws `≠` as a stroke and an `=`, on two rows.
pub fn join_strokes(text: &str) -> String {
    let stroke = pattern!(r"\n?[\x{e020}\x{338}]\n=");
    stroke.replace_all(text, "≠").into_owned()
}

/// Whether the text has the rows of KaTeX, but an editor removed the spaces at the ends of its
/// lines. Only those spaces tell which formulas stood on one line.
pub fn is_trimmed(text: &str) -> bool {
    text.contains("\n\u{200b}\n") && !text.contains(" \n")
}

/// A number alone on the line after `≤ 10` is its exponent.
fn join_exponents(text: &str) -> String {
    let fallen = pattern!(r"(?m)([≤<=×⋅·*]\s?[−-]?10) ?\n([−-]?\d{1,2}) ?$");
    fallen.replace_all(text, "$1^{$2}").into_owned()
}

fn without_second_copies(text: &str) -> String {
    let (mut kept, mut end) = (String::new(), 0);
    for formula in Signs::of(text).mathjax() {
        kept += &text[end..formula.hidden.start];
        end = formula.hidden.end;
    }
    kept + &text[end..]
}

/// The two copies tell where each formula ends, so it can be marked.
fn without_first_copies(text: &str) -> String {
    let (mut kept, mut end) = (String::new(), 0);
    for formula in Signs::of(text).katex() {
        if formula.hidden.start >= end {
            kept += &text[end..formula.hidden.start];
            end = past_rows(text, formula.drawn.end);
            kept += &format!("{MATH}{}{MATH}", latex(&text[formula.drawn.start..end]));
        }
    }
    latex(&(kept + &text[end..]))
}

/// The place after the line breaks that close the last indices of a formula.
fn past_rows(text: &str, end: usize) -> usize {
    let closing = pattern!(r"^(\n(\x{200b}\n)? )*").find(&text[end..]);
    end + closing.map_or(0, |closing| closing.end())
}

/// Turns the rows of KaTeX into LaTeX.
fn latex(text: &str) -> String {
    /// An index may have an index, which may have an exponent.
    const MAX_NESTING: usize = 3;
    const ROW: &str = r"([^\s\x{200b}]{1,80})\n";
    let rows = pattern!(r"(\S?) \n", ROW, "(?:", ROW, r")?(\x{200b}\n)? ");
    let one_line = |found: &Captures| {
        let (base, first) = (&found[1], &found[2]);
        let takes_indices =
            base.starts_with(|sign: char| sign.is_alphabetic() || "∑∏".contains(sign));
        match (found.get(3).map(|row| row.as_str()), found.get(4)) {
            (Some(second), _) if takes_indices => format!("{base}_{{{first}}}^{{{second}}}"),
            (Some(second), _) => format!("{base}\\frac{{{second}}}{{{first}}}"),
            (None, Some(_)) => format!("{base}_{{{first}}}"),
            (None, None) if first == "′" => format!("{base}'"),
            (None, None) => format!("{base}^{{{first}}}"),
        }
    };
    // A large sum has its limits below and above it.
    let large_sum = pattern!(r" \n", ROW, r"([∑∏])\n", ROW, r"\x{200b}\n ");
    let mut text = large_sum.replace_all(text, "${2}_{$1}^{$3}").into_owned();
    for _ in 0..MAX_NESTING {
        if text.contains(" \n") {
            text = rows.replace_all(&text, one_line).into_owned();
        }
    }
    text
}

/// Joins a line to the next if it ends as no paragraph does, such as in a space.
fn join_before_formulas(text: &str) -> String {
    let (mut joined, mut start) = (String::new(), 0);
    for line in text.lines() {
        joined += line;
        // Where the browser wrapped the line, it drops the space.
        if joined.len() - start >= MIN_WRAPPED_LINE
            && pattern!(r"( [A-Za-z]{2,}|,)$").is_match(line)
        {
            joined.push(' ');
        } else if !line.ends_with([' ', '(', '[', '-', '/']) || ends_format_line(&unmarked(line)) {
            joined.push('\n');
            start = joined.len();
        }
    }
    joined
}

/// Joins a line to the one before if it starts as no paragraph does. A typed text may also be
/// wrapped between any two words.
fn join_after_formulas(text: &str) -> String {
    let (mut joined, mut previous) = (String::new(), "");
    for line in text.lines() {
        let goes_on = pattern!(r#"^([\x{a0}\x{2009}),.;:?'’"]| [^*•-]| $|-[a-z])"#).is_match(line);
        let is_wrapped = pattern!("^[a-z]{2,} ").is_match(line)
            && previous.len() >= MIN_WRAPPED_LINE
            && previous.ends_with(|last: char| last.is_ascii_lowercase() || last == ',');
        let is_aside = line.starts_with(['(', '—'])
            && !previous.is_empty()
            && !previous.ends_with(['.', ':', ';'])
            && (previous.starts_with('(') || has_words(previous));
        if is_wrapped || is_aside {
            joined.push(' ');
        } else if !goes_on || (is_dots(line) && !has_words(previous)) {
            joined.push('\n');
        }
        joined += line;
        previous = line;
    }
    joined
}

/// Dots with one space after them stand inside a line of a format.
fn ends_format_line(line: &str) -> bool {
    is_dots(line) && !line.ends_with(". ")
}

/// Whether a line of a format stands for the lines that are left out.
fn is_dots(line: &str) -> bool {
    pattern!(r"^\s*([:⋮]|(\. ?){2,})\s*$").is_match(line)
}

/// Whether a line has prose, and is not a line of a format such as `N M`.
pub fn has_words(line: &str) -> bool {
    pattern!(r"[A-Za-z]{2} [A-Za-z]{3}|[a-z]{3} [a-z]{2}|[≤<]").is_match(line)
}
