//! What a description declares: its fields, blocks, rules and totals. This is plain data that all
//! constructs share. The order of the statements is kept by the walker.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::error::Span;
use super::expr::{BlockId, Expr, FieldId, Interval, VariableId};
use super::limits::{MAX_COUNT, MAX_VARIABLE};

/// The block that is the whole input.
pub const TOP: BlockId = 0;

pub struct Schema {
    pub fields: Vec<Field>,
    pub blocks: Vec<Block>,
    pub rules: Vec<Rule>,
    pub totals: Vec<Total>,
    pub variables: Vec<Variable>,
    pub recent: RecentUpdates,
    /// The values of `--n`.
    pub sizes: RangeInclusive<usize>,
}

/// A name in the input. Every value is stored as an integer, whatever its notation.
pub struct Field {
    pub name: String,
    pub span: Span,
    pub block: BlockId,
    /// Empty for a single value. A row has one length, and a grid has two.
    pub lengths: Vec<Expr>,
    pub low: Expr,
    pub high: Expr,
    /// Contains every value that the field can have in any input.
    pub interval: Interval,
    /// The allowed values in ascending order. Empty if the whole range is allowed.
    pub members: Vec<i64>,
    pub notation: Notation,
    pub modifiers: ModifierEffects,
    pub role: Role,
    /// The totals that each value is added to, as indices of a total and of its part.
    pub totals: Vec<(usize, usize)>,
    /// The rules that a bad choice of this value can make impossible to meet.
    pub rules: Vec<usize>,
    /// Whether it is drawn but not written.
    pub is_hidden: bool,
    /// Whether the construct around it chooses the values of all its rounds at once.
    pub is_planned: bool,
    /// Whether it uses up a range that later rounds need too, through a running value.
    pub shares_range: bool,
    pub formula: Option<Expr>,
    /// What happens after each of its values.
    pub actions: Vec<Action>,
    pub pick: Option<Pick>,
}

/// A field is often drawn from the keys of a set. A random value would seldom be one of them.
#[derive(Clone, Copy)]
pub struct Pick {
    pub set: VariableId,
    pub part: KeyPart,
    /// Whether it is the first field of the key, which chooses for the others too.
    pub chooses: bool,
    /// How often a key is taken, out of four times.
    pub quarters: u32,
}

/// What a field takes from a key. A word and its length take the last two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyPart {
    Item(usize),
    Whole,
    Length,
}

