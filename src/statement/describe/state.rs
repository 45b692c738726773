//! Writes the rules that must remember earlier rounds of a repeat, or earlier elements of a row.

use std::collections::BTreeSet;

use super::bounds::LOW;
use super::expression::Printer;
use super::known::Known;
use crate::statement::facts::Fact;
use crate::statement::formula::Term;
use crate::statement::layout::{BlockId, ValueId};

/// A line of code, and the sentence that it comes from.
pub type StateLine = (String, Option<usize>);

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
