//! Turns a chain of relations, such as `1 ≤ a_1 < … < a_n ≤ 10^9`, into facts.

use super::conditions::{holds, link, links};
use super::fact::Fact;
use super::reader::Reader;
use crate::statement::formula::{Chain, Name, Term};
use crate::statement::layout::{Place, Shape};

/// The facts of a chain, and whether they are all that it says.
pub fn facts(reader: &Reader, chain: &Chain) -> (Vec<Fact>, bool) {
    let mut chain = chain.clone();
    chain.groups.iter_mut().for_each(collapse_list);
    let mut results = Vec::from_iter(collapse_order(reader, &mut chain));
    // In `a = b = 0`, both are 0, and in `|s| = |t| = n` both lengths are n.
    let has_bars = chain.groups[0][0].calls(&["bars"]);
    if chain.signs.len() > 1
        && chain.signs.iter().all(|sign| *sign == "=")
        && let Some(last) = chain
            .groups
            .pop_if(|last| last[0].constant().is_some() || (has_bars && !last[0].calls(&["bars"])))
    {
        chain = Chain {
            groups: vec![chain.groups.concat(), last],
            signs: vec!["="],
        };
    }
    results.extend(links(&chain).map(|(left, sign, right)| link_facts(reader, left, sign, right)));
    let is_whole = results.iter().all(Option::is_some);
    (results.into_iter().flatten().flatten().collect(), is_whole)
}

/// `a_i` for `a_1` and `a_n`: the index in which they differ becomes a letter.
fn generalize(first: &Term, last: &Term) -> Option<Term> {
    match (first, last) {
        (Term::Name(first), Term::Name(last)) if first.base == last.base => {
            let pairs = first.indices.iter().zip(&last.indices);
            let letter = Term::name(if first.indices.len() > 1 { "j" } else { "i" });
            let indices = pairs.map(|(first, last)| {
                if first == last {
                    first.clone()
                } else {
                    letter.clone()
                }
            });
            Some(Term::Name(Name {
                base: first.base.clone(),
                indices: indices.collect(),
            }))
        }
        (Term::Call("bars", first), Term::Call("bars", last)) => {
            Some(generalize(&first[0], &last[0])?.inside("bars"))
        }
        _ => None,
    }
}

fn collapse_list(group: &mut Vec<Term>) {
    while let Some(dots) = group.iter().position(|term| *term == Term::Dots) {
        let Some(last) = group.get(dots + 1) else {
            return;
        };
        let Some(first) = (0..dots).find(|&place| generalize(&group[place], last).is_some()) else {
            return;
        };
        let general = generalize(&group[first], last);
        group.splice(first..dots + 2, general);
    }
}

/// Replaces `a_1 < a_2 < … < a_n` in a chain with `a_i`, and gives the facts of that order.
fn collapse_order(reader: &Reader, chain: &mut Chain) -> Option<Option<Vec<Fact>>> {
    let dots = chain
        .groups
        .iter()
        .position(|group| *group == [Term::Dots])?;
    let after = &chain.groups.get(dots + 1)?[0];
    let is_same = |place: &usize| generalize(&chain.groups[*place][0], after).is_some();
    let (first, last) = (
        (0..dots).find(is_same)?,
        (dots + 1..chain.groups.len()).rfind(is_same)?,
    );
    let general = generalize(&chain.groups[first][0], after)?;
    let signs: Vec<&str> = chain.signs.drain(first..last).collect();
    let (low, high) = (chain.groups[first].clone(), chain.groups[last].clone());
    chain.groups.splice(first..=last, [vec![general.clone()]]);
    // `0 = a_1 < …` fixes only one end.
    let mut ends = Vec::new();
    for (place, end, other) in [
        (first.wrapping_sub(1), low, first.wrapping_sub(1)),
        (first, high, first + 1),
    ] {
        if chain.signs.get(place) == Some(&"=") {
            chain.signs[place] = if signs[0].starts_with('<') {
                "<="
            } else {
                ">="
            };
            ends.push(link_facts(reader, &end[0], "=", &chain.groups[other][0]));
        }
    }
    let places: Vec<Place> = reader
        .scope
        .resolve(&general)
        .iter()
        .filter_map(Place::of)
        .collect();
    let is_plain = !places.is_empty() && signs.iter().all(|sign| *sign == signs[0]);
    let orders = places
        .iter()
        .map(|place| order(place.id, signs[0]).filter(|_| is_plain));
    Some(
        orders
            .chain(ends)
            .collect::<Option<Vec<_>>>()
            .filter(|_| is_plain)
            .map(|facts| facts.concat()),
    )
}

pub fn order(id: usize, sign: &str) -> Option<Vec<Fact>> {
    let words: &[&'static str] = match sign {
        "<=" => &["sorted"],
        "<" => &["sorted", "distinct"],
        ">=" => &["descending"],
        ">" => &["descending", "distinct"],
        _ => return None,
    };
    Some(words.iter().map(|word| Fact::Modifier(id, word)).collect())
}

/// The index in which two uses of one value differ.
fn steps<'a>(left: &'a Place, right: &'a Place) -> Option<(&'a Term, &'a Term)> {
    match (left.round == right.round, left.element == right.element) {
        _ if left.id != right.id => None,
        (true, false) => Some((&left.element, &right.element)),
        (false, true) if left.element == Term::Dots => Some((&left.round, &right.round)),
        _ => None,
    }
}

