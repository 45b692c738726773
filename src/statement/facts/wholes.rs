//! Reads the stock phrases that tie a whole row or word to another, or that count its elements.

use super::fact::Fact;
use super::reader::{Reader, end, start};
use crate::statement::formula::Term;
use crate::statement::layout::{Place, ValueId};
use crate::statement::pattern::pattern;

pub fn read(reader: &mut Reader) {
    parts(reader);
    counted(reader);
    repeated(reader);
}

/// "Each of 1, …, N occurs exactly twice", and the same with "at least once".
fn repeated(reader: &mut Reader) {
    let phrase = pattern!(
        r"(?:each|every) (?:of (?:the )?)?(?:(?:integers?|numbers?|values?) )?",
        r"(?:(?:from|between) E (?:to|and) (?P<last>[VE])|(?P<list>[ER])) ",
        r"(?:(?:appears|occurs|is|contained|in|the|this|sequence|array|input|V) )*",
        r"(?:(?P<all>at least once)|exactly (?P<times>once|twice|[NE] times))"
    );
    reader.each(phrase, |reader, found| {
        let (layout, sentence) = (reader.layout, reader.sentence);
        let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
        let last = match found.name("last") {
            Some(last) => sentence.amount(last.start())?,
            None => {
                let list = found.name("list")?.start();
                sentence
                    .terms(list)
                    .last()
                    .or_else(|| {
                        sentence.chains(list).first()?.groups.last()?[0]
                            .children()
                            .last()
                    })?
                    .clone()
            }
        };
        let last = reader.scope.resolve(&last).pop()?;
        let subjects = reader.subjects(place + found[0].len(), |id| {
            reader.is_many(id) && !layout.values[id].is_word()
        });
        let times = match found
            .name("times")
            .map(|times| (times.as_str(), times.start()))
        {
            None => None,
            Some(("once", _)) => Some(Term::integer(1)),
            Some(("twice", _)) => Some(Term::integer(2)),
            Some((_, place)) => Some(sentence.amount(place)?),
        };
        // With bounds from 1 to `last`, these facts say the same.
        let bounds = |id| {
            [
                Term::integer(1).join("<=", Place::whole(id).term()),
                Place::whole(id).term().join("<=", last.clone()),
            ]
            .map(Fact::Holds)
        };
        let is_once = times == Some(Term::integer(1));
        let fact = match &subjects[..] {
            [one] if layout.values[one.id].is_row() && layout.list_of(one.id).is_some() => {
                Some(Fact::DistinctCells(one.id))
                    .filter(|_| is_once && !sentence.shape.starts_with("V contain"))?
            }
            [one] if layout.values[one.id].is_row() && !is_once => times
                .map_or(Fact::Kinds(one.id, last.clone()), |times| {
                    Fact::AtMostTimes(one.id, times)
                }),
            [first, second]
                if is_once
                    && !layout.values[first.id].is_row()
                    && layout.values[first.id].block == layout.values[second.id].block =>
            {
                Fact::DistinctTogether(vec![first.id, second.id])
            }
            _ => return None,
        };
        Some(
            subjects
                .iter()
                .flat_map(|subject| bounds(subject.id))
                .chain([fact])
                .collect(),
        )
    });
}

fn is_list(reader: &Reader, id: ValueId) -> bool {
    reader.layout.values[id].is_row() || reader.layout.values[id].is_word()
}

/// "t is a subsequence of s", and "S is a permutation of `abc`".
fn parts(reader: &mut Reader) {
    let phrase = pattern!(
        r"is an? (?:\( [^()]*\) )?(?:nonempty )?",
        r"(subsequence|substring|permutation|anagram|rearrangement) of (?:the )?",
        r"(?:string |array |sequence )?(?:(V)|(L)(?: , L , (?:\.\.\.|[UE]) , (L))?) "
    );
    reader.each(phrase, |reader, found| {
        let place = start(found, 0).filter(|&place| !reader.is_conditional(place))?;
        let [own] = &reader.subjects(place, |id| is_list(reader, id))[..] else {
            return None;
        };
        let relation = ["subsequence", "substring"]
            .into_iter()
            .find(|word| *word == &found[1])
            .unwrap_or("shuffle");
        let length = |id| Place::whole(id).term().inside("len");
        if let Some(name) = start(found, 2) {
            let [other] = &reader.named(name)[..] else {
                return None;
            };
            let is_word = reader.layout.values[own.id].is_word();
            let same_length = (relation == "shuffle" && is_word)
                .then(|| Fact::Holds(length(own.id).join("==", length(other.id))));
            return (other.id < own.id).then(|| {
                same_length
                    .into_iter()
                    .chain([Fact::PartOf(own.id, relation, other.id)])
                    .collect()
            });
        }
        let text = |group| {
            if let Term::Text(text) = reader.sentence.amount(start(found, group)?)? {
                Some(text)
            } else {
                None
            }
        };
        let signs: String = match text(4) {
            Some(last) => (text(3)?.chars().next()?..=last.chars().next()?).collect(),
            None => text(3)?,
        };
        let is_plain =
            relation == "shuffle" && signs.chars().all(|sign| signs.matches(sign).count() == 1);
        let size = Fact::Holds(length(own.id).join("==", Term::integer(signs.len() as i128)));
        is_plain.then(|| {
            vec![
                size,
                Fact::Alphabet(own.id, signs),
                Fact::Modifier(own.id, "distinct"),
            ]
        })
    });
}

/// "At least one a_i is positive", and "A contains at least one even number".
fn counted(reader: &mut Reader) {
    let phrase = pattern!(
        r"(?:there (?:is|are) )?(at least|exactly|at most) (one|[NE]) ",
        r"(?:(?:of|the|elements?|numbers?|integers?|values?|in|array|sequence|given",
        r"|(V)) )*",
        r"(?:(?:is|are) )?(positive|negative|nonzero|not N|even|odd",
        r"|(?:equal to|equals) ([EN]))(?: (?:number|integer|element)s?)? "
    );
    reader.each(phrase, |reader, found| {
        let place = start(found, 0).filter(|&place| {
            !reader.is_conditional(place)
                && !reader.sentence.shape[end(found)..].starts_with("divisor")
        })?;
        let is_number = |id| reader.is_many(id) && !reader.layout.values[id].is_word();
        let subjects = start(found, 3).map_or_else(
            || reader.subjects(place, is_number),
            |name| reader.named(name),
        );
        let test = |place: &Place| {
            let (value, zero) = (Place::whole(place.id).term(), Term::integer(0));
            Some(match &found[4] {
                "positive" => zero.join("<", value),
                "negative" => value.join("<", zero),
                "nonzero" | "not N" => value.join("!=", zero),
                parity @ ("even" | "odd") => value
                    .join("%", Term::integer(2))
                    .join("==", Term::integer(i128::from(parity == "odd"))),
                _ => value.join("==", reader.sentence.amount(start(found, 5)?)?),
            })
        };
        let amount = reader.sentence.amount(start(found, 2)?)?;
        match (&subjects[..], &found[1]) {
            ([one], word) if is_number(one.id) => {
                let sign = [("at least", ">="), ("at most", "<=")]
                    .into_iter()
                    .find(|(own, _)| *own == word)
                    .map_or("==", |(_, sign)| sign);
                reader.compare(&[test(one)?.inside("count")], sign, &amount)
            }
            ([first, second], "at least")
                if amount == Term::integer(1) && start(found, 3).is_some() =>
            {
                Some(vec![Fact::Holds(test(first)?.join("or", test(second)?))])
            }
            _ => None,
        }
    });
}
