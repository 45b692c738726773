//! Rewrites the conditions that name other rounds of a repeat than the current one.

use std::collections::BTreeSet;

use crate::statement::formula::Term;
use crate::statement::layout::{Layout, Place, Shape, ValueId};

/// Rewrites a condition on two neighbouring rounds, such as `r_i < l_{i+1}`. The values of the
/// first round are put inside `last`. `None` for any other condition.
pub fn between_rounds(layout: &Layout, condition: &Term) -> Option<Term> {
    let step = |place: &Place| {
        let (letter, offset) = place.round.split_offset();
        letter
            .filter(|letter| layout.is_free(letter) && place.element == Term::Dots)
            .map(|letter| (letter.clone(), offset))
    };
    let steps: Vec<(Term, i128)> = condition
        .parts()
        .into_iter()
        .filter_map(Place::of)
        .filter_map(|place| step(&place))
        .collect();
    let offsets: BTreeSet<i128> = steps.iter().map(|(_, offset)| *offset).collect();
    let first = *offsets.first()?;
    if offsets != BTreeSet::from([first, first + 1])
        || steps.iter().any(|(letter, _)| *letter != steps[0].0)
    {
        return None;
    }
    let rewritten = rewrite(condition, &|place| {
        step(place).map(|(_, offset)| offset == first)
    })?;
    Some(
        Term::name("i")
            .join(
                "==",
                Term::integer(
                    layout.blocks[layout.repeat_of(*condition.values().last()?)?].first_index,
                ),
            )
            .join("or", rewritten),
    )
}

/// For `r_i < l_{i+1}`: the value `l`, and its lower bound. The generators share a range among the
/// rounds only if it is a bound, and not a rule.
pub fn bound_from_last_round(layout: &Layout, condition: &Term) -> Option<(ValueId, Term)> {
    let rule = between_rounds(layout, condition)?;
    let Term::Binary(sign @ ("<" | "<="), sides) = &rule.children()[1] else {
        return None;
    };
    let is_last = matches!(sides[0], Term::Call("last", _));
    let id = Place::of(&sides[1]).filter(|_| is_last)?.id;
    Some((id, sides[0].plus(i128::from(*sign == "<"))))
}

/// Rewrites a condition on one round, such as `v_1 = 5`. `None` for any other condition.
pub fn in_one_round(layout: &Layout, condition: &Term) -> Option<Term> {
    let is_listed = |place: &Place| {
        layout.list_of(place.id).is_some() && layout.values[place.id].shape == Shape::Single
    };
    let places: Vec<Place> = condition
        .parts()
        .into_iter()
        .filter_map(Place::of)
        .filter(is_listed)
        .collect();
    let round = &places.first()?.round;
    let is_fixed = round.constant().is_some() || Place::of(round).is_some();
    if !is_fixed
        || places.iter().any(|place| place.round != *round)
        || condition.calls(&["sum", "total", "count"])
    {
        return None;
    }
    let rewritten = rewrite(condition, &|place| is_listed(place).then_some(false))?;
    Some(
        Term::name("i")
            .join("!=", round.clone())
            .join("or", rewritten),
    )
}

fn rewrite(term: &Term, is_earlier: &dyn Fn(&Place) -> Option<bool>) -> Option<Term> {
    let Some(place) = Place::of(term) else {
        // A bare index would be off by one.
        return term
            .map(|child| rewrite(child, is_earlier))
            .filter(|_| !matches!(term, Term::Name(_)));
    };
    Some(match is_earlier(&place) {
        Some(true) => Place::whole(place.id).term().inside("last"),
        Some(false) => Place::whole(place.id).term(),
        None => term.clone(),
    })
}
