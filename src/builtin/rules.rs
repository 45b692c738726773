//! A built-in problem behind traits that take and return text.

use std::marker::PhantomData;

use super::problem::{BuiltinProblem, ProblemInfo};
use crate::input::{Input, InputError, Rules};
use crate::model::ByteSize;

/// The two solvers that come with a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    Optimized,
    Naive,
}

impl Solver {
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimized => "optimized",
            Self::Naive => "naive",
        }
    }
}

/// The rules of a built-in problem, with its solvers.
pub trait Solvers: Rules {
    fn statement(&self) -> ProblemInfo;

    fn solve(&self, solver: Solver, input: &[u8]) -> Result<Vec<u8>, InputError>;
}

pub struct BuiltinRules<P>(PhantomData<P>);

impl<P> BuiltinRules<P> {
    pub const NEW: Self = Self(PhantomData);
}

impl<P: BuiltinProblem> Rules for BuiltinRules<P> {
    /// Thirty times the largest valid input.
    fn largest_input(&self) -> ByteSize {
        ByteSize::mb(16)
    }

    fn normalize(&self, input: &[u8]) -> Result<Vec<u8>, InputError> {
        P::parse(input).map(|input| P::render(&input))
    }

    fn parse(&self, text: &[u8]) -> Option<Box<dyn Input>> {
        Some(Box::new(P::parse(text).ok()?))
    }

    fn picture(&self, input: &[u8]) -> Option<String> {
        P::picture(&P::parse(input).ok()?)
    }
}

impl<P: BuiltinProblem> Solvers for BuiltinRules<P> {
    fn statement(&self) -> ProblemInfo {
        P::INFO
    }

    fn solve(&self, solver: Solver, input: &[u8]) -> Result<Vec<u8>, InputError> {
        let input = P::parse(input)?;
        let answer = match solver {
            Solver::Optimized => P::solve_in_place(input),
            Solver::Naive => P::naive(&input),
        };
        Ok(format!("{answer}\n").into_bytes())
    }
}
