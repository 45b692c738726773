//! What a description puts in quotes: words, and sets of characters.

use super::error::{Checked, Span, SpecError};
use super::syntax::Declaration;
use super::term::{Form, Term};

fn printable(text: &str, span: &Span) -> Checked<()> {
    match !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => Ok(()),
        false => Err(SpecError::new(
            span,
            "quotes must hold printable ASCII characters, and no spaces",
        )),
    }
}

/// In byte order, so that `sorted` means what it does in a dictionary.
pub fn words(declaration: &Declaration) -> Checked<Vec<String>> {
    let mut words = Vec::new();
    for (Term { form, span }, high) in &declaration.choices {
        let (Form::Text(word), None) = (form, high) else {
            let error = SpecError::new(span, "a choice of words holds only words in quotes");
            return Err(
                error.suggest("write `\"add\" | \"del\"`, or `c[1] in \"a-z\"` for a character")
            );
        };
        printable(word, span)?;
        if declaration.choices.len() == 1
            && alphabet(word, span).is_ok_and(|set| set.len() > word.len())
        {
            let error = SpecError::new(span, "a word from a set of characters needs a length");
            return Err(error.suggest(format!("write `{0}[1]` or `{0}[1..100]`", declaration.name)));
        }
        words.push((*word).to_owned());
    }
    words.sort();
    words.dedup();
    Ok(words)
}

/// A dash makes a range only between two letters or digits, so `"+-*"` is three characters.
pub fn alphabet(text: &str, span: &Span) -> Checked<Vec<u8>> {
    printable(text, span)?;
    let mut letters = Vec::new();
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        let (first, last, length) = match *rest {
            [first, b'-', last, ..]
                if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() =>
            {
                (first, last, 3)
            }
            [first, b'.', b'.', last, ..]
                if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() =>
            {
                let error = SpecError::new(span, "a range of characters is written with a dash");
                return Err(error.suggest(format!("write `{}-{}`", first as char, last as char)));
            }
            _ => (rest[0], rest[0], 1),
        };
        if first > last {
            let error = SpecError::new(
                span,
                format!("the range `{}-{}` is empty", first as char, last as char),
            );
            return Err(error.suggest("write the lower character first, or put a literal `-` last"));
        }
        for letter in first..=last {
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        rest = &rest[length..];
    }
    Ok(letters)
}