/// Something that the input does not show, and that changes while the input is read.
pub struct Variable {
    pub name: String,
    pub block: BlockId,
    pub kind: VariableKind,
    /// The number of items in a key, once a key has been seen.
    pub items: Option<usize>,
    /// Everything that its updates depend on. For a running value, the first is its first value.
    pub sources: Vec<Expr>,
    /// What each update adds after a value of a field, as long as the running value is such a sum.
    pub terms: Option<Vec<(FieldId, Expr)>>,
    /// Whether it depends on a hidden value.
    pub is_hidden: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VariableKind {
    Number,
    Set,
    Multiset,
    Map,
    /// Pairs are edges, and a pair is in it if its two vertices are connected.
    Components,
}

impl Variable {
    /// Contains a running value, or each entry.
    pub fn entry_interval(&self) -> Interval {
        match self.kind {
            VariableKind::Set | VariableKind::Components => Interval::ZERO_OR_ONE,
            VariableKind::Multiset => Interval::new(0, MAX_VARIABLE),
            VariableKind::Number | VariableKind::Map => Interval::new(-MAX_VARIABLE, MAX_VARIABLE),
        }
    }
}

pub enum Action {
    /// Empties a set or a map.
    Clear(VariableId),
    Update(Update),
    /// An index into the rules.
    Check(usize),
}

#[derive(Clone)]
pub struct Update {
    /// A running value or an entry.
    pub target: Expr,
    pub value: Expr,
    pub condition: Option<Expr>,
}

/// The last updates before the line that is being checked, if no field or block lies between them.
#[derive(Default)]
pub struct RecentUpdates {
    pub updates: Vec<Update>,
    /// The fields that come between the updates before those, and those.
    pub after: Range<FieldId>,
}

/// What other code must know about the modifiers of a field, such as `sorted`.
#[derive(Default)]
pub struct ModifierEffects {
    pub count: usize,
    /// The values must stay in their order.
    pub is_ordered: bool,
    /// No two values may be equal.
    pub is_distinct: bool,
    /// An element can only be removed together with another one.
    pub is_paired: bool,
    /// The word is the digits of one long integer.
    pub is_number: bool,
    /// The word must match a pattern, so only some lengths may be possible.
    pub has_pattern: bool,
    /// The values are vertices, and each element belongs to one.
    pub is_parents: bool,
    /// The earlier row that the elements are taken from.
    pub source: Option<FieldId>,
    /// Characters that are allowed besides the members. Only a modifier places them.
    pub reserved: Vec<u8>,
}

#[derive(PartialEq, Eq)]
pub enum Notation {
    Integer,
    /// An integer with zeros before it, to make at least this many digits.
    Padded(usize),
    /// A number with this many decimal places. The value counts units of the last place.
    Decimal(u32),
    /// The value is an index into these words.
    Word(Vec<String>),
    /// The value is a byte, and a row is written without spaces.
    Letter,
    /// The length of the next field, or another count, that is not written in the input.
    Unwritten,
}

/// What a field means to a generator or to the shrinker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Count(Counted),
    /// Refers to one of the things that `count` counts. The first of them has the number `base`.
    Position {
        count: FieldId,
        base: i64,
    },
    /// An end of an edge.
    Endpoint,
    /// Any other value.
    Quantity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counted {
    /// Independent tests in one file.
    Tests,
    Items,
    /// The vertices of a graph whose edges have a separate count.
    Vertices,
    Edges,
}

pub struct Block {
    pub parent: BlockId,
    pub kind: BlockKind,
    /// The expressions that set the size of the block, and what each one counts.
    pub sizes: Vec<(Expr, Counted)>,
    /// How many of its statements hold input. Rules hold none.
    pub input_statements: usize,
}

pub enum BlockKind {
    Top,
    Branch,
    /// The block occurs this many times. Each time is a round.
    Repeat(Expr),
}

pub struct Rule {
    pub test: Expr,
    /// The rule as a phrase that fits after "cannot meet".
    pub text: Arc<str>,
    pub span: Span,
    pub block: BlockId,
    /// If set, the rule must hold for each element of this row or grid.
    pub over: Option<FieldId>,
    /// Whether it follows from another statement, and was not written with `require`.
    pub is_implied: bool,
    /// The first field that it restricts. Before that one, its variables may have other values.
    pub since: FieldId,
}

/// A running `sum`, `min` or `max`. A `count` is a sum of zeros and ones.
pub struct Total {
    pub fold: Fold,
    /// The total starts again each time that this block begins.
    pub scope: BlockId,
    /// One part, or one for each branch that has the name.
    pub parts: Vec<Part>,
    pub interval: Interval,
    /// Whether it depends on a hidden value.
    pub is_hidden: bool,
}

pub struct Part {
    /// Each value of this field adds one `term`.
    pub field: FieldId,
    pub term: Expr,
    /// Whether the term is the value itself, as in `sum(a)`.
    pub is_value: bool,
    pub interval: Interval,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
    Max,
}

impl Fold {
    pub fn identity(self) -> i128 {
        match self {
            Self::Sum => 0,
            Self::Min => i64::MAX.into(),
            Self::Max => i64::MIN.into(),
        }
    }

    pub fn apply(self, total: i128, term: i128) -> i128 {
        match self {
            Self::Sum => total.saturating_add(term),
            Self::Min => total.min(term),
            Self::Max => total.max(term),
        }
    }
}

impl Field {
    pub fn is_single(&self) -> bool {
        self.lengths.is_empty()
    }

    pub fn is_grid(&self) -> bool {
        self.lengths.len() == 2
    }

    pub fn is_word(&self) -> bool {
        self.notation == Notation::Letter && self.lengths.len() == 1
    }

    /// Whether this is text with spaces, which takes the rest of its line.
    pub fn has_spaces(&self) -> bool {
        self.notation == Notation::Letter && self.members[0] == i64::from(b' ')
    }

    pub fn is_count(&self) -> bool {
        matches!(self.role, Role::Count(_))
    }

    /// Whether this is a number that is neither a count nor a position.
    pub fn is_quantity(&self) -> bool {
        self.role == Role::Quantity
            && matches!(
                self.notation,
                Notation::Integer | Notation::Padded(_) | Notation::Decimal(_)
            )
    }

    /// The place of a value among the members, the simplest first. The shrinker lowers that place.
    pub fn member_index(&self, value: i64) -> i64 {
        let place = self.members.partition_point(|&member| member < value);
        match self.dot() {
            Some(dot) if place == dot => 0,
            dot => (place + usize::from(dot > Some(place))) as i64,
        }
    }

    /// The inverse of [`Self::member_index`].
    pub fn member_at(&self, index: usize) -> i64 {
        self.members[match self.dot() {
            Some(dot) if index == 0 => dot,
            dot => index - usize::from(dot >= Some(index)),
        }]
    }

    /// The place of `.` among the members. It is an empty cell, and so the simplest character.
    fn dot(&self) -> Option<usize> {
        let place = self.members.binary_search(&b'.'.into()).ok();
        place.filter(|_| self.notation == Notation::Letter)
    }

    /// The number of elements of a row or a grid.
    pub fn cells(&self) -> Option<Expr> {
        self.lengths.iter().cloned().reduce(Expr::times)
    }

    /// Whether the field can have this value in some input, if the rules are ignored.
    pub fn may_be(&self, value: i128) -> bool {
        (self.interval.low..=self.interval.high).contains(&value)
            && (self.members.is_empty() || self.members.contains(&(value as i64)))
    }

