//! Finds the names and the code in a text that does not mark them.
//!
//! Copying may also have flattened `a_i` to `ai` and `10^5` to `105`.

use std::collections::BTreeSet;

use regex_lite::Captures;

use super::block::{Block, CODE, MATH};
use super::powers;
use super::title::Title;
use crate::statement::pattern::pattern;

const SIGN: &str = "[≤≥<>=≠|⋅·×+∑]";
/// Short words that stand next to a sign without being names.
const WORDS: [&str; 22] = [
    "and", "or", "if", "is", "of", "to", "in", "for", "the", "that", "then", "where", "with",
    "are", "min", "max", "gcd", "all", "each", "when", "mod", "length",
];

/// What copying has flattened in a text.
#[derive(Clone, Copy)]
struct Flattened {
    indices: bool,
    exponents: bool,
}

/// Whether most relations stand outside formulas. Two dollar signs in a story are no formula.
pub fn is_bare(blocks: &[Block]) -> bool {
    let mut relations = [0, 0];
    for block in blocks {
        for (place, piece) in block.text().split(MATH).enumerate() {
            let count = ["≤", "<", "\\le"].map(|sign| piece.matches(sign).count());
            relations[place % 2] += count.iter().sum::<usize>();
        }
    }
    let has_formulas = blocks.iter().any(|block| block.text().contains(MATH));
    !has_formulas || relations[0] > relations[1]
}

/// Returns whether the exponents of the text were flattened.
pub fn mark(blocks: &mut [Block]) -> bool {
    let texts = || {
        let prose = blocks
            .iter()
            .filter(|block| matches!(block, Block::Text(_)));
        prose.map(Block::text)
    };
    let flattened = Flattened {
        indices: !blocks.iter().map(Block::text).any(has_index),
        exponents: !texts().any(powers::has_exponent),
    };
    let names = texts().flat_map(compared_names).collect();
    let mut is_past_output = false;
    for block in blocks {
        match (Title::of(block.text()), block) {
            // Only the format has indices. What comes after it may be a sample.
            (_, Block::Lines(format)) if flattened.indices && !is_past_output => {
                *format = lower_indices(format);
            }
            (Some(Title::Output | Title::Examples | Title::SampleInput), _) => {
                is_past_output = true
            }
            (None, Block::Text(text)) => {
                *text = mark_text(
                    &mark_characters(&restore_signs(text, flattened)),
                    &names,
                    flattened,
                )
            }
            _ => {}
        }
    }
    flattened.exponents
}

fn has_index(text: &str) -> bool {
    text.contains("_{") || (text.contains('_') && pattern!(r"\b[A-Za-z]_[ij1]").is_match(text))
}

/// The names of several letters that stand beside a sign such as `≤`.
fn compared_names(text: &str) -> Vec<String> {
    let compared = pattern!(
        r"(?:(?:[≤<]|<=)[ \x{2009}]?|∑)((?:[A-Za-z]\w*,[ \x{2009}]?)*[A-Za-z]\w*)\b",
        r"|\b([A-Za-z]\w*)[ \x{2009}]?(?:[≤≠∈<]|<=)"
    );
    let lists = compared
        .captures_iter(text)
        .filter_map(|found| found.get(1).or(found.get(2)));
    let names = lists
        .flat_map(|list| list.as_str().split(','))
        .map(str::trim);
    let names = names.filter(|name| name.len() > 1 && !WORDS.contains(name));
    names.map(str::to_owned).collect()
}

/// Old pages of Codeforces put thin spaces around a minus sign. A flat fraction has lost its bar,
/// but the number of pairs is known by its look: `n(n−1)2`.
fn restore_signs(text: &str, flattened: Flattened) -> String {
    let text = text.replace("\u{2009}-\u{2009}", "−");
    let text = text.replace(['\u{2009}', '\u{a0}'], " ");
    let pairs = pattern!(r"([A-Za-z][⋅·×]?\([A-Za-z][−+]1\))2\b");
    match flattened.exponents {
        true => pairs.replace_all(&text, "$1/2").into_owned(),
        false => text,
    }
}

/// `A1 A2 … AN` becomes `A_{1} A_{2} … A_{N}`.
fn lower_indices(format: &str) -> String {
    let indexed = pattern!(
        r"([Cc]ase|[Qq]uery|test|[A-Za-z])",
        r"((?:\d|[A-Za-z])(?:[−+-]\d|,\w)*(?:[A-Z]\b|\d\b)?)"
    );
    indexed.replace_all(format, "${1}_{$2}").into_owned()
}

