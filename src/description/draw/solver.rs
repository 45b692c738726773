//! Finds a value near the preferred one that leaves every rule possible to meet.
//!
//! A value that is not drawn yet is replaced by its whole interval, so a rule already counts at its
//! first name. For example, the number of tests leaves room for each test's share of a sum.

use std::sync::Arc;

use rand::RngExt;

use super::pattern::Rng;
use crate::description::expr::{Expr, FieldId, Interval, Operator};
use crate::description::schema::{Fold, Rule, Total};
use crate::description::values::Values;

/// How far to look for a prime or a multiple: several times the mean gap between 64-bit primes.
const MAX_SCAN: i128 = 200;

/// How the current value shares a limit with the values that are still to come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// It takes what it can, and later values must fit in what is left.
    Greedy,
    /// Later values get as much as this one: even shares of a sum, and a square for `n * m <= 1e6`.
    Even,
}

/// What the solver chooses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    Value,
    /// The sum of a whole row, before any of its elements is drawn.
    RowSum,
}

/// Estimates what expressions can come to once the input is complete. The value on trial is at the
/// end of its column, but not yet added to any total.
struct Estimate<'a> {
    values: &'a Values<'a>,
    field: FieldId,
    unknown: Unknown,
    sharing: Sharing,
}

impl Estimate<'_> {
    fn interval(&self, expr: &Expr) -> Interval {
        expr.interval(&|leaf| self.leaf(leaf))
    }

    fn leaf(&self, leaf: &Expr) -> Interval {
        let (schema, own) = (self.values.schema, &self.values.schema.fields[self.field]);
        let known = || self.values.eval(leaf).map(Interval::point);
        match *leaf {
            Expr::Name(id) if id > self.field => {
                let later = &schema.fields[id];
                match self.values.eval(&Expr::Name(self.field)) {
                    Some(value)
                        if self.sharing == Sharing::Even
                            && own.is_count()
                            && later.is_count()
                            && later.block == own.block =>
                    {
                        let Interval { low, high } = later.interval;
                        Interval::new(value.clamp(low, high), high)
                    }
                    _ => later.interval,
                }
            }
            Expr::Element(id, ref subscripts) => {
                let is_known = id <= self.field
                    && subscripts
                        .iter()
                        .all(|subscript| self.interval(subscript).exact().is_some());
                is_known.then(known).flatten().unwrap_or(Interval::ANY)
            }
            Expr::Entry(set, ref key) => {
                let is_known = key.iter().all(|item| self.interval(item).exact().is_some());
                let is_empty = self.values.memory.keys(set).is_empty();
                let entry = is_known.then(known).flatten();
                let entry = entry.or(is_empty.then_some(Interval::point(0)));
                entry.unwrap_or_else(|| schema.interval(leaf))
            }
            Expr::Order(_) => Interval::SIGN,
            Expr::Round(block) if !schema.encloses(block, own.block) => schema.interval(leaf),
            Expr::Total(total) if self.sharing == Sharing::Even => {
                // Later values take at least as much, and may take more to make a sum exact.
                let sharing = Sharing::Greedy;
                let greedy = Estimate { sharing, ..*self }.leaf(leaf);
                let even = self.total(&schema.totals[total], self.values.totals[total]);
                Interval::new(even.low, even.high.max(greedy.high))
            }
            Expr::Total(total) => self.total(&schema.totals[total], self.values.totals[total]),
            _ => known().unwrap_or(Interval::ANY),
        }
    }

    /// The values that a total can have at its end, given its value so far.
    fn total(&self, total: &Total, so_far: i128) -> Interval {
        let (schema, own) = (self.values.schema, &self.values.schema.fields[self.field]);
        let begun = schema.encloses(total.scope, own.block);
        let mut result = Interval::point(if begun { so_far } else { total.fold.identity() });
        let operator = match total.fold {
            Fold::Min => Operator::Min,
            _ => Operator::Max,
        };
        let mut add = |term: Interval, copies: Interval| {
            result = match total.fold {
                Fold::Sum => result.plus(term.times(copies)),
                _ if copies.high == 0 => result,
                _ if copies.low == 0 => result.union(result.apply(operator, term)),
                _ => result.apply(operator, term),
            };
        };
        for part in &total.parts {
            let home = schema.fields[part.field].block;
            let is_open = |&block: &usize| schema.encloses(block, own.block);
            let open = || schema.between(total.scope, home).filter(is_open);
            let innermost = open().next().unwrap_or(total.scope);
            // The term and the number of copies that this round still adds, and how many more
            // elements follow in the current row.
            let (term, mut copies, elements) = match self.values.columns[self.field].extents.last()
            {
                _ if part.field < self.field => (part.interval, Interval::point(0), 0),
                _ if part.field == self.field && self.unknown == Unknown::RowSum => {
                    let sum = self.values.eval(&Expr::Name(self.field));
                    let sum = sum.map_or(Interval::ANY, Interval::point);
                    (sum, Interval::point(1), 0)
                }
                Some(extent) if part.field == self.field => {
                    let drawn = self.values.columns[self.field].values.len();
                    let left = extent.start + extent.cells() - drawn;
                    (self.interval(&part.term), Interval::point(1), left as i128)
                }
                _ => {
                    let term = match part.term.uses_index() {
                        true => part.interval,
                        false => self.interval(&part.term),
                    };
                    let copies =
                        schema.copies(part.field, innermost, &|count| self.interval(count));
                    (term, copies, 0)
                }
            };
            // Each term of a `count` is 0 or 1, so an even split would put all the zeros first.
            let is_divisible =
                self.unknown == Unknown::RowSum || part.interval != Interval::ZERO_OR_ONE;
            // A running value that goes up and down must be free to leave its final value.
            let may_return = part.interval.low < 0 && !schema.variables.is_empty();
            let even = self.sharing == Sharing::Even
                && part.field >= self.field
                && is_divisible
                && !may_return;
            if even {
                copies = copies.times(Interval::point(elements + 1));
            } else {
                add(part.interval, Interval::point(elements));
            }
            for block in open() {
                let round = self.values.rounds[block];
                let left = (round.count - round.number) as i128;
                if even {
                    copies = copies.times(Interval::point(left + 1));
                } else {
                    let each = schema.copies(part.field, block, &|count| schema.interval(count));
                    add(part.interval, each.times(Interval::point(left)));
                }
            }
            add(term, copies);
        }
        result
    }

    /// The difference between the two sides of `rule`, if it is an equality.
    fn gap(&self, rule: &Rule) -> Option<i128> {
        let Expr::Binary(Operator::Equal, sides) = &rule.test else {
            return None;
        };
        self.interval(&sides[0])
            .low
            .checked_sub(self.interval(&sides[1]).low)
    }
}

