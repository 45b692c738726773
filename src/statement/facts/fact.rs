//! One thing that is known about an input.

use crate::statement::formula::Term;
use crate::statement::layout::{BlockId, ValueId};

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// A condition on values. It compares only with `<=`, `<`, `==` and `!=`.
    Holds(Term),
    /// The value is a word, even if it has only digits.
    IsWord(ValueId),
    /// The statement calls the length of a word by a name that is not in the input.
    LengthName(ValueId, Term),
    /// Some characters that a word may have.
    Alphabet(ValueId, String),
    /// The same, for a word of which nothing more exact is said.
    DefaultAlphabet(ValueId, String),
    OneOf(ValueId, Vec<String>),
    Once(ValueId, char),
    /// A word of the description language, such as `sorted`. For a row, it holds within each line.
    Modifier(ValueId, &'static str),
    /// No two cells of a grid are equal.
    DistinctCells(ValueId),
    /// No two numbers are equal among all rounds of these values.
    DistinctTogether(Vec<ValueId>),
    /// No number occurs more often than this in a row.
    AtMostTimes(ValueId, Term),
    /// A row has this many different numbers.
    Kinds(ValueId, Term),
    /// The value is called positive or non-negative. This overrides only a negative lower bound.
    Least(ValueId, Term),
    /// The bounds of the value follow only from what it stands for.
    Guessed(ValueId),
    /// The statement tells what it means if a value is this number.
    Meaning(ValueId, i128),
    /// The first is a `shuffle`, `subsequence` or `substring` of the second.
    PartOf(ValueId, &'static str, ValueId),
    Places(ValueId, u32),
    /// The lines of a block start with the two ends of an edge.
    Edges {
        block: BlockId,
        vertices: Term,
        first: i128,
    },
    /// `tree`, or a word of the description language such as `simple`.
    Graph(BlockId, &'static str),
    /// The row has the parents of the vertices of a tree.
    Parents(ValueId),
    /// The lines of a block are points, and this word is said of them.
    Points(BlockId, &'static str),
}

impl Fact {
    /// Whether two facts are parts of one, so that neither is true alone.
    pub fn goes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Alphabet(own, _), Self::Alphabet(other, _))
            | (Self::DefaultAlphabet(own, _), Self::DefaultAlphabet(other, _)) => own == other,
            (Self::Points(own, _), Self::Points(other, _)) => own == other,
            _ => false,
        }
    }
}

/// A fact, and where it comes from.
#[derive(Clone, Debug)]
pub struct Claim {
    pub fact: Fact,
    /// The number of the sentence. `None` if the fact follows from the format.
    pub sentence: Option<usize>,
    /// Whether the text only suggests it, so that a sample may disprove it without any harm.
    pub is_hint: bool,
}

/// Whether one of the facts is wanted.
pub fn has(facts: &[&Fact], is_wanted: fn(&Fact) -> bool) -> bool {
    facts.iter().any(|fact| is_wanted(fact))
}
