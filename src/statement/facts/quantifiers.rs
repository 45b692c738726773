//! Tells a constraint from the words that only let an index run over its values.

use super::reader::{Reader, start};
use crate::statement::formula::{Chain, Name, Term};
use crate::statement::layout::{Layout, Shape};
use crate::statement::pattern::pattern;

/// "If i ≠ j" and "for all 1 ≤ i ≤ n" only say which elements are meant.
pub fn quantifiers(reader: &mut Reader) {
    let quantifier = pattern!(
        r"(?:(?:if|when|where|for|with|such that|satisfying)",
        r"(?: (?:all|each|every|any|V|pairs?|integers?|of|such that|with|\())* )?",
        r"(R)(?: \))?(?: ,)?(?: then| implies)?"
    );
    reader.each(quantifier, |reader, found| {
        let chains = reader.sentence.chains(start(found, 1)?);
        chains
            .iter()
            .all(|chain| is_quantifier(reader, chain))
            .then(Vec::new)
    });
}

/// Whether a chain only lets an index run over all its values.
pub fn is_quantifier(reader: &Reader, chain: &Chain) -> bool {
    let layout = reader.layout;
    let sentence = reader.sentence;
    let chains = sentence
        .places("R", sentence.all())
        .into_iter()
        .flat_map(|place| sentence.chains(place));
    let parts = chains
        .flat_map(|chain| chain.groups.iter().flatten())
        .flat_map(Term::parts);
    let indexed: Vec<&Name> = parts
        .filter_map(|part| {
            if let Term::Name(name) = part {
                Some(name)
            } else {
                None
            }
        })
        .collect();
    let is_declared_here = |name: &Name| {
        reader
            .declared(reader.number)
            .iter()
            .any(|&id| layout.values[id].base == name.base && layout.values[id].indices.is_empty())
    };
    let is_subscript = |term: &Term| indexed.iter().any(|name| name.indices.contains(term));
    let is_index = |term: &Term| {
        let Term::Name(name) = term else { return false };
        let hides_value = name.base == "i" && is_subscript(term) && !is_declared_here(name);
        let is_value =
            layout.is_length_name(name) || !(layout.lookup(name).is_empty() || hides_value);
        layout.is_free(term) && !is_value
    };
    // With `T_{i,j}`, "if i ≠ j" leaves out the diagonal.
    let is_cell = |term: &Term| match term {
        Term::Call("tuple", indices) => indices.iter().all(|index| layout.is_free(index)),
        _ => false,
    };
    if chain.signs == ["!="] && chain.groups.iter().flatten().all(is_cell) {
        return true;
    }
    if matches!(chain.signs[..], ["!=" | "="])
        && indexed
            .iter()
            .any(|name| name.indices_as(2) == chain.groups.concat())
    {
        return false;
    }
    let is_end = |term: &Term| match term.split_offset() {
        (None, first) if (0..=2).contains(&first) => true,
        (rest, _) => {
            let is_count =
                |count: &Term| count == term || (rest.is_some() && count.split_offset().0 == rest);
            let is_indexed = matches!(rest, Some(Term::Name(name)) if !name.indices.is_empty());
            let is_last = |index: &Option<Term>| index.as_ref() == Some(term);
            rest.is_some_and(|rest| is_index(rest) || rest.calls(&["bars"]))
                || layout
                    .counts()
                    .any(|count| is_count(count) || (is_indexed && !count.children().is_empty()))
                || layout
                    .values
                    .iter()
                    .any(|value| value.indices.iter().any(is_last) || value.is_word())
        }
    };
    if leaves_out_elements(layout, chain, &indexed) {
        return false;
    }
    let mut terms = chain.groups.iter().flatten();
    let has_element = |term: &Term| matches!(term, Term::Name(name) if !name.indices.is_empty());
    let is_listing = chain.signs == ["="] || chain.signs == ["in"];
    let starts_with_element = chain.groups[..chain.groups.len() - 1]
        .iter()
        .flatten()
        .any(has_element);
    let is_about_index = terms.clone().any(is_index)
        && !starts_with_element
        && (chain.signs.len() > 1 || !terms.clone().any(has_element));
    is_about_index && (terms.all(is_end) || (is_listing && chain.groups[0].iter().all(is_index)))
}

/// Whether a range such as `1 ≤ i ≤ n − 2` is too short for the elements that the sentence names.
fn leaves_out_elements(layout: &Layout, chain: &Chain, names: &[&Name]) -> bool {
    let [low, letters, high] = &chain.groups[..] else {
        return false;
    };
    let ((None, low), (Some(last), high)) = (low[0].split_offset(), high[0].split_offset()) else {
        return false;
    };
    let strict = chain.signs.iter().filter(|sign| **sign == "<").count() as i128;
    let mut uses = Vec::new();
    for place in names.iter().flat_map(|name| layout.lookup(name)) {
        let rounds = layout.list_of(place.id).and_then(|list| layout.count(list));
        let length = if let Shape::Row(length) = &layout.values[place.id].shape {
            Some(length)
        } else {
            None
        };
        for (index, count) in [(&place.round, rounds), (&place.element, length)] {
            if let ((Some(letter), step), Some((Some(own), more))) =
                (index.split_offset(), count.map(Term::split_offset))
                && letters[..] == [letter.clone()]
                && own == last
            {
                uses.push((step, more));
            }
        }
    }
    let steps = || uses.iter().map(|(step, _)| *step);
    let spread = steps()
        .max()
        .zip(steps().min())
        .map_or(0, |(most, least)| most.saturating_sub(least));
    let covered = high
        .saturating_sub(low)
        .saturating_add(spread)
        .saturating_add(1 - strict);
    uses.iter()
        .map(|(_, more)| *more)
        .min()
        .is_some_and(|more| covered < more)
}
