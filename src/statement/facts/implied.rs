//! The lengths of words that the format or the samples give, and digits that have numeric bounds.

use std::collections::BTreeMap;

use super::fact::{Claim, Fact};
use super::resolve::Scope;
use crate::statement::formula::Term;
use crate::statement::layout::{Layout, Place, Seen, Shape, ValueId};
use crate::statement::pattern::pattern;
use crate::statement::sentence::{Sentence, names};

fn length_of(id: ValueId) -> Term {
    Place::whole(id).term().inside("len")
}

/// The lengths that the format gives.
pub fn drawn_lengths(layout: &Layout) -> Vec<Fact> {
    let scope = Scope {
        layout,
        sentence: None,
        branch: None,
    };
    let fact = |id: usize| {
        let Shape::Word(Some(length)) = &layout.values[id].shape else {
            return None;
        };
        let length: Term = layout
            .resolve_count(length, id)
            .or_else(|| scope.resolve(length).pop())?;
        Some(Fact::Holds(length_of(id).join("==", length)))
    };
    (0..layout.values.len()).filter_map(fact).collect()
}

/// Lengths for the words that have none. The samples show a length, and the text must agree: it
/// calls that value a length, or it never calls a word of one character a string.
pub fn seen_lengths(
    layout: &Layout,
    seen: &[Seen],
    sentences: &[Sentence],
    claims: &[Claim],
) -> Vec<Claim> {
    let has_length = |id: ValueId| {
        let is_length =
            |side: &Term| matches!(side, Term::Call("len", inner) if inner[0].values() == [id]);
        claims.iter().any(|claim| match &claim.fact {
            Fact::Holds(Term::Binary("==" | "<=" | "<", sides)) => {
                is_length(&sides[0]) || (is_length(&sides[1]) && sides[0].constant().is_none())
            }
            _ => false,
        })
    };
    let find = |id: ValueId, before: &regex_lite::Regex, after: &regex_lite::Regex| {
        sentences.iter().position(|sentence| {
            let is_named = |&place: &usize| {
                names(sentence.terms(place)).is_some_and(|names| {
                    names.iter().any(|name| name.base == layout.values[id].base)
                })
            };
            let mut places = sentence
                .places("V", sentence.all())
                .into_iter()
                .filter(is_named);
            places.any(|place| {
                before.is_match(&sentence.shape[..place])
                    || after.is_match(&sentence.shape[place..])
            })
        })
    };
    let says_length = |id: ValueId| {
        let after = pattern!(
            r"^V (\w+ ){0,3}(characters|letters|symbols|digits|columns|brackets)",
            r"|^V .*\b(lengths?|size|width|columns|dimensions",
            r"|number of (\w+ )?(characters|letters|symbols|digits))\b"
        );
        find(id, pattern!("(length|size) (of )?$"), after)
    };
    let (mut found, mut taken): (Vec<Claim>, Vec<ValueId>) = Default::default();
    for id in (0..layout.values.len()).filter(|&id| layout.values[id].is_word() && !has_length(id))
    {
        let is_string = find(
            id,
            pattern!("(strings?|words?|names?) $"),
            pattern!(r"^V (is|are) (\w+ ){0,3}(string|word|name)|^V consist"),
        )
        .is_some();
        let counts_rounds = |other: ValueId| {
            layout
                .counts()
                .any(|count| *count == Term::name(&layout.values[other].base))
        };
        let mut same: Vec<ValueId> = seen[id].same_as_length.iter().flatten().copied().collect();
        same.sort_by_key(|&other| (counts_rounds(other), taken.contains(&other)));
        let said = same
            .into_iter()
            .find_map(|other| Some((other, says_length(other)?)));
        let (length, sentence) = match said {
            Some((other, sentence)) if seen[id].words.iter().any(|word| word.len() > 1) => {
                taken.push(other);
                (Place::whole(other).term(), Some(sentence))
            }
            _ if !is_string
                && !seen[id].words.is_empty()
                && seen[id].words.iter().all(|word| word.len() == 1) =>
            {
                (Term::integer(1), None)
            }
            _ => continue,
        };
        found.push(Claim {
            fact: Fact::Holds(length_of(id).join("==", length)),
            sentence,
            is_hint: true,
        });
    }
    found
}

