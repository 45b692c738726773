//! Bends a wished-for value until the rules can still be met.
//!
//! What is not drawn yet stands for its whole range, so a rule is judged at its first name: the
//! count of tests already leaves room for each test's share of a sum.

use rand::RngExt;

use super::Rng;
use super::rows;
use crate::description::{
    Description, Expr, FieldId, Fold, Interval, Operator, Rule, Tally, Values,
};

/// How far to look for a prime or a multiple: several times the mean gap between 64-bit primes.
const SCATTER: i128 = 200;

/// What to assume about the values that are still to come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Future {
    /// They will make do with what is left.
    Modest,
    /// They will want as much as this one: even shares of a sum, and a square for `n * m <= 1e6`.
    Alike,
}

/// What the value at hand stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Value,
    /// The sum of a whole row, of which no element is drawn yet.
    RowSum,
}

/// The rules as they look once a value has been put at the end of its column, but not tallied.
struct Outlook<'a> {
    description: &'a Description,
    values: &'a Values<'a>,
    field: FieldId,
    subject: Subject,
    future: Future,
}

impl Outlook<'_> {
    fn range(&self, expr: &Expr) -> Interval {
        expr.range(&|leaf| self.leaf(leaf))
    }

    fn leaf(&self, leaf: &Expr) -> Interval {
        let (description, own) = (self.description, &self.description.fields[self.field]);
        let known = || self.values.eval(leaf).map(Interval::point);
        match *leaf {
            Expr::Name(id) if id > self.field => {
                let later = &description.fields[id];
                match self.values.eval(&Expr::Name(self.field)) {
                    Some(value)
                        if self.future == Future::Alike
                            && own.is_count()
                            && later.is_count()
                            && later.block == own.block =>
                    {
                        Interval::new(
                            value.clamp(later.hull.low, later.hull.high),
                            later.hull.high,
                        )
                    }
                    _ => later.hull,
                }
            }
            Expr::Element(id, ref subscripts) => {
                let is_known = id <= self.field
                    && subscripts
                        .iter()
                        .all(|subscript| self.range(subscript).exact().is_some());
                is_known.then(known).flatten().unwrap_or(Interval::ANY)
            }
            Expr::Round(block) if !description.encloses(block, own.block) => description.hull(leaf),
            Expr::Tally(tally) if self.future == Future::Alike => {
                // The others want at least as much, and may take more to make a sum exact.
                let modest = Outlook {
                    future: Future::Modest,
                    ..*self
                }
                .leaf(leaf);
                let alike = self.total(&description.tallies[tally], self.values.totals[tally]);
                Interval::new(alike.low, alike.high.max(modest.high))
            }
            Expr::Tally(tally) => {
                self.total(&description.tallies[tally], self.values.totals[tally])
            }
            _ => known().unwrap_or(Interval::ANY),
        }
    }

    fn total(&self, tally: &Tally, so_far: i128) -> Interval {
        let (description, own) = (self.description, &self.description.fields[self.field]);
        let begun = description.encloses(tally.scope, own.block);
        let mut total = Interval::point(if begun { so_far } else { tally.fold.identity() });
        let mut add = |term: Interval, copies: Interval| {
            let operator = if tally.fold == Fold::Min {
                Operator::Min
            } else {
                Operator::Max
            };
            total = match tally.fold {
                Fold::Sum => total.plus(term.times(copies)),
                _ if copies.high == 0 => total,
                _ if copies.low == 0 => total.union(total.apply(operator, term)),
                _ => total.apply(operator, term),
            };
        };
        for part in &tally.parts {
            let home = description.fields[part.field].block;
            let is_open = |&block: &usize| description.encloses(block, own.block);
            let open = description.between(tally.scope, home).filter(is_open);
            let innermost = description
                .between(tally.scope, home)
                .find(is_open)
                .unwrap_or(tally.scope);
            // What this round still adds, and how many more elements of this very row follow.
            let (term, mut copies, elements) = match self.values.columns[self.field].runs.last() {
                _ if part.field < self.field => (part.hull, Interval::point(0), 0),
                _ if part.field == self.field && self.subject == Subject::RowSum => {
                    let sum = self.values.eval(&Expr::Name(self.field));
                    (
                        sum.map_or(Interval::ANY, Interval::point),
                        Interval::point(1),
                        0,
                    )
                }
                Some(run) if part.field == self.field => {
                    let left = run.start + run.rows * run.width
                        - self.values.columns[self.field].values.len();
                    (self.range(&part.term), Interval::point(1), left as i128)
                }
                _ => {
                    let term = if part.term.uses_index() {
                        part.hull
                    } else {
                        self.range(&part.term)
                    };
                    (
                        term,
                        description.copies(part.field, innermost, &|count| self.range(count)),
                        0,
                    )
                }
            };
            // What a `count` adds cannot be shared out: all its zeros would come before its ones.
            let is_divisible = self.subject == Subject::RowSum || part.hull != Interval::MAYBE;
            let alike = self.future == Future::Alike && part.field >= self.field && is_divisible;
            if alike {
                copies = copies.times(Interval::point(elements + 1));
            } else {
                add(part.hull, Interval::point(elements));
            }
            for block in open {
                let round = self.values.rounds[block];
                let left = (round.count - round.number) as i128;
                if alike {
                    copies = copies.times(Interval::point(left + 1));
                } else {
                    let each =
                        description.copies(part.field, block, &|count| description.hull(count));
                    add(part.hull, each.times(Interval::point(left)));
                }
            }
            add(term, copies);
        }
        total
    }

    /// Where the two sides of an equality in `rule` stand, as their difference.
    fn gap(&self, rule: &Rule) -> Option<i128> {
        let Expr::Binary(Operator::Equal, sides) = &rule.test else {
            return None;
        };
        self.range(&sides[0])
            .low
            .checked_sub(self.range(&sides[1]).low)
    }
}

