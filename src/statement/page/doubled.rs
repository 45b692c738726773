//! Finds the formulas that a browser copied twice.
//!
//! KaTeX and MathJax draw a formula, and keep a hidden copy in MathML for screen readers. Some
//! browsers copy both, the hidden one with each token on a line of its own:
//!
//! ```text
//! at most ⏎ N ⏎ + ⏎ 1 ⏎ N+1 coins      KaTeX
//! at most N+1 ⏎ N ⏎ + ⏎ 1 ⏎  coins     MathJax
//! ```
//!
//! The copies have the same signs, though a fraction has them in another order. So they are
//! compared by a sum of hashes, which prefix sums give in constant time.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

/// The formulas of constraints have up to about 60 tokens.
const MAX_TOKENS: usize = 150;
/// A longer line is not one token.
const MAX_TOKEN_SIGNS: usize = 40;

/// Where the two copies of a formula are in the text.
pub struct Doubled {
    pub hidden: Range<usize>,
    pub drawn: Range<usize>,
}

/// A text with its visible signs numbered.
pub struct Signs<'a> {
    text: &'a str,
    /// Where each sign is in the text.
    places: Vec<Range<usize>>,
    /// The sum of the hashes of the signs before each one.
    sums: Vec<u64>,
    /// Where each line starts in the text, and the number of its first sign. The end is the last.
    lines: Vec<(usize, usize)>,
}

impl<'a> Signs<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut places, mut sums, mut lines) = (Vec::new(), vec![0], vec![(0, 0)]);
        let mut sum = 0_u64;
        for (place, sign) in text.char_indices() {
            if sign == '\n' {
                lines.push((place + 1, places.len()));
            } else if !sign.is_whitespace() && !matches!(sign, '\u{200b}' | '\u{2061}'..='\u{2064}')
            {
                sum = sum.wrapping_add(hash(sign));
                sums.push(sum);
                places.push(place..place + sign.len_utf8());
            }
        }
        lines.push((text.len() + 1, places.len()));
        Self {
            text,
            places,
            sums,
            lines,
        }
    }

    /// The formulas whose hidden copy comes first.
    pub fn katex(&self) -> Vec<Doubled> {
        self.all(Self::katex_at)
    }

    /// The formulas whose hidden copy comes second.
    pub fn mathjax(&self) -> Vec<Doubled> {
        self.all(Self::mathjax_at)
    }

    fn all(&self, at: impl Fn(&Self, usize) -> Option<Doubled>) -> Vec<Doubled> {
        let (mut found, mut end) = (Vec::new(), 0);
        for line in 0..self.lines.len() - 1 {
            if self.lines[line].0 >= end
                && let Some(formula) = at(self, line)
                && formula.drawn.start >= end
            {
                end = formula.hidden.end.max(formula.drawn.end);
                found.push(formula);
            }
        }
        found
    }

    /// The longest formula of KaTeX that starts a line.
    pub fn katex_at(&self, line: usize) -> Option<Doubled> {
        let (start, first) = self.lines[line];
        self.ends_of_tokens(line).rev().find_map(|after| {
            let (middle, second) = self.lines[after];
            let (next, past_line) = *self.lines.get(after + 1)?;
            let end = second + (second - first);
            // What is drawn goes on to another line only at an index, which follows a space.
            let fits = end <= past_line || self.text[..next - 1].ends_with(' ');
            (fits && self.are_same(first..second, second..end)).then(|| Doubled {
                hidden: start..middle,
                drawn: middle..self.places[end - 1].end,
            })
        })
    }

    fn mathjax_at(&self, line: usize) -> Option<Doubled> {
        let (start, second) = self.lines[line];
        let line_before = self.lines[line.checked_sub(1)?].1;
        self.ends_of_tokens(line).rev().find_map(|after| {
            let (end, past) = self.lines[after];
            let first = second.checked_sub(past - second)?;
            (first >= line_before && self.are_same(first..second, second..past)).then(|| Doubled {
                drawn: self.places[first].start..start - 1,
                hidden: start - 1..end - 1,
            })
        })
    }

    /// Each line before which a run of tokens from `line` may end.
    fn ends_of_tokens(&self, line: usize) -> Range<usize> {
        let is_token = |pair: &&[(usize, usize)]| {
            let token = &self.text[pair[0].0..pair[1].0 - 1];
            let is_row = token.starts_with([' ', '\u{200b}']) || token.ends_with(' ');
            !token.is_empty() && !is_row && pair[1].1 - pair[0].1 <= MAX_TOKEN_SIGNS
        };
        let lines = self.lines[line..].windows(2).take(MAX_TOKENS);
        line + 1..line + 1 + lines.take_while(is_token).count()
    }

    fn are_same(&self, first: Range<usize>, second: Range<usize>) -> bool {
        let sum = |signs: &Range<usize>| self.sums[signs.end].wrapping_sub(self.sums[signs.start]);
        !first.is_empty() && second.end < self.sums.len() && sum(&first) == sum(&second)
    }
}

/// The two copies spell some signs differently.
fn hash(sign: char) -> u64 {
    let mut hasher = DefaultHasher::new();
    if sign == '∣' { '|' } else { sign }.hash(&mut hasher);
    hasher.finish()
}