/// "Only `a`, `b` and `c` occur" narrows "lowercase letters". Otherwise characters add up.
pub fn narrow_alphabets(sentences: &[Sentence], claims: &mut Vec<Claim>) {
    let is_limit = |claim: &&Claim| {
        claim.sentence.is_some_and(|number| {
            pattern!(r"\b(only|between|from)\b").is_match(&sentences[number].shape)
        })
    };
    let limits: Vec<Fact> = claims
        .iter()
        .filter(is_limit)
        .map(|claim| claim.fact.clone())
        .collect();
    claims.retain(|claim| {
        let Fact::Alphabet(id, wide) = &claim.fact else {
            return true;
        };
        !limits.iter().any(|limit| match limit {
            Fact::Alphabet(own, narrow) => {
                own == id
                    && (2..wide.len()).contains(&narrow.len())
                    && narrow.chars().all(|sign| wide.contains(sign))
            }
            _ => false,
        })
    });
}

/// Bounds for a value that has none, if some numbers in a row each have a meaning for it.
pub fn meaningful_numbers(layout: &Layout, claims: &mut Vec<Claim>) {
    for id in 0..layout.values.len() {
        let meaning = |claim: &Claim| {
            if let Fact::Meaning(own, number) = claim.fact {
                (own == id).then_some((number, claim.sentence))
            } else {
                None
            }
        };
        let numbers: BTreeMap<i128, Option<usize>> = claims.iter().filter_map(meaning).collect();
        let (Some((&low, &sentence)), Some((&high, _))) =
            (numbers.first_key_value(), numbers.last_key_value())
        else {
            continue;
        };
        if numbers.len() > 1 && high.abs_diff(low) + 1 == numbers.len() as u128 {
            let value = Place::whole(id).term();
            let bounds = [
                Term::integer(low).join("<=", value.clone()),
                value.join("<=", Term::integer(high)),
            ];
            claims.extend(bounds.map(|bound| Claim {
                fact: Fact::Holds(bound.inside("default")),
                sentence,
                is_hint: true,
            }));
        }
    }
}

/// With `1 ≤ p_i < i`, the n − 1 values are counted from 2, even if the format does not say so.
pub fn count_from_two(layout: &mut Layout, claims: &[Claim]) {
    for claim in claims {
        let Fact::Holds(Term::Binary(sign, sides)) = &claim.fact else {
            continue;
        };
        let Some(place) = Place::of(&sides[0]) else {
            continue;
        };
        let is_below = |index: &Term| {
            layout.is_free(index)
                && [("<", index.clone()), ("<=", index.plus(-1))]
                    .contains(&(*sign, sides[1].clone()))
        };
        let is_one_less =
            |count: &Term| count.split_offset().0.is_some() && count.split_offset().1 == -1;
        let value = &layout.values[place.id];
        if is_below(&place.element)
            && matches!(&value.shape, Shape::Row(length) if is_one_less(length))
            && value.first_index == 1
        {
            layout.values[place.id].first_index = 2;
        } else if is_below(&place.round)
            && layout.count(value.block).is_some_and(is_one_less)
            && layout.blocks[value.block].first_index == 1
        {
            layout.blocks[layout.values[place.id].block].first_index = 2;
        }
    }
}

/// Turns `1 ≤ c_{i,j} ≤ 9` into the characters of a word.
pub fn digits(layout: &Layout, claims: &mut Vec<Claim>) {
    for id in (0..layout.values.len()).filter(|&id| layout.values[id].is_word()) {
        let bound = |claim: &Claim, side: usize| {
            let Fact::Holds(Term::Binary("<=", sides)) = &claim.fact else {
                return None;
            };
            let Term::Number(digit @ 0..=9, 0) = sides[side] else {
                return None;
            };
            Place::of(&sides[1 - side])
                .filter(|place| place.id == id && layout.is_free(&place.element))
                .and_then(|_| char::from_digit(digit as u32, 10))
        };
        let [low, high] = [0, 1].map(|side| {
            claims
                .iter()
                .find_map(|claim| Some((bound(claim, side)?, claim.sentence)))
        });
        if let (Some((low, sentence)), Some((high, _))) = (low, high) {
            claims.retain(|claim| bound(claim, 0).or(bound(claim, 1)).is_none());
            claims.push(Claim {
                fact: Fact::Alphabet(id, (low..=high).collect()),
                sentence,
                is_hint: false,
            });
        }
    }
}
