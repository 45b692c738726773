//! Writes the rules that must remember earlier rounds of a repeat, or earlier elements of a row.

use std::collections::BTreeSet;

use super::bounds::LOW;
use super::expression::Printer;
use super::known::Known;
use crate::statement::facts::Fact;
use crate::statement::formula::Term;
use crate::statement::layout::{BlockId, Layout, Place, Shape, ValueId};

/// A line of code, and the sentence that it comes from.
pub type StateLine = (String, Option<usize>);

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

/// The lines that go before a row, and those that go after it.
pub fn row_lines(known: &Known, names: &[String], id: ValueId) -> Option<[Vec<StateLine>; 2]> {
    let (mut before, mut after, name) = (Vec::new(), Vec::new(), &names[id]);
    let print = |term| Printer::for_count(known, names).print(term);
    for claim in known.claims {
        let (start, steps) = match &claim.fact {
            Fact::AtMostTimes(own, times) if *own == id => (
                format!("map in_{name}"),
                [
                    format!("  in_{name}[{name}[i]] += 1"),
                    format!("  require in_{name}[{name}[i]] <= {}", print(times)?),
                ],
            ),
            Fact::Kinds(own, count) if *own == id => (
                format!("set in_{name}"),
                [
                    format!("  add {name}[i] to in_{name}"),
                    format!("require len(in_{name}) == {}", print(count)?),
                ],
            ),
            _ => continue,
        };
        before.push((start, claim.sentence));
        after.extend(steps.map(|step| (step, claim.sentence)));
    }
    Some([before, after])
}

/// The lines that go before a repeat, and those that end each of its rounds.
pub fn repeat_lines(
    known: &Known,
    names: &[String],
    block: BlockId,
) -> Option<[Vec<StateLine>; 2]> {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    let mut remembered = BTreeSet::new();
    let rules = known.rules.iter().filter(|rule| rule.block == block);
    let bounds = known.layout.values_in(block).into_iter().flat_map(|id| {
        let sentence = known.sources[id].last().copied();
        known.ranges[id].sides[LOW]
            .iter()
            .map(move |bound| (bound, sentence, Some(id)))
    });
    for (term, sentence, bounded) in
        bounds.chain(rules.map(|rule| (&rule.condition, rule.sentence, None)))
    {
        let lasts = term
            .parts()
            .into_iter()
            .filter(|part| matches!(part, Term::Call("last", _)));
        for id in lasts
            .flat_map(Term::values)
            .filter(|&id| remembered.insert(id))
        {
            // The first value must not limit the first round.
            let least = bounded.map_or(Some(Term::integer(1)), |bounded| {
                known.extremes[bounded][LOW].clone()
            })?;
            let first = Printer::for_count(known, names).print(&least.plus(-1))?;
            before.push((format!("let last_{} = {first}", names[id]), sentence));
            after.push((format!("last_{0} = {0}", names[id]), sentence));
        }
    }
    let together = known.claims.iter().find_map(|claim| match &claim.fact {
        Fact::DistinctTogether(ids) if known.layout.values[ids[0]].block == block => {
            Some((ids, claim.sentence))
        }
        _ => None,
    });
    if let Some((ids, sentence)) = together {
        before.push(("set used".to_owned(), sentence));
        let steps = ids.iter().flat_map(|&id| {
            [
                format!("require {} not in used", names[id]),
                format!("add {} to used", names[id]),
            ]
        });
        after.extend(steps.map(|step| (step, sentence)));
    }
    Some([before, after])
}
