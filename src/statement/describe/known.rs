//! Sorts the facts into what each value says of itself, and rules.

use std::collections::BTreeSet;

use super::rounds::{between_rounds, bound_from_last_round, in_one_round};
use crate::statement::facts::{Claim, Fact};
use crate::statement::formula::Term;
use crate::statement::layout::{
    BlockId, BlockKind, Item, Layout, Place, Seen, Shape, TOP, ValueId,
};

/// The bounds of a number, or of the length of a word.
#[derive(Default, Clone)]
pub struct Range {
    /// The lower and the upper bounds that use only earlier values.
    pub sides: [Vec<Term>; 2],
    /// Bounds for a side that has no other.
    pub defaults: [Option<Term>; 2],
}

pub struct Rule {
    pub condition: Term,
    pub block: BlockId,
    /// It comes after this value.
    pub after: ValueId,
    pub sentence: Option<usize>,
}

pub struct Known<'a> {
    pub layout: &'a Layout,
    pub seen: &'a [Seen],
    pub claims: &'a [&'a Claim],
    pub ranges: Vec<Range>,
    /// For each value, the constants that it never passes.
    pub extremes: Vec<[Option<Term>; 2]>,
    pub rules: Vec<Rule>,
    /// The sentences that each value's range and modifiers come from.
    pub sources: Vec<BTreeSet<usize>>,
}

