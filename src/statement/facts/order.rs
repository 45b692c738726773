//! Reads the stock phrases about the order of a list, and about permutations.

use super::chains::order;
use super::fact::Fact;
use super::reader::{Reader, end, start};
use crate::statement::formula::Term;
use crate::statement::layout::{Place, Shape, ValueId};
use crate::statement::pattern::pattern;

pub fn orders(reader: &mut Reader) {
    let phrase = pattern!(
        r"(?:(?:sorted|given|listed|ordered) )?(?:in (?:the |an? )?)?(strictly )?",
        r"(non)?(increasing|ascending|decreasing|descending)(?: order)?(?: of (V))?"
    );
    reader.each(phrase, |reader, found| {
        let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
        let subjects = start(found, 4).map_or_else(
            || reader.subjects(place, |id| reader.is_number(id) && reader.is_many(id)),
            |name| reader.named(name),
        );
        let is_about_other =
            pattern!(r"^ (of|by) [a-z]").is_match(&reader.sentence.shape[end(found)..]);
        let is_clear = subjects.len() == 1 && !is_about_other
            || (start(found, 4).is_some() || subjects.len() > 1)
                && subjects
                    .iter()
                    .all(|place| reader.layout.values[place.id].is_row());
        let rises = matches!(&found[3], "increasing" | "ascending") == found.get(2).is_none();
        let sign =
            [[">=", ">"], ["<=", "<"]][usize::from(rises)][usize::from(found.get(1).is_some())];
        let facts: Option<Vec<_>> = subjects.iter().map(|place| order(place.id, sign)).collect();
        Some(facts?.concat()).filter(|facts| is_clear && !facts.is_empty())
    });
}

/// "p is a permutation of 1, …, n".
pub fn permutations(reader: &mut Reader) {
    let layout = reader.layout;
    let is_row = |id| reader.is_number(id) && reader.is_many(id);
    let rows: Vec<ValueId> = (0..layout.values.len()).filter(|&id| is_row(id)).collect();
    let permutation = pattern!(
        r"\bpermutations?\b(?: (V))?",
        r"(?: of(?: (?:the|all|integers|numbers))* ",
        r"(?:(?:length|size) [VE]|(?:from )?([EV])(?: (?:to|through) ([VE]))?))?",
        r"|(?:contains? )?each (?:of |(?:integer|number) (?:from |between )?)([EV])",
        r"(?: (?:to|and) ([VE]))? ",
        r"(?:(?:appears|occurs|in|the|sequence|array) )*exactly once"
    );
    reader.each(permutation, |reader, found| {
        let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
        let mut subjects = start(found, 1)
            .map(|name| reader.named(name))
            .filter(|named| !named.is_empty())
            .unwrap_or_else(|| reader.subjects(place, |id| rows.contains(&id)));
        subjects.retain(|place| {
            rows.contains(&place.id)
                && (layout.values[place.id].is_row()
                    || layout.values_in(layout.values[place.id].block).len() == 1)
        });
        let listed = [2, 3, 4, 5]
            .into_iter()
            .filter_map(|group| start(found, group))
            .flat_map(|place| reader.sentence.terms(place));
        let ends: Vec<&Term> = listed
            .flat_map(|term| {
                if matches!(term, Term::Call("tuple" | "set", _)) {
                    term.children()
                } else {
                    std::slice::from_ref(term)
                }
            })
            .collect();
        let mut facts = Vec::new();
        for subject in &subjects {
            let whole = Place::whole(subject.id).term();
            let length = match &layout.values[subject.id].shape {
                Shape::Row(length) => length,
                _ => layout.count(layout.list_of(subject.id)?)?,
            };
            let bounds = match ends[..] {
                [low @ Term::Number(..), .., high] => [
                    reader.compare(std::slice::from_ref(&whole), ">=", low)?,
                    reader.compare(&[whole], "<=", high)?,
                ]
                .concat(),
                [] | [_] => {
                    let defaults = [
                        Term::integer(1).join("<=", whole.clone()),
                        whole.join("<=", layout.resolve_count(length, subject.id)?),
                    ];
                    defaults
                        .map(|bound| Fact::Holds(bound.inside("default")))
                        .to_vec()
                }
                _ => return None,
            };
            facts.extend(
                bounds
                    .into_iter()
                    .chain([Fact::Modifier(subject.id, "distinct")]),
            );
        }
        (!facts.is_empty()).then_some(facts)
    });
}