    /// Whether the bounds differ from one element to the next.
    pub fn bounds_vary(&self) -> bool {
        let is_updated =
            |bound: &Expr| !self.actions.is_empty() && bound.variables().next().is_some();
        [&self.low, &self.high]
            .into_iter()
            .any(|bound| bound.uses_index() || is_updated(bound))
    }

    /// `a`, `a[i]` or `a[i][j]`, for a message.
    pub fn element_name(&self, [i, j]: [usize; 2]) -> String {
        match self.lengths.len() {
            0 => self.name.clone(),
            1 => format!("{}[{i}]", self.name),
            _ => format!("{}[{i}][{j}]", self.name),
        }
    }
}

impl Schema {
    /// `block`, the block around it, and so on up to [`TOP`].
    pub fn outward(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(block), |&block| {
            (block != TOP).then(|| self.blocks[block].parent)
        })
    }

    /// Whether `inner` is `outer` or lies within it.
    pub fn encloses(&self, outer: BlockId, inner: BlockId) -> bool {
        self.outward(inner).any(|block| block == outer)
    }

    /// `inner` and the blocks around it, up to but not including `outer`.
    pub fn between(&self, outer: BlockId, inner: BlockId) -> impl Iterator<Item = BlockId> {
        self.outward(inner).take_while(move |&block| block != outer)
    }

    /// The number of rounds of `block`, if it is a repeat.
    pub fn count(&self, block: BlockId) -> Option<&Expr> {
        match &self.blocks[block].kind {
            BlockKind::Repeat(count) => Some(count),
            _ => None,
        }
    }

    /// The innermost repeat that is `block` or lies around it.
    pub fn nearest_repeat(&self, block: BlockId) -> Option<BlockId> {
        self.outward(block)
            .find(|&block| self.count(block).is_some())
    }

    /// Whether an update of a running value uses its old value, as `+=` does.
    pub fn accumulates(&self, id: VariableId) -> bool {
        let uses_old = |source: &Expr| matches!(source, Expr::Binary(_, sides) if sides[0] == Expr::Variable(id));
        self.variables[id].sources.iter().any(uses_old)
    }

    pub fn has_hidden(&self) -> bool {
        self.fields.iter().any(|field| field.is_hidden)
    }

    /// Whether this name, total or variable is hidden. Its subscripts are not looked at.
    pub fn is_hidden(&self, leaf: &Expr) -> bool {
        match *leaf {
            Expr::Name(id) | Expr::Earlier(id) | Expr::Element(id, _) | Expr::Whole(id) => {
                self.fields[id].is_hidden
            }
            Expr::Total(total) => self.totals[total].is_hidden,
            Expr::Variable(id) | Expr::Entry(id, _) => self.variables[id].is_hidden,
            _ => false,
        }
    }

    /// Contains every value that `expr` can have in any input.
    pub fn interval(&self, expr: &Expr) -> Interval {
        expr.interval(&|leaf| match *leaf {
            Expr::Name(id) | Expr::Earlier(id) | Expr::Element(id, _) => self.fields[id].interval,
            Expr::Total(total) => self.totals[total].interval,
            Expr::Variable(id) if self.variables[id].kind != VariableKind::Number => {
                Interval::new(0, MAX_VARIABLE)
            }
            Expr::Variable(id) | Expr::Entry(id, _) => self.variables[id].entry_interval(),
            Expr::Order(_) => Interval::SIGN,
            Expr::Round(block) => {
                let last = self.count(block).map(|count| self.interval(count).high);
                Interval::new(1, last.unwrap_or(1).max(1))
            }
            _ => Interval::new(1, MAX_COUNT as i128),
        })
    }

    /// How many values `field` has in one round of `block`, given the interval of each count.
    pub fn copies(
        &self,
        field: FieldId,
        block: BlockId,
        interval: &impl Fn(&Expr) -> Interval,
    ) -> Interval {
        let field = &self.fields[field];
        let rounds = self
            .between(block, field.block)
            .map(|block| self.count(block).map_or(Interval::ZERO_OR_ONE, interval));
        let counts = rounds.chain(field.lengths.iter().map(interval));
        counts.fold(Interval::point(1), |all, count| all.times(count.as_count()))
    }

    /// The values that a total can have, given the interval of each expression.
    pub fn total_interval(&self, total: &Total, interval: &impl Fn(&Expr) -> Interval) -> Interval {
        let parts = total.parts.iter();
        let all = match total.fold {
            Fold::Sum => parts
                .map(|part| {
                    interval(&part.term).times(self.copies(part.field, total.scope, interval))
                })
                .reduce(Interval::plus),
            Fold::Min | Fold::Max => parts
                .map(|part| interval(&part.term))
                .reduce(Interval::union),
        };
        all.unwrap_or(Interval::ANY)
    }
}