fn link_facts(reader: &Reader, left: &Term, sign: &'static str, right: &Term) -> Option<Vec<Fact>> {
    let layout = reader.layout;
    match (sign, right) {
        ("in", Term::Call("interval", ends)) if ends.len() == 2 => {
            return Some(
                [
                    link_facts(reader, &ends[0], "<=", left)?,
                    link_facts(reader, left, "<=", &ends[1])?,
                ]
                .concat(),
            );
        }
        ("in", Term::Call("set", options)) => {
            return match &options[..] {
                [low, .., Term::Dots, high] => link_facts(
                    reader,
                    left,
                    sign,
                    &Term::Call("interval", vec![low.clone(), high.clone()]),
                ),
                _ => one_of(
                    reader,
                    &reader
                        .scope
                        .resolve(left)
                        .iter()
                        .filter_map(Place::of)
                        .collect::<Vec<_>>(),
                    options,
                )
                .or_else(|| holds(reader, &link(left, sign, right)?)),
            };
        }
        _ => {}
    }
    let resolved = reader
        .scope
        .resolve(&Term::Call("tuple", vec![left.clone(), right.clone()]));
    let mut facts = Vec::new();
    for pair in &resolved {
        let [left, right] = pair.children() else {
            return None;
        };
        let members = |term: &Term| match term {
            Term::Call("tuple", members) => members.iter().map(Place::of).collect(),
            _ => Place::of(term).map(|place| vec![place]),
        };
        let (lefts, rights) = (
            members(left).unwrap_or_default(),
            members(right).unwrap_or_default(),
        );
        let moves: Option<Vec<_>> = lefts
            .iter()
            .zip(&rights)
            .map(|(left, right)| steps(left, right))
            .collect();
        match (&moves.unwrap_or_default()[..], sign) {
            ([(from, to), ..], "!=") if layout.is_free(from) && layout.is_free(to) => {
                facts.push(distinct(reader, &lefts))
            }
            ([(from, to)], "<" | "<=" | ">" | ">=")
                if from.plus(1) == **to && from.constant().is_none() =>
            {
                facts.extend(order(lefts[0].id, sign)?)
            }
            ([(from, to)], "<" | "<=" | ">" | ">=")
                if to.plus(1) == **from && to.constant().is_none() =>
            {
                facts.extend(order(
                    lefts[0].id,
                    &sign.replace('<', "!").replace('>', "<").replace('!', ">"),
                )?);
            }
            ([], "!=") if is_other_cell(reader, &lefts, &rights) => {
                facts.push(Fact::DistinctCells(lefts[0].id))
            }
            _ if pair.values().is_empty() || left == right => {}
            _ if reader.sentence.shape.contains("over all test") => {
                facts.push(Fact::Holds(over_tests(&link(left, sign, right)?)))
            }
            _ => facts.push(Fact::Holds(link(left, sign, right)?)),
        }
    }
    (!resolved.is_empty()).then_some(facts)
}

/// Whether two sides are like `a_{i,j}` and `a_{k,l}`.
fn is_other_cell(reader: &Reader, lefts: &[Place], rights: &[Place]) -> bool {
    let ([left], [right]) = (lefts, rights) else {
        return false;
    };
    let indices = [&left.round, &left.element, &right.round, &right.element];
    left.id == right.id
        && indices
            .iter()
            .enumerate()
            .all(|(place, index)| reader.layout.is_free(index) && !indices[..place].contains(index))
}

/// The term with each sum as one over all test cases.
fn over_tests(term: &Term) -> Term {
    match term {
        Term::Call("sum", inner) => Term::Call("total", inner.clone()),
        _ => term
            .map(|child| Some(over_tests(child)))
            .unwrap_or(Term::Dots),
    }
}

/// No two rounds or elements have the same values.
pub fn distinct(reader: &Reader, places: &[Place]) -> Fact {
    match places {
        [one]
            if !reader.layout.values[one.id].is_word()
                || one.element != Term::Dots
                || reader.layout.list_of(one.id).is_none() =>
        {
            Fact::Modifier(one.id, "distinct")
        }
        _ => Fact::Holds(Term::Call(
            "distinct",
            places
                .iter()
                .map(|place| Place::whole(place.id).term())
                .collect(),
        )),
    }
}

/// Each of the places holds one of some numbers or texts.
pub fn one_of(reader: &Reader, places: &[Place], options: &[Term]) -> Option<Vec<Fact>> {
    let text = |option: &Term| match option {
        Term::Number(number, 0) => Some(number.to_string()),
        Term::Text(text) if !text.contains(' ') => Some(text.clone()),
        _ => None,
    };
    let texts: Vec<String> = options.iter().map(text).collect::<Option<_>>()?;
    let are_characters = texts.iter().all(|text| text.len() == 1);
    let fact = |place: &Place| {
        let is_word = reader.layout.values[place.id].is_word();
        let is_general = |index: &Term| *index == Term::Dots || reader.layout.is_free(index);
        let named = places.iter().filter(|other| other.id == place.id).count();
        let names_all =
            reader.layout.values[place.id].shape == Shape::Word(Some(Term::integer(named as i128)));
        if !is_general(&place.round)
            || !(is_general(&place.element) || names_all)
            || (place.round == place.element && place.round != Term::Dots)
        {
            let options = texts
                .iter()
                .zip(options)
                .map(|(text, option)| match text.parse() {
                    Ok(number) if !is_word => Term::integer(number),
                    _ if is_word => Term::Text(text.clone()),
                    _ => option.clone(),
                });
            return link(
                &place.clone().term(),
                "in",
                &Term::Call("set", options.collect()),
            )
            .map(Fact::Holds);
        }
        Some(match is_word && are_characters {
            true => Fact::Alphabet(place.id, texts.concat()),
            false => Fact::OneOf(place.id, texts.clone()),
        })
    };
    places
        .iter()
        .map(fact)
        .collect::<Option<Vec<_>>>()
        .filter(|facts| !facts.is_empty())
}