/// Marks the characters in `consists of o and x`, and in `. (floor)`.
fn mark_characters(text: &str) -> String {
    let list = pattern!(
        r"\b(of|is|are|either|characters|letters|only) ",
        r"((?:\S, )*\S,? (?:and|or) \S|(?:\S, )+\S)([.,]? |\.?$)"
    );
    let text = list.replace_all(text, |found: &Captures| {
        let before = tail(&text[..found.get(0).map_or(0, |all| all.start())], 200);
        let is_set = !pattern!(r"(?i)(each|sums?|lengths?|values?|numbers?|one) $")
            .is_match(before)
            || before.ends_with("is one ");
        if !is_set
            || (found[1].starts_with(['o', 'a', 'i'])
                && !pattern!("consist|string|haracter|^[^a-z]*$|^Each").is_match(before))
        {
            return found[0].to_owned();
        }
        let items = found[2].split(' ').map(|item| match item {
            "and" | "or" => item.to_owned(),
            _ => {
                let (sign, comma) = item.split_at(item.ceil_char_boundary(1));
                format!("{CODE}{sign}{CODE}{comma}")
            }
        });
        format!(
            "{} {}{}",
            &found[1],
            items.collect::<Vec<_>>().join(" "),
            &found[3]
        )
    });
    let named = pattern!(r" ([.#*@A-Z]) (\([a-z]+\)|denotes an? )");
    let text = named.replace_all(&text, format!(" {CODE}$1{CODE} $2"));
    let range = pattern!(r"\b([aA0])(?:[–-]| through | to | and )([zZ9])\b");
    let text = range.replace_all(&text, format!("{CODE}$1{CODE}–{CODE}$2{CODE}"));
    let counted = pattern!(r"\b(exactly one|at least one) ([^\sa-z]|[ox])( in|\.$)");
    counted
        .replace_all(&text, format!("$1 {CODE}$2{CODE}$3"))
        .into_owned()
}

/// Looking back at all of a long paragraph, from each of its words, would be slow.
fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

fn mark_text(text: &str, names: &BTreeSet<String>, flattened: Flattened) -> String {
    // Formulas, code, quotations, commands and braces are matched only so that they are left alone.
    let word = pattern!(
        r#"\x{e000}[^\x{e000}]*\x{e000}|\x{e001}[^\x{e001}]*\x{e001}|"[^"]*"|\B'[^' ]+'|"#,
        r"\\frac\{[^{}]*\}\{[^{}]*\}|\\[a-zA-Z]+|[_^]\{[^}]*\}|[_^]\w+|",
        r"\d[\d.]*\d(?: ?[−-] ?1\b)?",
        r"|[A-Za-z]+(?:\d+|['’][a-z]+)?(?:,[\dij]\b|[−+]1\b)?",
        r"(?:_\{(?:[^{}]|\{[^{}]*\})*\}|_\w+)?"
    );
    let marked = word.replace_all(text, |found: &Captures| {
        let Some(found) = found.get(0) else {
            return String::new();
        };
        let (before, word, after) = (&text[..found.start()], found.as_str(), &text[found.end()..]);
        let before = tail(before, 12);
        if word.starts_with(|first: char| first.is_ascii_digit()) && flattened.exponents {
            return powers::raise(word, before, after).unwrap_or_else(|| word.to_owned());
        }
        if word.starts_with(['_', '^']) || word.starts_with("\\frac{") {
            return format!("{MATH}{word}{MATH}");
        }
        let letters = word
            .split(|sign: char| !sign.is_ascii_alphanumeric())
            .next()
            .unwrap_or("");
        if !letters.starts_with(|first: char| first.is_ascii_alphabetic())
            || word.contains(['\'', '’'])
        {
            return word.to_owned();
        }
        let is_after_dots = pattern!(r"(…|⋯|\.\.\.) ?[,<≤+]? ?$").is_match(before);
        let is_name = match letters {
            _ if word.contains('_') => true,
            "a" | "A" | "I" => {
                !pattern!(r"^ ([A-Za-z\x{e001}]|\d+-[a-z]{2})").is_match(after)
                    || pattern!("^ (and|or|is|are|to|of|consists|contains|has) ").is_match(after)
                    || pattern!(SIGN, " ?$").is_match(before)
            }
            "e" | "g" if before.ends_with('.') => false,
            "i" | "e" if after.starts_with(".e") || after.starts_with(".g") => false,
            "an" | "am" | "as" | "at" => is_after_dots || pattern!("^ ?", SIGN).is_match(after),
            _ => {
                letters.len() == 1
                    || names.contains(letters)
                    || (is_after_dots && letters.len() <= 3 && !WORDS.contains(&letters))
                    || pattern!(r"^[A-Za-z](\d+|[ij]|ij)$").is_match(letters)
            }
        };
        if !is_name {
            return word.to_owned();
        }
        let indexed =
            pattern!(r"^([A-Za-z]+?)(\d+|ij|[ijknmqNMQHW])((?:,[\dij]|[−+]1)?)$").captures(word);
        match indexed.filter(|parts| {
            flattened.indices
                && (parts[1].len() == 1
                    || parts[2].ends_with('i')
                    || (letters.len() <= 3 && is_after_dots)
                    || parts[2].starts_with(|first: char| first.is_ascii_digit()))
        }) {
            Some(parts) => format!("{MATH}{}_{{{}{}}}{MATH}", &parts[1], &parts[2], &parts[3]),
            None => format!("{MATH}{word}{MATH}"),
        }
    });
    marked.into_owned()
}
