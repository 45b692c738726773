//! A checked description: blocks of statements over numbered fields.

use std::ops::RangeInclusive;

use super::error::Span;
use super::{Expr, Interval};

/// Fields are numbered in the order that they are written.
pub type FieldId = usize;
pub type BlockId = usize;

/// The block that is the whole input.
pub const TOP: BlockId = 0;

#[derive(Debug)]
pub struct Description {
    pub fields: Vec<Field>,
    pub blocks: Vec<Block>,
    pub rules: Vec<Rule>,
    pub tallies: Vec<Tally>,
    pub(super) sizes: RangeInclusive<usize>,
}

/// A name in the input. Every value is an integer, whatever its notation.
#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub span: Span,
    pub block: BlockId,
    /// None for one value, one for a row, two for a grid.
    pub lengths: Vec<Expr>,
    pub low: Expr,
    pub high: Expr,
    /// Holds every value that the field can take in any input.
    pub hull: Interval,
    /// The allowed values, in ascending order, where they are not the whole range.
    pub members: Vec<i64>,
    pub notation: Notation,
    pub order: Option<Order>,
    pub distinct: bool,
    /// Whether the word is a sequence of balanced brackets.
    pub balanced: bool,
    /// Characters that appear exactly once.
    pub once: Vec<u8>,
    pub role: Role,
    /// The tallies that each value adds to, and by which of their parts.
    pub feeds: Vec<(usize, usize)>,
    /// The rules that the choice of a value can put out of reach.
    pub watched: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notation {
    Integer,
    /// The value counts units of the last of this many places.
    Decimal(u32),
    /// The value is an index into these words.
    Word(Vec<String>),
    /// The value is a byte, and a row is written without spaces.
    Letter,
    /// The length of the next field, which the input does not state.
    Unwritten,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Count(Counted),
    /// Names one of the things that `count` counts. The first of them is number `base`.
    Position {
        count: FieldId,
        base: i64,
    },
    /// An end of an edge.
    Endpoint,
    Quantity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// Independent tests in one file.
    Tests,
    Items,
    /// The vertices of a graph whose edges have a count of their own.
    Vertices,
    Edges,
}

#[derive(Debug)]
pub struct Block {
    pub parent: BlockId,
    pub kind: BlockKind,
    pub statements: Vec<Statement>,
}

#[derive(Debug)]
pub enum BlockKind {
    Top,
    Branch,
    Repeat { count: Expr, graph: Option<Graph> },
}

#[derive(Debug)]
pub enum Statement {
    Line(Vec<FieldId>),
    Repeat(BlockId),
    Either(Vec<BlockId>),
    Require(usize),
    /// No two rounds of the block agree in all of these fields.
    Distinct {
        fields: Vec<FieldId>,
        text: String,
    },
}

/// What the lines of a repeat must form, read as edges.
#[derive(Debug)]
pub struct Graph {
    pub vertices: Expr,
    /// The number of the first vertex.
    pub base: i64,
    pub ends: [FieldId; 2],
    pub traits: Traits,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub tree: bool,
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    /// The first vertex reaches every other.
    pub rooted: bool,
}

#[derive(Debug)]
pub struct Rule {
    pub test: Expr,
    /// The rule in words that fit after "cannot meet".
    pub text: String,
    pub span: Span,
    pub block: BlockId,
    /// The row or grid for each of whose elements the rule holds.
    pub over: Option<FieldId>,
}

/// A running `sum`, `min` or `max`. A `count` is a sum of zeros and ones.
#[derive(Debug)]
pub struct Tally {
    pub fold: Fold,
    /// Each run of this block starts the tally afresh.
    pub scope: BlockId,
    /// One part, or one for each branch that has the name.
    pub parts: Vec<Part>,
    pub hull: Interval,
}

#[derive(Debug)]
pub struct Part {
    /// Each value of this field adds one `term`.
    pub field: FieldId,
    pub term: Expr,
    /// Whether the term is the value itself, as in `sum(a)`.
    pub is_bare: bool,
    pub hull: Interval,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub fn is_count(&self) -> bool {
        matches!(self.role, Role::Count(_))
    }

    /// Whether some input may have this value here, as far as the field itself tells.
    pub fn may_be(&self, value: i128) -> bool {
        (self.hull.low..=self.hull.high).contains(&value)
            && (self.members.is_empty() || self.members.contains(&(value as i64)))
    }

    /// Whether the bounds differ from one element to the next.
    pub fn bounds_vary(&self) -> bool {
        self.low.uses_index() || self.high.uses_index()
    }
}

impl Description {
    /// `block`, the block around it, and so on out to [`TOP`].
    pub fn outward(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(block), |&block| {
            (block != TOP).then(|| self.blocks[block].parent)
        })
    }

    /// Whether `inner` is `outer` or lies within it.
    pub fn encloses(&self, outer: BlockId, inner: BlockId) -> bool {
        self.outward(inner).any(|block| block == outer)
    }

    /// The blocks from `inner` outward that lie strictly within `outer`.
    pub fn between(&self, outer: BlockId, inner: BlockId) -> impl Iterator<Item = BlockId> {
        self.outward(inner).take_while(move |&block| block != outer)
    }

    /// How often `block` runs, if it is a repeat.
    pub fn count(&self, block: BlockId) -> Option<&Expr> {
        match &self.blocks[block].kind {
            BlockKind::Repeat { count, .. } => Some(count),
            _ => None,
        }
    }

    pub fn graph(&self, block: BlockId) -> Option<&Graph> {
        match &self.blocks[block].kind {
            BlockKind::Repeat { graph, .. } => graph.as_ref(),
            _ => None,
        }
    }
}
