//! Finds the names that a statement gives only in its bounds.

use crate::statement::formula::{Name, Term};
use crate::statement::layout::model::{Layout, Shape, Value};
use crate::statement::pattern::pattern;
use crate::statement::sentence::{Part, Sentence};

/// The names that the relations at a place bound, each once.
pub fn bounded_names(sentence: &Sentence, place: usize) -> Vec<&Name> {
    let mut found: Vec<&Name> = Vec::new();
    for term in sentence
        .chains(place)
        .iter()
        .flat_map(|chain| chain.groups.iter().flatten())
    {
        let term = if let Term::Call("bars", inner) = term {
            &inner[0]
        } else {
            term
        };
        if let Term::Name(name) = term
            && !(name.indices.is_empty() && matches!(&*name.base, "i" | "j"))
            && !found.iter().any(|known| known.base == name.base)
        {
            found.push(name);
        }
    }
    found
}

/// Whether a sentence uses a name as the length of a word.
pub fn is_length_in(sentence: &Sentence, name: &Name) -> bool {
    let lengths = pattern!(r"(?:length|size) V|V (?:\w+ )?(?:characters|letters|bits|digits)")
        .find_iter(&sentence.shape);
    lengths
        .flat_map(|words| sentence.places("V", words.range()))
        .any(|place| sentence.terms(place) == [Term::Name(name.clone())])
}

/// CSES may name a value only in the list of constraints.
pub fn name_from_constraints(layout: &mut Layout, sentences: &[Sentence]) {
    let mut new: Vec<&Name> = Vec::new();
    for sentence in sentences
        .iter()
        .filter(|sentence| sentence.part == Part::Constraints)
    {
        new.extend(
            sentence
                .places("R", sentence.all())
                .into_iter()
                .flat_map(|place| bounded_names(sentence, place)),
        );
    }
    let is_length = |name: &Name| {
        sentences
            .iter()
            .any(|sentence| is_length_in(sentence, name))
    };
    let has_word = layout.values.iter().any(Value::is_word);
    new.retain(|name| {
        layout.lookup(name).is_empty()
            && !layout.is_length_name(name)
            && !(has_word && is_length(name))
    });
    new.dedup_by_key(|name| &name.base);
    let is_unnamed = |value: &Value| {
        value.base.is_empty() && matches!(value.shape, Shape::Single | Shape::Row(_))
    };
    let unnamed: Vec<&mut Value> = layout
        .values
        .iter_mut()
        .filter(|value| is_unnamed(value))
        .collect();
    if unnamed.len() == new.len() {
        for (value, name) in unnamed.into_iter().zip(new) {
            value.rename(name, |_, index| matches!(index, Term::Name(_)));
        }
    }
}
