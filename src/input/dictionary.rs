//! The numbers and words in the source code of programs. A bug often needs one of them in the input.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// Of a longer source only the end is read, since libraries are pasted at the start.
const MAX_SOURCE_BYTES: usize = 64 << 10;
const MAX_WORD_BYTES: usize = 24;
/// Where `int` and `unsigned` overflow, and where `double` stops being exact. A program depends on
/// these without writing them.
const TYPE_LIMITS: [i64; 3] = [1 << 31, 1 << 32, 1 << 53];

/// Text in quotes, or a number that may be written as `0xFF`, `1e9`, `10**9 + 7` or `1LL << 40`.
static LITERAL: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let pattern = r#"(?x)
        "(?<text>(?:[^"\\\n]|\\.)*)" | '(?<letters>(?:[^'\\\n]|\\.)*)'
        | \b0[xX](?<hex>[0-9a-fA-F]+)
        | \b(?<digits>\d(?:[_']?\d)*)
          (?: [uUlL]* \s* (?<operator>[eE]|\*\*|<<) \s* (?<exponent>\d+) (?:\s*\+\s*(?<more>\d+))? )?"#;
    Regex::new(pattern).ok()
});

pub enum Literal<'a> {
    Number(i64),
    /// In double quotes. Escapes are left as they are written.
    Text(&'a str),
    /// In single quotes.
    Letters(&'a str),
}

pub fn literals(source: &str) -> impl Iterator<Item = Literal<'_>> {
    let all = LITERAL.iter().flat_map(|it| it.captures_iter(source));
    all.filter_map(
        |literal| match (literal.name("text"), literal.name("letters")) {
            (Some(text), _) => Some(Literal::Text(text.as_str())),
            (_, Some(letters)) => Some(Literal::Letters(letters.as_str())),
            _ => number(&literal).map(Literal::Number),
        },
    )
}

#[derive(Debug, Default)]
pub struct Dictionary {
    pub numbers: Vec<i64>,
    /// Whole words, and each of their characters.
    pub words: Vec<String>,
}

impl Dictionary {
    /// A source that is not text, such as an executable, adds nothing.
    pub fn of_sources(sources: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let (mut numbers, mut words) = (BTreeSet::from(TYPE_LIMITS), BTreeSet::new());
        for source in sources.into_iter().filter(|source| !source.contains(&0)) {
            let source = &source[source.len().saturating_sub(MAX_SOURCE_BYTES)..];
            let source = String::from_utf8_lossy(source);
            for literal in literals(&source) {
                let text = match literal {
                    Literal::Text(text) | Literal::Letters(text) => text,
                    Literal::Number(number) => {
                        numbers.insert(number);
                        continue;
                    }
                };
                for word in text.split_whitespace() {
                    numbers.extend(word.parse::<i64>());
                    words.extend((word.len() <= MAX_WORD_BYTES).then(|| word.to_owned()));
                    words.extend(word.chars().filter(char::is_ascii).map(String::from));
                }
            }
        }
        Self {
            numbers: numbers.into_iter().collect(),
            words: words.into_iter().collect(),
        }
    }
}

fn number(literal: &Captures) -> Option<i64> {
    if let Some(hex) = literal.name("hex") {
        return i64::from_str_radix(hex.as_str(), 16).ok();
    }
    let part = |name| -> Option<i64> {
        let digits = literal.name(name)?.as_str().replace(['_', '\''], "");
        digits.parse().ok()
    };
    let first = part("digits")?;
    let power = |base: i64| base.checked_pow(part("exponent")?.try_into().ok()?);
    let value = match literal.name("operator").map(|it| it.as_str()) {
        None => first,
        Some("**") => power(first)?,
        Some("<<") => first.checked_mul(power(2)?)?,
        Some(_) => first.checked_mul(power(10)?)?,
    };
    value.checked_add(part("more").unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_each_language_writes_them_but_not_from_names() {
        let source = "x64 = 10**9 + 7; 1LL << 40; 2e5; 1'000'001; 3_000; 0xFF; 9**999; \"-12\"";
        let mut numbers = Dictionary::of_sources([source.into()]).numbers;
        numbers.retain(|number| !TYPE_LIMITS.contains(number));
        let wanted = [-12, 255, 3000, 200_000, 1_000_001, 1_000_000_007, 1 << 40];
        assert_eq!(numbers, wanted);
    }

    #[test]
    fn words_come_with_their_letters_and_an_executable_has_none() {
        let sources = ["s == \"ab \\\"\" or c == 'o'".into(), "\0 'z' 7".into()];
        let Dictionary { numbers, words } = Dictionary::of_sources(sources);
        assert_eq!(words, ["\"", "\\", "\\\"", "a", "ab", "b", "o"]);
        assert_eq!(numbers, TYPE_LIMITS);
    }
}
