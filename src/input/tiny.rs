//! All inputs within small bounds.

/// The valid inputs within some bounds, apart from those of earlier sets.
pub struct TinySet {
    /// Phrases such as `n ≤ 3`. If there are none, the problem has no other inputs.
    pub bounds: Vec<String>,
    pub inputs: Vec<Vec<u8>>,
}

/// The bounds of each set contain those of the set before it.
pub type TinySets = Box<dyn Iterator<Item = TinySet> + Send>;
