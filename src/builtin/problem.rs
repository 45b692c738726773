//! What each built-in problem provides.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::input::{Input, InputError};
use crate::model::Limits;

/// A built-in problem has passes that know its meaning, so the shared ones need few edits.
pub const MAX_EDITS_PER_COLUMN: usize = 32;

/// The name, sizes and limits of a problem.
#[derive(Clone, Debug)]
pub struct ProblemInfo {
    pub name: &'static str,
    /// The number on Baekjoon Online Judge.
    pub boj: u32,
    pub summary: &'static str,
    /// The values of `--n`: the longer side of the grid.
    pub sizes: RangeInclusive<usize>,
    pub limits: Limits,
}

pub trait BuiltinProblem: Send + Sync + 'static {
    /// Its passes may only take away from an input. A shape that finds bugs belongs in a generator.
    type Input: Input + 'static;
    /// Shown without the final newline.
    type Answer: Display;

    const INFO: ProblemInfo;

    /// Reads an input and checks every rule.
    fn parse(text: &[u8]) -> Result<Self::Input, InputError>;

    /// Writes an input as a judge would: single spaces, and a newline after each line.
    fn render(input: &Self::Input) -> Vec<u8>;

    fn solve(input: &Self::Input) -> Self::Answer;

    /// The same, for a solver that is faster when it can reuse the input's memory.
    fn solve_in_place(input: Self::Input) -> Self::Answer {
        Self::solve(&input)
    }

    /// Shares no code with `solve`, and is simple enough to check by reading it.
    fn naive(input: &Self::Input) -> Self::Answer;

    /// A drawing in plain text with its legend, unless the input is too large for a terminal.
    fn picture(input: &Self::Input) -> Option<String>;
}
