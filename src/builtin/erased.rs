//! A problem as the engine sees it: bytes in, bytes out.

use std::marker::PhantomData;

use super::{BuiltinProblem, InputError, Statement};
use crate::input::{Candidates, Rules};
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

/// A built-in problem, which also knows its answers.
pub trait Solvers: Rules {
    fn statement(&self) -> Statement;

    fn solve(&self, solver: Solver, input: &[u8]) -> Result<Vec<u8>, InputError>;
}

pub struct Erased<P>(PhantomData<P>);

impl<P> Erased<P> {
    pub const NEW: Self = Self(PhantomData);
}

impl<P: BuiltinProblem> Rules for Erased<P> {
    /// Thirty times the largest valid one.
    fn largest_input(&self) -> ByteSize {
        ByteSize::mb(16)
    }

    fn normalize(&self, input: &[u8]) -> Result<Vec<u8>, InputError> {
        P::parse(input).map(|input| P::render(&input))
    }

    fn candidates(&self, text: &[u8], first: usize) -> Candidates {
        let Ok(input) = P::parse(text) else {
            return Box::new(std::iter::empty());
        };
        let text = text.to_vec();
        let steps = P::steps(&input).into_iter().enumerate().skip(first);
        Box::new(steps.filter_map(move |(number, step)| {
            let candidate = P::render(&P::apply(&input, &step)?);
            let simpler = (candidate.len(), &candidate) < (text.len(), &text);
            (simpler && P::parse(&candidate).is_ok()).then_some((number, candidate))
        }))
    }

    fn picture(&self, input: &[u8]) -> Option<String> {
        P::picture(&P::parse(input).ok()?)
    }
}

impl<P: BuiltinProblem> Solvers for Erased<P> {
    fn statement(&self) -> Statement {
        P::STATEMENT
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
