//! Reads the stock phrases about the order of a list, and about values that differ.

use super::chains::{distinct, order};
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

/// "n distinct integers", "all pairs are different" and "p is a permutation".
pub fn differences(reader: &mut Reader) {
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
    let different = pattern!(
        r"\b(?:pairwise |mutually )?(?:distinct|different|unique)\b",
        r"(?: from each other)?(?: (?:\w+ ){0,2}?",
        r"(?:integers|numbers|values|strings|words|elements|coordinates|positions",
        r"|locations|points)(?: :)?(?: (V))?)?",
        r"|no N (?:of the )?(?:given )?(\w+) ",
        r"(?:are (?:the )?(?:same|equal|identical)|coincide",
        r"|(?:have|share|are (?:located )?(?:at|in|on)|occupy|lie (?:at|in|on)) ",
        r"(?:the )?(?:same|equal) ",
        r"(?:coordinates|position|location|point|place|cell))",
        r"|no (\w+) (?:appears|occurs) (?:more than once|twice)|no duplicates"
    );
    reader.each(different, |reader, found| {
        let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
        let shape = &{ reader.sentence }.shape;
        let is_located = pattern!(r"(have|at|in|occupy) $").is_match(&shape[..place])
            && pattern!("(coordinates|positions|locations|points)$").is_match(&found[0]);
        let is_predicate = is_located
            || (pattern!(r"(are|is|be) (all |also )?$").is_match(&shape[..place])
                && (!pattern!(r"^ (from|\w+ \w+s\b)").is_match(&shape[end(found)..])
                    || pattern!("^ (and|in|within) ").is_match(&shape[end(found)..])));
        let is_amount = pattern!(r"([VEN]|sequence of|list of) (\w+ ){0,2}$")
            .is_match(&shape[..place])
            && found[0].ends_with(['s', 'V'])
            && !shape[..place].ends_with("number of ");
        if !is_predicate && !is_amount && !found[0].starts_with("no ") {
            return None;
        }
        let named = start(found, 1).or(reader.subject_place(place).filter(|_| is_predicate));
        let mut subjects = named.map_or_else(
            || {
                reader.subjects(if is_predicate { place } else { 0 }, |id| {
                    reader.is_many(id)
                })
            },
            |name| reader.named(name),
        );
        let is_tuple = named.map_or(
            pattern!("point|pair|segment|range|cell|position|coordinates|tuple|interval")
                .is_match(shape),
            |name| matches!(reader.sentence.terms(name), [Term::Call("tuple", _), ..]),
        );
        let is_tuple =
            is_tuple || (named.is_some() && pattern!(r"(pairs|points|tuples) V").is_match(shape));
        let is_within_line =
            pattern!(r"(in|within|for|of) (each|every|one|a|the same|the nth|this) ")
                .is_match(shape)
                && !shape.contains("test")
                || named.is_some_and(|name| reader.sentence.terms(name).contains(&Term::Dots))
                || !reader.declared(reader.number).is_empty();
        if named.is_none()
            && pattern!(r"\b(names|handles|strings|words|titles|logins|nicknames|filenames)\b")
                .is_match(shape)
        {
            subjects.retain(|place| layout.values[place.id].is_word());
        }
        let together = pattern!(
            r"\ball (the )?(\w+ and \w+ \w+|(E )?(\w+ )?(endpoints|ends)",
            r"|E (numbers|integers|values)) (of (\w+ ){1,2})?are"
        )
        .find(shape)
        .filter(|_| is_predicate);
        let is_own_line = |place: &Place| {
            layout.values[place.id].shape == Shape::Single
                && (!reader.is_many(place.id) || is_amount)
        };
        // "The cells (a, b) and (c, d) are different" speaks of one line.
        if let Some([Term::Call("tuple", left), Term::Call("tuple", right)]) =
            named.map(|name| reader.sentence.terms(name))
        {
            let differs = left
                .iter()
                .zip(right)
                .map(|(left, right)| left.clone().join("!=", right.clone()))
                .reduce(|all, next| all.join("or", next))?;
            return Some(Vec::from_iter(
                reader.scope.resolve(&differs).into_iter().map(Fact::Holds),
            ))
            .filter(|facts| !facts.is_empty());
        }
        match &subjects[..] {
            [one]
                if layout.values[one.id].is_row()
                    && layout.list_of(one.id).is_some()
                    && !is_amount
                    && !is_within_line =>
            {
                Some(vec![Fact::DistinctCells(one.id)])
            }
            [one] if reader.is_many(one.id) || layout.values[one.id].is_word() => {
                Some(vec![distinct(
                    reader,
                    &[if is_predicate && layout.list_of(one.id).is_none() {
                        one.clone()
                    } else {
                        Place::whole(one.id)
                    }],
                )])
            }
            [first, second]
                if together.is_some()
                    && layout.list_of(first.id).is_some()
                    && layout.values[first.id].block == layout.values[second.id].block =>
            {
                reader.use_up(together?.range());
                Some(vec![Fact::DistinctTogether(vec![first.id, second.id])])
            }
            [first, _, ..] if is_tuple => {
                let list = layout.list_of(first.id)?;
                let members: Vec<Place> = subjects
                    .iter()
                    .filter(|place| layout.list_of(place.id) == Some(list))
                    .cloned()
                    .collect();
                // The second number of a line may be a weight, and no part of its position.
                let is_pair = !pattern!("position|location|coordinates").is_match(shape)
                    || pattern!("^[ycYCbj]").is_match(&layout.values[members.last()?.id].base);
                let is_in_space = members
                    .iter()
                    .map(|place| layout.values[place.id].base.to_lowercase())
                    .eq(["x", "y", "z"]);
                (members.len() == subjects.len()
                    && (named.is_some() || (members.len() == 2 && is_pair) || is_in_space))
                    .then(|| vec![distinct(reader, &members)])
            }
            [_, _, ..] if named.is_some() && subjects.iter().all(is_own_line) => {
                let pairs = subjects.iter().enumerate().flat_map(|(place, left)| {
                    subjects[place + 1..].iter().map(move |right| (left, right))
                });
                Some(
                    pairs
                        .map(|(left, right)| {
                            Fact::Holds(left.clone().term().join("!=", right.clone().term()))
                        })
                        .collect(),
                )
            }
            _ => None,
        }
    });
}