pub struct Solver<'a, 'v> {
    values: &'v mut Values<'a>,
    field: FieldId,
    unknown: Unknown,
    bounds: (i64, i64),
    sharing: Sharing,
}

impl<'a, 'v> Solver<'a, 'v> {
    pub fn new(
        values: &'v mut Values<'a>,
        field: FieldId,
        unknown: Unknown,
        bounds: (i64, i64),
        sharing: Sharing,
    ) -> Self {
        Self {
            values,
            field,
            unknown,
            bounds,
            sharing,
        }
    }

    /// A value near `preferred` that leaves every rule possible, or else the rule that prevents it.
    pub fn nearest_allowed(&mut self, rng: &mut Rng, preferred: i64) -> Result<i64, Arc<str>> {
        loop {
            let Some(rule) = self.impossible_rule(preferred) else {
                return Ok(preferred);
            };
            match self.search(rng, preferred, rule) {
                Some(value) => return Ok(value),
                None if self.sharing == Sharing::Even => self.sharing = Sharing::Greedy,
                None => return Err(rule.text.clone()),
            }
        }
    }

    fn try_value<T>(&mut self, value: i64, inspect: impl FnOnce(&Estimate) -> T) -> T {
        self.values.columns[self.field].values.push(value);
        let result = inspect(&Estimate {
            values: self.values,
            field: self.field,
            unknown: self.unknown,
            sharing: self.sharing,
        });
        self.values.columns[self.field].values.pop();
        result
    }

