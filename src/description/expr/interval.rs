//! Interval arithmetic: the values that an expression can have while some of its names are unknown.

use super::arithmetic;
use super::tree::{Expr, Operator};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ANY: Self = Self::new(-i128::MAX, i128::MAX);
    pub const ZERO_OR_ONE: Self = Self::new(0, 1);
    pub const SIGN: Self = Self::new(-1, 1);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn exact(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn may_hold(self) -> bool {
        self != Self::point(0)
    }

    pub fn must_hold(self) -> bool {
        self.low > 0 || self.high < 0
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(
            self.low.saturating_add(other.low),
            self.high.saturating_add(other.high),
        )
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    /// As a number of elements or rounds, which is never negative.
    pub fn as_count(self) -> Self {
        Self::new(self.low.max(0), self.high.max(0))
    }

    fn negated(self) -> Self {
        Self::new(self.high.saturating_neg(), self.low.saturating_neg())
    }

    fn abs(self) -> Self {
        let negated = self.negated();
        Self::new(
            self.low.max(negated.low).max(0),
            self.high.max(negated.high),
        )
    }

    /// For an operation that is monotone in each argument.
    fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let corner = |left, right| Self::point(operation(left, right));
        corner(self.low, other.low)
            .union(corner(self.low, other.high))
            .union(corner(self.high, other.low))
            .union(corner(self.high, other.high))
    }

    pub fn apply(self, operator: Operator, other: Self) -> Self {
        if let (Some(left), Some(right)) = (self.exact(), other.exact())
            && let Some(value) = operator.apply(left, right)
        {
            return Self::point(value);
        }
        let truth = |must: bool, may: bool| Self::new(must.into(), may.into());
        let overlap = self.low <= other.high && other.low <= self.high;
        match operator {
            Operator::Add => self.plus(other),
            Operator::Subtract => self.plus(other.negated()),
            Operator::Multiply => self.times(other),
            Operator::Divide if other.low > 0 => self.corners(other, i128::div_euclid),
            Operator::Divide => self.union(self.negated()),
            Operator::Remainder => Self::new(0, (other.abs().high - 1).max(0)),
            Operator::Power if other.low >= 0 => {
                let power =
                    |base: i128, exponent: i128| base.saturating_pow(exponent.min(128) as u32);
                let size = self.abs().corners(other, power);
                if self.low >= 0 {
                    size
                } else {
                    size.union(size.negated())
                }
            }
            Operator::Power => Self::ANY,
            Operator::Min => self.corners(other, i128::min),
            Operator::Max => self.corners(other, i128::max),
            Operator::Gcd => Self::new(0, self.abs().high.max(other.abs().high)),
            Operator::Less => truth(self.high < other.low, self.low < other.high),
            Operator::AtMost => truth(self.high <= other.low, self.low <= other.high),
            Operator::Equal => truth(false, overlap),
            Operator::Unequal => truth(!overlap, true),
            Operator::And => truth(
                self.must_hold() && other.must_hold(),
                self.may_hold() && other.may_hold(),
            ),
            Operator::Or => truth(
                self.must_hold() || other.must_hold(),
                self.may_hold() || other.may_hold(),
            ),
        }
    }
}

impl Expr {
    /// `leaf` gives the interval of each name, element, index and total.
    pub fn interval(&self, leaf: &impl Fn(&Self) -> Interval) -> Interval {
        match self {
            Self::Number(number) => Interval::point(*number),
            Self::Abs(inner) => inner.interval(leaf).abs(),
            Self::Prime(inner) => {
                let known = inner.interval(leaf).exact().and_then(arithmetic::is_prime);
                known.map_or(Interval::ZERO_OR_ONE, |truth| Interval::point(truth.into()))
            }
            Self::Binary(operator, sides) => sides[0]
                .interval(leaf)
                .apply(*operator, sides[1].interval(leaf)),
            _ => leaf(self),
        }
    }
}
