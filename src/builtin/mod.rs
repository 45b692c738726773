//! The built-in problems. Each is one typed [`BuiltinProblem`], erased once to [`Rules`] for the engine.

pub mod commute;
mod erased;
pub mod lights;
pub mod pirate;
mod reader;

use std::fmt::Display;
use std::ops::RangeInclusive;

pub use erased::{Erased, Solver, Solvers};

use crate::input::InputError;
use crate::model::Limits;

/// What a statement says about a problem, beside its input and output.
#[derive(Clone, Debug)]
pub struct Statement {
    pub name: &'static str,
    /// The number on Baekjoon Online Judge.
    pub boj: u32,
    pub summary: &'static str,
    /// The values of `--n`: the longer side of the grid.
    pub sizes: RangeInclusive<usize>,
    pub limits: Limits,
}

pub trait BuiltinProblem: Send + Sync + 'static {
    type Input: Send + 'static;
    /// Shown without the final newline.
    type Answer: Display;
    /// One way to simplify an input.
    type Step: Send + 'static;

    const STATEMENT: Statement;

    /// Reads an input and checks every rule.
    fn parse(text: &[u8]) -> Result<Self::Input, InputError>;

    /// Writes an input as a judge would: single spaces, and a newline after each line.
    fn render(input: &Self::Input) -> Vec<u8>;

    fn solve(input: &Self::Input) -> Self::Answer;

    /// The same, for a solver that gains from working in the input's own memory.
    fn solve_in_place(input: Self::Input) -> Self::Answer {
        Self::solve(&input)
    }

    /// Shares no code with `solve`, and is plain enough to be right at sight.
    fn naive(input: &Self::Input) -> Self::Answer;

    /// The simplifications to try, boldest first. Each costs one run of the user's program.
    fn steps(input: &Self::Input) -> Vec<Self::Step>;

    /// Takes one of `steps(input)`. The caller drops a result that is invalid, or whose text is
    /// neither shorter nor, at the same length, earlier in byte order.
    fn apply(input: &Self::Input, step: &Self::Step) -> Option<Self::Input>;

    /// A drawing in plain text with its legend, unless the input is too large for a terminal.
    fn picture(input: &Self::Input) -> Option<String>;
}
