//! An expression or a condition.

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub base: String,
    pub indices: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// The digits without the point, and how many of them came after it.
    Number(i128, u32),
    Text(String),
    /// A name as the statement writes it.
    Name(Name),
    /// A name that was found in the layout, with the indices that vary.
    Value(usize, Vec<Term>),
    Dots,
    /// A function, or one of the brackets `bars`, `tuple`, `set` and `interval`.
    Call(&'static str, Vec<Term>),
    /// An operator of the description language, or a space for terms that stand side by side.
    Binary(&'static str, Box<[Term; 2]>),
}

impl Term {
    pub fn integer(value: i128) -> Self {
        Self::Number(value, 0)
    }

    pub fn name(base: &str) -> Self {
        Self::Name(Name {
            base: base.to_owned(),
            indices: Vec::new(),
        })
    }

    pub fn join(self, operator: &'static str, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    pub fn inside(self, function: &'static str) -> Self {
        Self::Call(function, vec![self])
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Number(digits, places) => Self::Number(-digits, places),
            _ => self.inside("-"),
        }
    }

    /// The term as a part that is not a number, if any, and an integer that is added to it.
    pub fn split_offset(&self) -> (Option<&Self>, i128) {
        match self {
            Self::Number(value, 0) => (None, *value),
            Self::Binary(sign @ ("+" | "-"), sides) => match sides[1] {
                Self::Number(offset, 0) => {
                    (Some(&sides[0]), if *sign == "+" { offset } else { -offset })
                }
                _ => (Some(self), 0),
            },
            _ => (Some(self), 0),
        }
    }

    pub fn plus(&self, more: i128) -> Self {
        let (rest, offset) = self.split_offset();
        match (rest.cloned(), offset.saturating_add(more)) {
            (None, sum) => Self::integer(sum),
            (Some(rest), 0) => rest,
            (Some(rest), sum @ 1..) => rest.join("+", Self::integer(sum)),
            (Some(rest), sum) => rest.join("-", Self::integer(sum.saturating_neg())),
        }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Name(Name { indices, .. }) | Self::Value(_, indices) | Self::Call(_, indices) => {
                indices
            }
            Self::Binary(_, sides) => &sides[..],
            _ => &[],
        }
    }

    /// This term and every one within it.
    pub fn parts(&self) -> Vec<&Self> {
        [self]
            .into_iter()
            .chain(self.children().iter().flat_map(Self::parts))
            .collect()
    }

    /// The values of the layout that the term uses.
    pub fn values(&self) -> Vec<usize> {
        let ids = self.parts().into_iter().filter_map(|part| match part {
            Self::Value(id, _) => Some(*id),
            _ => None,
        });
        ids.collect()
    }

    pub fn calls(&self, functions: &[&str]) -> bool {
        let is_call =
            |part: &&Self| matches!(part, Self::Call(name, _) if functions.contains(name));
        self.parts().iter().any(is_call)
    }

    /// The operands of a run of `operator`.
    pub fn operands(&self, operator: &str) -> Vec<&Self> {
        match self {
            Self::Binary(own, sides) if *own == operator => sides
                .iter()
                .flat_map(|side| side.operands(operator))
                .collect(),
            _ => vec![self],
        }
    }

    /// The same term with other children. `None` if `change` gives none for one of them.
    pub fn map(&self, mut change: impl FnMut(&Self) -> Option<Self>) -> Option<Self> {
        let children: Vec<Self> = self
            .children()
            .iter()
            .map(&mut change)
            .collect::<Option<_>>()?;
        Some(match self {
            Self::Name(name) => Self::Name(Name {
                base: name.base.clone(),
                indices: children,
            }),
            Self::Value(id, _) => Self::Value(*id, children),
            Self::Call(function, _) => Self::Call(function, children),
            Self::Binary(operator, _) => {
                Self::Binary(operator, Box::new(children.try_into().ok()?))
            }
            _ => self.clone(),
        })
    }

    /// Its value, roughly. `leaf` is asked first about each part.
    pub fn estimate(&self, leaf: &dyn Fn(&Self) -> Option<f64>) -> Option<f64> {
        if let Some(value) = leaf(self) {
            return Some(value);
        }
        let inner = || {
            self.children()
                .iter()
                .map(|child| child.estimate(leaf))
                .collect::<Option<Vec<_>>>()
        };
        Some(match self {
            Self::Number(digits, places) => *digits as f64 / 10_f64.powi(*places as i32),
            Self::Call("-", _) => -inner()?[0],
            Self::Call("min", _) => inner()?.into_iter().reduce(f64::min)?,
            Self::Call("max", _) => inner()?.into_iter().reduce(f64::max)?,
            Self::Binary(operator, _) => match (*operator, &inner()?[..]) {
                ("+", [left, right]) => left + right,
                ("-", [left, right]) => left - right,
                ("*" | " ", [left, right]) => left * right,
                ("/", [left, right]) => (left / right).floor(),
                ("^", [left, right]) => left.powf(*right),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Its value, if it has no names.
    pub fn constant(&self) -> Option<f64> {
        self.estimate(&|_| None)
    }
}

impl Name {
    /// The indices as `count` of them. `A_{ij}` and `A_{1W}` have two, though no comma says so.
    pub fn indices_as(&self, count: usize) -> Vec<Term> {
        let [index] = &self.indices[..] else {
            return self.indices.clone();
        };
        match index {
            _ if count != 2 => vec![index.clone()],
            Term::Number(both @ (0 | 10..=99), 0) => {
                vec![Term::integer(both / 10), Term::integer(both % 10)]
            }
            Term::Binary(" ", sides) => sides.to_vec(),
            Term::Name(Name { base, indices }) if base.len() == 2 => {
                let second = Name {
                    base: base[1..].to_owned(),
                    indices: indices.clone(),
                };
                vec![Term::name(&base[..1]), Term::Name(second)]
            }
            _ => vec![index.clone()],
        }
    }
}
