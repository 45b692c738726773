//! Finds the values that are words, and names their parts.

use super::fact::Fact;
use super::reader::{Reader, start};
use crate::statement::formula::Term;
use crate::statement::layout::{Place, Shape, ValueId};
use crate::statement::pattern::pattern;

/// Finds the values that a sentence calls strings. They might be numbers by their looks.
pub fn find_words(reader: &mut Reader) {
    let phrase = pattern!(
        r"(V) (?:is|are) (?:\w+ |[VE] ){0,4}?(?:strings?|words?)\b",
        r"|(?:strings?|words?) (V)|(V) consists? (?:only )?of",
        r"|(?:the lengths?|characters?|number of digits) (?:of|in) ",
        r"(?:the (?:number|integer) )?(V)",
        r"|(?:integer|number) (V) (?:with a|of) length"
    );
    for found in phrase.captures_iter(&reader.sentence.shape) {
        let named = (1..6)
            .find_map(|group| start(&found, group))
            .map(|place| reader.named(place));
        let singles = named
            .into_iter()
            .flatten()
            .filter(|place| reader.layout.values[place.id].shape == Shape::Single);
        reader.claim(singles.map(|place| Fact::IsWord(place.id)).collect(), false);
    }
    if pattern!(r"[VEN] (decimal )?digits\b( \.| and| ,| \(| long| $)")
        .is_match(&reader.sentence.shape)
        && !pattern!("after|point|precision").is_match(&reader.sentence.shape)
    {
        let numbers = reader.subjects(reader.rest.len(), |id| {
            reader.layout.values[id].shape == Shape::Single
        });
        if let [number] = &numbers[..]
            && !reader
                .layout
                .counts()
                .any(|count| *count == Term::name(&reader.layout.values[number.id].base))
        {
            reader.claim(vec![Fact::IsWord(number.id)], false);
        }
    }
    // `|S| = N`, where N is not in the input.
    let sentence = reader.sentence;
    for chain in sentence
        .places("R", sentence.all())
        .into_iter()
        .flat_map(|place| sentence.chains(place))
        .filter(|chain| chain.signs == ["="])
    {
        if let [Term::Call("bars", inner), length @ Term::Name(_)]
        | [length @ Term::Name(_), Term::Call("bars", inner)] = &chain.groups.concat()[..]
            && reader.scope.resolve(length).is_empty()
        {
            let words = reader
                .scope
                .resolve(&inner[0])
                .into_iter()
                .filter_map(|word| Place::of(&word));
            reader.claim(
                words
                    .map(|word| Fact::LengthName(word.id, length.clone()))
                    .collect(),
                false,
            );
        }
    }
}

pub fn words(reader: &Reader, place: usize) -> Vec<Place> {
    reader.subjects(place, |id| reader.layout.values[id].is_word())
}

pub fn lengths(words: &[Place]) -> Vec<Term> {
    words
        .iter()
        .map(|word| Place::whole(word.id).term().inside("len"))
        .collect()
}

/// Each character of a word.
pub fn cell(id: ValueId) -> Term {
    Place {
        id,
        round: Term::name("r"),
        element: Term::name("c"),
    }
    .term()
}
