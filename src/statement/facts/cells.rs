//! Reads "there is exactly one start cell", by finding the character that the legend gives it.

use std::collections::BTreeSet;

use super::characters::count_of;
use super::fact::Fact;
use super::reader::{Reader, start};
use crate::statement::formula::Term;
use crate::statement::pattern::pattern;
use crate::statement::sentence::Sentence;

pub fn read(reader: &mut Reader, sentences: &[Sentence]) {
    let values = &reader.layout.values;
    let words: Vec<usize> = (0..values.len())
        .filter(|&id| values[id].is_word())
        .collect();
    let ([grid], true) = (&words[..], reader.is_firm()) else {
        return;
    };
    let phrase = pattern!(
        r"(at least|exactly) one (?:([a-z]+) (?:cell|square)",
        r"|(?:cell|square) (?:that |which )?is (?:already )?",
        r"(?:painted |colou?red )?([a-z]+))"
    );
    reader.each(phrase, |reader, found| {
        start(found, 0).filter(|&place| !reader.is_conditional(place))?;
        let sign = sign_of(found.get(2).or(found.get(3))?.as_str(), sentences)?;
        let count = count_of(*grid, Term::Text(sign.to_string()));
        Some(vec![match &found[1] {
            "exactly" => Fact::Once(*grid, sign),
            _ => Fact::Holds(Term::integer(1).join("<=", count)),
        }])
    });
}

/// The character that stands in one clause with a word such as "empty", if it is always the same.
fn sign_of(word: &str, sentences: &[Sentence]) -> Option<char> {
    let mut signs = BTreeSet::new();
    for sentence in sentences {
        let shape = &sentence.shape;
        let ends = pattern!(r"[;.] |\b(and|or|otherwise|while) ")
            .find_iter(shape)
            .map(|end| end.start());
        let ends: Vec<usize> = [0].into_iter().chain(ends).chain([shape.len()]).collect();
        for clause in ends.windows(2).map(|ends| ends[0]..ends[1]) {
            let has = |wanted: &str| shape[clause.clone()].split(' ').any(|own| own == wanted);
            if let [place] = sentence.places("L", clause.clone())[..]
                && let [Term::Text(sign)] = sentence.terms(place)
                && has(word)
                && !has("not")
            {
                signs.insert(sign.parse::<char>().ok()?);
            }
        }
    }
    signs.first().copied().filter(|_| signs.len() == 1)
}
