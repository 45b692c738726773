//! What a family of generators prefers.

use super::counts::Counts;
use super::pattern::Pattern;

pub struct Style {
    pub counts: Counts,
    pub values: Pattern,
    /// For single values that refer to something: the ends of a range, or a vertex in a query.
    pub positions: Pattern,
    pub tree: TreeShape,
    pub variation: Variation,
}

impl Style {
    pub const UNIFORM: Self = Self {
        counts: Counts::Full,
        values: Pattern::Uniform,
        positions: Pattern::Uniform,
        tree: TreeShape::Random,
        variation: Variation::None,
    };
}

/// The shape of a tree, or of the spanning tree of a graph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TreeShape {
    Random,
    /// From the first vertex to the last.
    Path,
    /// A path whose edges are listed from its last vertex.
    Backward,
    Star,
    Caterpillar,
    Broom,
    Binary,
    /// The parent of each vertex is one of the few vertices before it.
    Deep,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variation {
    None,
    /// Each field gets a random pattern.
    Mixed,
    /// After drawing, some values are made equal to other values or to their sums.
    Equalities,
}
