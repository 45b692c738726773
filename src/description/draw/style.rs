//! What a family of generators prefers.

use rand::RngExt;

use super::counts::Counts;
use super::pattern::{Pattern, Rng};

#[derive(Clone, Copy)]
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

impl TreeShape {
    /// Whether the vertices and the edges stay in the order that makes the shape slow to solve.
    pub fn keeps_order(self, rng: &mut Rng, strict: bool) -> bool {
        !matches!(self, Self::Random | Self::Deep) && (strict || rng.random())
    }

    /// Vertices count from 0, and a parent comes before its child.
    pub fn parent(self, rng: &mut Rng, vertex: usize, vertices: usize) -> usize {
        let spine = vertices.div_ceil(2);
        match self {
            Self::Random => rng.random_range(0..vertex),
            Self::Star => 0,
            Self::Binary => (vertex - 1) / 2,
            Self::Deep => rng.random_range(vertex.saturating_sub(4)..vertex),
            Self::Caterpillar if vertex >= spine => vertex - spine,
            Self::Broom if vertex >= spine => spine - 1,
            Self::Path | Self::Backward | Self::Caterpillar | Self::Broom => vertex - 1,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variation {
    None,
    /// Each field gets a random pattern.
    Mixed,
    /// After drawing, some values are made equal to other values or to their sums.
    Equalities,
}
