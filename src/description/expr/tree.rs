//! An expression, as a tree of operations on integers. True is 1, and false is 0.

use super::arithmetic;

/// Fields are numbered in the order in which they are written.
pub type FieldId = usize;
pub type BlockId = usize;
pub type VariableId = usize;

#[derive(Clone, PartialEq, Eq)]
pub enum Expr {
    Number(i128),
    /// The latest value of a single field.
    Name(FieldId),
    /// The value that a single field had in the earlier round that a rule is comparing with.
    Earlier(FieldId),
    /// An element of the latest row or grid, counted from 1.
    Element(FieldId, Vec<Expr>),
    /// `i` or `j`: the index of the current element along this axis.
    Index(usize),
    /// `i` elsewhere: the number of this repeat's round.
    Round(BlockId),
    Total(usize),
    /// A running value, or the size of a set or a map.
    Variable(VariableId),
    /// The entry of a map, or how many times a set holds the key.
    Entry(VariableId, Vec<Expr>),
    /// The latest word, row or grid as a whole. It has no value, and can only be compared.
    Whole(FieldId),
    /// A word in quotes, to compare with a whole word.
    Text(Vec<i64>),
    /// -1, 0 or 1, as the first whole is before, equal to or after the second.
    Order(Box<[Expr; 2]>),
    Abs(Box<Expr>),
    Prime(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

impl Operator {
    /// `None` on overflow, a zero divisor or a negative exponent.
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            // Euclidean, so that `x % 2 == 1` is true for odd negative numbers too.
            Self::Divide => left.checked_div_euclid(right),
            Self::Remainder => left.checked_rem_euclid(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Gcd => arithmetic::gcd(left, right),
            Self::Less => Some((left < right).into()),
            Self::AtMost => Some((left <= right).into()),
            Self::Equal => Some((left == right).into()),
            Self::Unequal => Some((left != right).into()),
            Self::And => Some((left != 0 && right != 0).into()),
            Self::Or => Some((left != 0 || right != 0).into()),
        }
    }

    pub fn compares(self) -> bool {
        matches!(
            self,
            Self::Less | Self::AtMost | Self::Equal | Self::Unequal
        )
    }
}

impl Expr {
    /// `self operator other`, computed at once if both are numbers.
    pub fn with(self, operator: Operator, other: Self) -> Self {
        if let (Self::Number(left), Self::Number(right)) = (&self, &other)
            && let Some(number) = operator.apply(*left, *right)
        {
            return Self::Number(number);
        }
        Self::Binary(operator, Box::new([self, other]))
    }

    pub fn plus(self, number: i128) -> Self {
        match number {
            0 => self,
            _ => self.with(Operator::Add, Self::Number(number)),
        }
    }

    pub fn times(self, other: Self) -> Self {
        self.with(Operator::Multiply, other)
    }

    pub fn at_most(self, other: Self) -> Self {
        self.with(Operator::AtMost, other)
    }

    /// This expression and every one within it.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            parts.extend(part.operands());
            next += 1;
        }
        parts
    }

    fn operands(&self) -> &[Self] {
        match self {
            Self::Element(_, subscripts) | Self::Entry(_, subscripts) => subscripts,
            Self::Abs(inner) | Self::Prime(inner) => std::slice::from_ref(inner),
            Self::Binary(_, sides) | Self::Order(sides) => &sides[..],
            _ => &[],
        }
    }

    fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.operands().iter().any(|operand| operand.any(test))
    }

    /// The fields that are named outside any total.
    pub fn fields(&self) -> impl Iterator<Item = FieldId> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Name(id) | Self::Element(id, _) => Some(*id),
            _ => None,
        })
    }

    pub fn names(&self, id: FieldId) -> bool {
        self.any(&|part| *part == Self::Name(id))
    }

    /// Whether this is `a[i]` or `g[i][j]`, of the given field.
    pub fn is_each_of(&self, id: FieldId) -> bool {
        let is_own = |(axis, subscript): (usize, &Self)| *subscript == Self::Index(axis);
        matches!(self, Self::Element(own, subscripts)
            if *own == id && subscripts.iter().enumerate().all(is_own))
    }

    /// Whether the values that make this true are scattered, like primes or multiples.
    pub fn is_scattered(&self) -> bool {
        self.any(&|part| {
            matches!(
                part,
                Self::Prime(_) | Self::Binary(Operator::Gcd | Operator::Remainder, _)
            )
        })
    }

    /// The variables that are named, as running values, by their size or by an entry.
    pub fn variables(&self) -> impl Iterator<Item = VariableId> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Variable(id) | Self::Entry(id, _) => Some(*id),
            _ => None,
        })
    }

    /// The set and the key, if this is `key in set`.
    pub fn required_entry(&self) -> Option<(VariableId, &[Self])> {
        match self {
            Self::Binary(Operator::Unequal, sides) => match &**sides {
                [Self::Entry(set, key), Self::Number(0)] => Some((*set, key)),
                _ => None,
            },
            _ => None,
        }
    }

    /// Puts `new` in the place of each `old`.
    pub fn replace(&mut self, old: &Self, new: &Self) {
        let operands = match self {
            _ if self == old => return self.clone_from(new),
            Self::Element(_, subscripts) | Self::Entry(_, subscripts) => &mut subscripts[..],
            Self::Abs(inner) | Self::Prime(inner) => std::slice::from_mut(&mut **inner),
            Self::Binary(_, sides) => &mut sides[..],
            _ => &mut [],
        };
        operands
            .iter_mut()
            .for_each(|operand| operand.replace(old, new));
    }

    pub fn compares_rounds(&self) -> bool {
        self.any(&|part| matches!(part, Self::Earlier(_)))
    }

    pub fn has_total(&self) -> bool {
        self.any(&|part| matches!(part, Self::Total(_)))
    }

    pub fn compares_wholes(&self) -> bool {
        self.any(&|part| matches!(part, Self::Order(_)))
    }

    pub fn uses_index(&self) -> bool {
        self.any(&|part| matches!(part, Self::Index(_)))
    }
}