pub struct Fit<'a, 'v> {
    pub description: &'a Description,
    pub values: &'v mut Values<'a>,
    pub field: FieldId,
    pub subject: Subject,
    pub bounds: (i64, i64),
    pub future: Future,
}

impl<'a> Fit<'a, '_> {
    /// A value near `wish` that keeps every rule in reach, or else the rule that is in the way.
    pub fn settle(&mut self, rng: &mut Rng, wish: i64) -> Result<i64, &'a Rule> {
        loop {
            let Some(rule) = self.obstacle(wish) else {
                return Ok(wish);
            };
            match self.search(rng, wish, rule) {
                Some(value) => return Ok(value),
                None if self.future == Future::Alike => self.future = Future::Modest,
                None => return Err(rule),
            }
        }
    }

    fn with<T>(&mut self, value: i64, look: impl FnOnce(&Outlook) -> T) -> T {
        self.values.columns[self.field].values.push(value);
        let seen = look(&Outlook {
            description: self.description,
            values: self.values,
            field: self.field,
            subject: self.subject,
            future: self.future,
        });
        self.values.columns[self.field].values.pop();
        seen
    }

    fn obstacle(&mut self, value: i64) -> Option<&'a Rule> {
        let description = self.description;
        let mut rules = description.fields[self.field]
            .watched
            .iter()
            .map(|&rule| &description.rules[rule]);
        self.with(value, |outlook| {
            rules.find(|rule| !outlook.range(&rule.test).may_hold())
        })
    }

    pub fn allows(&mut self, value: i128) -> bool {
        (self.bounds.0.into()..=self.bounds.1.into()).contains(&value)
            && self.obstacle(value as i64).is_none()
    }

    fn search(&mut self, rng: &mut Rng, wish: i64, rule: &Rule) -> Option<i64> {
        let field = &self.description.fields[self.field];
        if !field.members.is_empty() {
            let (first, count) = (
                rng.random_range(0..field.members.len()),
                field.members.len(),
            );
            let mut members =
                (0..count).map(|step| rows::member(field, ((first + step) % count) as i64));
            return members.find(|&member| self.obstacle(member).is_none());
        }
        let (low, high) = self.bounds;
        let gaps = [wish, wish.saturating_add(1)]
            .map(|value| self.with(value, |outlook| outlook.gap(rule)));
        let wish = i128::from(wish);
        // One step of the secant method solves a linear equality, and most that use `%`.
        let root = || wish.checked_sub(gaps[0]?.checked_div(gaps[1]?.checked_sub(gaps[0]?)?)?);
        if let Some(near) = [wish - 1, wish + 1]
            .into_iter()
            .chain(root())
            .find(|&value| self.allows(value))
        {
            // Where the other side is still a range, the root is only the far end of what it allows.
            return Some(self.approach(near, wish) as i64);
        }
        if rule.test.is_scattered() {
            let mut around = (2..=SCATTER).flat_map(|step| [wish - step, wish + step]);
            if let Some(near) = around.find(|&value| self.allows(value)) {
                return Some(near as i64);
            }
        }
        let previous = self.values.columns[self.field].values.last().copied();
        let others = rule
            .test
            .fields()
            .filter_map(|id| self.values.columns[id].values.last().copied());
        let landmarks: Vec<i64> = previous
            .into_iter()
            .chain([low, high, 0])
            .chain(others)
            .collect();
        let beside = landmarks
            .iter()
            .flat_map(|&landmark| [0, 1, -1].map(|step| i128::from(landmark) + step));
        let ladder = (1..64).flat_map(|bit| [i128::from(low) + (1 << bit), wish - bit, wish + bit]);
        let drawn = (0..32).map(|_| rng.random_range(low..=high).into());
        let foothold = beside
            .chain(ladder)
            .chain(drawn)
            .find(|&value| self.allows(value))?;
        Some(self.approach(foothold, wish) as i64)
    }

    /// Gallops from an allowed value toward a forbidden one, and stops at the border.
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