impl<'a> Known<'a> {
    /// `None` if a rule has no place, because its values are never in sight together.
    pub fn sort(layout: &'a Layout, seen: &'a [Seen], claims: &'a [&'a Claim]) -> Option<Self> {
        let count = layout.values.len();
        let mut known = Self {
            layout,
            seen,
            claims,
            ranges: vec![Range::default(); count],
            extremes: vec![[None, None]; count],
            rules: Vec::new(),
            sources: vec![BTreeSet::new(); count],
        };
        for claim in claims {
            let id = match &claim.fact {
                Fact::Holds(condition) => known.add(condition, claim.sentence)?,
                Fact::Alphabet(id, _)
                | Fact::DefaultAlphabet(id, _)
                | Fact::OneOf(id, _)
                | Fact::Once(id, _)
                | Fact::Modifier(id, _)
                | Fact::PartOf(id, ..) => Some(*id),
                Fact::DistinctCells(id) => known.is_grid(*id).then_some(Some(*id))?,
                _ => None,
            };
            id.into_iter()
                .for_each(|id| known.sources[id].extend(claim.sentence));
        }
        known.find_extremes();
        Some(known)
    }

    pub fn facts(&self) -> impl Iterator<Item = &'a Fact> {
        self.claims.iter().map(|claim| &claim.fact)
    }

    /// The value whose range a term is: every element of it, or its length if it is a word.
    pub fn ranged(&self, term: &Term) -> Option<ValueId> {
        let (inner, is_length) = match term {
            Term::Call("len", inner) => (&inner[0], true),
            _ => (term, false),
        };
        let place = Place::of(inner)?;
        let is_general = |index: &Term| {
            [Term::Dots, Term::name("round"), Term::name("element")].contains(index)
                || self.layout.is_free(index)
        };
        let is_diagonal = place.round == place.element && place.round != Term::Dots;
        let fits = self.layout.values[place.id].is_word() == is_length
            && is_general(&place.round)
            && is_general(&place.element);
        (fits && !is_diagonal).then_some(place.id)
    }

    /// Whether a term can bound a value where that value is declared.
    fn can_bound(&self, bound: &Term, id: ValueId) -> bool {
        let layout = self.layout;
        let is_in_sight = |other: &ValueId| {
            let is_alike = layout.values[*other].is_row() <= layout.values[id].is_row();
            *other < id
                && is_alike
                && layout.encloses(layout.values[*other].block, layout.values[id].block)
        };
        bound.values().iter().all(is_in_sight)
            && !bound.calls(&["sum", "total", "count"])
            && !matches!(bound, Term::Text(_))
    }

    /// Adds a condition as a bound, and gives the value that it bounds, or adds it as a rule.
    fn add(&mut self, condition: &Term, sentence: Option<usize>) -> Option<Option<ValueId>> {
        let (condition, is_default) = match condition {
            Term::Call("default", inner) => (&inner[0], true),
            _ => (condition, false),
        };
        // A character is not a number, though the language would compare its code.
        let is_text = |term: &Term| {
            Place::of(term).is_some_and(|place| self.layout.values[place.id].is_word())
        };
        let is_mixed = |part: &&Term| match part {
            Term::Binary(_, sides) => {
                sides.iter().any(is_text)
                    && !sides
                        .iter()
                        .all(|side| is_text(side) || matches!(side, Term::Text(_)))
            }
            _ => false,
        };
        if condition.parts().iter().any(is_mixed) {
            return is_default.then_some(None);
        }
        if let Some((id, bound)) = bound_from_last_round(self.layout, condition) {
            self.ranges[id].sides[0].push(bound);
            return Some(Some(id));
        }
        let rewritten =
            between_rounds(self.layout, condition).or_else(|| in_one_round(self.layout, condition));
        let condition = rewritten.as_ref().unwrap_or(condition);
        if let Term::Binary(sign @ ("<=" | "<" | "=="), sides) = condition {
            if sides[0] == sides[1]
                || (*sign == "<="
                    && matches!(**sides, [Term::Number(..=0, _), Term::Call("abs", _)]))
            {
                return Some(None);
            }
            for side in [1, 0] {
                let (subject, is_absolute) = match &sides[side] {
                    Term::Call("abs", inner) if side == 0 && *sign != "==" => (&inner[0], true),
                    subject => (subject, false),
                };
                let Some(id) = self
                    .ranged(subject)
                    .filter(|&id| self.can_bound(&sides[1 - side], id))
                else {
                    continue;
                };
                let bound = rename_indices(&sides[1 - side], subject)
                    .plus(i128::from(*sign == "<") * if side == 1 { 1 } else { -1 });
                let range = &mut self.ranges[id];
                if is_default {
                    range.defaults[1 - side] = Some(bound);
                    return Some(Some(id));
                }
                if *sign == "==" || is_absolute {
                    range.sides[side].push(if is_absolute {
                        bound.clone().negated()
                    } else {
                        bound.clone()
                    });
                }
                if !range.sides[1 - side].contains(&bound) {
                    range.sides[1 - side].push(bound);
                }
                return Some(Some(id));
            }
        }
        if !is_default && !self.rules.iter().any(|rule| rule.condition == *condition) {
            let (block, after) = (
                self.home(condition, None)?,
                condition.values().into_iter().max()?,
            );
            self.rules.push(Rule {
                condition: condition.clone(),
                block,
                after,
                sentence,
            });
        }
        Some(None)
    }

    /// The innermost block that a condition needs. `total` is the function that it stands in.
    fn home(&self, term: &Term, total: Option<&str>) -> Option<BlockId> {
        let layout = self.layout;
        match (term, Place::of(term)) {
            (Term::Call(function @ ("sum" | "total" | "count"), inner), _) => {
                self.home(&inner[0], Some(function))
            }
            (Term::Call("len", inner), _) if total == Some("sum") => Some(
                layout
                    .repeat_of(*inner[0].values().first()?)
                    .map_or(TOP, |block| layout.blocks[block].parent),
            ),
            (_, Some(place)) => {
                let value = &layout.values[place.id];
                let is_one_list = (value.is_row() || value.is_word())
                    && (layout.list_of(place.id).is_none() || place.round == Term::Dots);
                Some(match total {
                    Some("total") => TOP,
                    Some(_) if !is_one_list => layout
                        .repeat_of(place.id)
                        .map_or(TOP, |block| layout.blocks[block].parent),
                    _ if self.is_grid(place.id) => layout.blocks[value.block].parent,
                    _ => value.block,
                })
            }
            _ => term.children().iter().try_fold(TOP, |outer, child| {
                match self.home(child, total)? {
                    inner if layout.encloses(outer, inner) => Some(inner),
                    inner => layout.encloses(inner, outer).then_some(outer),
                }
            }),
        }
    }

    /// Whether a value and the repeat around it are written as one grid.
    pub fn is_grid(&self, id: ValueId) -> bool {
        let (layout, value) = (self.layout, &self.layout.values[id]);
        let block = &layout.blocks[value.block];
        let is_alone = matches!(block.kind, BlockKind::Lines(_))
            && block.items == [Item::Value(id)]
            && value.ends_line;
        let own = Place::whole(id).term();
        let is_fixed = |length: &Term| {
            !length.parts().iter().any(|part| {
                *part == &Term::name("i") || matches!(part, Term::Value(other, _) if *other >= id)
            })
        };
        let has_width = match &value.shape {
            Shape::Row(length) => is_fixed(length),
            _ => self.facts().any(|fact| {
                let Fact::Holds(Term::Binary("==", sides)) = fact else {
                    return false;
                };
                value.is_word()
                    && self.ranged(&sides[0]) == Some(id)
                    && is_fixed(&sides[1])
                    && sides[1] != Term::integer(1)
            }),
        };
        let is_by_row = self.facts().any(|fact| match fact {
            Fact::Modifier(other, _) | Fact::OneOf(other, _) if value.is_word() => *other == id,
            Fact::Modifier(other, _) | Fact::PartOf(other, ..) => *other == id,
            Fact::Holds(Term::Call("distinct", members)) => members.contains(&own),
            _ => false,
        });
        is_alone && has_width && !is_by_row
    }
}

/// A bound with the letters of its subject's indices as `round` and `element`.
fn rename_indices(bound: &Term, subject: &Term) -> Term {
    let place = subject.parts().into_iter().find_map(Place::of);
    match place {
        Some(place) if *bound == place.element => Term::name("element"),
        Some(place) if *bound == place.round => Term::name("round"),
        _ if *bound == Term::Dots => Term::Dots,
        _ => bound
            .map(|child| {
                Some(if *child == Term::Dots {
                    Term::Dots
                } else {
                    rename_indices(child, subject)
                })
            })
            .unwrap_or(Term::Dots),
    }
}
