//! What the validator's source and the samples suggest that a rule is about.

use std::collections::{BTreeMap, BTreeSet};

use crate::input::{Literal, literals};
use crate::testlib::model::Model;
use crate::testlib::validator::Trace;
use crate::testlib::wire::SiteId;

const MAX_WORDS: usize = 64;
const MAX_WORD_BYTES: usize = 80;

#[derive(Default)]
pub struct Hints {
    /// In ascending order.
    pub numbers: Vec<i64>,
    /// The character literals.
    pub letters: BTreeSet<u8>,
    /// The string literals that are not messages, patterns or names.
    pub words: BTreeSet<String>,
    /// What each site has read in the samples.
    pub sample_words: BTreeMap<SiteId, BTreeSet<String>>,
    pub last_lines: BTreeSet<String>,
}

impl Hints {
    pub fn of_source(source: &[u8]) -> Self {
        let mut hints = Self::default();
        let text = String::from_utf8_lossy(source);
        let code = text
            .lines()
            .filter(|it| !it.trim_start().starts_with(['#', '/', '*']));
        for line in code {
            for literal in literals(line) {
                match literal {
                    Literal::Letters(letter) => hints.letters.extend(
                        letter
                            .bytes()
                            .last()
                            .filter(|_| letter.len() == 1 || letter == "\\\\"),
                    ),
                    Literal::Text(word) if !line.contains(".read") && is_word(word) => {
                        hints.words.insert(word.to_owned());
                    }
                    Literal::Number(number) => hints.numbers.push(number),
                    Literal::Text(_) => {}
                }
            }
        }
        hints.words = hints.words.into_iter().take(MAX_WORDS).collect();
        hints.numbers.sort_unstable();
        hints.numbers.dedup();
        hints
    }

    pub fn add_sample(&mut self, model: &Model, trace: &Trace) {
        let as_text = |bytes: &[u8]| {
            let is_short = bytes.len() <= MAX_WORD_BYTES && bytes.is_ascii();
            is_short.then(|| String::from_utf8_lossy(bytes).into_owned())
        };
        for read in &trace.reads {
            if model.sites[read.site()].call.kind.is_text() {
                let words = self.sample_words.entry(read.site()).or_default();
                words.extend(as_text(&trace.text[read.span()]).filter(|_| words.len() < MAX_WORDS));
            }
        }
        let last = trace
            .text
            .trim_ascii_end()
            .rsplit(|&byte| byte == b'\n')
            .next();
        self.last_lines.extend(last.and_then(as_text));
    }
}

/// A message has several words, or a `%`.
fn is_word(text: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii() && !matches!(letter, '%' | '\\');
    !text.is_empty()
        && text.len() <= 40
        && text.split(' ').count() <= 2
        && text.chars().all(is_plain)
}