    fn impossible_rule(&mut self, value: i64) -> Option<&'a Rule> {
        let schema = self.values.schema;
        let mut rules = schema.fields[self.field]
            .rules
            .iter()
            .map(|&rule| &schema.rules[rule]);
        self.try_value(value, |estimate| {
            rules.find(|rule| !estimate.interval(&rule.test).may_hold())
        })
    }

    pub fn allows(&mut self, value: i128) -> bool {
        (self.bounds.0.into()..=self.bounds.1.into()).contains(&value)
            && self.impossible_rule(value as i64).is_none()
    }

    fn search(&mut self, rng: &mut Rng, preferred: i64, rule: &Rule) -> Option<i64> {
        let field = &self.values.schema.fields[self.field];
        if !field.members.is_empty() {
            let count = field.members.len();
            let first = rng.random_range(0..count);
            let mut members = (0..count).map(|step| field.members[(first + step) % count]);
            return members.find(|&member| self.impossible_rule(member).is_none());
        }
        if let Some(value) = self.search_beside_keys(rng, rule) {
            return Some(value);
        }
        let (low, high) = self.bounds;
        let gaps = [preferred, preferred.saturating_add(1)]
            .map(|value| self.try_value(value, |estimate| estimate.gap(rule)));
        let preferred = i128::from(preferred);
        // One step of the secant method solves a linear equality, and most that use `%`.
        let root = || preferred.checked_sub(gaps[0]?.checked_div(gaps[1]?.checked_sub(gaps[0]?)?)?);
        if let Some(near) = [preferred - 1, preferred + 1]
            .into_iter()
            .chain(root())
            .find(|&value| self.allows(value))
        {
            // If the other side is still an interval, the root is only the furthest allowed value.
            return Some(self.approach(near, preferred) as i64);
        }
        if rule.test.is_scattered() {
            let mut around = (2..=MAX_SCAN).flat_map(|step| [preferred - step, preferred + step]);
            if let Some(near) = around.find(|&value| self.allows(value)) {
                return Some(near as i64);
            }
        }
        // Try values that the rule may compare with, then growing distances, then random values.
        let previous = self.values.columns[self.field].values.last().copied();
        let others = rule
            .test
            .fields()
            .filter_map(|id| self.values.columns[id].values.last().copied());
        let known: Vec<i64> = previous
            .into_iter()
            .chain([low, high, 0])
            .chain(others)
            .collect();
        let next_to_known = known
            .iter()
            .flat_map(|&value| [0, 1, -1].map(|step| i128::from(value) + step));
        let distant = (1..64).flat_map(|bit| {
            [
                i128::from(low) + (1 << bit),
                preferred - bit,
                preferred + bit,
            ]
        });
        let drawn = (0..32).map(|_| rng.random_range(low..=high).into());
        let allowed = next_to_known
            .chain(distant)
            .chain(drawn)
            .find(|&value| self.allows(value))?;
        Some(self.approach(allowed, preferred) as i64)
    }

    /// The keys of a set are scattered, so there is no border to find. This tries the neighbours of the
    /// previous value, and then random values: many of them, if the set fills most of the range.
    fn search_beside_keys(&mut self, rng: &mut Rng, rule: &Rule) -> Option<i64> {
        rule.test.variables().next()?;
        let keys = rule.test.parts().into_iter().find_map(|part| match *part {
            Expr::Entry(set, _) => Some(self.values.memory.keys(set).len() as u64),
            _ => None,
        })?;
        let (low, high) = self.bounds;
        let width = high.abs_diff(low);
        let is_crowded = keys <= width && width <= 2 * keys;
        let drawn =
            (0..32 + if is_crowded { 8 * width } else { 0 }).map(|_| rng.random_range(low..=high));
        let previous = self.values.columns[self.field].values.last().copied();
        let neighbours = previous
            .into_iter()
            .flat_map(|value| [value.saturating_sub(1), value.saturating_add(1)]);
        neighbours
            .chain(drawn)
            .find(|&value| self.allows(value.into()))
    }

    /// Moves from an allowed value toward a forbidden one in growing steps, and stops at the border.
    fn approach(&mut self, mut allowed: i128, mut forbidden: i128) -> i128 {
        let mut stride = 1;
        while (forbidden - allowed).abs() > 1 {
            let next = allowed + ((forbidden - allowed) / 2).clamp(-stride, stride);
            if self.allows(next) {
                (allowed, stride) = (next, (4 * stride).min(1 << 64));
            } else {
                forbidden = next;
            }
        }
        allowed
    }
}
