//! Reads the relations of a sentence, together with the words "if" and "or" between them.

use super::chains::{distinct, facts, one_of};
use super::conditions::{condition, holds, opposite};
use super::fact::Fact;
use super::quantifiers::{is_quantifier, quantifiers};
use super::reader::{Reader, start};
use crate::statement::formula::{Chain, Name, Term};
use crate::statement::layout::Place;
use crate::statement::pattern::pattern;
use crate::statement::sentence::Part;

pub fn read(reader: &mut Reader) {
    quantifiers(reader);
    meanings(reader);
    witnesses(reader);
    reader.each(
        pattern!(r"(R) (?:or (R) )?(?:and (R) )?"),
        |reader, found| {
            pairs_differ(reader, found)
                .filter(|_| !reader.is_conditional(start(found, 0).unwrap_or(0)))
        },
    );
    implications(reader);
    alternatives(reader);
    plain(reader);
}

/// In a legend: "You are given integers a and b, where a < b". The samples may disprove it.
pub fn read_given(reader: &mut Reader) {
    reader.each(
        pattern!(r"V (?:, )?(?:where|such that|satisfying|with) (R) (?:\. )?$"),
        |reader, found| {
            let place = start(found, 1).filter(|&place| !reader.is_conditional(place))?;
            let chains = reader.sentence.chains(place);
            let is_bound =
                |chain: &Chain| !chain.signs.contains(&"=") && !is_quantifier(reader, chain);
            chains.iter().all(is_bound).then(|| {
                chains
                    .iter()
                    .flat_map(|chain| facts(reader, chain).0)
                    .collect()
            })
        },
    );
}

/// "`a_i = 0` means that the cell is free" is no constraint. But if nothing else bounds the value,
/// the numbers that have a meaning do.
fn meanings(reader: &mut Reader) {
    if reader.sentence.part != Part::Input || reader.sentence.shape.contains("guarante") {
        return;
    }
    let phrase = pattern!(
        r"(?:if|when) (R) (?:, )?(?:then )?(?:[a-z,]|\. $|$)",
        r"|(R) (?:, )?(?:means?|denotes?|indicates?|represents?|corresponds?|stands",
        r"|if [a-z]|when [a-z]|— )"
    );
    for found in phrase.captures_iter(&reader.sentence.shape) {
        let Some(place) = start(&found, 1)
            .or(start(&found, 2))
            .filter(|&place| !reader.is_used(place))
        else {
            continue;
        };
        let [Chain { groups, signs }] = reader.sentence.chains(place) else {
            continue;
        };
        let is_followed = reader.rest[place + 1..]
            .split([';', '.'])
            .next()
            .is_some_and(|clause| pattern!("^ (, )?(then )?R").is_match(clause));
        if let ([subject @ Term::Name(_)], [sign], [other @ (Term::Number(..) | Term::Text(_))]) =
            (&groups[0][..], &signs[..], &groups[1][..])
            && !is_followed
            && (*sign == "="
                || (found.get(1).is_some()
                    && (*sign == "!=" || pattern!("mean|denot").is_match(&reader.sentence.shape))))
        {
            let places = reader
                .scope
                .resolve(subject)
                .into_iter()
                .filter_map(|value| Place::of(&value))
                .filter(|_| *sign == "=");
            let facts =
                places.filter_map(|place| Some(Fact::Meaning(place.id, other.constant()? as i128)));
            reader.claim(facts.collect(), true);
            reader.use_up(place..place + 1);
        }
    }
}

fn implication(reader: &Reader, place: usize, then: Term) -> Option<Vec<Fact>> {
    holds(
        reader,
        &opposite(&condition(reader, place)?)?.join("or", then),
    )
}

/// A count of 1 for a character, as the word `once`.
fn as_once(reader: &Reader, fact: &Fact) -> Option<Fact> {
    let Fact::Holds(Term::Binary("==", sides)) = fact else {
        return None;
    };
    let [Term::Number(1, 0), Term::Call("count", inner)] = &**sides else {
        return None;
    };
    let [cell, Term::Text(sign)] = inner[0].children() else {
        return None;
    };
    let id = Place::of(cell)?.id;
    (sign.len() == 1 && reader.layout.values[id].is_word())
        .then(|| Fact::Once(id, sign.chars().next().unwrap_or_default()))
}

/// `a_i ≠ a_j or b_i ≠ b_j`, and `(u_i, v_i) ≠ (u_j, v_j) and (u_i, v_i) ≠ (v_j, u_j)`.
fn pairs_differ(reader: &Reader, found: &regex_lite::Captures) -> Option<Vec<Fact>> {
    let sides = |group: usize| {
        let [Chain { groups, signs }] = reader.sentence.chains(start(found, group)?) else {
            return None;
        };
        let pair = reader
            .scope
            .resolve(&Term::Call("tuple", groups.concat()))
            .pop()
            .filter(|_| *signs == ["!="])?;
        let members = |side: &Term| {
            if let Term::Call("tuple", members) = side {
                members.iter().map(Place::of).collect()
            } else {
                Place::of(side).map(|place| vec![place])
            }
        };
        let [left, right] = pair.children() else {
            return None;
        };
        let (left, right): (Vec<Place>, Vec<Place>) = (members(left)?, members(right)?);
        (left[0].round != right[0].round
            && reader.layout.is_free(&left[0].round)
            && reader.layout.is_free(&right[0].round))
        .then_some((left, right))
    };
    let (first, _) = sides(1)?;
    match (sides(2), sides(3)) {
        (Some((second, _)), None) => Some(vec![distinct(reader, &[first, second].concat())]),
        (None, Some((left, right))) if left.len() == 2 && left[0].id == right[1].id => {
            Some(vec![Fact::Graph(
                reader.layout.values[left[0].id].block,
                "single",
            )])
        }
        _ => None,
    }
}

