//! Gives each value one lower and one upper bound.
//!
//! The language needs both where a value is declared. If the statement bounds a value only through
//! later ones, as in `1 ≤ k ≤ n ≤ 100`, a constant is derived, and a rule keeps the exact meaning.

use super::known::Known;
use crate::statement::facts::Fact;
use crate::statement::formula::Term;
use crate::statement::layout::{Place, Shape, ValueId};

pub const LOW: usize = 0;
pub const HIGH: usize = 1;
/// How many bounds in a row may be derived from each other.
const MAX_STEPS: usize = 10;

/// A constant's size, turned so that a tighter bound is smaller.
fn reach(constant: &Term, side: usize) -> f64 {
    constant.constant().unwrap_or(0.0) * if side == LOW { -1.0 } else { 1.0 }
}

fn tightest(constants: impl Iterator<Item = Term>, side: usize) -> Option<Term> {
    constants.min_by(|left, right| reach(left, side).total_cmp(&reach(right, side)))
}

impl Known<'_> {
    /// Finds the constants that the values never pass.
    pub fn find_extremes(&mut self) {
        for _ in 0..MAX_STEPS {
            let extremes = (0..self.ranges.len()).map(|id| {
                [LOW, HIGH].map(|side| {
                    let bounds = self.ranges[id].sides[side]
                        .iter()
                        .cloned()
                        .chain(self.derived(id, side));
                    let constants = bounds.filter_map(|bound| self.extreme(&bound, side));
                    tightest(constants, side)
                        .or_else(|| self.extreme(self.ranges[id].defaults[side].as_ref()?, side))
                })
            });
            let extremes: Vec<_> = extremes.collect();
            if extremes == self.extremes {
                break;
            }
            self.extremes = extremes;
        }
    }

    /// The bound on one side, if the statement has any.
    pub fn bound(&self, id: ValueId, side: usize) -> Option<Term> {
        let range = &self.ranges[id];
        let (constants, mut all): (Vec<Term>, Vec<Term>) = range.sides[side]
            .iter()
            .cloned()
            .partition(|bound| bound.constant().is_some());
        let least = self.facts().find_map(|fact| match fact {
            Fact::Least(own, least) if *own == id && side == LOW => Some(least.clone()),
            _ => None,
        });
        let is_negative =
            tightest(constants.iter().cloned(), side).is_some_and(|low| reach(&low, LOW) > 0.0);
        let constants = constants.into_iter().chain(least.filter(|_| is_negative));
        // In `1 ≤ r` and `l ≤ r`, the first says nothing new.
        let is_implied = |constant: &Term| {
            all.iter()
                .filter_map(|other| self.extreme(other, side))
                .any(|other| reach(&other, side) <= reach(constant, side))
        };
        all.extend(tightest(constants, side).filter(|constant| !is_implied(constant)));
        match &all[..] {
            [] => {
                let is_tightest =
                    |bound: &Term| self.extreme(bound, side) == self.extremes[id][side];
                let in_sight = self
                    .derived(id, side)
                    .into_iter()
                    .filter(|bound| self.is_fixed_before(bound, id));
                let best = in_sight
                    .filter(is_tightest)
                    .min_by_key(|bound| bound.constant().is_some());
                best.or(range.defaults[side].clone())
                    .or(self.extremes[id][side].clone())
                    .or_else(|| self.by_cases(id, side))
            }
            [one] => Some(one.clone()),
            _ => Some(Term::Call(["max", "min"][side], all)),
        }
    }

    /// The widest bound, if the statement has one for the diagonal and one for the other cells.
    fn by_cases(&self, id: ValueId, side: usize) -> Option<Term> {
        let cases = self.rules.iter().filter_map(|rule| match &rule.condition {
            Term::Binary("or", sides) if sides[0].values().is_empty() => {
                self.implied(&sides[1], id, side)
            }
            Term::Binary("==", sides) => Place::of(&sides[0])
                .filter(|place| place.id == id && place.round == place.element)
                .map(|_| sides[1].clone()),
            _ => None,
        });
        let cases: Vec<Term> = cases
            .map(|bound| self.extreme(&bound, side))
            .collect::<Option<_>>()?;
        (cases.len() == 2)
            .then(|| tightest(cases.into_iter(), 1 - side))
            .flatten()
    }

    /// Whether a term has one known value where `id` is declared.
    fn is_fixed_before(&self, term: &Term, id: ValueId) -> bool {
        let layout = self.layout;
        let is_fixed = |other: ValueId| {
            other < id
                && !layout.values[other].is_row()
                && layout.encloses(layout.values[other].block, layout.values[id].block)
        };
        let has_index = term
            .parts()
            .iter()
            .any(|part| matches!(part, Term::Name(_)));
        !has_index
            && !term.calls(&["sum", "total", "count"])
            && term.values().into_iter().all(is_fixed)
    }

    /// The bounds that follow from the relations with later values, and from rules.
    fn derived(&self, id: ValueId, side: usize) -> Vec<Term> {
        let mut bounds = Vec::new();
        for (later, range) in self.ranges.iter().enumerate().skip(id + 1) {
            let offset = range.sides[1 - side]
                .iter()
                .find_map(|link| self.share(link, id, side));
            let own = range.sides[side]
                .iter()
                .filter(|bound| !bound.values().contains(&id))
                .chain(&self.extremes[later][side]);
            bounds.extend(own.filter_map(|bound| Some(bound.plus(-offset?))));
        }
        bounds.extend(
            self.rules
                .iter()
                .filter_map(|rule| self.implied(&rule.condition, id, side)),
        );
        bounds
    }

    /// The bound that a condition gives.
    fn implied(&self, condition: &Term, id: ValueId, side: usize) -> Option<Term> {
        let Term::Binary(sign, sides) = condition else {
            return None;
        };
        match *sign {
            "and" => sides.iter().find_map(|part| self.implied(part, id, side)),
            "or" => {
                let [left, right] = [0, 1].map(|part| self.implied(&sides[part], id, side));
                let mut both = [left?, right?];
                let extremes = [self.extreme(&both[0], side)?, self.extreme(&both[1], side)?];
                let wider = usize::from(reach(&extremes[1], side) > reach(&extremes[0], side));
                let is_always_wider = self
                    .extreme(&both[wider], 1 - side)
                    .is_some_and(|least| reach(&least, side) >= reach(&extremes[1 - wider], side));
                Some(if is_always_wider {
                    std::mem::replace(&mut both[wider], Term::Dots)
                } else {
                    extremes[wider].clone()
                })
            }
            "<=" | "<" | "==" => [1 - side, side]
                .into_iter()
                .take(if *sign == "==" { 2 } else { 1 })
                .find_map(|own| {
                    let step = i128::from(*sign == "<") * if side == LOW { 1 } else { -1 };
                    Some(sides[1 - own].plus(step - self.share(&sides[own], id, side)?))
                }),
            _ => None,
        }
    }

    /// If a term is the value plus a number, that number. For an upper bound it may also be any sum
    /// or product with the value in it, or a sum of that many terms. Such a term is taken to be no
    /// less than the value, unless one of its parts can be negative.
    fn share(&self, term: &Term, id: ValueId, side: usize) -> Option<i128> {
        let (Some(rest), offset) = term.split_offset() else {
            return None;
        };
        let may_be_negative = |other: ValueId| {
            self.extremes[other][LOW]
                .as_ref()
                .is_some_and(|low| reach(low, LOW) > 0.0)
        };
        let in_children = || {
            rest.children()
                .iter()
                .find_map(|child| self.share(child, id, side))
                .map(|_| offset.min(0))
        };
        match rest {
            _ if self.ranged(rest) == Some(id) => Some(offset),
            _ if side == LOW || rest.values().into_iter().any(may_be_negative) => None,
            Term::Call("sum" | "total", inner) => {
                let counts_terms = || {
                    self.counts_around(*inner[0].values().first()?)
                        .iter()
                        .any(|count| self.ranged(count) == Some(id))
                        .then_some(0)
                };
                let is_positive = self
                    .extreme(&inner[0], LOW)
                    .is_some_and(|low| reach(&low, LOW) < 0.0);
                in_children().or_else(|| {
                    counts_terms().filter(|_| is_positive && self.ranges[id].sides[HIGH].is_empty())
                })
            }
            Term::Binary("+" | "*", _) => in_children(),
            Term::Binary("^", sides) => self.share(&sides[0], id, side),
            _ => None,
        }
    }

    /// The length of a row, and the numbers of rounds of the repeats around a value.
    fn counts_around(&self, id: ValueId) -> Vec<Term> {
        let (layout, value) = (self.layout, &self.layout.values[id]);
        let length = if let Shape::Row(length) = &value.shape {
            layout.resolve_count(length, id)
        } else {
            None
        };
        let rounds = layout.outward(value.block).filter_map(|block| {
            layout.resolve_count(layout.count(block)?, layout.first_value(block))
        });
        length.into_iter().chain(rounds).collect()
    }

    /// A constant that a term never passes.
    pub fn extreme(&self, term: &Term, side: usize) -> Option<Term> {
        if term.constant().is_some() {
            return Some(term.clone());
        }
        if let Some(id) = self.ranged(term) {
            let least_length =
                (side == LOW && self.layout.values[id].is_word()).then(|| Term::integer(1));
            return self.extremes[id][side].clone().or(least_length);
        }
        let constant = match term {
            Term::Binary(operator @ ("-" | "/"), sides) => self
                .extreme(&sides[0], side)?
                .join(operator, self.extreme(&sides[1], 1 - side)?),
            Term::Call("-", inner) => self.extreme(&inner[0], 1 - side)?.negated(),
            Term::Call("floor" | "min" | "max", inner) if inner.len() == 1 => {
                self.extreme(&inner[0], side)?
            }
            Term::Call("sum", inner) if side == HIGH => {
                let count = self
                    .counts_around(*inner[0].values().first()?)
                    .into_iter()
                    .next()?;
                self.extreme(&count, side)?
                    .join("*", self.extreme(&inner[0], side)?)
            }
            Term::Binary("+" | "*" | "^", _) | Term::Call("min" | "max", _) => {
                term.map(|child| self.extreme(child, side))?
            }
            _ => return None,
        };
        let value = constant.constant().filter(|value| value.is_finite())?;
        Some(if value.abs() < 1e15 {
            Term::integer(value as i128)
        } else {
            constant
        })
    }
}
