//! One of a list of words, `op in "add" | "del"`. It is stored as an index into the list.

use super::letters::{alphabet, check_printable};
use crate::description::constructs::prelude::*;

/// The words are in byte order, so that `sorted` means dictionary order.
pub fn list(Declaration { name, choices, .. }: &Declaration) -> Checked<Vec<String>> {
    let mut words = Vec::new();
    for (Term { form, span }, high) in choices {
        let (Form::Text(word), None) = (form, high) else {
            let hint = "write `\"add\" | \"del\"`, or `c[1] in \"a-z\"` for a character";
            return fail_with(span, "a choice of words holds only words in quotes", hint);
        };
        check_printable(word, span)?;
        if choices.len() == 1 && alphabet(word, span).is_ok_and(|set| set.len() > word.len()) {
            let hint = format!("write `{name}[1]` or `{name}[1..100]`");
            return fail_with(span, "a word from a set of characters needs a length", hint);
        }
        words.push((*word).to_owned());
    }
    words.sort();
    words.dedup();
    Ok(words)
}

pub fn index(words: &[String], word: &[u8]) -> Option<i64> {
    let index = words.iter().position(|known| known.as_bytes() == word)?;
    Some(index as i64)
}