/// "There is exactly one i such that `a_i = 0`".
fn witnesses(reader: &mut Reader) {
    reader.each(
        pattern!(
            r"(?:there (?:is|are|exists?) )?(exactly|at least) (one|[NE]) ",
            r"(?:(?:integer|pair|index|cell|square|element|query|of|integers|pairs",
            r"|indices|V|\(|\)|R) )*(?:such that|satisfying|with|where|for which) (R)"
        ),
        |reader, found| {
            let test = condition(reader, start(found, 3)?)?;
            // `a_i ≠ a_j` is about two elements, which `count` cannot say.
            let names: Vec<&Name> = test
                .parts()
                .into_iter()
                .filter_map(|part| {
                    if let Term::Name(name) = part {
                        Some(name)
                    } else {
                        None
                    }
                })
                .filter(|name| !name.indices.is_empty())
                .collect();
            (!names.is_empty()
                && names.iter().all(|name| name.indices == names[0].indices)
                && !pattern!("^ (and|or) R")
                    .is_match(&reader.sentence.shape[found.get(0)?.end()..]))
            .then_some(())?;
            let count = test.clone().inside("count");
            let sign = if &found[1] == "exactly" { "==" } else { "<=" };
            let facts = holds(
                reader,
                &reader.sentence.amount(start(found, 2)?)?.join(sign, count),
            )?;
            Some(
                facts
                    .into_iter()
                    .map(|fact| as_once(reader, &fact).unwrap_or(fact))
                    .collect(),
            )
        },
    );
}

/// "If `t = 1`, then `l = r`", in either order.
fn implications(reader: &mut Reader) {
    reader.each(
        pattern!(r"(R) (?:\( |, )?(?:(?:for|if|when) )?(R)(?: \))?"),
        |reader, found| {
            let place = start(found, 2).filter(|&place| !reader.is_used(place))?;
            let is_diagonal =
                condition(reader, place)?.children() == [Term::name("i"), Term::name("j")];
            implication(reader, place, condition(reader, start(found, 1)?)?).filter(|_| is_diagonal)
        },
    );
    reader.each(
        pattern!(r"^(R) (?:, )?(?:if|when) (R) (?:\. )?$"),
        |reader, found| {
            implication(
                reader,
                start(found, 2).filter(|&place| !reader.is_used(place))?,
                condition(reader, start(found, 1)?)?,
            )
        },
    );
    reader.each(
        pattern!(r"^(?:if (R) (?:, )?(?:then )?|(R) implies )(R) (?:(and|or) (R) )?(?:[.;] )?$"),
        |reader, found| {
            let mut then = condition(reader, start(found, 3)?)?;
            if let Some(more) = start(found, 5) {
                then = then.join(
                    if &found[4] == "or" { "or" } else { "and" },
                    condition(reader, more)?,
                );
            }
            implication(reader, start(found, 1).or(start(found, 2))?, then)
        },
    );
}

/// `a = 0 or 1 ≤ a ≤ n`
fn alternatives(reader: &mut Reader) {
    reader.each(pattern!("R (?:(?:, )?or R )+"), |reader, found| {
        let places = reader.sentence.places("R", found.get(0)?.range());
        let options: Option<Vec<Term>> = places
            .iter()
            .map(|&place| condition(reader, place))
            .collect();
        let either = options?
            .into_iter()
            .reduce(|left, right| left.join("or", right))?;
        let listed = || {
            let options = either.operands("or").into_iter().map(|option| {
                if let Term::Binary("==", sides) = option {
                    Some((**sides).clone())
                } else {
                    None
                }
            });
            let (subjects, options): (Vec<Term>, Vec<Term>) = options
                .map(|sides| sides.map(|[subject, option]| (subject, option)))
                .collect::<Option<_>>()?;
            let places: Vec<Place> = reader
                .scope
                .resolve(&subjects[0])
                .iter()
                .filter_map(Place::of)
                .collect();
            one_of(reader, &places, &options)
                .filter(|_| subjects.iter().all(|subject| *subject == subjects[0]))
        };
        listed()
            .or_else(|| holds(reader, &either))
            .filter(|_| !reader.is_conditional(places[0]))
    });
}

/// Relations that stand under no condition.
fn plain(reader: &mut Reader) {
    reader.each(pattern!("R"), |reader, found| {
        let place = start(found, 0)?;
        let shape = &reader.sentence.shape;
        let is_limited = pattern!(r"^R (, )?(if|when|or|for some|means?|denotes?|otherwise)\b")
            .is_match(&reader.rest[place..])
            || shape[..place].ends_with("or ");
        // In "1 ≤ k ≤ 9, k = 1 or k is prime", the "or" leaves the first relation alone.
        let all = reader.sentence.chains(place);
        let is_before_or =
            reader.rest[place..].starts_with("R or ") && !shape[..place].ends_with("or ");
        if reader.is_conditional(place) || (is_limited && !is_before_or) {
            return None;
        }
        let chains = all[..all.len().saturating_sub(usize::from(is_before_or))]
            .iter()
            .filter(|chain| !is_quantifier(reader, chain));
        let results: Vec<(Vec<Fact>, bool)> = chains.map(|chain| facts(reader, chain)).collect();
        let is_whole = results.iter().all(|(_, is_whole)| *is_whole);
        reader.claim(
            results.into_iter().flat_map(|(facts, _)| facts).collect(),
            false,
        );
        (is_whole && !is_before_or).then(Vec::new)
    });
}
